//! What each player did in a game of Battleship, for the awards at its end.

use broadside_proto::v1::{Feats, Outcome, ReplayRound};

/// The feats of the fleet with this name, at this place in the seat order.
pub fn feats(fleet: &str, seat: usize, rounds: &[ReplayRound]) -> Feats {
    let mut feats = Feats { fleet: fleet.to_owned(), ..Feats::default() };
    let (mut streak, mut is_sunk) = (0, false);
    for seen in rounds.iter().map(|round| &round.seats[seat]) {
        let hits = seen.volley.iter().filter(|shot| shot.outcome() == Outcome::Hit).count() as u32;
        streak = if hits > 0 { streak + 1 } else { 0 };
        feats.shots += seen.volley.len() as u32;
        feats.hits += hits;
        feats.longest_streak = feats.longest_streak.max(streak);
        feats.finishing_blows += seen.sinkings.iter().filter(|sunk| sunk.bonus > 0).count() as u32;
        feats.ghost_points += if is_sunk { seen.points } else { 0 };
        is_sunk |= seen.sunk_fleets.iter().any(|sunk| sunk == fleet);
    }
    feats
}

//! All that one seat can infer about the opposing fleets.

use std::borrow::Cow;

use broadside_rules::battleship::{
    Cell, Damage, GameOptions, Outcome, Ship, ShotResult, Sighting, Victim, Volley,
};

use super::{
    rival::{Rival, TurnedAway},
    seat::Seat,
    track::{Candidate, Track},
};

/// Keeps one unlikely "too late" from outweighing everything else.
const LEAST_CHANCE: f32 = 1e-3;

/// For each opposing ship, the placements that fit all that a seat has seen.
///
/// Ships may overlap, so each is tracked by itself. A fact about several at once, such as "some
/// ship is here", is shared out among them by their chances.
#[derive(Clone, Debug)]
pub struct Chart {
    seat: Seat,
    options: GameOptions,
    /// The ships that are not known to have sunk, by owner.
    tracks: Vec<Track>,
    rivals: Vec<Rival>,
    /// The hits on our own ships that are afloat.
    own_wounds: Vec<Damage>,
}

impl Chart {
    /// The chart before the first round.
    pub fn new(seat: Seat, options: GameOptions) -> Self {
        let owners = (0..seat.players).filter(|&owner| owner != seat.index);
        Self {
            seat,
            options,
            tracks: owners
                .flat_map(|owner| Ship::ALL.map(|ship| Track::new(owner, ship, seat.grid, options)))
                .collect(),
            rivals: (0..seat.players).map(|rival| Rival::new(rival, seat.grid)).collect(),
            own_wounds: Vec::new(),
        }
    }

    /// Takes in the next round.
    pub fn observe(&mut self, sighting: &Sighting) {
        self.read_rivals(&sighting.salvo);
        for (&shot, result) in sighting.salvo[self.seat.index].iter().zip(&sighting.result.shots) {
            self.read_own_shot(shot, result);
        }
        let notices = sighting.result.sinkings.iter().map(|sunk| Victim { seat: sunk.seat, ship: sunk.ship });
        for sunk in notices.chain(sighting.sunk_ships.iter().copied()) {
            self.tracks.retain(|track| (track.owner, track.ship) != (sunk.seat, sunk.ship));
        }
        let volleys = sighting.salvo.iter().enumerate();
        let shots: Vec<_> =
            volleys.flat_map(|(seat, volley)| volley.iter().map(move |&shot| (seat, shot))).collect();
        sighting.sunk_fleets.iter().for_each(|&seat| self.forget_fleet(seat));
        self.tracks.iter_mut().for_each(|track| track.land(&shots));
        self.tracks.retain(Track::is_possible);

        self.own_wounds.extend(&sighting.damage);
        for sunk in sighting.damage.iter().filter(|damage| damage.sunk) {
            self.own_wounds.retain(|wound| wound.ship != sunk.ship);
        }
    }

    /// The seat's fleet is water from now on.
    pub fn forget_fleet(&mut self, seat: usize) {
        self.tracks.retain(|track| track.owner != seat);
    }

    /// The expected number of fresh hits at each cell, row by row.
    pub fn heat_map(&self) -> Vec<f32> {
        self.expected(|_, _| 1.0)
    }

    pub(super) fn seat(&self) -> Seat {
        self.seat
    }

    /// Somebody else may hit the ships that we are after: a second fleet's owner, or a ghost.
    pub(super) fn is_contested(&self) -> bool {
        self.fleets().count() > 1 || (self.options.is_party() && self.seat.players > 2)
    }

    /// The chart with these shots of ours in the air: see [`Track::expect_shot`].
    pub(super) fn expecting(&self, shots: &[Cell]) -> Cow<'_, Self> {
        let (mut chart, is_search) = (Cow::Borrowed(self), !self.is_contested());
        for &shot in shots {
            chart.to_mut().tracks.iter_mut().for_each(|track| track.expect_shot(shot, is_search));
        }
        chart
    }

    /// The tracks of each opposing fleet that is afloat, carrier first.
    pub(super) fn fleets(&self) -> impl Iterator<Item = &[Track]> {
        self.tracks.chunk_by(|one, other| one.owner == other.owner)
    }

    /// Each track, with the factor by which its chances of being afloat grow because everybody
    /// would know if its whole fleet had sunk.
    pub(super) fn scaled_tracks(&self) -> impl Iterator<Item = (&Track, f32)> {
        self.fleets().flat_map(|fleet| {
            let any_afloat = fleet.iter().fold(0.0, |any, track| any + (1.0 - any) * track.chance_afloat());
            let scale = f32::max(any_afloat, f32::MIN_POSITIVE).recip();
            fleet.iter().map(move |track| (track, scale))
        })
    }

    /// The expected worth of a shot at each cell, row by row, given the worth of each fresh hit.
    pub(super) fn expected(&self, worth: impl Fn(&Track, &Candidate) -> f32) -> Vec<f32> {
        let mut sums = vec![0.0; self.seat.grid.cells().count()];
        for (track, scale) in self.scaled_tracks() {
            track.spread(&mut sums, |candidate| scale * worth(track, candidate));
        }
        sums
    }

    fn read_rivals(&mut self, salvo: &[Volley]) {
        let turned_away: Vec<TurnedAway> = (salvo.iter().enumerate())
            .filter(|&(seat, _)| seat != self.seat.index)
            .filter_map(|(seat, volley)| self.rivals[seat].read(volley, &mut self.tracks, &self.own_wounds))
            .collect();
        if turned_away.is_empty() {
            return;
        }
        let seats = turned_away.iter().fold(0, |seats, rival| seats | rival.seat);
        for track in &mut self.tracks {
            track.revise_all(|candidate| {
                if candidate.pursuers & seats != 0 && candidate.is_afloat() {
                    let left_by = turned_away.iter().filter(|rival| candidate.pursuers & rival.seat != 0);
                    candidate.weight *= left_by.map(|rival| rival.factor).product::<f32>();
                    candidate.pursuers &= !seats;
                }
            });
        }
    }

    fn read_own_shot(&mut self, shot: Cell, result: &ShotResult) {
        let outcome = result.outcome;
        for track in &mut self.tracks {
            if result.victims.contains(&Victim { seat: track.owner, ship: track.ship }) {
                track.confirm_hit(shot);
            } else {
                track.rule_out_hit(shot, outcome);
            }
        }
        if outcome == Outcome::TooLate {
            self.share_out_too_late(shot);
        }
    }

    /// Some ship afloat covers the cell: the less the others can explain that, the likelier each is.
    fn share_out_too_late(&mut self, shot: Cell) {
        self.tracks.iter_mut().for_each(Track::normalise);
        let chance = |track: &Track| track.chance_over(shot, Candidate::is_afloat);
        let explained: f32 = self.tracks.iter().map(chance).sum();
        for track in &mut self.tracks {
            let factor = (explained - chance(track)).clamp(LEAST_CHANCE, 1.0).recip();
            track.revise_over(shot, |candidate, _| {
                if candidate.is_afloat() {
                    candidate.weight *= factor;
                }
            });
        }
    }
}

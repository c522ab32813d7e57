//! What comes out of a fog, put into the rounds that it belongs to.

use broadside_proto::v1::{FogLifted, NoticeKind, Outcome, RoundResolved, player_event::Event};

/// If the event ends a fleet's fog, makes the rounds that were told say all that is known now. It tells
/// whether any has changed.
pub fn revise(rounds: &mut [RoundResolved], event: &Event) -> bool {
    let fleet = match event {
        Event::FogLifted(lifted) => {
            add_all(rounds, lifted);
            &lifted.fleet
        }
        Event::Notice(notice) if notice.kind() == NoticeKind::Forfeited => &notice.fleet,
        _ => return false,
    };
    let missed = rounds.iter_mut().filter(|round| round.in_fog.contains(fleet));
    missed.map(|round| round.in_fog.retain(|other| other != fleet)).count() > 0
}

fn add_all(rounds: &mut [RoundResolved], lifted: &FogLifted) {
    let mut score = 0;
    for round in &mut *rounds {
        if let Some(late) = lifted.rounds.iter().find(|late| late.round == round.round) {
            add(round, late.clone());
        }
        score += round.points;
        round.score = score;
    }
    if let (Some(newest), Some(late)) = (rounds.last_mut(), lifted.rounds.last()) {
        newest.public_scores.clone_from(&late.public_scores);
    }
}

fn add(round: &mut RoundResolved, late: RoundResolved) {
    for (shot, late) in round.volley.iter_mut().zip(late.volley) {
        if shot.outcome() == Outcome::Miss || late.outcome() == Outcome::Hit {
            shot.outcome = late.outcome;
        }
        shot.victims.extend(late.victims);
    }
    if let Some(first) = round.volley.first() {
        (round.outcome, round.victims) = (first.outcome, first.victims.clone());
    }
    round.points += late.points;
    round.sinkings.extend(late.sinkings);
    round.sunk_fleets.extend(late.sunk_fleets);
    round.sunk_ships.extend(late.sunk_ships);
    round.wrecks.extend(late.wrecks);
    round.contacts.retain(|cell| !late.contacts.contains(cell));
    round.contacts.extend(late.contacts);
}

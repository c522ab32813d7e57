//! The waves, weapons, fog and public scores of a storm in words. Every number comes from the node.

use std::cmp::Reverse;

use broadside_core::events::weapon_from;
use broadside_proto::{printable, v1};
use broadside_rules::battleship::{HIT_POINTS, SINKING_BONUS, Weapon};

use super::{counted, listed, ship};

pub(crate) fn weapon(weapon: v1::Weapon) -> &'static str {
    weapon_from(weapon).map_or("weapon", Weapon::name)
}

/// `B2-D4`, from the cells of a ship or a weapon.
pub(crate) fn span(cells: &[impl ToString]) -> String {
    let ends = cells.first().into_iter().chain(cells.last());
    ends.map(|cell| printable(&cell.to_string())).collect::<Vec<_>>().join("-")
}

fn rounds(joined: &v1::Joined) -> u32 {
    joined.waves.last().map_or(0, |wave| wave.last_round)
}

/// The wave that a round belongs to, and its number.
pub(crate) fn wave_of(joined: &v1::Joined, round: u32) -> Option<(u32, &v1::Wave)> {
    (1..).zip(&joined.waves).find(|(_, wave)| (wave.first_round..=wave.last_round).contains(&round))
}

pub(crate) fn new_wave(joined: &v1::Joined, number: u32, wave: &v1::Wave) -> String {
    let (waves, shots) = (joined.waves.len(), counted(wave.shots, "shot", "shots"));
    format!("Wave {number} of {waves}: {shots} a round, points ×{}.", wave.worth)
}

/// `Wave 2 (×2), 8 rounds left`, which counts the round itself.
pub(crate) fn progress(joined: &v1::Joined, round: u32) -> Option<String> {
    let (number, wave) = wave_of(joined, round)?;
    let left = match rounds(joined).saturating_sub(round) {
        0 => "last round".to_owned(),
        more => format!("{} rounds left", more + 1),
    };
    Some(format!("Wave {number} (×{}), {left}", wave.worth))
}

pub(crate) fn burning(weapon: Weapon) -> String {
    format!("Your {} is burning: the {weapon} sinks with it.", weapon.ship())
}

/// The round has landed without some fleet that this one's shots can strike.
pub(crate) fn lacks_answers(round: &v1::RoundResolved, fleet: &str) -> bool {
    round.in_fog.iter().any(|other| other != fleet)
}

/// Only the end waits for a fleet in fog.
pub(crate) fn holds_up_the_end(seat: &v1::TableSeat) -> bool {
    seat.in_fog && seat.awaited
}

/// The fleets in fog, and the milliseconds until they forfeit, once their grace period has begun.
pub(crate) fn missed(table: &v1::Table) -> Option<(Vec<&String>, u32)> {
    let fleets: Vec<_> = table.seats.iter().filter(|seat| seat.in_fog).map(|seat| &seat.fleet).collect();
    (!fleets.is_empty() && !table.stopped).then_some((fleets, table.grace_ms_left?))
}

/// The highest first, and equal ones in seat order.
pub(crate) fn ranked(scores: &[v1::PublicScore]) -> Vec<&v1::PublicScore> {
    let mut ranked: Vec<_> = scores.iter().collect();
    ranked.sort_by_key(|score| Reverse(score.points));
    ranked
}

/// Equal scores share a rank. Nobody has one before the first points.
pub(crate) fn rank(scores: &[v1::PublicScore], fleet: &str) -> Option<usize> {
    let own = scores.iter().find(|score| score.fleet == fleet)?.points;
    let has_begun = scores.iter().any(|score| score.points > 0);
    has_begun.then(|| 1 + scores.iter().filter(|score| score.points > own).count())
}

pub(super) fn in_brief(joined: &v1::Joined) -> String {
    let (rounds, waves) = (rounds(joined), joined.waves.len());
    format!("Storm rules: {rounds} rounds in {waves} waves, each worth more. A weapon sinks with its ship.")
}

pub(super) fn rules(joined: &v1::Joined) -> String {
    let shots = listed(joined.waves.iter().map(|wave| wave.shots.to_string()));
    let worth = listed(joined.waves.iter().map(|wave| format!("×{}", wave.worth)));
    let weapons = joined.weapons.iter().map(|class| {
        format!("{}'s {} {}×{}", ship(class.ship()), weapon(class.weapon()), class.width, class.height)
    });
    format!(
        "Storm: {} rounds, in waves of {shots} shots with points {worth}. A shot lands on all other \
         fleets: {HIT_POINTS} a hit, {SINKING_BONUS} shared for a sinking. A weapon replaces your shots \
         once, or sinks with its ship: {}, which only looks. Wrecks make points public. Sunk, you fire \
         on. Absent, you pass in fog.",
        rounds(joined),
        listed(weapons)
    )
}

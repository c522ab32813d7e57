//! The strongest bot's weapons: each is used when that is worth more than keeping it for a later wave.
//!
//! The constants were tuned on simulated games.

use broadside_rules::battleship::{AimedWeapon, Cell, Ship, Turn, Weapon};

use super::{chart::Chart, hard};

/// The chance in a round that one gunner sinks a ship of ours, by the number of its undamaged cells.
const SINKING_CHANCES: [f32; 5] = [0.5, 0.25, 0.12, 0.06, 0.04];
/// The same for a ship that nobody has found, for each gunner and for each hundredth of the grid.
const FINDING_CHANCE: f32 = 0.012;
/// How much of what the sea holds each rival takes in a round.
const CATCH: f32 = 0.008;

/// The share of a gun's points that one shot of the volley which it replaces would bring.
const SHOT_SHARE: f32 = 1.0 / 9.0;

/// The weapon to use in place of this volley, if any.
pub(super) fn choose(chart: &Chart, turn: Turn, volley: &[Cell]) -> Option<AimedWeapon> {
    turn.weapons.iter().next()?;
    let grid = chart.seat().grid;
    let worths = chart.expected(hard::points);
    let worth_of =
        |cells: &mut dyn Iterator<Item = Cell>| cells.map(|cell| worths[grid.index_of(cell)]).sum::<f32>();
    let by_volley = worth_of(&mut volley.iter().copied());
    let surplus = |weapon: Weapon| {
        let (by_weapon, aimed) = best_place(chart, weapon, |aimed| worth_of(&mut aimed.cells()))?;
        let kept = later_gain(chart, turn, weapon.ship(), by_weapon);
        Some((turn.worth as f32 * (by_weapon - by_volley) - kept, aimed))
    };
    let guns = turn.weapons.iter().filter(|&weapon| weapon != Weapon::Sonar).filter_map(surplus);
    let gun = guns.filter(|&(surplus, _)| surplus > 0.0).max_by(|one, other| one.0.total_cmp(&other.0));
    gun.map(|(_, aimed)| aimed).or_else(|| sonar(chart, turn))
}

/// What a gun that fires for so many points would add in the best of the later waves, if its ship lasts.
fn later_gain(chart: &Chart, turn: Turn, ship: Ship, points: f32) -> f32 {
    let rivals = chart.seat().players as f32 - 1.0;
    let lasts = (1.0 - danger(chart, ship)) * (1.0 - CATCH * (rivals - 1.0));
    let waves = chart.options().waves().iter().filter(|wave| *wave.rounds.start() > turn.round);
    let gains = waves.map(|wave| {
        let displaced = wave.shots as f32 * SHOT_SHARE;
        wave.worth as f32 * points * (1.0 - displaced) * lasts.powi((wave.rounds.start() - turn.round) as i32)
    });
    gains.fold(0.0, f32::max)
}

/// The chance that the ship sinks in a round.
fn danger(chart: &Chart, ship: Ship) -> f32 {
    let seat = chart.seat();
    match chart.own_damage(ship) {
        0 => FINDING_CHANCE * (seat.players - 1) as f32 * 100.0 / seat.grid.side().pow(2) as f32,
        damaged => SINKING_CHANCES[(ship.length() as usize - damaged).saturating_sub(1)],
    }
}

/// It costs least in the first wave, and its contacts are worth most in the next.
fn sonar(chart: &Chart, turn: Turn) -> Option<AimedWeapon> {
    let cheap_until = *chart.options().waves().first()?.rounds.end();
    let is_due = turn.round >= cheap_until || chart.own_damage(Weapon::Sonar.ship()) > 0;
    if !(turn.weapons.has(Weapon::Sonar) && is_due) {
        return None;
    }
    let (grid, unknown) = (chart.seat().grid, chart.expected(|track, _| f32::from(!track.found)));
    let promise = |aimed: AimedWeapon| aimed.cells().map(|cell| unknown[grid.index_of(cell)]).sum();
    best_place(chart, Weapon::Sonar, promise).map(|(_, aimed)| aimed)
}

fn best_place(
    chart: &Chart,
    weapon: Weapon,
    worth: impl Fn(AimedWeapon) -> f32,
) -> Option<(f32, AimedWeapon)> {
    let places = AimedWeapon::all(weapon, chart.seat().grid).map(|aimed| (worth(aimed), aimed));
    places.max_by(|one, other| one.0.total_cmp(&other.0))
}

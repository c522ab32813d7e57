//! Weapons as most people use them: at some time or other, round the shots that they had in mind.

use broadside_rules::battleship::{AimedWeapon, Cell, CellSet, GameOptions, Grid, ShipSet, Turn, Weapon};
use rand::{Rng, RngExt, seq::IteratorRandom};

/// A sonar comes at least this many rounds before the end, so that its contacts can be fired at.
const ROUNDS_AFTER_SONAR: u32 = 4;

/// The round from which each weapon is to be used.
#[derive(Clone, Debug)]
pub(super) struct WeaponPlan(Vec<(Weapon, u32)>);

impl WeaponPlan {
    pub(super) fn draw(options: GameOptions, grid: Grid, rng: &mut impl Rng) -> Self {
        let last =
            |weapon| options.max_rounds(grid) - if weapon == Weapon::Sonar { ROUNDS_AFTER_SONAR } else { 0 };
        Self(options.arsenal().iter().map(|weapon| (weapon, rng.random_range(1..=last(weapon)))).collect())
    }

    /// The weapon whose time has come, or whose ship is burning.
    pub(super) fn due(&self, turn: Turn, burning: ShipSet) -> Option<Weapon> {
        let left = self.0.iter().filter(|&&(weapon, _)| turn.weapons.has(weapon));
        left.clone()
            .find(|&&(weapon, _)| burning.contains(weapon.ship()))
            .or_else(|| left.clone().find(|&&(_, round)| round <= turn.round))
            .map(|&(weapon, _)| weapon)
    }
}

/// Over the first of the wanted cells, and as many as can be that have not been tried.
pub(super) fn aim(
    weapon: Weapon,
    grid: Grid,
    wanted: &[Cell],
    fired: &CellSet,
    rng: &mut impl Rng,
) -> Option<AimedWeapon> {
    let merit = |aimed: AimedWeapon| {
        let covers = wanted.first().is_some_and(|&cell| aimed.offset_of(cell).is_some());
        (covers && weapon != Weapon::Sonar, aimed.cells().filter(|&cell| !fired.contains(cell)).count())
    };
    let places: Vec<_> = AimedWeapon::all(weapon, grid).map(|aimed| (merit(aimed), aimed)).collect();
    let best = places.iter().map(|&(merit, _)| merit).max()?;
    places.into_iter().filter(|&(merit, _)| merit == best).choose(rng).map(|(_, aimed)| aimed)
}

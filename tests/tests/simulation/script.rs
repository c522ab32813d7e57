//! What a seed decides before the game: the table, and every player's fleet and picks.

use std::time::Duration;

use broadside_core::{SeatRequest, SeatState};
use broadside_node::options::{battleship_settings, curuk_settings};
use broadside_proto::{
    GameCode,
    v1::{Settings, TurnOpened, settings::Kind},
};
use broadside_rules::battleship::{AimedWeapon, Fleet, GameOptions, Grid, Turn, Weapon};
use broadside_tests::{NAMES, seeded};
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom, SliceRandom},
};

const TURN_SECONDS: u32 = 30;

/// A fault put in on purpose, to see that the simulation finds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Planted {
    ShowBeforeSync,
    SendBeforeSave,
    NoResend,
    ForgetPick,
    ForgetFleet,
    BlindToSuspension,
    NoLateReports,
    DeafToLateNews,
}

#[derive(Clone)]
pub(crate) struct SeedScript {
    pub(crate) seed: u64,
    pub(crate) settings: Settings,
    pub(crate) parts: Vec<Part>,
    /// Players may stay away past the grace period, think past the turn limit, and resign.
    pub(crate) harsh: bool,
}

/// One player's part. Picks depend on the turn alone, so faults cannot change the game.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) memory: SeatState,
    pub(crate) fleet: Option<Fleet>,
    grid: Option<Grid>,
    cells: Vec<String>,
    luck: u64,
}

impl SeedScript {
    pub(crate) fn from_seed(seed: u64) -> Self {
        let mut rng = seeded(seed);
        let harsh = rng.random_ratio(1, 4);
        let players =
            if rng.random_ratio(1, 100) { 10 } else { *[2, 2, 2, 3, 3, 4].choose(&mut rng).unwrap() };
        let turn_seconds = if harsh && rng.random() { TURN_SECONDS } else { 0 };
        let usual = *[GameOptions::CLASSIC, GameOptions::PARTY, GameOptions::STORM].choose(&mut rng).unwrap();
        let options =
            usual.with_shots(rng.random_range(1..=5)).ok().filter(|_| rng.random()).unwrap_or(usual);
        // On the smallest grid, few storms would reach their last wave.
        let side = if options.is_storm() { rng.random_range(5..=8) } else { 5 };
        let grid = rng.random_ratio(5, 6).then(|| Grid::new(side).unwrap());
        let mut settings = match grid {
            Some(grid) => battleship_settings(players, grid, turn_seconds, options),
            None => curuk_settings(if harsh { 180 } else { 3600 }, rng.random()),
        };
        // Then most faults bring fog, and a fleet can be back before the end.
        if let (Some(Kind::Storm(storm)), true) = (&mut settings.kind, rng.random_ratio(4, 5)) {
            storm.fog_seconds = 1;
        }
        let game = GameCode::from_number(seed);
        let parts = (0..settings.players as usize).map(|seat| {
            let arrival = if seat == 0 { SeatRequest::Create } else { SeatRequest::Join };
            let mut cells: Vec<_> =
                grid.iter().flat_map(|grid| grid.cells()).map(|cell| cell.to_string()).collect();
            cells.shuffle(&mut rng);
            Part {
                memory: SeatState::new(
                    game,
                    settings,
                    NAMES[seat].parse().unwrap(),
                    false,
                    arrival,
                    &mut rng,
                ),
                fleet: grid.map(|grid| Fleet::random(grid, &mut rng)),
                grid,
                cells,
                luck: rng.random(),
            }
        });
        Self { seed, settings, parts: parts.collect(), harsh }
    }

    pub(crate) fn without_mishaps(&self) -> Self {
        Self { harsh: false, ..self.clone() }
    }

    pub(crate) fn has_turn_limit(&self) -> bool {
        self.settings.battleship().is_some_and(|game| game.turn_seconds > 0)
    }

    pub(crate) fn has_ghosts(&self) -> bool {
        self.settings.battleship().is_some_and(|game| game.has_ghosts())
    }

    pub(crate) fn is_storm(&self) -> bool {
        self.settings.battleship().is_some_and(|game| game.is_storm())
    }

    pub(crate) fn grace(&self) -> Duration {
        Duration::from_secs(self.settings.grace_seconds.into())
    }
}

impl Part {
    /// Now and then a weapon. Every third volley is a shot short, where the round has several.
    pub(crate) fn action(&self, turn: Turn) -> String {
        let (mut rng, round) = (seeded(self.luck ^ u64::from(turn.round)), turn.round as usize);
        let weapon = Weapon::ALL.get(rng.random_range(0..8)).filter(|&&weapon| turn.weapons.has(weapon));
        if let (Some(&weapon), Some(grid)) = (weapon, self.grid) {
            return AimedWeapon::all(weapon, grid).choose(&mut rng).unwrap().to_string();
        }
        let (cells, length) = (
            self.cells.iter().map(String::as_str).cycle(),
            turn.shots - usize::from(round.is_multiple_of(3)),
        );
        cells.skip(round * turn.shots % self.cells.len()).take(length.max(1)).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn chosen(&self, turn: &TurnOpened) -> broadside_proto::v1::CurukMove {
        let legal: Vec<_> = turn.choices.iter().filter(|choice| choice.after.is_some()).collect();
        legal.choose(&mut seeded(self.luck ^ u64::from(turn.ply))).unwrap().r#move.unwrap()
    }
}

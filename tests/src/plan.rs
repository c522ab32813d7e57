//! What a scripted player means to do.

use broadside_proto::{
    BattleSettings,
    v1::{BattleshipSettings, RoundOpened, Settings, StormSettings, VolleySettings, settings::Kind},
};

use crate::{Action, Layout, TableRules};

/// By seat.
pub const NAMES: [&str; 10] = ["Ana", "Bo", "Cy", "Dee", "Eko", "Fay", "Gus", "Hana", "Ivo", "Zoé 艦"];

#[derive(Clone, Debug)]
pub struct Plan {
    pub game: String,
    pub settings: Settings,
    pub name: String,
    pub layout: Layout,
    /// A cell, a volley or a weapon a round, and then from the start again.
    pub shots: Vec<String>,
}

impl Plan {
    /// A plan for each seat of one game, from its fleet and its shots, as in `"A1 B1 C1"`.
    pub fn for_table(side: u32, seats: &[(Layout, &str)]) -> Vec<Self> {
        let game = BattleshipSettings { side, max_rounds: 2 * side * side, turn_seconds: 0 };
        let settings =
            Settings { players: seats.len() as u32, grace_seconds: 120, kind: Some(Kind::Battleship(game)) };
        let plan = |(&(layout, shots), name): (&(Layout, &str), &str)| {
            let shots = shots.split(' ').map(str::to_owned).collect();
            Self { game: "K7QM2X".to_owned(), settings, name: name.to_owned(), layout, shots }
        };
        seats.iter().zip(NAMES).map(plan).collect()
    }

    /// Ten players on the largest grid, who never hit anything: 1,352 rounds.
    pub fn for_the_longest_game() -> Vec<Self> {
        Self::for_table(26, &[(Layout::stacked("A1 h"), "Z26 Y26"); 10])
    }

    /// The same table under other rules, with these volleys.
    pub fn under(self, rules: TableRules, volleys: &[impl AsRef<str>]) -> Self {
        let mut settings = self.settings;
        let BattleSettings { side, turn_seconds, .. } = settings.battleship().unwrap();
        let max_rounds = rules.last_round(side);
        if rules.is_storm() {
            let (report_bytes, public_bytes, fog_seconds) = (29, 10, 10);
            let storm =
                StormSettings { side, max_rounds, turn_seconds, report_bytes, public_bytes, fog_seconds };
            settings.kind = Some(Kind::Storm(storm));
        } else if rules != TableRules::CLASSIC {
            let (shots, party) = (rules.shots as u32, rules.party);
            settings.kind =
                Some(Kind::Volleys(VolleySettings { side, max_rounds, turn_seconds, shots, party }));
        }
        Self { settings, shots: volleys.iter().map(|volley| volley.as_ref().to_owned()).collect(), ..self }
    }

    pub fn shot(&self, round: u32) -> &str {
        &self.shots[(round as usize - 1) % self.shots.len()]
    }

    /// As planned, but one shot in place of a weapon that is gone: a lie can make a game go otherwise.
    pub fn shot_in(&self, turn: &RoundOpened) -> &str {
        let (rules, side) = (TableRules::of(self.settings), self.settings.battleship().unwrap().side);
        let (text, weapons) = (self.shot(turn.round), Vec::from_iter(turn.weapons()));
        if rules.is_storm() && Action::read(text, rules, side, turn.round, &weapons) == Action::default() {
            "A1"
        } else {
            text
        }
    }
}

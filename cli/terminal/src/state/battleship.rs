//! What the screen adds to a game of Battleship: the fleet being placed, the aim, and what is shown.

use broadside_core::{events::placements, view::GameView};
use broadside_proto::v1::{self, player_command::Command, player_event::Event};
use broadside_rules::battleship::Grid;

use super::{aim::Aim, draft::FleetDraft, review::Review, weapons::Weapons};

#[derive(Debug)]
pub(crate) struct BattleshipScreen {
    pub(crate) grid: Grid,
    pub(crate) draft: FleetDraft,
    pub(crate) aim: Aim,
    pub(crate) weapons: Weapons,
    /// While watching: the fleet whose shots alone are shown.
    pub(crate) followed: Option<String>,
    pub(crate) heat: Option<HeatLayer>,
    /// Where only one grid fits, it shows the player's own fleet.
    pub(crate) shows_own_fleet: bool,
    pub(crate) review: Option<Review>,
}

/// The heat map while it is switched on.
#[derive(Debug, Default)]
pub(crate) struct HeatLayer {
    asked_for_round: u32,
    /// Row by row, from 0 to 1 for the hottest cell.
    pub(crate) cells: Vec<f32>,
}

impl BattleshipScreen {
    pub(crate) fn new(grid: Grid, joined: &v1::Joined) -> Self {
        Self {
            grid,
            draft: FleetDraft::new(grid),
            aim: Aim::new(grid, joined.shots.max(1) as usize),
            weapons: Weapons::default(),
            followed: None,
            heat: None,
            shows_own_fleet: false,
            review: None,
        }
    }

    /// `known` has folded the event already.
    pub(crate) fn follow(&mut self, event: &Event, known: &GameView) {
        self.weapons.follow(event, known);
        match event {
            Event::RoundOpened(opened) if opened.shots > 0 => self.aim.shots = opened.shots as usize,
            Event::RoundResolved(_) => self.aim.has_moved = false,
            Event::Suggested(fleet) => self.draft.ships = placements(&fleet.ships, self.grid),
            Event::Fired(_) => {
                self.aim.is_spent = known.battle.fired == [self.aim.cursor] && self.aim.typed.is_empty();
                self.aim.picks.clear();
            }
            Event::Eliminated(_) if known.battle.is_watching => {
                self.heat = None;
                self.aim.picks.clear();
            }
            Event::HeatMap(map) => {
                let hottest = map.cells.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
                if let Some(heat) = &mut self.heat {
                    heat.cells = map.cells.iter().map(|hits| hits / hottest).collect();
                }
            }
            // A node that has no map to give is not asked again every round.
            Event::Refused(_) => self.heat = self.heat.take().filter(|heat| !heat.cells.is_empty()),
            Event::GameOver(over) => {
                self.review = Some(Review::new(self.grid, over, Vec::new()));
            }
            _ => {}
        }
    }

    pub(crate) fn next_request(&mut self, known: &GameView) -> Option<Command> {
        if known.is_placing() && !self.draft.has_asked {
            self.draft.has_asked = true;
            return Some(Command::Suggest(true));
        }
        let (heat, round) = (self.heat.as_mut().filter(|_| known.may_act())?, known.table.round);
        let is_stale = std::mem::replace(&mut heat.asked_for_round, round) != round;
        is_stale.then_some(Command::HeatMap(true))
    }
}

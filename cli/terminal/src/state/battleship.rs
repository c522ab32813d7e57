//! A game of Battleship as one player knows it.

use std::collections::{BTreeMap, BTreeSet};

use broadside_core::events::ship_from;
use broadside_proto::v1::{self, Forfeit, player_command::Command, player_event::Event};
use broadside_rules::battleship::{Cell, Grid, Placement, Ship};

use super::{
    aim::Aim,
    draft::{FleetDraft, placements},
    review::Review,
};

#[derive(Debug)]
pub(crate) struct BattleshipView {
    pub(crate) grid: Grid,
    /// 0 for no limit.
    pub(crate) turn_seconds: u32,
    /// There are ghosts and public sinkings.
    pub(crate) is_party: bool,
    pub(crate) draft: FleetDraft,
    /// Empty until it is confirmed.
    pub(crate) fleet: Vec<Placement>,
    pub(crate) aim: Aim,
    /// The shots of this round, which have not landed yet.
    pub(crate) fired: Vec<Cell>,
    pub(crate) last_round: u32,
    pub(crate) score: u32,
    /// The player has no more shots to fire, or never had a seat.
    pub(crate) is_watching: bool,
    /// While watching: the fleet whose shots alone are shown.
    pub(crate) followed: Option<String>,
    pub(crate) own_shots: BTreeMap<Cell, Vec<OwnShot>>,
    /// Who else has fired at each cell, and in which round.
    pub(crate) other_shots: BTreeMap<Cell, Vec<(u32, String)>>,
    pub(crate) damage: BTreeSet<(Ship, Cell)>,
    pub(crate) sunk: BTreeSet<Ship>,
    /// The opposing ships that the player has hit or heard of, by owner: true once it has sunk.
    pub(crate) prey: BTreeMap<(String, Ship), bool>,
    pub(crate) heat: Option<HeatLayer>,
    /// Where only one grid fits, it shows the player's own fleet.
    pub(crate) shows_own_fleet: bool,
    pub(crate) review: Option<Review>,
}

#[derive(Debug)]
pub(crate) struct OwnShot {
    pub(crate) outcome: v1::Outcome,
    pub(crate) victims: Vec<v1::Victim>,
}

/// The heat map while it is switched on.
#[derive(Debug, Default)]
pub(crate) struct HeatLayer {
    asked_for_round: u32,
    /// Row by row, from 0 to 1 for the hottest cell.
    pub(crate) cells: Vec<f32>,
}

impl BattleshipView {
    pub(crate) fn new(grid: Grid, joined: &v1::Joined) -> Self {
        Self {
            grid,
            draft: FleetDraft::new(grid),
            fleet: Vec::new(),
            aim: Aim::new(grid, joined.shots.max(1) as usize),
            turn_seconds: joined.turn_seconds,
            is_party: joined.party,
            fired: Vec::new(),
            last_round: 0,
            score: 0,
            is_watching: joined.fleet.is_empty(),
            followed: None,
            own_shots: BTreeMap::new(),
            other_shots: BTreeMap::new(),
            damage: BTreeSet::new(),
            sunk: BTreeSet::new(),
            prey: BTreeMap::new(),
            heat: None,
            shows_own_fleet: false,
            review: None,
        }
    }

    pub(crate) fn fold(&mut self, event: &Event, own_fleet: &str) {
        match event {
            Event::Suggested(fleet) => self.draft.ships = placements(self.grid, &fleet.ships),
            Event::Placed(fleet) => self.fleet = placements(self.grid, &fleet.ships),
            Event::Fired(fired) => {
                self.fired = fired.cell.split_whitespace().filter_map(|cell| self.cell(cell)).collect();
                self.aim.is_spent = self.fired == [self.aim.cursor] && self.aim.typed.is_empty();
                self.aim.picks.clear();
            }
            Event::RoundResolved(round) => self.land(round, own_fleet),
            Event::Eliminated(out) if !self.is_party || out.forfeit() != Forfeit::Unspecified => {
                (self.is_watching, self.heat) = (true, None);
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

    fn cell(&self, text: &str) -> Option<Cell> {
        self.grid.parse_cell(text).ok()
    }

    fn land(&mut self, round: &v1::RoundResolved, own_fleet: &str) {
        self.fired.clear();
        (self.last_round, self.score) = (round.round, round.score);
        let volley = &round.volley;
        for shot in volley {
            if let Some(cell) = self.cell(&shot.cell) {
                let shot = OwnShot { outcome: shot.outcome(), victims: shot.victims.clone() };
                self.own_shots.entry(cell).or_default().push(shot);
            }
        }
        for shot in round.shots.iter().filter(|shot| shot.fleet != own_fleet) {
            if let Some(cell) = self.cell(&shot.cell) {
                self.other_shots.entry(cell).or_default().push((round.round, shot.fleet.clone()));
            }
        }
        for damage in &round.damage {
            self.damage.extend(ship_from(damage.ship()).zip(self.cell(&damage.cell)));
            self.sunk.extend(ship_from(damage.ship()).filter(|_| damage.sunk));
        }
        let hit =
            volley.iter().flat_map(|shot| &shot.victims).map(|victim| (&victim.fleet, victim.ship(), false));
        let sunk = round.sinkings.iter().map(|sinking| (&sinking.fleet, sinking.ship(), true));
        let sunk = sunk.chain(round.sunk_ships.iter().map(|victim| (&victim.fleet, victim.ship(), true)));
        let known =
            hit.chain(sunk).filter_map(|(fleet, kind, sunk)| Some(((fleet.clone(), ship_from(kind)?), sunk)));
        self.prey.extend(known);
    }

    /// The shot that marks a cell. A hit stays, whatever is fired there later.
    pub(crate) fn telling_shot(&self, cell: Cell) -> Option<&OwnShot> {
        let shots = self.own_shots.get(&cell)?;
        shots.iter().rfind(|shot| shot.outcome == v1::Outcome::Hit).or(shots.last())
    }

    /// Whether a shot hit something, and all that it hit is known to have sunk.
    pub(crate) fn has_sunk_all(&self, victims: &[v1::Victim]) -> bool {
        let has_sunk = |victim: &v1::Victim| {
            ship_from(victim.ship())
                .is_some_and(|ship| self.prey.get(&(victim.fleet.clone(), ship)) == Some(&true))
        };
        !victims.is_empty() && victims.iter().all(has_sunk)
    }

    pub(crate) fn is_placing(&self) -> bool {
        self.fleet.is_empty() && !self.is_watching && self.review.is_none()
    }

    pub(crate) fn next_request(&mut self, open_round: Option<u32>) -> Option<Command> {
        if self.is_placing() && !self.draft.has_asked {
            self.draft.has_asked = true;
            return Some(Command::Suggest(true));
        }
        let (heat, round) = (self.heat.as_mut()?, open_round?);
        let is_stale = std::mem::replace(&mut heat.asked_for_round, round) != round;
        is_stale.then_some(Command::HeatMap(true))
    }
}

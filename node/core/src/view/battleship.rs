//! A game of Battleship as one player knows it.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use broadside_proto::v1::{self, Forfeit, player_event::Event};
use broadside_rules::battleship::{Cell, Grid, Placement, Ship, Turn, Weapon};

use crate::events::{placements, revise, ship_from, turn_from};

/// The player's own ships, and all shots so far.
#[derive(Debug, Default)]
pub struct BattleshipView {
    /// Empty until the fleet is confirmed.
    pub ships: Vec<OwnShip>,
    /// What the player may do, as of the last round that opened for them.
    pub turn: Option<Turn>,
    /// The shots of this round, or the cells of its weapon, which have not landed yet.
    pub fired: Vec<Cell>,
    /// The last round that has landed.
    pub last_round: u32,
    /// The player's running total.
    pub score: u32,
    /// The player has no more shots to fire, or never had a seat.
    pub is_watching: bool,
    /// What the player's shots at each cell did, oldest first.
    pub own_shots: BTreeMap<Cell, Vec<v1::ShotResolved>>,
    /// Who else has fired at each cell, and in which round.
    pub other_shots: BTreeMap<Cell, Vec<(u32, String)>>,
    /// The opposing ships that the player has hit or heard of, by owner: true once it has sunk.
    pub prey: BTreeMap<(String, Ship), bool>,
    /// Under the storm rules: every wreck so far, oldest first.
    pub wrecks: Vec<v1::Wreck>,
    /// What those have given to each fleet, in seat order. Empty until a round has landed.
    pub public_scores: Vec<v1::PublicScore>,
    /// Where the player's sonar found something, and nobody has fired since.
    pub contacts: BTreeSet<Cell>,
    /// Every round of a storm, with what has come out of the fog since.
    pub storm_rounds: Vec<v1::RoundResolved>,
    /// How often that has changed them.
    pub revisions: u32,
}

/// One of the player's ships.
#[derive(Debug)]
pub struct OwnShip {
    /// Which it is, and the cells that it covers.
    pub placement: Placement,
    /// In the order in which they were hit.
    pub damaged: Vec<Cell>,
    /// All its cells are hit.
    pub sunk: bool,
}

impl BattleshipView {
    pub(super) fn new(joined: &v1::Joined) -> Self {
        Self { is_watching: joined.fleet.is_empty(), ..Self::default() }
    }

    pub(super) fn fold(&mut self, event: &Event, joined: &v1::Joined, grid: Grid) {
        match event {
            Event::Placed(fleet) => {
                let unharmed = |placement| OwnShip { placement, damaged: Vec::new(), sunk: false };
                self.ships = placements(&fleet.ships, grid).into_iter().map(unharmed).collect();
            }
            Event::Fired(fired) => {
                let covered =
                    fired.weapon.as_ref().map_or_else(|| fired.cell.clone(), |used| used.cells.join(" "));
                self.fired =
                    covered.split_whitespace().filter_map(|cell| grid.parse_cell(cell).ok()).collect();
            }
            Event::RoundOpened(opened) => self.turn = Some(turn_from(opened)),
            Event::RoundResolved(round) => {
                self.fired.clear();
                self.note_round(round, &joined.fleet, grid);
                self.storm_rounds.extend((!joined.waves.is_empty()).then(|| round.clone()));
            }
            Event::Eliminated(out) => {
                self.is_watching = !joined.party || out.forfeit() != Forfeit::Unspecified
            }
            _ => {}
        }
        if revise(&mut self.storm_rounds, event) {
            let rounds = mem::take(&mut self.storm_rounds);
            (self.own_shots, self.other_shots, self.prey, self.wrecks, self.contacts) = Default::default();
            rounds.iter().for_each(|round| self.note_round(round, &joined.fleet, grid));
            (self.storm_rounds, self.revisions) = (rounds, self.revisions + 1);
        }
    }

    fn note_round(&mut self, round: &v1::RoundResolved, own_fleet: &str, grid: Grid) {
        (self.last_round, self.score) = (round.round, round.score);
        self.note_shots(round, own_fleet, grid);
        self.note_damage(round, grid);
        self.note_prey(round);
        self.note_storm(round, grid);
    }

    fn note_shots(&mut self, round: &v1::RoundResolved, own_fleet: &str, grid: Grid) {
        for shot in &round.volley {
            if let Ok(cell) = grid.parse_cell(&shot.cell) {
                self.own_shots.entry(cell).or_default().push(shot.clone());
            }
        }
        for shot in round.shots.iter().filter(|shot| shot.fleet != own_fleet) {
            if let Ok(cell) = grid.parse_cell(&shot.cell) {
                self.other_shots.entry(cell).or_default().push((round.round, shot.fleet.clone()));
            }
        }
    }

    fn note_damage(&mut self, round: &v1::RoundResolved, grid: Grid) {
        for damage in &round.damage {
            let ship = self.ships.iter_mut().find(|own| Some(own.placement.ship) == ship_from(damage.ship()));
            if let (Some(ship), Ok(cell)) = (ship, grid.parse_cell(&damage.cell)) {
                // Several fleets may hit one cell in the same round.
                ship.damaged.extend((!ship.damaged.contains(&cell)).then_some(cell));
                ship.sunk |= damage.sunk;
            }
        }
    }

    fn note_prey(&mut self, round: &v1::RoundResolved) {
        let victims = round.volley.iter().flat_map(|shot| &shot.victims);
        let hit = victims.map(|victim| (&victim.fleet, victim.ship(), false));
        let sunk = round.sinkings.iter().map(|sinking| (&sinking.fleet, sinking.ship(), true));
        let heard_of = round.sunk_ships.iter().map(|victim| (&victim.fleet, victim.ship(), true));
        for (fleet, ship, is_sunk) in hit.chain(sunk).chain(heard_of) {
            self.prey.extend(ship_from(ship).map(|ship| ((fleet.clone(), ship), is_sunk)));
        }
    }

    fn note_storm(&mut self, round: &v1::RoundResolved, grid: Grid) {
        self.wrecks.extend_from_slice(&round.wrecks);
        self.public_scores.clone_from(&round.public_scores);
        self.contacts.extend(round.contacts.iter().filter_map(|cell| grid.parse_cell(cell).ok()));
        // A sonar tells of the start of its round.
        let was_shot =
            |shots: &Vec<(u32, String)>| shots.last().is_some_and(|&(last, _)| last >= round.round);
        self.contacts.retain(|cell| {
            !self.other_shots.get(cell).is_some_and(was_shot)
                && round.volley.iter().all(|shot| shot.cell != cell.to_string())
        });
    }

    /// Whether the ship that carries the weapon is damaged, and still afloat.
    pub fn is_burning(&self, weapon: Weapon) -> bool {
        self.ships
            .iter()
            .any(|own| own.placement.ship == weapon.ship() && !own.damaged.is_empty() && !own.sunk)
    }

    /// A fleet in fog has yet to say what the player's shot at this cell did to it.
    pub fn is_unanswered(&self, cell: Cell) -> bool {
        let unanswered = self.storm_rounds.iter().filter(|round| !round.in_fog.is_empty());
        unanswered.flat_map(|round| &round.volley).any(|shot| shot.cell == cell.to_string())
    }

    /// The wrecks that lie on the cell.
    pub fn wrecks_at(&self, cell: Cell) -> impl Iterator<Item = &v1::Wreck> {
        let name = cell.to_string();
        self.wrecks.iter().filter(move |wreck| wreck.cells.contains(&name))
    }

    /// The shot that marks a cell. A hit stays, whatever is fired there later.
    pub fn telling_shot(&self, cell: Cell) -> Option<&v1::ShotResolved> {
        let shots = self.own_shots.get(&cell)?;
        shots.iter().rfind(|shot| shot.outcome() == v1::Outcome::Hit).or(shots.last())
    }

    /// Whether a shot hit something, and all that it hit is known to have sunk.
    pub fn has_sunk_all(&self, shot: &v1::ShotResolved) -> bool {
        let has_sunk = |victim: &v1::Victim| {
            ship_from(victim.ship())
                .is_some_and(|ship| self.prey.get(&(victim.fleet.clone(), ship)) == Some(&true))
        };
        !shot.victims.is_empty() && shot.victims.iter().all(has_sunk)
    }
}

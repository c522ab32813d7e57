//! A game's view as `GetState` tells it.

use broadside_core::{events, view::GameView};
use broadside_proto::v1::{self, Outcome};
use broadside_rules::battleship::{Cell, Grid};

pub(super) fn describe(view: &GameView, rounds: &[v1::RoundResolved]) -> v1::NodeState {
    let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect();
    let ships = view.battle.ships.iter().map(|own| {
        let v1::Placement { ship, cells, .. } = events::placement_of(own.placement);
        v1::ShipState { ship, cells, damaged: names(&own.damaged), sunk: own.sunk }
    });
    let shots = rounds.iter().flat_map(|landed| {
        let volley = landed.volley.iter().cloned();
        volley.map(|v1::ShotResolved { cell, outcome, victims }| v1::OwnShot {
            round: landed.round,
            cell,
            outcome,
            victims,
        })
    });
    v1::NodeState {
        game: view.joined.game.clone(),
        fleet: view.joined.fleet.clone(),
        side: view.joined.side,
        round: view.table.round,
        score: view.battle.score,
        may_act: view.may_act(),
        ships: ships.collect(),
        shots: shots.collect(),
        fired: names(&view.battle.fired),
        table: Some(view.table.clone()),
        grid: view.grid().map(|grid| draw(view, grid)).unwrap_or_default(),
        position: view.curuk.position_after(usize::MAX).cloned(),
        choices: view.turn().map(|turn| turn.choices.clone()).unwrap_or_default(),
        standings: view.over.as_ref().map(|over| over.standings.clone()).unwrap_or_default(),
        turn: view
            .battle
            .turn
            .filter(|_| view.may_act())
            .map(|turn| events::round_opened(turn, view.viewpoint().options)),
        wrecks: view.battle.wrecks.clone(),
        public_scores: view.battle.public_scores.clone(),
        contacts: view.battle.contacts.iter().map(Cell::to_string).collect(),
    }
}

/// Empty until it is confirmed.
pub(super) fn fleet(view: &GameView) -> v1::Fleet {
    v1::Fleet { ships: view.battle.ships.iter().map(|own| events::placement_of(own.placement)).collect() }
}

/// Every line has one length, so that the columns hold in JSON.
fn draw(view: &GameView, grid: Grid) -> Vec<String> {
    let battle = &view.battle;
    let own = |cell: Cell| match battle
        .ships
        .iter()
        .filter(|own| own.placement.cells().any(|its| its == cell))
        .collect::<Vec<_>>()
    {
        ships if ships.iter().any(|ship| ship.damaged.contains(&cell)) => '*',
        ships if ships.is_empty() => '.',
        _ => '#',
    };
    let shot = |cell: Cell| match battle.telling_shot(cell).map(v1::ShotResolved::outcome) {
        _ if battle.fired.contains(&cell) => '?',
        Some(Outcome::Miss | Outcome::TooLate) if battle.is_unanswered(cell) => '~',
        _ if battle.contacts.contains(&cell) => '!',
        Some(Outcome::Hit) if battle.telling_shot(cell).is_some_and(|shot| !battle.has_sunk_all(shot)) => 'X',
        _ if battle.wrecks_at(cell).next().is_some() => '=',
        Some(Outcome::Hit) => 'X',
        Some(Outcome::TooLate) => '+',
        Some(_) => 'o',
        None => '.',
    };
    let spaced =
        |marks: &mut dyn Iterator<Item = char>| marks.flat_map(|mark| [' ', mark]).collect::<String>();
    let cells = Vec::from_iter(grid.cells());
    let letters = spaced(&mut ('A'..='Z').take(grid.side() as usize));
    let rows = cells.chunks(grid.side() as usize).zip(1..).map(|(row, number): (_, u32)| {
        let [own, shots] =
            [&own as &dyn Fn(Cell) -> char, &shot].map(|mark| spaced(&mut row.iter().copied().map(mark)));
        format!("{number:2}{own}   {number:2}{shots}")
    });
    [format!("  {letters}     {letters}")].into_iter().chain(rows).collect()
}

//! What plain lines must say outright, because they have no picture.

use std::time::Duration;

use broadside_proto::{
    printable,
    v1::{self, player_event::Event},
};
use broadside_rules::battleship::Grid;

use super::{clock, curuk, listed, replay, standings::standings_lines};
use crate::{
    Invitation,
    state::{Game, View},
};

const HOTTEST_CELLS: usize = 5;

pub(crate) fn greeting(joined: &v1::Joined, invitation: Option<&Invitation>) -> Vec<String> {
    let game = match joined.side {
        0 => "Curuk".to_owned(),
        side => format!("Battleship on {side} x {side}"),
    };
    let mut lines =
        vec![format!("Game {}: {game}, as {}.", printable(&joined.game), printable(&joined.fleet))];
    if let Some(invitation) = invitation {
        lines.push(format!("Players with broadside run: {}", printable(&invitation.line)));
        lines.push(format!("Guests open: {}", printable(&invitation.link)));
    }
    lines.push(commands(joined));
    lines
}

pub(crate) fn commands(joined: &v1::Joined) -> String {
    let play = match joined.side {
        0 => "move left|right their-left|their-right|other [1|2], hint",
        _ => "B7 or fire B7, heat",
    };
    let creator = if joined.creator { ", pause, resume, skip NAME, drop NAME, free NAME" } else { "" };
    format!("Commands: {play}, resign, quit, help{creator}.")
}

pub(crate) fn farewell(joined: &v1::Joined) -> String {
    let game = printable(&joined.game);
    format!("Game {game} is not over. The same command resumes it, with --game {game} in place of any --new.")
}

pub(crate) fn refusal(reason: &str) -> String {
    format!("Refused: {}", printable(reason))
}

/// The prompts, the answers and the result. `view` has not folded the event yet.
pub(crate) fn direct(event: &Event, view: &View) -> Vec<String> {
    match (event, &view.game) {
        (Event::Placed(fleet), _) => vec![format!("Your fleet: {}.", replay::fleet(&fleet.ships))],
        (Event::RoundOpened(opened), Game::Battleship(battle)) => {
            let limit = view.joined.settings.and_then(|settings| settings.battleship());
            let limit = limit.map(|settings| settings.turn_seconds).filter(|&seconds| seconds > 0);
            let limit =
                limit.map(|seconds| format!(" within {}", clock(Duration::from_secs(seconds.into()))));
            vec![format!(
                "Round {}, score {}. Fire{}.",
                opened.round,
                battle.score,
                limit.unwrap_or_default()
            )]
        }
        (Event::Table(table), _) if !view.narrator.listener.is_empty() => {
            let awaited = awaited_people(table, view.joined.seat);
            let is_news = !awaited.is_empty() && awaited != awaited_people(&view.table, view.joined.seat);
            is_news.then(|| format!("Waiting for {awaited}.")).into_iter().collect()
        }
        (Event::HeatMap(map), Game::Battleship(battle)) => vec![hottest(battle.grid, map)],
        (Event::TurnOpened(turn), _) => {
            let players = turn.position.iter().flat_map(|position| &position.players);
            let outlook =
                curuk::outlook(turn.value()).map(|outlook| format!(" {outlook}")).unwrap_or_default();
            let prompt = format!("Move {}: {} to move.{outlook}", turn.ply, printable(&view.joined.fleet));
            players.map(|player| format!("  {}", curuk::player(player))).chain([prompt]).collect()
        }
        (Event::Hint(hint), _) => vec![curuk::hint(hint)],
        (Event::Refused(refused), _) => vec![refusal(&refused.reason)],
        (Event::GameOver(over), _) => standings_lines(over),
        _ => Vec::new(),
    }
}

/// Nobody while the table waits for the player too. A bot is never awaited for long.
fn awaited_people(table: &v1::Table, own_seat: u32) -> String {
    let awaited = || table.seats.iter().filter(|seat| seat.awaited && !seat.bot);
    let is_own_turn = awaited().any(|seat| seat.seat == own_seat);
    listed(awaited().filter(|_| !is_own_turn).map(|seat| printable(&seat.fleet)))
}

fn hottest(grid: Grid, map: &v1::HeatMap) -> String {
    let mut cells: Vec<_> = grid.cells().zip(&map.cells).collect();
    cells.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    format!(
        "Likeliest cells: {}.",
        listed(cells.iter().take(HOTTEST_CELLS).map(|(cell, _)| cell.to_string()))
    )
}

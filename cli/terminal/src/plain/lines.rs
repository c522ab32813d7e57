//! What plain lines must say outright, because they have no picture.

use std::time::Duration;

use broadside_bots::Level;
use broadside_proto::{
    printable,
    v1::{self, player_event::Event},
};
use broadside_rules::battleship::Grid;

use crate::{
    invitation::ShownInvitation,
    state::{GameView, SeatView},
    words::{clock, curuk, listed, replay, standings::standings_lines},
};

const HOTTEST_CELLS: usize = 5;

pub(crate) fn greeting(
    view: &SeatView,
    computer: Option<Level>,
    invitation: Option<&ShownInvitation>,
) -> Vec<String> {
    let (game, settings) = match &view.game {
        GameView::Battleship(battle) => (format!("Battleship on {0} x {0}", battle.grid.side()), Vec::new()),
        GameView::Curuk(game) => ("Curuk".to_owned(), curuk::settings(game.settings, computer)),
    };
    let mut lines =
        vec![format!("Game {}: {game}, as {}.", printable(&view.joined.game), printable(&view.joined.fleet))];
    lines.extend(settings);
    if let Some(invitation) = invitation {
        lines.push(format!("Players with broadside run: {}", printable(&invitation.line)));
        lines.push(format!("Guests open: {}", printable(&invitation.link)));
        lines.extend(invitation.advice());
    }
    lines.push(commands(view, view.joined.creator));
    lines
}

pub(crate) fn commands(view: &SeatView, is_steering: bool) -> String {
    let (play, skip) = match view.game {
        GameView::Battleship(_) => ("B7 or fire B7, heat (against bots)", "skip NAME, "),
        GameView::Curuk(_) => (
            "move left|right their-left|their-right|other [1|2], hint (against the computer or on one screen)",
            "",
        ),
    };
    let steer =
        if is_steering { format!(", pause, resume, {skip}drop NAME, free NAME") } else { String::new() };
    format!("Commands: {play}, resign, quit, help{steer}.")
}

pub(crate) fn refusal(reason: &str) -> String {
    format!("Refused: {}", printable(reason))
}

/// The prompts, the answers and the result. `view` has not folded the event yet.
pub(crate) fn direct(event: &Event, view: &SeatView) -> Vec<String> {
    match (event, &view.game) {
        (Event::Placed(fleet), _) => vec![format!("Your fleet: {}.", replay::fleet(&fleet.ships))],
        (Event::RoundOpened(opened), GameView::Battleship(battle)) => {
            let limit = Some(battle.turn_seconds).filter(|&seconds| seconds > 0);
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
        (Event::HeatMap(map), GameView::Battleship(battle)) => vec![hottest(battle.grid, map)],
        (Event::TurnOpened(turn), GameView::Curuk(game)) => {
            let players = turn.position.iter().flat_map(|position| &position.players);
            let outlook =
                curuk::outlook(turn.value()).map(|outlook| format!(" {outlook}")).unwrap_or_default();
            let prompt = format!("Move {}: {} to move.{outlook}", turn.ply, printable(&view.joined.fleet));
            players
                .map(|player| format!("  {}", curuk::player(player, game.settings)))
                .chain([prompt])
                .collect()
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

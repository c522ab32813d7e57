//! What plain lines must say outright, because they have no picture.

use std::time::Duration;

use broadside_bots::Level;
use broadside_core::events::turn_from;
use broadside_proto::{
    printable,
    v1::{self, player_event::Event},
};
use broadside_rules::battleship::Grid;

use super::command::PlainCommand;
use crate::{
    state::{BattleshipScreen, GameScreen, SeatView},
    words::{
        battleship_rules, clock, counted, curuk, listed, replay, rules_in_brief, spelled,
        standings::standings_lines, storm,
    },
};

const HOTTEST_CELLS: usize = 5;

pub(crate) fn greeting(view: &SeatView, computer: Option<Level>) -> Vec<String> {
    let (game, settings) = match &view.game {
        GameScreen::Battleship(battle) => {
            (format!("Battleship on {0} x {0}", battle.grid.side()), vec![rules_in_brief(&view.known.joined)])
        }
        GameScreen::Curuk(game) => ("Curuk".to_owned(), curuk::settings(game.settings, computer)),
    };
    let role = if view.known.is_spectator() {
        "a spectator".to_owned()
    } else {
        printable(&view.known.joined.fleet)
    };
    let mut lines = vec![format!("Game {}: {game}, as {role}.", printable(&view.known.joined.game))];
    lines.extend(settings.into_iter().filter(|line| !line.is_empty()));
    lines.extend((!view.known.is_spectator()).then(|| commands(view, view.known.joined.creator)));
    lines
}

pub(crate) fn help(view: &SeatView) -> Vec<String> {
    let rules = match &view.game {
        GameScreen::Battleship(_) => Some(battleship_rules(&view.known.joined)),
        GameScreen::Curuk(_) => None,
    };
    rules.into_iter().chain([commands(view, view.known.is_steering())]).collect()
}

/// Changes what is picked, whole or not at all, and says what that now is.
pub(super) fn repick(battle: &mut BattleshipScreen, command: &PlainCommand) -> String {
    let (aim, grid) = (&mut battle.aim, battle.grid);
    let mut picks = aim.picks.clone();
    if let PlainCommand::Pick(typed) | PlainCommand::Unpick(typed) = command {
        let cells = typed.split([' ', ',']).filter(|cell| !cell.is_empty()).map(|cell| grid.parse_cell(cell));
        let cells = match cells.collect::<Result<Vec<_>, _>>() {
            Ok(cells) => cells,
            Err(error) => return refusal(&error.to_string()),
        };
        let is_pick = matches!(command, PlainCommand::Pick(_));
        picks.truncate(picks.len().saturating_sub(usize::from(!is_pick && cells.is_empty())));
        for cell in cells {
            picks.retain(|&picked| picked != cell);
            picks.extend(is_pick.then_some(cell));
        }
    }
    if picks.len() > aim.shots {
        return refusal(&format!("a round has {}: unpick one", counted(aim.shots as u32, "shot", "shots")));
    }
    aim.picks = picks;
    match aim.picks.len() {
        0 => "Nothing is picked.".to_owned(),
        count => format!("Picked {count} of {}: {}.", aim.shots, spelled(&aim.picks)),
    }
}

fn commands(view: &SeatView, is_steering: bool) -> String {
    let (play, skip) = match &view.game {
        GameScreen::Battleship(_) if view.known.is_storm() => (
            "B7 or B7 C7 to fire, or pick B7, unpick and send; a weapon by its top-left cell: strike B7, \
             broadside B7 h|v, sonar B7; heat (against bots)",
            "skip NAME, ",
        ),
        GameScreen::Battleship(battle) if battle.aim.shots > 1 => {
            ("B7 C7 to fire at once, or pick B7, unpick and send, heat (against bots)", "skip NAME, ")
        }
        GameScreen::Battleship(_) => ("B7 or fire B7, heat (against bots)", "skip NAME, "),
        GameScreen::Curuk(_) => (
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
        (Event::RoundOpened(opened), _) => {
            let limit = Some(view.known.joined.turn_seconds).filter(|&seconds| seconds > 0);
            let limit =
                limit.map(|seconds| format!(" within {}", clock(Duration::from_secs(seconds.into()))));
            let shots =
                if opened.shots > 1 { format!(" up to {} shots", opened.shots) } else { String::new() };
            let progress = storm::progress(&view.known.joined, opened.round).map(|wave| format!(" {wave}."));
            let weapons = turn_from(opened).weapons.iter();
            let left = Some(listed(weapons.clone().map(|weapon| weapon.to_string())));
            let left = left.filter(|left| !left.is_empty()).map(|left| format!(" Weapons: {left}."));
            let [progress, limit, left] = [progress, limit, left].map(Option::unwrap_or_default);
            let (round, score) = (opened.round, view.known.battle.score);
            let prompt = format!("Round {round}, score {score}.{progress} Fire{shots}{limit}.{left}");
            weapons
                .filter(|&weapon| view.known.battle.is_burning(weapon))
                .map(storm::burning)
                .chain([prompt])
                .collect()
        }
        (Event::Table(table), _) if !view.narrator.listener.is_empty() => {
            let awaited = awaited_people(table, view.known.joined.seat);
            let is_news =
                !awaited.is_empty() && awaited != awaited_people(&view.known.table, view.known.joined.seat);
            is_news.then(|| format!("Waiting for {awaited}.")).into_iter().collect()
        }
        (Event::HeatMap(map), GameScreen::Battleship(battle)) => vec![hottest(battle.grid, map)],
        (Event::TurnOpened(turn), GameScreen::Curuk(game)) => {
            let players = turn.position.iter().flat_map(|position| &position.players);
            let outlook =
                curuk::outlook(turn.value()).map(|outlook| format!(" {outlook}")).unwrap_or_default();
            let prompt =
                format!("Move {}: {} to move.{outlook}", turn.ply, printable(&view.known.joined.fleet));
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

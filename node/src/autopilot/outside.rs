//! A seat played by an outside program.

use std::time::Duration;

use broadside_bots::Level;
use broadside_proto::{
    GameKind,
    v1::{PlayerEvent, player_command::Command, player_event::Event},
};
use tracing::Instrument;

use super::{
    fault::Fault,
    pilot::CommandLine,
    placing::{grid_of, place, place_like},
    program::{Program, program_span},
    turns::{Turns, in_turn},
};
use crate::node::Node;

/// For one move, unless the game's turn limit is longer.
const MOVE_SECONDS: u32 = 10;

pub(super) async fn play(node: &Node, command: &CommandLine) -> Result<(), Fault> {
    let (mut turns, mut so_far) = (Turns::new(node.events()), Vec::new());
    turns.catch_up(|told| so_far.extend(told.event.clone()));
    let name = so_far.iter().find_map(|event| match event {
        Event::Joined(joined) => Some(joined.fleet.clone()),
        _ => None,
    });
    let span = |round| program_span(name.as_deref().unwrap_or_default(), node.game(), round);

    let has_started = so_far.iter().any(|event| matches!(event, Event::Started(_)));
    let mut program = match sit_down(node, command, so_far).instrument(span(0)).await {
        Ok(program) => program,
        Err(fault) => {
            // A mistyped command leaves a lobby, but keeps a seat in a running game for the next attempt.
            if has_started {
                node.stop();
            } else {
                node.command(Command::Resign(true)).await;
            }
            return Err(fault);
        }
    };
    let mut round = 0;
    while let Some(turn) = turns.next(|told| program.tell(told)).await {
        round = match &turn.event {
            Some(Event::TurnOpened(opened)) => opened.ply,
            Some(Event::RoundOpened(opened)) => opened.round,
            _ => round,
        };
        if let Err(fault) = take_turn(node, &mut program, &mut turns, &turn).instrument(span(round)).await {
            span(round).in_scope(|| warn_of(&fault, &program));
            node.command(Command::Resign(true)).await;
            return Err(fault);
        }
    }
    program.finish().instrument(span(round)).await;
    Ok(())
}

/// Starts the program, tells it what has happened so far, and sees to it that the seat has a fleet.
async fn sit_down(node: &Node, command: &CommandLine, so_far: Vec<Event>) -> Result<Program, Fault> {
    let move_seconds = match node.settings().game_kind() {
        GameKind::Battleship(game) => game.turn_seconds.max(MOVE_SECONDS),
        GameKind::Curuk(_) => MOVE_SECONDS,
    };
    let mut program = Program::start(command, Duration::from_secs(move_seconds.into()))?;
    let has_fleet = so_far.iter().any(|event| matches!(event, Event::Placed(_)));
    let to_place_on = grid_of(node.settings()).filter(|_| command.places_fleet() && !has_fleet);
    for event in so_far {
        match (event, to_place_on) {
            (Event::Joined(joined), Some(grid)) => {
                let asked = program.ask_for_fleet(joined, grid).await;
                place(node, asked.inspect_err(|fault| warn_of(fault, &program))?).await;
            }
            (event, _) => program.tell(&event.into()),
        }
    }
    if to_place_on.is_none() {
        place_like(node, Level::Easy).await;
    }
    Ok(program)
}

async fn take_turn(
    node: &Node,
    program: &mut Program,
    turns: &mut Turns,
    turn: &PlayerEvent,
) -> Result<(), Fault> {
    let mut command = program.ask(turn).await?;
    while turns.is_open(turn, |told| program.tell(told)) {
        match node.command(in_turn(turn, command)).await.and_then(|answer| answer.event) {
            Some(Event::Refused(refused)) if turns.is_open(turn, |told| program.tell(told)) => {
                command = program.ask_again(refused.reason).await?;
            }
            Some(Event::Refused(_)) => break,
            _ => {
                turns.close();
                break;
            }
        }
    }
    Ok(())
}

fn warn_of(fault: &Fault, program: &Program) {
    program.printed().iter().for_each(|line| tracing::warn!("| {line}"));
    tracing::warn!("the bot {fault}, so its seat resigns");
}

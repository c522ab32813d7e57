//! A seat played by an outside program.

use std::time::Duration;

use broadside_bots::Level;
use broadside_proto::v1::{PlayerEvent, player_command::Command, player_event::Event};

use super::{CommandLine, Fault, Program, place_fleet, turns::Turns};
use crate::Node;

/// For one move, unless the game's turn limit is longer.
const MOVE_SECONDS: u32 = 10;

pub(super) async fn play(node: &Node, command: &CommandLine) -> Result<(), Fault> {
    let mut turns = Turns::new(node.events());
    let turn_seconds = node.settings().battleship().map_or(0, |game| game.turn_seconds);
    let mut program =
        match Program::start(command, Duration::from_secs(turn_seconds.max(MOVE_SECONDS).into())) {
            Ok(program) => program,
            Err(fault) => {
                step_back(node, turns).await;
                return Err(fault);
            }
        };
    // A program has no command for placing, so its fleet is random, like the easy bot's.
    place_fleet(node, Level::Easy).await;
    while let Some(turn) = turns.next(|told| program.tell(told)).await {
        if let Err(fault) = take_turn(node, &mut program, &mut turns, &turn).await {
            tracing::warn!("the bot {fault}, so its seat resigns");
            node.command(Command::Resign(true)).await;
            return Err(fault);
        }
    }
    program.finish().await;
    Ok(())
}

async fn take_turn(
    node: &Node,
    program: &mut Program,
    turns: &mut Turns,
    turn: &PlayerEvent,
) -> Result<(), Fault> {
    let mut command = program.ask(turn).await?;
    while turns.is_open(turn, |told| program.tell(told)) {
        match node.command(command).await.and_then(|answer| answer.event) {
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

/// A mistyped command leaves a lobby, but keeps a seat in a running game for the next attempt.
async fn step_back(node: &Node, mut turns: Turns) {
    let mut started = false;
    turns.catch_up(|told| started |= matches!(told.event, Some(Event::Started(_))));
    if started {
        node.stop();
    } else {
        node.command(Command::Resign(true)).await;
    }
}

//! A seat played by a program: through JSON lines on stdin and stdout, by a bot, or both.

use std::{future, pin::pin};

use anyhow::{Context, anyhow};
use broadside_node::{Events, Node, autopilot, parse_command};
use broadside_proto::v1::{
    MoveMade, PlayerEvent, Refused, Rolled, player_command::Command, player_event::Event,
};
use broadside_terminal::{
    notice_line, standings_lines,
    stdin::{self, TypedLine},
    stdout,
};
use tokio::sync::mpsc;

use crate::options::SeatArgs;

/// Plays until the game is over. `partner` is the other seat of Curuk on one screen: its turns
/// are printed too, and a command goes to whoever has the turn.
pub(crate) async fn play(node: &Node, partner: Option<&Node>, flags: &SeatArgs) -> anyhow::Result<()> {
    let (json, pilot) = (flags.json, flags.bot.clone());
    // A bot leaves stdin alone: reading a terminal would suspend a background job.
    let mut lines = flags.reads_shots().then(stdin::lines);
    let flying = pilot.map(|pilot| tokio::spawn(autopilot::play(node.clone(), pilot)));
    let (mut events, mut partner_events) = (node.events(), partner.map(Node::events));
    let mut turns = PrintedTurns::default();
    let mut closed = pin!(stdout::closed());
    loop {
        let told = tokio::select! {
            // What has happened is printed before the answer to a later command.
            biased;
            told = events.next() => match told {
                Some(told) => told,
                None => break,
            },
            // The program that played this seat has gone.
            error = &mut closed, if json => return Err(error.into()),
            told = next_turn(&mut partner_events, turns.ply), if turns.is_theirs => told,
            line = next_line(&mut lines, flags.grpc_listen.is_none()) => match answer(partner.filter(|_| turns.is_theirs).unwrap_or(node), line).await {
                Some(answer) => answer,
                None => continue,
            },
        };
        turns.follow(&told);
        stdout::print(if json { vec![serde_json::to_string(&told)?] } else { summary(&told) }).await?;
        if matches!(told.event, Some(Event::GameOver(_))) {
            node.stop();
            break;
        }
    }
    if let Some(flying) = flying {
        flying.await.context("the bot has crashed")?.map_err(|fault| anyhow!("the bot {fault}"))?;
    }
    Ok(node.stopped().await?)
}

/// Whose ply is open, by the events that have been printed. The partner's node may be ahead of those.
#[derive(Default)]
struct PrintedTurns {
    own_fleet: String,
    ply: u32,
    is_theirs: bool,
}

impl PrintedTurns {
    fn follow(&mut self, told: &PlayerEvent) {
        let (ply, position) = match &told.event {
            Some(Event::Joined(joined)) => return self.own_fleet.clone_from(&joined.fleet),
            Some(Event::Rolled(Rolled { position: Some(position), .. })) => (1, position),
            Some(Event::MoveMade(MoveMade { ply, position: Some(position), .. })) => (ply + 1, position),
            _ => return,
        };
        (self.ply, self.is_theirs) = (ply, position.to_move != self.own_fleet);
    }
}

async fn next_turn(events: &mut Option<Events>, ply: u32) -> PlayerEvent {
    while let Some(events) = events
        && let Some(told) = events.next().await
    {
        if matches!(&told.event, Some(Event::TurnOpened(turn)) if turn.ply >= ply) {
            return told;
        }
    }
    future::pending().await
}

/// A blank line has no answer.
pub(super) async fn answer(node: &Node, typed: TypedLine) -> Option<PlayerEvent> {
    match command_in(typed)? {
        Ok(command) => node.command(command).await,
        Err(refused) => Some(Event::Refused(refused).into()),
    }
}

/// A blank line holds none.
pub(super) fn command_in(typed: TypedLine) -> Option<Result<Command, Refused>> {
    Some(match typed {
        Ok(line) if line.trim().is_empty() => return None,
        Ok(line) => parse_command(&line).map_err(Refused::from),
        Err(reason) => Err(Refused { reason, code: "lineTooLong".to_owned(), ..Default::default() }),
    })
}

/// After the last one it waits for ever, with a warning if the shots came from there alone.
pub(super) async fn next_line(lines: &mut Option<mpsc::Receiver<TypedLine>>, has_shots: bool) -> TypedLine {
    if let Some(open) = lines {
        match open.recv().await {
            Some(typed) => return typed,
            None if has_shots => {
                tracing::warn!("stdin is closed: this node goes on answering shots, but can fire no more")
            }
            None => {}
        }
        *lines = None;
    }
    future::pending().await
}

/// What a bot without `--json` prints.
pub(super) fn summary(told: &PlayerEvent) -> Vec<String> {
    match &told.event {
        Some(Event::Joined(joined)) => vec![format!("{} has joined game {}.", joined.fleet, joined.game)],
        Some(Event::Notice(notice)) => notice_line(notice).into_iter().collect(),
        Some(Event::GameOver(game_over)) => standings_lines(game_over),
        _ => Vec::new(),
    }
}

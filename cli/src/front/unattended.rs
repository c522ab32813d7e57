//! A seat played by a program: through JSON lines on stdin and stdout, by a bot, or both.

use std::future;

use anyhow::{Context, anyhow};
use broadside_node::{
    COMMAND_BYTES, Events, Node,
    autopilot::{self, Pilot},
    parse_command,
};
use broadside_proto::v1::{
    MoveMade, PlayerEvent, Refused, Rolled, player_command::Command, player_event::Event,
};
use tokio::io::{self, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;

use crate::terminal::standings_lines;

/// Plays until the game is over. `partner` is the other seat of Curuk on one screen: its turns
/// are printed too, and a command goes to whoever has the turn.
pub(crate) async fn play(
    node: &Node,
    partner: Option<&Node>,
    json: bool,
    pilot: Option<Pilot>,
) -> anyhow::Result<()> {
    let (sender, mut lines) = mpsc::channel(1);
    // A bot leaves stdin alone: reading a terminal would suspend a background job.
    if pilot.is_none() {
        tokio::spawn(read_lines(sender));
    }
    let flying = pilot.map(|pilot| tokio::spawn(autopilot::play(node.clone(), pilot)));
    let (mut events, mut partner_events) = (node.events(), partner.map(Node::events));
    let mut turns = Turns::default();
    let mut stdout = io::stdout();
    loop {
        let told = tokio::select! {
            // What has happened is printed before the answer to a later command.
            biased;
            told = events.next() => match told {
                Some(told) => told,
                None => break,
            },
            told = next_turn(&mut partner_events, turns.ply), if turns.is_theirs => told,
            Some(line) = lines.recv() => match answer(partner.filter(|_| turns.is_theirs).unwrap_or(node), line).await {
                Some(answer) => answer,
                None => continue,
            },
        };
        turns.follow(&told);
        let text = if json { serde_json::to_string(&told)? + "\n" } else { summary(&told) };
        if !text.is_empty() {
            stdout.write_all(text.as_bytes()).await?;
            stdout.flush().await?;
        }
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
struct Turns {
    own_fleet: String,
    ply: u32,
    is_theirs: bool,
}

impl Turns {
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

async fn answer(node: &Node, line: Result<Command, String>) -> Option<PlayerEvent> {
    match line {
        Ok(command) => node.command(command).await,
        Err(reason) => Some(Event::Refused(Refused { reason }).into()),
    }
}

async fn read_lines(lines: mpsc::Sender<Result<Command, String>>) -> io::Result<()> {
    let mut stdin = BufReader::new(io::stdin());
    let mut overlong = false;
    loop {
        let mut line = Vec::new();
        if (&mut stdin).take(COMMAND_BYTES as u64).read_until(b'\n', &mut line).await? == 0 {
            tracing::warn!("stdin is closed: this node goes on answering shots, but can fire no more");
            return Ok(());
        }
        let is_rest = std::mem::replace(&mut overlong, line.len() == COMMAND_BYTES && !line.ends_with(b"\n"));
        let command = match String::from_utf8_lossy(&line).trim() {
            _ if is_rest => continue,
            _ if overlong => Err(format!("a command has at most {COMMAND_BYTES} bytes")),
            "" => continue,
            line => parse_command(line).map_err(|refusal| refusal.to_string()),
        };
        if lines.send(command).await.is_err() {
            return Ok(());
        }
    }
}

/// What a bot without `--json` prints.
fn summary(told: &PlayerEvent) -> String {
    match &told.event {
        Some(Event::Joined(joined)) => format!("{} has joined game {}.\n", joined.fleet, joined.game),
        Some(Event::GameOver(game_over)) => standings_lines(game_over).join("\n") + "\n",
        _ => String::new(),
    }
}

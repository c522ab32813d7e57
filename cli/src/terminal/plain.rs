//! A game in plain lines, for a pipe, a script or a screen reader.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    thread,
    time::Instant,
};

use broadside_node::{COMMAND_BYTES, Node, parse_command};
use broadside_proto::v1::{player_command::Command, player_event::Event};
use broadside_rules::battleship::{CellError, Grid};
use tokio::sync::mpsc;

use super::{
    Exit, Extras,
    feed::{Feed, ends_turn},
    state::{Game, View},
    words::lines,
};
use crate::signals;

pub(super) fn print(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    lines.into_iter().try_for_each(|line| writeln!(stdout, "{line}"))
}

pub(super) async fn play(nodes: Vec<Node>, extras: Extras) -> anyhow::Result<Exit> {
    let termination = signals::termination()?;
    tokio::select! {
        () = termination => {}
        played = Session::open(nodes, extras).await?.run() => played?,
    }
    Ok(Exit::Quit)
}

struct Session {
    feed: Feed,
    views: Vec<View>,
    /// The node that commands go to.
    active: usize,
    /// How much of the story that they share each node has told.
    heard: [usize; 2],
}

impl Session {
    async fn open(nodes: Vec<Node>, extras: Extras) -> anyhow::Result<Self> {
        let (feed, joined) = Feed::open(nodes).await?;
        let shared = joined.len() > 1;
        let views = joined.into_iter().map(|joined| View::new(joined, shared, usize::MAX));
        let session = Self { feed, views: views.collect::<Result<_, _>>()?, active: 0, heard: [0; 2] };
        print(lines::greeting(&session.views[0].joined, extras.invitation.as_ref()))?;
        Ok(session)
    }

    async fn run(mut self) -> anyhow::Result<()> {
        let mut typed = read_lines();
        // A script's shots are written ahead, so each waits for its round. A person's are refused at once.
        let holds_back = !io::stdin().is_terminal();
        let (mut held, mut has_input) = (None, true);
        self.catch_up()?;
        self.place_at_random().await?;
        loop {
            self.catch_up()?;
            let view = &self.views[self.active];
            if self.views[0].over.is_some() {
                return Ok(());
            }
            let is_due = |command: &mut Command| !holds_back || is_due(command, view);
            if let Some(command) = held.take_if(is_due) {
                self.send(command).await?;
                continue;
            }
            if !has_input && view.has_turn() {
                return Ok(print(["The input has ended.".to_owned(), lines::farewell(&view.joined)])?);
            }
            tokio::select! {
                event = self.feed.next() => match event? {
                    Some((seat, event)) => self.fold(seat, event)?,
                    None => return Ok(self.catch_up()?),
                },
                line = typed.recv(), if has_input && held.is_none() => match line {
                    None => has_input = false,
                    Some(Line::Blank) => {}
                    Some(Line::Command(command)) => held = Some(command),
                    Some(Line::Help) => print([lines::commands(&view.joined)])?,
                    Some(Line::Quit) => return Ok(print([lines::farewell(&view.joined)])?),
                    Some(Line::Unreadable(reason)) => print([lines::refusal(&reason)])?,
                },
            }
        }
    }

    fn catch_up(&mut self) -> io::Result<()> {
        while let Some((seat, event)) = self.feed.try_next() {
            self.fold(seat, event)?;
        }
        Ok(())
    }

    /// The two nodes of one screen tell the same story, each at its own pace. It is printed once.
    fn fold(&mut self, seat: usize, event: Event) -> io::Result<()> {
        let is_news = match event {
            Event::Table(_) | Event::GameOver(_) => seat == 0,
            Event::Started(_) | Event::Rolled(_) | Event::MoveMade(_) | Event::Notice(_) => {
                self.heard[seat] += 1;
                self.heard[seat] > self.heard[1 - seat]
            }
            _ => true,
        };
        let view = &mut self.views[seat];
        let direct = lines::direct(&event, view);
        view.fold(event, Instant::now());
        print(view.story.drain(..).map(|note| note.text).chain(direct).filter(|_| is_news))?;
        self.active = self.views.iter().position(View::has_turn).unwrap_or(self.active);
        Ok(())
    }

    async fn place_at_random(&mut self) -> io::Result<()> {
        if matches!(&self.views[0].game, Game::Battleship(battle) if battle.is_placing())
            && let Some(Event::Suggested(fleet)) = self.feed.send(0, Command::Suggest(true)).await
        {
            self.send(Command::Place(fleet)).await?;
        }
        Ok(())
    }

    async fn send(&mut self, command: Command) -> io::Result<()> {
        let ends_turn = ends_turn(&command);
        match self.feed.send(self.active, command).await {
            Some(answer) => self.fold(self.active, answer)?,
            None if ends_turn => self.views[self.active].end_turn(),
            None => {}
        }
        Ok(())
    }
}

fn is_due(command: &Command, view: &View) -> bool {
    match command {
        Command::Fire(_) | Command::Move(_) | Command::Hint(_) | Command::HeatMap(_) => view.has_turn(),
        Command::Resign(_) => view.started,
        _ => true,
    }
}

#[derive(Debug, PartialEq)]
enum Line {
    Blank,
    Help,
    Quit,
    Command(Command),
    Unreadable(String),
}

fn read(line: &str) -> Line {
    let line = line.trim_start_matches('\u{feff}').trim();
    match line.to_lowercase().as_str() {
        "" => Line::Blank,
        "help" | "?" => Line::Help,
        "quit" => Line::Quit,
        _ if !matches!(Grid::LARGEST.parse_cell(line), Err(CellError::Malformed(_))) => {
            Line::Command(Command::Fire(line.to_owned()))
        }
        _ => parse_command(line).map_or_else(|error| Line::Unreadable(error.to_string()), Line::Command),
    }
}

/// A thread of its own, because a read of stdin cannot be cancelled and would hold up the runtime's end.
fn read_lines() -> mpsc::Receiver<Line> {
    let (sender, receiver) = mpsc::channel(1);
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(line)) = next_line(&mut stdin)
            && sender.blocking_send(line).is_ok()
        {}
    });
    receiver
}

fn next_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    Ok(match input.take(COMMAND_BYTES as u64).read_until(b'\n', &mut bytes)? {
        0 => None,
        COMMAND_BYTES if !bytes.ends_with(b"\n") => {
            input.skip_until(b'\n')?;
            Some(Line::Unreadable(format!("a command has at most {COMMAND_BYTES} bytes")))
        }
        _ => Some(read(&String::from_utf8_lossy(&bytes))),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_cell_is_a_shot_even_off_the_grid() {
        assert_eq!(read("\u{feff} b7\r\n"), Line::Command(Command::Fire("b7".into())));
        assert_eq!(read("Z99"), Line::Command(Command::Fire("Z99".into())));
        assert_eq!(read("RESIGN"), Line::Command(Command::Resign(true)));
        assert_eq!(read("Quit\n"), Line::Quit);
        assert_eq!(read(" \r\n"), Line::Blank);
        assert!(matches!(read("launch B7"), Line::Unreadable(_)));
    }

    #[test]
    fn an_overlong_line_is_refused_whole() {
        let text = format!("resign{}B7\nquit", " ".repeat(5000));
        let mut input = text.as_bytes();
        let lines: Vec<_> = std::iter::from_fn(|| next_line(&mut input).unwrap()).collect();
        assert_eq!(lines, [Line::Unreadable("a command has at most 4096 bytes".into()), Line::Quit]);
    }
}

//! A game in plain lines, for a pipe, a script or a screen reader.

use std::{
    io::{self, IsTerminal, Write},
    time::Instant,
};

use broadside_node::{Node, parse_command};
use broadside_proto::v1::{player_command::Command, player_event::Event};
use broadside_rules::battleship::{CellError, Grid};

use super::{
    Exit, Extras,
    feed::{Feed, ends_turn},
    state::{Game, View},
    words::lines,
};
use crate::stdin;

pub(super) fn print(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    lines.into_iter().try_for_each(|line| writeln!(stdout, "{line}"))
}

pub(super) async fn play(nodes: Vec<Node>, extras: Extras) -> anyhow::Result<Exit> {
    Session::open(nodes, extras).await?.run().await?;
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
        let mut typed = stdin::lines();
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
                line = typed.recv(), if has_input && held.is_none() => match line.map(|typed| typed.map_or_else(Line::Unreadable, |line| read(&line))) {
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
}

//! A game in plain lines, for a pipe, a script or a screen reader.

mod lines;

use std::{
    io::{self, IsTerminal},
    time::Instant,
};

use broadside_node::parse_command;
use broadside_proto::v1::{self, player_command::Command, player_event::Event};
use broadside_rules::battleship::{CellError, Grid};

use crate::{
    feed::{SeatFeed, ends_turn},
    seats::{AfterGame, TerminalSeats},
    state::{GameView, SeatView},
    stdin, stdout,
    words::farewell,
};

pub(super) async fn play(seats: TerminalSeats) -> anyhow::Result<AfterGame> {
    let mut game = PlainGame::open(seats).await?;
    let played = tokio::select! {
        error = stdout::closed() => Err(error.into()),
        played = game.run() => played,
    };
    stdout::print(game.unprinted).await?;
    played.map(|()| AfterGame::Quit)
}

struct PlainGame {
    feed: SeatFeed,
    views: Vec<SeatView>,
    /// The node that commands go to.
    active: usize,
    /// How much of the story that they share each node has told.
    heard: [usize; 2],
    unprinted: Vec<String>,
    /// A script's shots are written ahead, so each waits for its round. A person's are refused at once.
    is_scripted: bool,
}

impl PlainGame {
    async fn open(TerminalSeats { nodes, computer, host }: TerminalSeats) -> anyhow::Result<Self> {
        let (feed, joined) = SeatFeed::open(nodes).await?;
        let shared = joined.len() > 1;
        let views = joined.into_iter().map(|joined| SeatView::new(joined, shared, usize::MAX));
        let views: Vec<_> = views.collect::<Result<_, _>>()?;
        let unprinted = lines::greeting(&views[0], computer, host.as_ref().map(|host| &host.invitation));
        Ok(Self { feed, views, active: 0, heard: [0; 2], unprinted, is_scripted: !io::stdin().is_terminal() })
    }

    async fn run(&mut self) -> anyhow::Result<()> {
        let mut typed = stdin::lines();
        let (mut held, mut has_input) = (None, true);
        self.catch_up();
        self.place_at_random().await;
        loop {
            self.catch_up();
            stdout::print(std::mem::take(&mut self.unprinted)).await?;
            let view = &self.views[self.active];
            if self.views[0].over.is_some() {
                return Ok(());
            }
            if let Some(command) = held.take_if(|command| !self.is_scripted || is_due(command, view)) {
                let round =
                    if self.is_scripted { view.table.round } else { view.round_meant(Instant::now()) };
                self.send(in_round(command, round)).await;
                continue;
            }
            if !has_input && view.may_act() {
                self.unprinted.extend(["The input has ended.".to_owned(), farewell(&view.joined)]);
                return Ok(());
            }
            tokio::select! {
                event = self.feed.next() => match event? {
                    Some((seat, event)) => self.fold(seat, event),
                    None => {
                        self.catch_up();
                        return Ok(());
                    }
                },
                line = typed.recv(), if has_input && held.is_none() => match line.map(|typed| typed.map_or_else(PlainCommand::Unreadable, |line| read(&line))) {
                    None => has_input = false,
                    Some(PlainCommand::Blank) => {}
                    Some(PlainCommand::Command(command)) => held = Some(command),
                    Some(PlainCommand::Help) => self.unprinted.push(lines::commands(view, view.is_steering())),
                    Some(PlainCommand::Unreadable(reason)) => self.unprinted.push(lines::refusal(&reason)),
                    Some(PlainCommand::Quit) => {
                        self.unprinted.push(farewell(&view.joined));
                        return Ok(());
                    }
                },
            }
        }
    }

    fn catch_up(&mut self) {
        while let Some((seat, event)) = self.feed.try_next() {
            self.fold(seat, event);
        }
    }

    /// The two nodes of one screen tell the same story, each at its own pace. It is printed once.
    fn fold(&mut self, seat: usize, event: Event) {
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
        self.unprinted.extend(view.story.drain(..).map(|note| note.text).chain(direct).filter(|_| is_news));
        self.active = self.views.iter().position(SeatView::may_act).unwrap_or(self.active);
    }

    async fn place_at_random(&mut self) {
        if matches!(&self.views[0].game, GameView::Battleship(battle) if battle.is_placing())
            && let Some(Event::Suggested(fleet)) = self.feed.send(0, Command::Suggest(true)).await
        {
            self.send(Command::Place(fleet)).await;
        }
    }

    async fn send(&mut self, command: Command) {
        let ends_turn = ends_turn(&command);
        match self.feed.send(self.active, command).await {
            Some(answer) => self.fold(self.active, answer),
            None if ends_turn => self.views[self.active].end_turn(),
            None => {}
        }
    }
}

/// Ties a shot or a move to its round, so that it cannot land in a later one.
fn in_round(command: Command, round: u32) -> Command {
    match command {
        Command::Fire(cell) => Command::FireIn(v1::Fired { round, cell }),
        Command::Move(presses) => Command::MoveIn(v1::MoveIn { ply: round, r#move: Some(presses) }),
        other => other,
    }
}

fn is_due(command: &Command, view: &SeatView) -> bool {
    match command {
        Command::Fire(_) | Command::Move(_) | Command::Hint(_) | Command::HeatMap(_) => view.may_act(),
        Command::Resign(_) => view.started,
        _ => true,
    }
}

#[derive(Debug, PartialEq)]
enum PlainCommand {
    Blank,
    Help,
    Quit,
    Command(Command),
    Unreadable(String),
}

fn read(line: &str) -> PlainCommand {
    let line = line.trim_start_matches('\u{feff}').trim();
    match line.to_lowercase().as_str() {
        "" => PlainCommand::Blank,
        "help" | "?" => PlainCommand::Help,
        "quit" => PlainCommand::Quit,
        _ if !matches!(Grid::LARGEST.parse_cell(line), Err(CellError::Malformed(_))) => {
            PlainCommand::Command(Command::Fire(line.to_owned()))
        }
        _ => parse_command(line)
            .map_or_else(|error| PlainCommand::Unreadable(error.to_string()), PlainCommand::Command),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_cell_is_a_shot_even_off_the_grid() {
        assert_eq!(read("\u{feff} b7\r\n"), PlainCommand::Command(Command::Fire("b7".into())));
        assert_eq!(read("Z99"), PlainCommand::Command(Command::Fire("Z99".into())));
        assert_eq!(read("RESIGN"), PlainCommand::Command(Command::Resign(true)));
        assert_eq!(read("Quit\n"), PlainCommand::Quit);
        assert_eq!(read(" \r\n"), PlainCommand::Blank);
        assert!(matches!(read("launch B7"), PlainCommand::Unreadable(_)));
    }
}

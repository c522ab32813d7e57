//! A game in plain lines, for a pipe, a script or a screen reader.

mod command;
mod lines;
mod room;

use std::{
    future,
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use broadside_proto::v1::{self, Phase, player_command::Command, player_event::Event};
pub(super) use room::play_in_room;
use tokio::time::sleep;

use self::{
    command::{Keyboard, PlainCommand},
    room::PlainRoom,
};
use crate::{
    feed::{SeatFeed, ends_turn},
    seats::{AfterGame, TerminalSeats},
    state::{GameScreen, SeatView},
    stdout,
    words::farewell,
};

/// Between two looks at the time, while cells are picked.
const TICK: Duration = Duration::from_millis(250);

pub(super) async fn play(seats: TerminalSeats) -> anyhow::Result<AfterGame> {
    let (mut game, mut keyboard) = (PlainGame::open(seats).await?, Keyboard::default());
    let played = tokio::select! {
        error = stdout::closed() => Err(error.into()),
        played = game.run(&mut keyboard, None) => played,
    };
    game.unprinted.extend(keyboard.has_quit.then(|| farewell(&game.views[game.active].known.joined)));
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
    async fn open(TerminalSeats { nodes, computer, .. }: TerminalSeats) -> anyhow::Result<Self> {
        let (feed, joined) = SeatFeed::open(nodes).await?;
        let shared = joined.len() > 1;
        let views = joined.into_iter().map(|joined| SeatView::new(joined, shared, usize::MAX));
        let views: Vec<_> = views.collect::<Result<_, _>>()?;
        let unprinted = lines::greeting(&views[0], computer);
        Ok(Self { feed, views, active: 0, heard: [0; 2], unprinted, is_scripted: !io::stdin().is_terminal() })
    }

    fn is_over(&self) -> bool {
        self.views[0].known.over.is_some()
    }

    /// Until the game is over, the player quits, or the `room` has moved on.
    async fn run(&mut self, keyboard: &mut Keyboard, mut room: Option<&mut PlainRoom>) -> anyhow::Result<()> {
        self.catch_up();
        self.place_at_random().await;
        loop {
            self.catch_up();
            stdout::print(std::mem::take(&mut self.unprinted)).await?;
            let view = &mut self.views[self.active];
            let awaits_others = view.known.table.phase() == Phase::Opening
                && view.known.opponents().any(|seat| seat.awaited && seat.offline);
            if keyboard.has_quit
                || room
                    .as_ref()
                    .is_some_and(|room| room.has_left || (awaits_others && !room.seats.is_empty()))
            {
                return Ok(());
            }
            if let Some(volley) = view.last_moment_volley(Instant::now()) {
                self.send(volley).await;
                continue;
            }
            if self.is_over() {
                return Ok(());
            }
            let view = &self.views[self.active];
            if let Some(command) = keyboard.held.take_if(|command| !self.is_scripted || is_due(command, view))
            {
                keyboard.has_quit = command == PlainCommand::Quit;
                self.obey(command, room.as_deref()).await;
                continue;
            }
            if keyboard.has_ended() && view.known.may_act() {
                self.unprinted.push("The input has ended.".to_owned());
                keyboard.has_quit = true;
                continue;
            }
            tokio::select! {
                event = self.feed.next() => match event {
                    Ok(Some((seat, event))) => self.fold(seat, event),
                    // In a room, a node's failure comes with the member's news.
                    Err(error) if room.is_none() => return Err(error),
                    _ => {
                        self.catch_up();
                        return Ok(());
                    }
                },
                heard = hear(&mut room) => self.unprinted.extend(heard?),
                () = sleep(TICK), if view.known.is_timed() && !view.picks().is_empty() => {}
                line = keyboard.next_line(), if !view.known.is_spectator() => if let Some(line) = line {
                    let answered = match &mut room {
                        Some(room) => room.take_command(&line).await,
                        None => None,
                    };
                    match answered {
                        Some(printed) => self.unprinted.extend(printed),
                        None => keyboard.held = Some(PlainCommand::read(&line)),
                    }
                },
            }
        }
    }

    async fn obey(&mut self, command: PlainCommand, room: Option<&PlainRoom>) {
        let view = &mut self.views[self.active];
        let round = if self.is_scripted { view.known.table.round } else { view.round_meant(Instant::now()) };
        match (command, &mut view.game) {
            (PlainCommand::Blank | PlainCommand::Quit, _) => {}
            (PlainCommand::Command(command), _) => self.send(in_round(command, round)).await,
            (PlainCommand::Help, _) => {
                self.unprinted.extend(lines::help(view).into_iter().chain(room.map(PlainRoom::commands)));
            }
            (PlainCommand::Unreadable(reason), _) => self.unprinted.push(lines::refusal(&reason)),
            (_, GameScreen::Curuk(_)) => self.unprinted.push(lines::refusal("Curuk has no cells")),
            (PlainCommand::Send, GameScreen::Battleship(battle)) if !battle.aim.picks.is_empty() => {
                let volley = battle.aim.volley_in(round);
                self.send(volley).await;
            }
            (command, GameScreen::Battleship(battle)) => self.unprinted.push(lines::repick(battle, &command)),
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
        self.active = self.views.iter().position(|view| view.known.may_act()).unwrap_or(self.active);
    }

    async fn place_at_random(&mut self) {
        if self.views[0].known.is_placing()
            && let Some(Event::Suggested(fleet)) = self.feed.send(0, Command::Suggest(true)).await
        {
            self.send(Command::Place(fleet)).await;
        }
    }

    async fn send(&mut self, command: Command) {
        let ends_turn = ends_turn(&command);
        match self.feed.send(self.active, command).await {
            Some(answer) => self.fold(self.active, answer),
            None if ends_turn => self.views[self.active].known.end_turn(),
            None => {}
        }
    }
}

async fn hear(room: &mut Option<&mut PlainRoom>) -> anyhow::Result<Vec<String>> {
    match room {
        Some(room) => room.hear().await,
        None => future::pending().await,
    }
}

/// Ties a shot or a move to its round, so that it cannot land in a later one.
fn in_round(command: Command, round: u32) -> Command {
    match command {
        Command::Fire(cell) => Command::FireIn(v1::Fired { round, cell, weapon: None }),
        Command::Move(presses) => Command::MoveIn(v1::MoveIn { ply: round, r#move: Some(presses) }),
        other => other,
    }
}

fn is_due(command: &PlainCommand, view: &SeatView) -> bool {
    match command {
        PlainCommand::Command(
            Command::Fire(_) | Command::Move(_) | Command::Hint(_) | Command::HeatMap(_),
        )
        | PlainCommand::Pick(_)
        | PlainCommand::Send => view.known.may_act(),
        PlainCommand::Command(Command::Resign(_)) => view.known.started,
        _ => true,
    }
}

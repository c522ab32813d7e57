//! The conversation with an outside program: events as JSON lines in, commands as text out.

mod allowance;
mod process;
#[cfg(unix)]
mod watchdog;

use std::{fmt::Display, time::Duration};

use broadside_core::parse_command;
use broadside_proto::{
    printable,
    v1::{Joined, PlayerEvent, Refused, player_command::Command, player_event::Event},
};
use broadside_rules::battleship::{Fleet, Grid};
use tracing::Span;

use self::{allowance::Allowance, process::ChildProcess};
use super::{fault::Fault, pilot::CommandLine};

/// On top of the first answer's time, for an interpreter to load.
const START_UP: Duration = Duration::from_secs(3);
/// The commands that may be tried for one move.
const ATTEMPTS: u32 = 3;

/// One run of a program. After a [`Fault`] or [`Self::finish`] it is dead and reaped.
#[derive(Debug)]
pub struct Program {
    process: ChildProcess,
    move_limit: Duration,
    /// Only the newest is worth sending.
    table: Option<PlayerEvent>,
    question: Option<Question>,
}

#[derive(Debug)]
struct Question {
    time: Allowance,
    refusals: u32,
    last_refusal: Option<String>,
}

impl Program {
    /// Starts the program, which has so much time for each answer.
    pub fn start(command: &CommandLine, move_limit: Duration) -> Result<Self, Fault> {
        Ok(Self { process: ChildProcess::spawn(command)?, move_limit, table: None, question: None })
    }

    /// Queues an event. It is sent with the next question, so a program that does not read can hold
    /// up nothing but its own move.
    pub fn tell(&mut self, told: &PlayerEvent) {
        match told.event {
            Some(Event::Table(_)) => self.table = Some(told.clone()),
            _ => self.send(told),
        }
    }

    /// Sends `joined` with `placeFleet`, and waits for a `place` with a legal fleet.
    pub async fn ask_for_fleet(&mut self, joined: Joined, grid: Grid) -> Result<Fleet, Fault> {
        self.put(&Event::Joined(Joined { place_fleet: true, ..joined }).into());
        self.answer(None, |line| read_fleet(line, grid)).await
    }

    /// Sends `roundOpened` or `turnOpened`, and waits for `fire`, `move` or `resign`.
    pub async fn ask(&mut self, turn: &PlayerEvent) -> Result<Command, Fault> {
        self.put(turn);
        self.answer(None, read_move).await
    }

    /// Refuses the last command, and waits for another in what is left of the move's time.
    pub async fn ask_again(&mut self, reason: String) -> Result<Command, Fault> {
        self.answer(Some(reason), read_move).await
    }

    /// Sends the last events, closes the program's stdin, and gives it one move's time to exit.
    pub async fn finish(&mut self) {
        self.process.begin_move();
        self.process.wind_up(self.move_limit).await;
    }

    /// Sends the last events of a game, and leaves the program running. `false` if it does not take them.
    pub async fn end_game(&mut self) -> bool {
        self.process.begin_move();
        Allowance::of(self.move_limit).spend_on(self.process.send_queued()).await == Some(true)
    }

    /// Waits for the program to be done with its last game. If it has quit, takes more than a move's time, or has
    /// written what nobody asked for, it is killed and this is `false`. Otherwise `joined` must follow.
    pub async fn begin_game(&mut self) -> bool {
        let is_ready = Allowance::of(self.move_limit).spend_on(self.process.catch_up()).await == Some(true);
        if !is_ready {
            self.process.kill().await;
        }
        self.process.begin_move();
        is_ready
    }

    /// The last lines on stderr since the latest question, or since [`Self::finish`] began. They are printable.
    pub fn printed(&self) -> Vec<String> {
        self.process.printed().map(str::to_owned).collect()
    }

    fn send(&mut self, told: &PlayerEvent) {
        self.process.queue_line(&serde_json::to_string(told).expect("every event has a JSON form"));
    }

    fn put(&mut self, question: &PlayerEvent) {
        if let Some(table) = self.table.take() {
            self.send(&table);
        }
        self.send(question);
        self.process.begin_move();
        let time = self.move_limit + if self.question.is_none() { START_UP } else { Duration::ZERO };
        self.question = Some(Question { time: Allowance::of(time), refusals: 0, last_refusal: None });
    }

    async fn answer<Answer>(
        &mut self,
        refusal: Option<String>,
        read: impl Fn(&str) -> Result<Answer, String>,
    ) -> Result<Answer, Fault> {
        let answer = self.first_readable(refusal, read).await;
        if answer.is_err() {
            self.process.kill().await;
        }
        answer
    }

    async fn first_readable<Answer>(
        &mut self,
        mut refusal: Option<String>,
        read: impl Fn(&str) -> Result<Answer, String>,
    ) -> Result<Answer, Fault> {
        let mut question = self.question.take().expect("an answer follows a question");
        loop {
            if let Some(reason) = refusal {
                question.refusals += 1;
                if question.refusals == ATTEMPTS {
                    return Err(Fault::Illegal(reason));
                }
                let refused =
                    Refused { reason: reason.clone(), code: "badCommand".to_owned(), ..Default::default() };
                self.send(&Event::Refused(refused).into());
                question.last_refusal = Some(reason);
            }
            let Some(line) = question.time.spend_on(self.process.next_line()).await else {
                // A program that never expected a refusal is still waiting for the round to land.
                return Err(question.last_refusal.map_or(Fault::TooSlow(self.move_limit), Fault::Illegal));
            };
            match read(&line?) {
                Ok(answer) => {
                    self.question = Some(question);
                    return Ok(answer);
                }
                Err(reason) => refusal = Some(reason),
            }
        }
    }
}

fn read_move(line: &str) -> Result<Command, String> {
    match parse_command(line).map_err(|unreadable| unreadable.to_string())? {
        command @ (Command::Fire(_) | Command::Move(_) | Command::Resign(_)) => Ok(command),
        _ => Err("a bot can only fire, move or resign".to_owned()),
    }
}

/// `place`, then the lines of a fleet file with commas or semicolons between them.
fn read_fleet(line: &str, grid: Grid) -> Result<Fleet, String> {
    match line.trim().split_once(char::is_whitespace) {
        Some((verb, ships)) if verb.eq_ignore_ascii_case("place") => {
            Fleet::from_file(ships.replace([',', ';'], "\n").as_bytes(), grid)
                .map_err(|error| error.to_string())
        }
        _ => Err("the fleet comes first, as in \"place carrier B2 h, battleship B3 h, ...\"".to_owned()),
    }
}

/// Within it, each line that a program prints is logged with the bot's name, the game and the round.
pub fn program_span(name: &str, game: impl Display, round: u32) -> Span {
    tracing::warn_span!(target: "bot", "bot", name = %printable(name), %game, round)
}

//! The conversation with an outside program: events as JSON lines in, commands as text out.

mod process;

use std::time::Duration;

use broadside_proto::v1::{PlayerEvent, Refused, player_command::Command, player_event::Event};
use tokio::time::{Instant, timeout_at};

use self::process::Process;
use super::{CommandLine, Fault};
use crate::parse_command;

/// On top of the first move's time, for an interpreter to load.
const START_UP: Duration = Duration::from_secs(3);
/// The commands that may be tried for one move.
const ATTEMPTS: u32 = 3;

/// One run of a program, for one game. After a [`Fault`] or [`Self::finish`] it is dead and reaped.
#[derive(Debug)]
pub struct Program {
    process: Process,
    move_limit: Duration,
    /// Only the newest is worth sending.
    table: Option<PlayerEvent>,
    turn: Option<Turn>,
}

#[derive(Debug)]
struct Turn {
    deadline: Instant,
    refusals: u32,
    last_refusal: Option<String>,
}

impl Program {
    pub fn start(command: &CommandLine, move_limit: Duration) -> Result<Self, Fault> {
        Ok(Self { process: Process::spawn(command)?, move_limit, table: None, turn: None })
    }

    /// Queues an event. It is sent with the next question, so a program that does not read can hold
    /// up nothing but its own move.
    pub fn tell(&mut self, told: &PlayerEvent) {
        match told.event {
            Some(Event::Table(_)) => self.table = Some(told.clone()),
            _ => self.send(told),
        }
    }

    /// Sends `roundOpened` or `turnOpened`, and waits for `fire`, `move` or `resign`.
    pub async fn ask(&mut self, turn: &PlayerEvent) -> Result<Command, Fault> {
        if let Some(table) = self.table.take() {
            self.send(&table);
        }
        self.send(turn);
        self.process.renew_limits();
        let time = self.move_limit + if self.turn.is_none() { START_UP } else { Duration::ZERO };
        self.turn = Some(Turn { deadline: Instant::now() + time, refusals: 0, last_refusal: None });
        self.answer(None).await
    }

    /// Refuses the last command, and waits for another in what is left of the move's time.
    pub async fn ask_again(&mut self, reason: String) -> Result<Command, Fault> {
        self.answer(Some(reason)).await
    }

    /// Sends the last events, closes the program's stdin, and gives it one move's time to exit.
    pub async fn finish(mut self) {
        self.process.renew_limits();
        self.process.wind_up(self.move_limit).await;
    }

    fn send(&mut self, told: &PlayerEvent) {
        self.process.queue_line(&serde_json::to_string(told).expect("every event has a JSON form"));
    }

    async fn answer(&mut self, refusal: Option<String>) -> Result<Command, Fault> {
        let answer = self.next_command(refusal).await;
        if answer.is_err() {
            self.process.kill().await;
        }
        answer
    }

    async fn next_command(&mut self, mut refusal: Option<String>) -> Result<Command, Fault> {
        let mut turn = self.turn.take().expect("a refusal follows a question");
        loop {
            if let Some(reason) = refusal {
                turn.refusals += 1;
                if turn.refusals == ATTEMPTS {
                    return Err(Fault::Illegal(reason));
                }
                self.send(&Event::Refused(Refused { reason: reason.clone(), ..Default::default() }).into());
                turn.last_refusal = Some(reason);
            }
            let Ok(line) = timeout_at(turn.deadline, self.process.next_line()).await else {
                // A program that never expected a refusal is still waiting for the round to land.
                return Err(turn.last_refusal.map_or(Fault::TooSlow(self.move_limit), Fault::Illegal));
            };
            refusal = Some(match parse_command(&line?) {
                Ok(command @ (Command::Fire(_) | Command::Move(_) | Command::Resign(_))) => {
                    self.turn = Some(turn);
                    return Ok(command);
                }
                Ok(_) => "a bot can only fire, move or resign".to_owned(),
                Err(unreadable) => unreadable.to_string(),
            });
        }
    }
}

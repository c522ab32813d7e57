//! Whoever sits in a seat of the arena.

use broadside_bots::battleship::Bot;
use broadside_core::events;
use broadside_node::autopilot::{Fault, Program};
use broadside_proto::v1::{player_command::Command, player_event::Event};
use broadside_rules::battleship::{Action, GameOptions, Grid, Sighting, Turn};

use crate::result::Mishap;

#[derive(Debug)]
pub(crate) enum Contestant {
    Bot(Box<Bot>),
    Program(Box<Program>),
    /// Forfeits in the first round.
    Absent(Mishap),
    /// Passes every round.
    Idle,
}

impl Contestant {
    /// Only a program reads events, so they are not made for anybody else.
    pub(crate) fn tell(&mut self, events: impl FnOnce() -> Vec<Event>) {
        if let Self::Program(program) = self {
            events().into_iter().for_each(|event| program.tell(&event.into()));
        }
    }

    pub(crate) fn observe(&mut self, sighting: &Sighting) {
        if let Self::Bot(bot) = self {
            bot.observe(sighting);
        }
    }

    pub(crate) fn observe_forfeit(&mut self, seat: usize) {
        if let Self::Bot(bot) = self {
            bot.observe_forfeit(seat);
        }
    }

    /// The action for this round, or why there is none.
    pub(crate) async fn pick(
        &mut self,
        grid: Grid,
        options: GameOptions,
        turn: Turn,
    ) -> Result<Action, Mishap> {
        match self {
            Self::Bot(bot) => Ok(bot.aim(turn)),
            Self::Program(program) => match ask(program, grid, options, turn).await {
                Ok(answer) => answer.ok_or_else(Mishap::resigned),
                Err(fault) => {
                    let mishap = Mishap::of(&fault, program.printed());
                    *self = Self::Idle;
                    Err(mishap)
                }
            },
            Self::Absent(mishap) => Err(mishap.clone()),
            Self::Idle => Ok(Action::PASS),
        }
    }

    /// What a program that is still running wrote on stderr since it was last asked.
    pub(crate) fn printed(&self) -> Vec<String> {
        match self {
            Self::Program(program) => program.printed(),
            _ => Vec::new(),
        }
    }
}

/// `None` if the program resigns.
async fn ask(
    program: &mut Program,
    grid: Grid,
    options: GameOptions,
    turn: Turn,
) -> Result<Option<Action>, Fault> {
    let mut command = program.ask(&Event::RoundOpened(events::round_opened(turn, options)).into()).await?;
    loop {
        let reason = match command {
            Command::Fire(text) => match Action::parse(&text, grid, turn) {
                Ok(action) => return Ok(Some(action)),
                Err(error) => error.to_string(),
            },
            Command::Resign(_) => return Ok(None),
            _ => "this game is Battleship: try \"fire B7\"".to_owned(),
        };
        command = program.ask_again(reason).await?;
    }
}

//! Whoever sits in a seat of the arena.

use broadside_bots::battleship::Bot;
use broadside_node::autopilot::Program;
use broadside_proto::v1::{RoundOpened, player_command::Command, player_event::Event};
use broadside_rules::battleship::{Cell, Grid, Sighting};

use super::tally::Mishap;

#[derive(Debug)]
pub(super) enum Player {
    Bot(Box<Bot>),
    Program(Box<Program>),
    /// Forfeits in the first round.
    Absent(Mishap),
    /// Passes every round.
    Idle,
}

impl Player {
    /// Only a program reads events, so they are not made for anybody else.
    pub(super) fn tell(&mut self, events: impl FnOnce() -> Vec<Event>) {
        if let Self::Program(program) = self {
            events().into_iter().for_each(|event| program.tell(&event.into()));
        }
    }

    pub(super) fn observe(&mut self, sighting: &Sighting) {
        if let Self::Bot(bot) = self {
            bot.observe(sighting);
        }
    }

    pub(super) fn observe_forfeit(&mut self, seat: usize) {
        if let Self::Bot(bot) = self {
            bot.observe_forfeit(seat);
        }
    }

    /// The shot for this round, `None` for a pass, or why the seat forfeits.
    pub(super) async fn pick(&mut self, grid: Grid, round: u32) -> Result<Option<Cell>, Mishap> {
        match self {
            Self::Bot(bot) => Ok(Some(bot.aim())),
            Self::Program(program) => {
                let pick = ask(program, grid, round).await;
                if matches!(pick, Err(Mishap::Fault(_))) {
                    *self = Self::Idle;
                }
                pick.map(Some)
            }
            Self::Absent(mishap) => Err(mishap.clone()),
            Self::Idle => Ok(None),
        }
    }

    pub(super) async fn leave(self) {
        if let Self::Program(program) = self {
            program.finish().await;
        }
    }
}

async fn ask(program: &mut Program, grid: Grid, round: u32) -> Result<Cell, Mishap> {
    let mut command = program.ask(&Event::RoundOpened(RoundOpened { round }).into()).await?;
    loop {
        let reason = match command {
            Command::Fire(cell) => match grid.parse_cell(&cell) {
                Ok(cell) => return Ok(cell),
                Err(error) => error.to_string(),
            },
            Command::Resign(_) => return Err(Mishap::Resigned),
            _ => "this game is Battleship: try \"fire B7\"".to_owned(),
        };
        command = program.ask_again(reason).await?;
    }
}

//! One game, among agents and built-in bots.

use broadside_bots::{
    Level,
    battleship::{Bot, Seat, deploy},
};
use broadside_rules::battleship::{Action, Fleet, Game, MAX_SEATS};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::{actions::Actions, view::View};

/// Who takes a seat, in every game.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Agent,
    Bot(Level),
    /// A fleet that does not fire.
    Idle,
}

enum Player {
    Agent(View),
    Bot(Box<Bot>),
    Idle,
}

pub struct Table {
    pub game: Game,
    players: Vec<Player>,
}

impl Table {
    /// A seat that has none of `fleets` is dealt one.
    pub fn deal(actions: Actions, roles: &[Role], fleets: &[Fleet], rng: &mut ChaCha8Rng) -> Self {
        let Actions { grid, options } = actions;
        let (fleets, players): (Vec<_>, _) = (roles.iter().enumerate())
            .map(|(index, &role)| {
                let seat = Seat { grid, players: roles.len(), index };
                let level = if let Role::Bot(level) = role { level } else { Level::Easy };
                let fleet = fleets.get(index).copied().unwrap_or_else(|| deploy(level, grid, rng));
                let player = match role {
                    Role::Agent => Player::Agent(View::new(seat, &fleet)),
                    Role::Bot(level) => Player::Bot(Box::new(Bot::new(level, seat, options, rng.random()))),
                    Role::Idle => Player::Idle,
                };
                (fleet, player)
            })
            .unzip();
        Self { game: Game::new(grid, options, fleets), players }
    }

    /// Each agent's seat and view.
    pub fn agents(&self) -> impl Iterator<Item = (usize, &View)> {
        self.players.iter().enumerate().filter_map(|(seat, player)| match player {
            Player::Agent(view) => Some((seat, view)),
            _ => None,
        })
    }

    pub fn is_playing(&self, seat: usize) -> bool {
        self.game.may_fire(seat) && !self.game.is_over()
    }

    /// Plays a round with each agent's checked numbers, and appends each agent's points.
    pub fn step<'a>(
        &mut self,
        actions: Actions,
        mut numbers: impl Iterator<Item = &'a [i64]>,
        rewards: &mut Vec<f32>,
    ) {
        let mut salvo = [Action::PASS; MAX_SEATS];
        for (seat, player) in self.players.iter_mut().enumerate() {
            let turn = self.game.turn(seat);
            salvo[seat] = match player {
                Player::Agent(_) => actions.read(numbers.next().expect("an action for each agent"), turn),
                Player::Bot(bot) if self.game.may_fire(seat) => bot.aim(turn),
                _ => Action::PASS,
            };
        }
        for (seat, (player, seen)) in self.players.iter_mut().zip(&self.game.land(&salvo)).enumerate() {
            match player {
                Player::Agent(view) => {
                    view.observe(seen);
                    rewards.push(seen.result.points as f32);
                }
                Player::Bot(bot) if self.game.may_fire(seat) => bot.observe(seen),
                _ => {}
            }
        }
    }
}

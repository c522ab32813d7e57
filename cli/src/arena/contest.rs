//! One game of a tournament, judged by the real rules.

use std::time::Duration;

use broadside_bots::{
    Level,
    battleship::{Bot, Seat, deploy},
};
use broadside_node::autopilot::{Pilot, Program};
use broadside_proto::GameCode;
use broadside_rules::battleship::{Cell, Game, Grid, titles};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{
    commentary::Commentary,
    player::Player,
    tally::{Mishap, Tally},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Entrant<'a> {
    Playing(&'a Pilot),
    Withdrawn,
    /// A random fleet that does not fire.
    Target,
}

#[derive(Clone, Debug)]
pub(super) struct Contest {
    /// From 0.
    pub(super) number: u32,
    pub(super) grid: Grid,
    pub(super) move_limit: Duration,
    pub(super) rng: ChaCha8Rng,
}

impl Contest {
    /// Takes the entrants and gives their tallies, both by seat.
    pub(super) async fn play(self, entrants: &[Entrant<'_>]) -> Vec<Tally> {
        let mut table = self.seat_all(entrants);
        while !table.game.is_over() {
            let picks = table.collect_picks().await;
            // A forfeit can end the game before the round lands.
            if !table.game.is_over() {
                table.land(&picks);
            }
        }
        table.finish().await
    }

    fn seat_all(mut self, entrants: &[Entrant]) -> Table {
        let (grid, code) = (self.grid, GameCode::from_number(self.rng.random()));
        let fleets: Vec<_> =
            entrants.iter().map(|entrant| deploy(entrant.level(), grid, &mut self.rng)).collect();
        let game = Game::new(grid, fleets.iter().copied());
        let commentary = Commentary::new(code, grid, fleets);
        let players = (0..).zip(entrants).map(|(index, &entrant)| {
            let mut player = self.seat(entrant, Seat { grid, players: entrants.len(), index });
            player.tell(|| commentary.opening(index));
            player
        });
        let (players, tallies) = (players.collect(), vec![Tally::default(); entrants.len()]);
        Table { number: self.number, grid, game, commentary, players, tallies }
    }

    fn seat(&mut self, entrant: Entrant, seat: Seat) -> Player {
        let seed = self.rng.random();
        match entrant {
            Entrant::Playing(&Pilot::Bot(level)) => Player::Bot(Box::new(Bot::new(level, seat, seed))),
            Entrant::Playing(Pilot::Program(command)) => match Program::start(command, self.move_limit) {
                Ok(program) => Player::Program(Box::new(program)),
                Err(fault) => Player::Absent(Mishap::Fault(fault)),
            },
            Entrant::Withdrawn => Player::Absent(Mishap::Withdrawn),
            Entrant::Target => Player::Idle,
        }
    }
}

/// A game in progress. Its lists are by seat.
struct Table {
    number: u32,
    grid: Grid,
    game: Game,
    commentary: Commentary,
    players: Vec<Player>,
    tallies: Vec<Tally>,
}

impl Table {
    /// One seat after the other, so that programs do not take each other's time.
    async fn collect_picks(&mut self) -> Vec<Option<Cell>> {
        let mut picks = vec![None; self.players.len()];
        for (seat, pick) in picks.iter_mut().enumerate() {
            if self.game.is_afloat(seat) {
                match self.players[seat].pick(self.grid, self.game.rounds() + 1).await {
                    Ok(picked) => *pick = picked,
                    Err(mishap) => self.forfeit(seat, mishap),
                }
            }
        }
        picks
    }

    fn forfeit(&mut self, seat: usize, mishap: Mishap) {
        self.game.forfeit(seat);
        self.tallies[seat].note(mishap, self.number);
        self.commentary.note_forfeit(seat, &self.game);
        for (listener, player) in self.players.iter_mut().enumerate() {
            player.observe_forfeit(seat);
            player.tell(|| self.commentary.forfeit(seat, listener, &self.game));
        }
    }

    fn land(&mut self, picks: &[Option<Cell>]) {
        let sightings = self.game.land(picks);
        self.commentary.note_round(&sightings[0], &self.game);
        for (seat, (player, sighting)) in self.players.iter_mut().zip(&sightings).enumerate() {
            if self.game.is_afloat(seat) {
                player.observe(sighting);
            }
            player.tell(|| self.commentary.round(seat, sighting, &self.game));
        }
    }

    /// A forfeit holds no title and counts as the longest game, so that failing never pays.
    async fn finish(mut self) -> Vec<Tally> {
        let mut finishes = self.game.finishes();
        for (finish, tally) in finishes.iter_mut().zip(&self.tallies) {
            finish.honest = tally.mishaps.is_empty();
        }
        let titles = titles(&finishes);
        for mut player in self.players {
            player.tell(|| self.commentary.ending(&self.game, &titles));
            player.leave().await;
        }
        for (seat, tally) in self.tallies.iter_mut().enumerate() {
            let rounds = if tally.mishaps.is_empty() { self.game.rounds() } else { self.grid.max_rounds() };
            tally.count_game(titles[seat], self.game.score(seat), rounds);
        }
        self.tallies
    }
}

impl Entrant<'_> {
    /// Whose way of placing it has. The easy bot's is random.
    fn level(self) -> Level {
        match self {
            Self::Playing(&Pilot::Bot(level)) => level,
            _ => Level::Easy,
        }
    }
}

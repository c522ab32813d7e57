//! One game of a tournament, judged by the real rules.

use std::time::Duration;

use broadside_bots::{
    Level,
    battleship::{Bot, Seat, deploy},
};
use broadside_node::autopilot::{Pilot, Program};
use broadside_proto::GameCode;
use broadside_rules::battleship::{Game, Grid, titles};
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
    pub(super) async fn play(mut self, entrants: &[Entrant<'_>]) -> Vec<Tally> {
        let grid = self.grid;
        let code = GameCode::from_number(self.rng.random());
        let fleets: Vec<_> =
            entrants.iter().map(|entrant| deploy(entrant.level(), grid, &mut self.rng)).collect();
        let mut players: Vec<Player> = (0..)
            .zip(entrants)
            .map(|(index, &entrant)| self.seat(entrant, Seat { grid, players: entrants.len(), index }))
            .collect();
        let mut game = Game::new(grid, fleets.iter().copied());
        let mut commentary = Commentary::new(code, grid, fleets);
        let mut tallies = vec![Tally::default(); players.len()];
        for (seat, player) in players.iter_mut().enumerate() {
            player.tell(|| commentary.opening(seat));
        }

        while !game.is_over() {
            let mut picks = vec![None; players.len()];
            for seat in 0..players.len() {
                if !game.is_afloat(seat) {
                    continue;
                }
                match players[seat].pick(grid, game.rounds() + 1).await {
                    Ok(pick) => picks[seat] = pick,
                    Err(mishap) => {
                        game.forfeit(seat);
                        tallies[seat].note(mishap, self.number);
                        commentary.note_forfeit(seat, &game);
                        for (listener, player) in players.iter_mut().enumerate() {
                            player.observe_forfeit(seat);
                            player.tell(|| commentary.forfeit(seat, listener, &game));
                        }
                    }
                }
            }
            if game.is_over() {
                break;
            }
            let sightings = game.land(&picks);
            commentary.note_round(&sightings[0], &game);
            for (seat, (player, sighting)) in players.iter_mut().zip(&sightings).enumerate() {
                if game.is_afloat(seat) {
                    player.observe(sighting);
                }
                player.tell(|| commentary.round(seat, sighting, &game));
            }
        }

        for mut player in players {
            player.tell(|| commentary.ending(&game));
            player.leave().await;
        }
        for (seat, (tally, titles)) in tallies.iter_mut().zip(titles(&game.finishes())).enumerate() {
            // Giving up is not a quick way to finish.
            let rounds = if tally.mishaps.is_empty() { game.rounds() } else { grid.max_rounds() };
            tally.count_game(titles, game.score(seat), rounds);
        }
        tallies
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

impl Entrant<'_> {
    /// Whose way of placing it has. The easy bot's is random.
    fn level(self) -> Level {
        match self {
            Self::Playing(&Pilot::Bot(level)) => level,
            _ => Level::Easy,
        }
    }
}

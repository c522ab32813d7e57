//! The Battleship bots in seeded games under the real rules.

mod chart;
mod fair_play;
mod strength;
mod volleys;

use broadside_bots::{
    Level,
    battleship::{Bot, Seat},
};
use broadside_rules::battleship::{Cell, Fleet, Game, GameOptions, Grid, Sighting, Volley};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const CLASSIC: GameOptions = GameOptions::CLASSIC;

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn cell(text: &str) -> Cell {
    Grid::LARGEST.parse_cell(text).unwrap()
}

/// Bots in the first seats. Any further fleets never fire.
struct BotTable {
    game: Game,
    bots: Vec<Bot>,
    players: usize,
    options: GameOptions,
}

impl BotTable {
    fn new(grid: Grid, options: GameOptions, levels: &[Level], fleets: &[Fleet], seed: u64) -> Self {
        let players = fleets.len();
        let bot = |(index, &level)| {
            Bot::new(level, Seat { grid, players, index }, options, 10 * seed + index as u64)
        };
        let bots = levels.iter().enumerate().map(bot).collect();
        Self { game: Game::new(grid, options, fleets.iter().copied()), bots, players, options }
    }

    fn play_round(&mut self) -> Vec<Sighting> {
        let mut salvo: Vec<_> = self.bots.iter_mut().map(Bot::aim).collect();
        assert!(salvo.iter().all(|volley| volley.len() == self.options.shots()));
        salvo.resize(self.players, Volley::PASS);
        let sightings = self.game.land(&salvo);
        self.bots.iter_mut().zip(&sightings).for_each(|(bot, sighting)| bot.observe(sighting));
        sightings
    }

    fn play_out(mut self) -> Game {
        while !self.game.is_over() {
            self.play_round();
        }
        self.game
    }
}

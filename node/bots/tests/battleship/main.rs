//! The Battleship bots in seeded games under the real rules.

mod chart;
mod fair_play;
mod storm;
mod strength;
mod volleys;

use broadside_bots::{
    Level,
    battleship::{Bot, Seat},
};
use broadside_rules::battleship::{Action, Cell, Fleet, Game, GameOptions, Grid, Sighting, Volley};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const CLASSIC: GameOptions = GameOptions::CLASSIC;

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn cell(text: &str) -> Cell {
    Grid::LARGEST.parse_cell(text).unwrap()
}

fn volley(cells: impl IntoIterator<Item = Cell>) -> Action {
    Action::Volley(Volley::new(cells, Volley::LONGEST).unwrap())
}

/// Bots in the first seats. Any further fleets never fire.
struct BotTable {
    game: Game,
    bots: Vec<Bot>,
    players: usize,
}

impl BotTable {
    fn new(grid: Grid, options: GameOptions, levels: &[Level], fleets: &[Fleet], seed: u64) -> Self {
        let players = fleets.len();
        let bot = |(index, &level)| {
            Bot::new(level, Seat { grid, players, index }, options, 10 * seed + index as u64)
        };
        let bots = levels.iter().enumerate().map(bot).collect();
        Self { game: Game::new(grid, options, fleets.iter().copied()), bots, players }
    }

    fn play_round(&mut self) -> Vec<Sighting> {
        let mut salvo = vec![Action::PASS; self.players];
        for (seat, bot) in self.bots.iter_mut().enumerate() {
            let turn = self.game.turn(seat);
            salvo[seat] = bot.aim(turn);
            let is_whole = salvo[seat].shots().len() == turn.shots;
            assert!(salvo[seat].weapon().map_or(is_whole, |aimed| turn.weapons.has(aimed.weapon())));
        }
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

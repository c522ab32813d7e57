//! What the hard Battleship bot costs.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use broadside_bots::{
    Level,
    battleship::{Bot, Seat, deploy},
};
use broadside_rules::battleship::{Game, GameOptions, Grid, Sighting};
use criterion::{Criterion, criterion_group, criterion_main};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Plays a game, and gives what the first seat saw of it.
fn play(levels: &[Level], rng: &mut ChaCha8Rng) -> Vec<Sighting> {
    let (grid, players) = (Grid::for_players(levels.len() as u32), levels.len());
    let mut game =
        Game::new(grid, GameOptions::CLASSIC, levels.iter().map(|&level| deploy(level, grid, rng)));
    let mut bots: Vec<_> = (0..players)
        .map(|index| {
            Bot::new(levels[index], Seat { grid, players, index }, GameOptions::CLASSIC, rng.random())
        })
        .collect();
    let mut seen = Vec::new();
    while !game.is_over() {
        let picks: Vec<_> = bots.iter_mut().enumerate().map(|(seat, bot)| bot.aim(game.turn(seat))).collect();
        let mut sightings = game.land(&picks);
        bots.iter_mut().zip(&sightings).for_each(|(bot, sighting)| bot.observe(sighting));
        seen.push(sightings.swap_remove(0));
    }
    seen
}

/// A move is taking in one round and choosing the next shot. The early ones cost the most.
fn a_move_among_ten(criterion: &mut Criterion) {
    let seen = play(&[&[Level::Hard][..], &[Level::Medium; 9]].concat(), &mut ChaCha8Rng::seed_from_u64(1));
    for round in [2, 20, 60] {
        let mut bot = Bot::new(
            Level::Hard,
            Seat { grid: Grid::for_players(10), players: 10, index: 0 },
            GameOptions::CLASSIC,
            1,
        );
        seen[..round - 1].iter().for_each(|sighting| bot.observe(sighting));
        criterion.bench_function(&format!("hard's move after round {round} of ten players"), |bencher| {
            let time_move = |_| {
                let mut bot = bot.clone();
                let start = Instant::now();
                bot.observe(&seen[round - 1]);
                black_box(bot.aim(GameOptions::CLASSIC.turn(round as u32 + 1, Default::default())));
                start.elapsed()
            };
            // Every run does the same work, so the median only leaves out other processes' turns.
            bencher.iter_custom(|runs| {
                let mut times: Vec<_> = (0..runs).map(time_move).collect();
                times.sort_unstable();
                times[times.len() / 2] * runs as u32
            });
        });
    }
}

fn a_duel(criterion: &mut Criterion) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    criterion.bench_function("a duel of hard against hard", |bencher| {
        bencher.iter(|| black_box(play(&[Level::Hard; 2], &mut rng)));
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_secs(1)).sample_size(40);
    targets = a_move_among_ten, a_duel
}
criterion_main!(benches);

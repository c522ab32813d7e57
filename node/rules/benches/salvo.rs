//! What one node pays to judge a round.

use std::hint::black_box;

use broadside_rules::battleship::{Action, Defence, Fleet, Grid, Volley};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use rand::{SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

fn resolve_a_salvo(criterion: &mut Criterion) {
    for players in [2, 10] {
        let grid = Grid::for_players(players);
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut round = || {
            let salvo: Vec<_> = (0..players)
                .map(|_| Action::Volley(Volley::new(grid.cells().choose(&mut rng), 1).unwrap()))
                .collect();
            (Defence::new(0, Fleet::random(grid, &mut rng)), salvo)
        };
        criterion.bench_function(&format!("resolve a salvo of {players}"), |bencher| {
            bencher.iter_batched_ref(
                &mut round,
                |(defence, salvo)| black_box(defence.resolve(salvo)),
                BatchSize::SmallInput,
            );
        });
    }
}

criterion_group!(benches, resolve_a_salvo);
criterion_main!(benches);

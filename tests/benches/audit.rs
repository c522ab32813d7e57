//! What it costs to be able to prove a lie: sealing each round, and auditing a whole game.

use std::hint::black_box;

use broadside_core::{ClosedLog, ReportKey};
use broadside_proto::SeatNumber;
use broadside_rules::battleship::{GameOptions, Report};
use broadside_tests::{Plan, play_honestly, seeded, stranger::wire};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

fn seal_a_round(criterion: &mut Criterion) {
    let (game, public) = ("K7QM2X".parse().unwrap(), wire::exchange_key([2; 32]));
    let keys: Vec<_> = SeatNumber::all(10)
        .skip(1)
        .map(|other| ReportKey::new(game, SeatNumber::FIRST, other, [1; 32], public))
        .collect();
    criterion.bench_function("seal a round of 10 players", |bencher| {
        bencher.iter(|| {
            for key in &keys {
                black_box(key.seal(black_box(&[5; 32]), black_box(Report::default()), GameOptions::CLASSIC));
            }
        });
    });
}

fn audit_the_longest_game(criterion: &mut Criterion) {
    let file = wire::transcript_file(&play_honestly(Plan::for_the_longest_game(), &mut seeded(1)).0);
    criterion.bench_function(&format!("audit the longest game, {} bytes", file.len()), |bencher| {
        let audit = |file| ClosedLog::from_bytes(file).unwrap().audit();
        bencher.iter_batched(|| file.clone(), audit, BatchSize::LargeInput);
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = seal_a_round, audit_the_longest_game
}
criterion_main!(benches);

//! How long it takes to solve Curuk from nothing.

use std::hint::black_box;

use broadside_rules::curuk::{Rules, Solution};
use criterion::{Criterion, criterion_group, criterion_main};

fn solve(criterion: &mut Criterion) {
    for (name, cutoff) in [("curuk/solve", false), ("curuk/solve_cutoff", true)] {
        criterion
            .bench_function(name, |bencher| bencher.iter(|| Solution::solve(black_box(Rules { cutoff }))));
    }
}

criterion_group!(benches, solve);
criterion_main!(benches);

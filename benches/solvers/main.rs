//! The fast solvers beside the naive ones and the textbook ones. Each benchmark checks its answer.

mod access;
mod baselines;
mod grid;
mod line;
mod volumes;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use std::time::Duration;

/// Times `work`, whose answer must be `expected` every time.
fn timed<T: PartialEq + std::fmt::Debug>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    expected: T,
    mut work: impl FnMut() -> T,
) {
    group.bench_function(name, |bencher| bencher.iter(|| assert_eq!(work(), expected)));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = grid::rooms, grid::shapes, grid::cleaning, volumes::cube, volumes::distances,
        access::copies, access::nearby,
        line::judge_pairs, line::short_pairs, line::rules
}
criterion_main!(benches);

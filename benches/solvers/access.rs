//! What it costs a program to get an answer out, and to ask a small question of a large map.

use crate::timed;
use criterion::Criterion;
use floodline::Connectivity::Four;
use floodline::generate::Shape;
use floodline::{Grid, Point, Searcher};
use std::hint::black_box;

/// Each answer at 4096 x 4096 into a reused slice, beside a plain copy of as many bytes.
pub fn copies(criterion: &mut Criterion) {
    const SIDE: usize = 4096;
    fn pair<T: Copy + Default + PartialEq>(
        criterion: &mut Criterion,
        name: &str,
        cell: impl Fn(Point) -> T,
        copy: impl Fn(&mut [T]),
    ) {
        let expected: Vec<T> =
            (0..SIDE * SIDE).map(|i| cell(Point::new(i % SIDE, i / SIDE))).collect();
        let (mut group, mut out) =
            (criterion.benchmark_group("copy"), vec![T::default(); SIDE * SIDE]);
        copy(&mut out);
        assert!(out == expected);
        group.bench_function(name, |bencher| bencher.iter(|| copy(black_box(&mut out))));
        group.bench_function(format!("{name}-plain"), |bencher| {
            bencher.iter(|| black_box(&mut out).copy_from_slice(&expected))
        });
    }
    let grid = Shape::Random30.grid(SIDE, SIDE, 1).unwrap();
    let start =
        grid.open_cells().find(|&cell| grid.count_reached(cell, Four).unwrap() > 1000).unwrap();
    let (region, labels) = (grid.fill(start, Four).unwrap(), grid.labels(Four).unwrap());
    let distances = grid.distances(&[start], Four).unwrap();
    pair(criterion, "region", |p| region.contains(p), |out| region.copy_to_slice(out).unwrap());
    pair(criterion, "labels", |p| labels.get(p) as i32, |out| labels.copy_to_slice(out).unwrap());
    pair(
        criterion,
        "distances",
        |p| distances.get(p).map_or(-1, |steps| steps as i32),
        |out| distances.copy_to_slice(out).unwrap(),
    );
}

/// Small questions with the memory kept, and one without, on open ground with one long corridor.
pub fn nearby(criterion: &mut Criterion) {
    for side in [2048, 16384] {
        let (mut grid, centre) = (Grid::full(side, side).unwrap(), side / 2);
        let (mouth, end) =
            (Point::new(centre - 500, centre + 99), Point::new(centre + 500, centre + 99));
        for x in mouth.x - 1..=end.x + 1 {
            for y in mouth.y - 1..=mouth.y + 1 {
                grid.set(Point::new(x, y), y == mouth.y && (mouth.x..=end.x).contains(&x)).unwrap();
            }
        }
        let (from, to) = (Point::new(centre, centre), Point::new(centre + 6, centre - 4));
        let (group, mut searcher) =
            (&mut criterion.benchmark_group(format!("nearby-{side}")), Searcher::new());
        let mut path = |from, to| searcher.path(&grid, from, to, Four).unwrap().unwrap().len();
        timed(group, "path-10", 11, || path(from, to));
        timed(group, "path-1000", 1001, || path(mouth, end));
        timed(group, "fill-within-20", 841, || {
            searcher.fill_within(&grid, from, 20, Four).unwrap().area()
        });
        timed(group, "steps-10-not-kept", Some(10), || grid.count_steps(from, to, Four).unwrap());
    }
}

//! Labels, the table of regions and cleaning, against their oracles.

use crate::strategies::{Sample, sample, sample_with_sides, seeded};
use crate::support::questions::Patch;
use crate::support::table;
use floodline::Connectivity::{Eight, Four};
use floodline::generate::Shape;
use floodline::{Grid, Point};
use proptest::prelude::*;

fn amount() -> impl Strategy<Value = u64> {
    prop_oneof![6 => 0..6u64, 3 => 0..200u64, 1 => Just(u64::MAX)]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn regions_match_naive(Sample { open, diagonal, .. } in sample()) {
        Patch::new(&open).check_regions(diagonal);
    }

    /// Runs then span several words, and the forest is thinned many times.
    #[test]
    fn regions_match_naive_on_long_grids(
        Sample { open, diagonal, .. } in prop_oneof![sample_with_sides(190..400usize, 1..12usize), sample_with_sides(1..20usize, 200..500usize)],
    ) {
        Patch::new(&open).check_regions(diagonal);
    }

    #[test]
    fn cleaning_matches_naive(Sample { open, diagonal, .. } in sample(), min_area in amount(), count in amount()) {
        Patch::new(&open).check_cleaning(min_area, count, diagonal);
    }
}

#[test]
fn regular_patterns_match_naive_at_each_edge_of_a_word() {
    let patterns: [fn(Point) -> bool; 7] = [
        |_| false,
        |_| true,
        |p| (p.x + p.y) % 2 == 1,
        |p| (p.x + p.y) % 4 < 2,
        |p| (p.x + 3 * p.y) % 4 == 0,
        |p| p.x % 2 == 1 && p.y % 2 == 1,
        |p| p.x % 2 == 0 || p.y == 8,
    ];
    for (pattern, width) in
        patterns.into_iter().flat_map(|p| [1, 63, 64, 65, 128, 200].map(|w| (p, w)))
    {
        for diagonal in [false, true] {
            Patch::new(&table(width, 9, pattern)).check_regions(diagonal);
            Patch::new(&table(width, 9, pattern)).check_cleaning(width as u64 * 9 + 1, 2, diagonal);
        }
    }
}

#[test]
fn counting_and_measuring_keep_their_bounds_on_memory() {
    let side = 1000;
    let checkerboard = Grid::from_fn(side, side, |p| (p.x + p.y) % 2 == 1).unwrap();
    for grid in [checkerboard, Shape::Maze.grid(side, side, 1).unwrap()] {
        for way in [Four, Eight] {
            let mut count = 0;
            let counting = allocation_counter::measure(|| count = grid.count_regions(way).unwrap());
            assert!(counting.bytes_max < (side * side / 8) as u64, "{counting:?}");
            let table = grid.regions(way).unwrap();
            assert!(table.capacity() * size_of_val(&table[0]) <= 80 * count as usize);
        }
    }
}

//! Labels, the table of regions and cleaning, against their oracles.

use crate::expected::{extent, points_of};
use crate::strategies::{Sample, sample, sample_with_sides, seeded};
use crate::support::{Cells, at_every_level, connectivity, grid_of, table};
use floodline::Connectivity::{Eight, Four};
use floodline::generate::Shape;
use floodline::{Centroid, Grid, Point, naive};
use proptest::prelude::*;

pub fn check_regions(open: &Cells, diagonal: bool) {
    let (grid, expected) = (grid_of(open), naive::labels(open, diagonal));
    let count = expected.concat().into_iter().max().unwrap();
    let mut members = vec![Vec::new(); count as usize];
    for point in points_of(open) {
        members[expected[point.y][point.x] as usize - 1].push(point);
    }
    let extents: Vec<_> = members.iter().map(|points| extent(points)).collect();
    at_every_level(|| {
        let labels = grid.labels(connectivity(diagonal)).unwrap();
        assert!(table(grid.width(), grid.height(), |point| labels.get(point)) == expected);
        assert_eq!(
            (labels.count(), grid.count_regions(connectivity(diagonal))),
            (count, Ok(count))
        );
        let regions = grid.regions(connectivity(diagonal)).unwrap();
        assert_eq!(
            regions.iter().map(|region| (region.area(), region.bounds())).collect::<Vec<_>>(),
            extents
        );
        for (region, points) in regions.iter().zip(&members) {
            let mean = |along: fn(&Point) -> usize| {
                points.iter().map(along).sum::<usize>() as f64 / points.len() as f64
            };
            assert_eq!(
                (region.first(), region.centroid()),
                (points[0], Centroid { x: mean(|p| p.x), y: mean(|p| p.y) })
            );
        }
        let mut copied = vec![7u64; grid.width() * grid.height()];
        labels.copy_to_slice(&mut copied).unwrap();
        assert!(copied == expected.concat());
        assert_eq!(regions.iter().map(|region| region.area()).sum::<u64>(), grid.count_open());
    });
}

fn check_cleaning(open: &Cells, min_area: u64, count: u64, diagonal: bool) {
    let (grid, way) = (grid_of(open), connectivity(diagonal));
    let expected = [
        naive::fill_holes(open, diagonal),
        naive::remove_small(open, min_area, diagonal),
        naive::keep_largest(open, count, diagonal),
    ];
    at_every_level(|| {
        let cleaned =
            [grid.fill_holes(way), grid.remove_small(min_area, way), grid.keep_largest(count, way)];
        assert_eq!(cleaned, expected.each_ref().map(|cells| Ok(grid_of(cells))));
    });
}

fn amount() -> impl Strategy<Value = u64> {
    prop_oneof![6 => 0..6u64, 3 => 0..200u64, 1 => Just(u64::MAX)]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn regions_match_naive_and_sum_to_the_open_cells(Sample { open, diagonal, .. } in sample()) {
        check_regions(&open, diagonal);
    }

    /// Runs then span several words, and the forest is thinned many times.
    #[test]
    fn regions_match_naive_on_long_grids(
        Sample { open, diagonal, .. } in prop_oneof![sample_with_sides(190..400usize, 1..12usize), sample_with_sides(1..20usize, 200..500usize)],
    ) {
        check_regions(&open, diagonal);
    }

    #[test]
    fn cleaning_matches_naive(Sample { open, diagonal, .. } in sample(), min_area in amount(), count in amount()) {
        check_cleaning(&open, min_area, count, diagonal);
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
            check_regions(&table(width, 9, pattern), diagonal);
            check_cleaning(&table(width, 9, pattern), width as u64 * 9 + 1, 2, diagonal);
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

//! Labels, the table of regions and cleaning, on grids that are drawn for them.

use crate::support::case::{Array, Asking, Case};
use crate::support::questions::{cleaning, regions};
use crate::support::table;
use floodline::Connectivity::{Eight, Four};
use floodline::generate::Shape;
use floodline::{Grid, Point};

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
            let area = width as u64 * 9 + 1;
            let asking =
                Asking { min_area: area, max_hole_area: area, largest: 2, ..Asking::plain(0) };
            let case = Case::new(Array::of_cells(&table(width, 9, pattern), diagonal), asking);
            regions::of_mask(&case);
            cleaning::of_mask(&case);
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

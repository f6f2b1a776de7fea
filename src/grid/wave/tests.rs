//! Sweeping, walking and dashing give the same answers, so only a tally shows that each has its turn.

use super::address::Address;
use super::block_states::Scratch;
use super::levels::Query;
use super::recorder::Recorder;
use crate::grid::store::Side;
use crate::grid::{Connectivity, Grid, Point};
use crate::simd::{Simd, Vector};

/// How many cells were reached in each way.
#[derive(Debug, Default)]
struct Tally {
    swept: u64,
    walked: u64,
    dashed: u64,
}

impl Recorder for &mut Tally {
    type Notes<V: Vector> = ();

    fn wake<V: Vector>(&self, _: usize, _: V, _: u64) {}

    fn step<V: Vector>(&mut self, _: &mut (), _: usize, reached: V, _: V, _: u64) {
        self.swept += reached.count();
    }

    fn cell(&mut self, _: Address, _: u64) {
        self.walked += 1;
    }

    fn line(&mut self, _: Address, _: Side, count: usize, _: u64) {
        self.dashed += count as u64;
    }
}

/// A tally for each level, of searches that reach every open cell once.
fn tallies(grid: &Grid, starts: &[Point]) -> Vec<Tally> {
    let search = || {
        let query = Query { starts, goal: None, limit: u64::MAX, connectivity: Connectivity::Four };
        let mut tally = Tally::default();
        Scratch::default().search(grid, query, &mut tally).unwrap();
        assert_eq!(tally.swept + tally.walked + tally.dashed, grid.count_open());
        tally
    };
    Simd::ALL.iter().filter_map(|level| level.scope(search)).collect()
}

#[test]
fn a_straight_corridor_is_dashed_down_from_either_end_or_both() {
    for place in [Point::new, |along, across| Point::new(across, along)] {
        let size = place(300, 9);
        let grid = Grid::from_fn(size.x, size.y, |p| place(p.x, p.y).y == 7).unwrap();
        let ends = [place(0, 7), place(299, 7)];
        for starts in [&ends[..1], &ends[1..], &ends] {
            for tally in tallies(&grid, starts) {
                assert!(tally.dashed >= 300 - 56 * starts.len() as u64, "{tally:?}");
            }
        }
    }
}

#[test]
fn open_ground_is_swept_even_at_the_end_of_a_corridor() {
    let grid = Grid::from_fn(300, 200, |p| p.x >= 100 || p.y == 100).unwrap();
    for tally in tallies(&grid, &[Point::new(0, 100)]) {
        assert!((1..1000).contains(&tally.walked), "{tally:?}");
    }
    for tally in tallies(&Grid::full(100, 100).unwrap(), &[Point::new(0, 0)]) {
        assert!(tally.walked < 100, "{tally:?}");
    }
}

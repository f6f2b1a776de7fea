//! Searches that stop after some steps, that keep their memory, or that lie in a far larger grid.

use crate::strategies::{Sample, sample, sample_with_sides, seeded};
use crate::support::patch::Patch;
use crate::support::{grid_of, points_of};
use floodline::Connectivity::Four;
use floodline::{Grid, GridError, Point, Searcher};
use proptest::prelude::*;
use proptest::sample::Index;

fn steps() -> impl Strategy<Value = u64> {
    prop_oneof![3 => 0..4u64, 6 => 0..70u64, 2 => 0..700u64, 1 => Just(u64::MAX)]
}

/// Samples that fit the smaller trial window, that pass it, and that pass the larger one too.
fn island() -> impl Strategy<Value = Sample> {
    prop_oneof![
        2 => sample(),
        1 => sample_with_sides(200..700usize, 1..20usize),
        1 => sample_with_sides(1..20usize, 200..700usize),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn bounded_searches_match_naive_distances_cut_short(sample in sample(), starts in 1..=3usize, steps in steps()) {
        let mut patch = Patch::new(&sample.open);
        patch.check_distances(&sample.points[..starts], steps, sample.diagonal);
        patch.check_within(sample.points[0], steps, sample.diagonal);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 3, ..seeded() })]

    #[test]
    fn one_searcher_matches_naive_through_edits_and_on_other_grids(
        samples in [sample(), sample()],
        turns in prop::collection::vec((any::<[(Index, Index, bool); 4]>(), 0..24, any::<([Index; 2], bool)>(), steps()), 1..10),
    ) {
        let [mut patch, mut other] = samples.map(|sample| Patch::new(&sample.open));
        for (edits, dice, (ends, diagonal), steps) in turns {
            if dice < 3 {
                patch.invert();
            } else if dice % 3 == 0 {
                std::mem::swap(&mut patch.searcher, &mut other.searcher);
                std::mem::swap(&mut patch, &mut other);
            }
            // The last edit opens a cell, so that there is one to ask about.
            for (index, (x, y, state)) in edits.into_iter().enumerate() {
                patch.set(Point::new(x.index(patch.grid.width()), y.index(patch.grid.height())), state || index == 3);
            }
            assert_eq!(patch.grid, grid_of(&patch.open));
            let [from, to] = ends.map(|end| *end.get(&points_of(&patch.open)));
            match dice % 2 {
                0 => patch.check_path(from, to, diagonal),
                _ => patch.check_within(from, steps, diagonal),
            }
        }
    }

    /// The grid is large enough for both trial windows. The oracle sees the island alone.
    #[test]
    fn answers_through_windows_match_naive(
        sample in island(),
        shift in [0..4usize, 0..4usize],
        near in any::<Index>(),
        steps in steps(),
    ) {
        const SIDE: usize = 2901;
        let (Sample { open, points: [from, far, _], diagonal, .. }, size) = (&sample, sample.size());
        let place = |shift: usize, size: usize| [0, 1000 + size, 1500, SIDE - size][shift];
        let origin = Point::new(place(shift[0], size.0), place(shift[1], size.1));
        let mut patch = Patch::within(Grid::new(SIDE, SIDE).unwrap(), open, origin);
        patch.check_fill(*from, *diagonal);
        patch.check_within(*from, steps, *diagonal);
        for to in [*far, *near.get(&points_of(&patch.reached(*from, steps, *diagonal)))] {
            patch.check_path(*from, to, *diagonal);
        }
    }
}

#[test]
fn a_kept_searcher_allocates_only_for_what_it_touches() {
    let (grid, mut searcher) = (Grid::full(1500, 1500).unwrap(), Searcher::new());
    let (from, to) = (Point::new(700, 700), Point::new(705, 705));
    searcher.path(&grid, Point::new(0, 0), Point::new(1499, 1499), Four).unwrap();
    let allocations = allocation_counter::measure(|| {
        assert_eq!(searcher.path(&grid, from, to, Four).unwrap().unwrap().len(), 11);
        assert_eq!(searcher.count_steps(&grid, from, to, Four), Ok(Some(10)));
        assert_eq!(searcher.fill_within(&grid, from, 20, Four).unwrap().area(), 841);
    });
    // One plane of the whole grid is 280,000 bytes.
    assert!(allocations.bytes_total < 10_000, "{allocations:?}");
}

#[test]
fn bad_points_are_refused_by_every_search_and_edit() {
    let (mut grid, mut searcher) = (".#".parse::<Grid>().unwrap(), Searcher::new());
    let (good, wall, off) = (Point::new(0, 0), Point::new(1, 0), Point::new(2, 0));
    for bad in [wall, off] {
        let errors = [
            grid.fill_within(bad, 1, Four).err(),
            grid.distances_within(&[good, bad], 1, Four).err(),
            grid.max_distance_within(&[bad], 1, Four).err(),
            searcher.fill_within(&grid, bad, 1, Four).err(),
            searcher.path(&grid, bad, good, Four).err(),
            searcher.count_steps(&grid, good, bad, Four).err(),
        ];
        assert_eq!(errors.to_vec(), vec![Some(grid.fill(bad, Four).unwrap_err()); 6]);
    }
    assert!(matches!(grid.set(off, true), Err(GridError::Outside { .. })));
    assert_eq!((Grid::new(0, 1), Grid::full(1, 0)), (Err(GridError::Empty), Err(GridError::Empty)));
}

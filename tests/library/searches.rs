//! Searches that stop after some steps, that keep their memory, or that lie in a far larger grid.

use crate::expected::{distances_within, extent, naive_distances, points_of, way_down};
use crate::strategies::{Sample, sample, sample_with_sides, seeded};
use crate::support::{Cells, at_every_level, cells_of, connectivity, grid_of, table};
use floodline::Connectivity::Four;
use floodline::{Grid, GridError, Point, Region, Searcher};
use proptest::prelude::*;
use proptest::sample::Index;

fn steps() -> impl Strategy<Value = u64> {
    prop_oneof![3 => 0..4u64, 6 => 0..70u64, 2 => 0..700u64, 1 => Just(u64::MAX)]
}

fn reached(distances: &[Vec<Option<u64>>]) -> Vec<Point> {
    points_of(&distances.iter().map(|row| row.iter().map(Option::is_some).collect()).collect())
}

#[track_caller]
fn assert_region_is(region: &Region, cells: &[Point]) {
    assert!(region.cells().eq(cells.iter().copied()));
    assert_eq!((region.area(), region.bounds()), extent(cells));
    assert!(cells.iter().all(|&cell| region.contains(cell)));
}

/// Asks one of the searcher's three questions, and holds the answer to the oracle.
fn ask(searcher: &mut Searcher, grid: &Grid, open: &Cells, question: &Question) {
    let (points, &Question { kind, ends, steps, diagonal }) = (points_of(open), question);
    let ([from, to], way) = (ends.map(|end| *end.get(&points)), connectivity(diagonal));
    let path = way_down(&naive_distances(open, &[to], diagonal), from, diagonal);
    match kind {
        0 => assert_eq!(searcher.path(grid, from, to, way), Ok(path)),
        1 => assert_eq!(
            searcher.count_steps(grid, from, to, way),
            Ok(path.map(|path| path.len() as u64 - 1))
        ),
        _ => assert_region_is(
            &searcher.fill_within(grid, from, steps, way).unwrap(),
            &reached(&distances_within(open, &[from], steps, diagonal)),
        ),
    }
}

#[derive(Clone, Debug)]
struct Question {
    kind: u8,
    ends: [Index; 2],
    steps: u64,
    diagonal: bool,
}

fn question() -> impl Strategy<Value = Question> {
    (0..3u8, any::<[Index; 2]>(), steps(), any::<bool>())
        .prop_map(|(kind, ends, steps, diagonal)| Question { kind, ends, steps, diagonal })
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
        let (grid, way, (width, height)) = (grid_of(&sample.open), connectivity(sample.diagonal), sample.size());
        let starts = &sample.points[..starts];
        let expected = distances_within(&sample.open, starts, steps, sample.diagonal);
        let max = expected.concat().into_iter().flatten().max().unwrap();
        let cells = reached(&distances_within(&sample.open, &starts[..1], steps, sample.diagonal));
        at_every_level(|| {
            let distances = grid.distances_within(starts, steps, way).unwrap();
            assert!(table(width, height, |point| distances.get(point)) == expected);
            assert_eq!((distances.max(), grid.max_distance_within(starts, steps, way)), (max, Ok(max)));
            let region = grid.fill_within(starts[0], steps, way).unwrap();
            assert_region_is(&region, &cells);
            assert_eq!(points_of(&cells_of(&region.into_mask().unwrap())), cells);
        });
    }

    #[test]
    fn a_walk_down_the_distances_matches_naive(Sample { open, points, diagonal, .. } in sample(), steps in steps()) {
        let expected = distances_within(&open, &points[1..], steps, diagonal);
        let distances = grid_of(&open).distances_within(&points[1..], steps, connectivity(diagonal)).unwrap();
        let farthest = reached(&expected).into_iter().max_by_key(|p| expected[p.y][p.x]).unwrap();
        for from in [points[0], points[1], farthest, Point::new(0, 0), Point::new(usize::MAX, 0)] {
            let path = way_down(&expected, from, diagonal);
            assert_eq!(distances.next_step(from), path.as_ref().and_then(|path| path.get(1).copied()));
            assert_eq!(distances.path_from(from).map(Iterator::collect), path);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 3, ..seeded() })]

    #[test]
    fn one_searcher_matches_naive_through_edits_and_on_other_grids(
        samples in [sample(), sample()],
        turns in prop::collection::vec((0..2usize, any::<[(Index, Index, bool); 4]>(), 0..8, question()), 1..10),
    ) {
        at_every_level(|| {
            let mut maps = samples.clone().map(|sample| (grid_of(&sample.open), sample.open));
            let mut searcher = Searcher::new();
            for (which, edits, dice, question) in &turns {
                let (grid, open) = &mut maps[*which];
                if *dice == 0 {
                    grid.invert();
                    open.iter_mut().flatten().for_each(|cell| *cell ^= true);
                }
                // The last edit opens a cell, so that there is one to ask about.
                for (index, (x, y, state)) in edits.iter().enumerate() {
                    let (x, y, state) = (x.index(grid.width()), y.index(grid.height()), *state || index == 3);
                    grid.set(Point::new(x, y), state).unwrap();
                    open[y][x] = state;
                }
                assert_eq!(*grid, grid_of(open));
                ask(&mut searcher, grid, open, question);
            }
        });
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
        let outer = |p: Point| Point::new(p.x + place(shift[0], size.0), p.y + place(shift[1], size.1));
        let all_outer = |points: Vec<Point>| points.into_iter().map(outer).collect::<Vec<_>>();
        let mut grid = Grid::new(SIDE, SIDE).unwrap();
        points_of(open).into_iter().for_each(|point| grid.set(outer(point), true).unwrap());

        let (way, within) = (connectivity(*diagonal), |steps| reached(&distances_within(open, &[*from], steps, *diagonal)));
        assert_region_is(&grid.fill(outer(*from), way).unwrap(), &all_outer(within(u64::MAX)));
        assert_region_is(&grid.fill_within(outer(*from), steps, way).unwrap(), &all_outer(within(steps)));
        for to in [*far, *near.get(&within(steps))] {
            let path = way_down(&naive_distances(open, &[to], *diagonal), *from, *diagonal).map(all_outer);
            assert_eq!(grid.count_steps(outer(*from), outer(to), way), Ok(path.as_ref().map(|path| path.len() as u64 - 1)));
            assert_eq!(grid.path(outer(*from), outer(to), way), Ok(path));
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

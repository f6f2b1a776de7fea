//! Octile paths and a body's radius, against their oracles.

use crate::strategies::{Sample, sample, seeded};
use crate::support::case::{Array, Asking, Case};
use crate::support::patch::Patch;
use crate::support::paths::assert_octile;
use crate::support::questions::distances::erosion_and_dilation;
use crate::support::{points_of, table};
use floodline::generate::Shape;
use floodline::{Grid, GridError, Point, Router};
use proptest::prelude::*;
use proptest::sample::Index;

fn radius() -> impl Strategy<Value = f64> {
    prop_oneof![
        4 => (0..500u32).prop_map(|square| f64::from(square).sqrt()),
        2 => 0.0..4.0,
        3 => 0.0..300.0,
        1 => Just(f64::INFINITY),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn octile_paths_replay_and_match_dijkstra(Sample { open, points, .. } in sample(), goals: [Index; 24]) {
        let (cells, patch) = (points_of(&open), Patch::new(&open));
        let goals = Vec::from_iter(goals.iter().map(|goal| *goal.get(&cells)).chain([points[0]]));
        patch.check_octile(&Router::new(&patch.grid).unwrap(), points[0], &goals);
    }

    /// Scattered walls have the most corners in sight of each other, and leave the largest core.
    #[test]
    fn octile_paths_match_dijkstra_to_every_cell_among_scattered_walls(
        (width, height) in (1..28usize, 1..28usize),
        walls in prop::collection::vec(any::<(Index, Index)>(), 0..90),
        start: (Index, Index),
    ) {
        let (mut open, place) = (table(width, height, |_| true), |(x, y): &(Index, Index)| Point::new(x.index(width), y.index(height)));
        walls.iter().map(place).for_each(|wall| open[wall.y][wall.x] = false);
        open[place(&start).y][place(&start).x] = true;
        let patch = Patch::new(&open);
        patch.check_octile(&Router::new(&patch.grid).unwrap(), place(&start), &points_of(&open));
    }

    #[test]
    fn eroding_matches_naive_around_lone_walls(
        (width, height) in (1..330usize, 1..170usize),
        walls in prop::collection::vec(any::<(Index, Index)>(), 0..4),
        radius in radius(),
    ) {
        let mut open = table(width, height, |_| true);
        walls.iter().for_each(|(x, y)| open[y.index(height)][x.index(width)] = false);
        let asking = Asking { radius, ..Asking::plain(0) };
        erosion_and_dilation(&Case::new(Array::of_cells(&open, false), asking));
    }
}

/// The grid is large enough for windows, which short paths fit and detours leave.
#[test]
fn short_paths_on_a_large_grid_match_the_router() {
    for shape in [Shape::Random30, Shape::Maze] {
        let grid = shape.grid(700, 700, 1).unwrap();
        let router = Router::new(&grid).unwrap();
        let open: Vec<_> = grid.open_cells().collect();
        for pair in open.windows(4).step_by(9973) {
            let (from, to) = (pair[0], pair[3]);
            let found =
                (grid.octile_length(from, to).unwrap(), grid.octile_path(from, to).unwrap());
            assert_octile(&grid, [from, to], found, router.length(from, to).unwrap());
        }
    }
}

#[test]
fn threads_share_a_router_and_a_clone_answers_alike() {
    let grid = Shape::Rooms.grid(200, 200, 1).unwrap();
    let router = Router::new(&grid).unwrap();
    let lengths = |router: &Router| {
        Vec::from_iter(grid.open_cells().step_by(97).map(|to| router.length(Point::new(0, 0), to)))
    };
    let alone = lengths(&router.clone());
    std::thread::scope(|scope| {
        for thread in [(); 4].map(|()| scope.spawn(|| lengths(&router))) {
            assert_eq!(thread.join().unwrap(), alone);
        }
    });
}

#[test]
fn bad_points_and_radii_are_refused() {
    let grid: Grid = ".#".parse().unwrap();
    let (router, good) = (Router::new(&grid).unwrap(), Point::new(0, 0));
    for bad in [Point::new(1, 0), Point::new(0, 1)] {
        let errors = [
            grid.octile_path(good, bad).err(),
            grid.octile_length(bad, good).err(),
            router.path(bad, good).err(),
            router.length(good, bad).err(),
        ];
        assert_eq!(errors.to_vec(), vec![grid.fill(bad, Default::default()).err(); 4]);
    }
    assert_eq!(grid.erode(0.0).as_ref(), Ok(&grid));
    assert_eq!(
        [-1.0, f64::NAN].map(|radius| grid.erode(radius).err()).to_vec(),
        vec![Some(GridError::BadRadius); 2]
    );
}

/// The grid is hardly touched, and so takes little memory.
#[test]
#[cfg(target_pointer_width = "64")]
fn a_side_past_32_bits_is_refused_at_once() {
    let (mut grid, ends) = (Grid::new(1, 1 << 32).unwrap(), [0, u32::MAX as usize]);
    let [from, to] = ends.map(|y| Point::new(0, y));
    [from, to].into_iter().for_each(|end| grid.set(end, true).unwrap());
    assert_eq!(grid.octile_length(from, to), Err(GridError::TooIntricate));
    assert_eq!(Router::new(&grid).err(), Some(GridError::TooIntricate));
    assert_eq!(grid.octile_length(from, from), Ok(Some(0.0)));
}

#[test]
fn preparing_a_router_ends_when_it_is_told_to() {
    let grid = Grid::from_fn(200, 200, |Point { x, y }| (x * x + 7 * y) % 11 != 0).unwrap();
    let mut asked = 0;
    Router::new_unless(&grid, || {
        asked += 1;
        false
    })
    .unwrap();
    assert!(asked > 10);
    for last in [1, asked / 2, asked] {
        let mut left = last;
        let stopped = Router::new_unless(&grid, || {
            left -= 1;
            left == 0
        });
        assert_eq!((stopped.err(), left), (Some(floodline::GridError::Stopped), 0));
    }
}

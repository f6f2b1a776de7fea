//! The grid's fast solvers against their oracles, and the laws that they obey.

use crate::strategies::{Sample, sample, sample_with_sides, seeded};
use crate::support::case::{Array, Asking, Case};
use crate::support::patch::Patch;
use crate::support::questions::regions;
use crate::support::{
    Cells, at_every_level, cells_of, connectivity, extent, grid_of, points_of, table,
};
use floodline::generate::Shape;
use floodline::{Connectivity, Grid, GridError, Point, Simd};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn fill_matches_naive_across_block_edges(Sample { open, points, diagonal, .. } in sample()) {
        Patch::new(&open).check_fill(points[0], diagonal);
    }

    #[test]
    fn fill_matches_naive_on_small_grids(Sample { open, points, diagonal, .. } in sample_with_sides(1..=32usize, 1..=32usize)) {
        Patch::new(&open).check_fill(points[0], diagonal);
    }

    #[test]
    fn distances_match_naive_from_one_start_or_several(Sample { open, points, diagonal, .. } in sample(), starts in 1..=3usize) {
        Patch::new(&open).check_distances(&points[..starts], u64::MAX, diagonal);
    }

    #[test]
    fn paths_replay_and_are_as_short_as_naive_distances(Sample { open, points, diagonal, .. } in sample()) {
        Patch::new(&open).check_path(points[0], points[1], diagonal);
    }

    #[test]
    fn mirror_and_transpose_keep_the_area(sample in sample()) {
        let ((width, height), Point { x, y }, open) = (sample.size(), sample.points[0], &sample.open);
        let area = |cells: &Cells, x, y| grid_of(cells).fill(Point::new(x, y), connectivity(sample.diagonal)).unwrap().area();
        assert_eq!(area(&table(width, height, |p| open[p.y][width - 1 - p.x]), width - 1 - x, y), area(open, x, y));
        assert_eq!(area(&table(height, width, |p| open[p.x][p.y]), y, x), area(open, x, y));
    }

    #[test]
    fn any_reached_cell_gives_the_same_region(Sample { open, points, diagonal, .. } in sample(), pick: prop::sample::Index) {
        let mask = |start| grid_of(&open).fill(start, connectivity(diagonal)).unwrap().into_mask().unwrap();
        let first = mask(points[0]);
        assert_eq!(mask(*pick.get(&points_of(&cells_of(&first)))), first);
    }

    #[test]
    fn bytes_pack_to_the_same_grid(sample in sample(), value in 1..=255u8) {
        let bytes: Vec<u8> = sample.open.concat().into_iter().map(|open| u8::from(open) * value).collect();
        at_every_level(|| {
            let grid = Grid::from_bytes(sample.size().0, sample.size().1, &bytes).unwrap();
            assert!(cells_of(&grid) == sample.open);
            assert_eq!(grid, grid_of(&sample.open));
        });
    }
}

/// Wide enough for a padded stride, and for a front that outgrows the work list's first ring.
#[test]
fn every_shape_matches_naive_on_a_wide_grid() {
    for (index, &shape) in Shape::ALL.iter().enumerate() {
        let open = cells_of(&shape.grid(490 + 16 * index, 70, 5).unwrap());
        let points = points_of(&open);
        let (start, diagonal) = (points[points.len() / 2 + 99], index % 2 == 1);
        Patch::new(&open).check_fill(start, diagonal);
        regions::of_mask(&Case::new(Array::of_cells(&open, diagonal), Asking::plain(0)));
        Patch::new(&open).check_distances(&[start], u64::MAX, diagonal);
    }
    Patch::new(&cells_of(&Shape::Random10.grid(700, 700, 1).unwrap()))
        .check_fill(Point::new(350, 350), true);
}

/// A straight corridor in each row and column of a block, with one opening far along either side.
#[test]
fn no_side_opening_of_a_corridor_is_passed_by() {
    for (lane, vertical) in (16..32).flat_map(|lane| [(lane, false), (lane, true)]) {
        for (pocket, start) in [(lane - 1, 0), (lane + 1, 0), (lane - 1, 79), (lane + 1, 79)] {
            let place = |along, across| {
                if vertical { Point::new(across, along) } else { Point::new(along, across) }
            };
            let size = place(80, 33);
            let open = table(size.x, size.y, |p| {
                p == place(40, pocket) || lane == if vertical { p.x } else { p.y }
            });
            Patch::new(&open).check_fill(place(start, lane), false);
        }
    }
}

/// The two are grown together, and each is open just where the other is not.
#[test]
fn blocks_that_complement_each_other_are_not_taken_for_open_ground() {
    let open = table(48, 16, |Point { x, y }| [y % 2 == 0, y < 2, y % 2 == 1][x / 16]);
    Patch::new(&open).check_fill(Point::new(20, 0), false);
}

#[test]
fn a_cell_is_reached_by_two_diagonals_at_once() {
    Patch::new(&cells_of(&"...\n.#.\n#.#".parse().unwrap())).check_fill(Point::new(1, 0), true);
}

/// A corridor from the start ends just short of, on, or just past each edge of the first window.
#[test]
fn a_region_that_leaves_its_window_is_followed() {
    let side = 400;
    for start in [Point::new(200, 200), Point::new(20, 380), Point::new(0, 0)] {
        for [dx, dy] in [[1isize, 0], [-1, 0], [0, 1], [0, -1]] {
            for length in [19, 38, 39, 40, 41, 60] {
                let at = |i: isize| {
                    Point::new(
                        start.x.wrapping_add_signed(dx * i),
                        start.y.wrapping_add_signed(dy * i),
                    )
                };
                let mut corridor: Vec<_> =
                    (0..=length).map(at).filter(|p| p.x < side && p.y < side).collect();
                let mut bytes = vec![0; side * side];
                corridor.iter().for_each(|p| bytes[p.y * side + p.x] = 1);
                let grid = Grid::from_bytes(side, side, &bytes).unwrap();
                let region = grid.fill(start, Connectivity::Four).unwrap();
                assert_eq!((region.area(), region.bounds()), extent(&corridor));
                assert!(
                    corridor.iter().all(|&p| region.contains(p))
                        && !region.contains(Point::new(399, 0))
                );
                assert_eq!(region.into_mask().unwrap(), grid);
                corridor.truncate(30);
                assert_eq!(
                    grid.path(start, corridor[corridor.len() - 1], Connectivity::Four),
                    Ok(Some(corridor))
                );
            }
        }
    }
}

/// The way round the wall's near end leaves the window, and a longer way stays inside it.
#[test]
fn a_shorter_path_outside_the_window_is_found() {
    let open = table(400, 400, |Point { x, y }| x != 200 || !(160..238).contains(&y));
    Patch::new(&open).check_path(Point::new(199, 192), Point::new(201, 192), false);
    Patch::new(&open).check_path(Point::new(100, 100), Point::new(110, 90), true);
}

#[test]
fn a_small_answer_in_a_large_grid_takes_little_memory() {
    let side = 1500;
    for corner in [Point::new(0, 0), Point::new(700, 900), Point::new(side - 9, side - 9)] {
        let mut bytes = vec![0; side * side];
        (corner.y..corner.y + 9).for_each(|y| bytes[y * side + corner.x..][..9].fill(1));
        let grid = Grid::from_bytes(side, side, &bytes).unwrap();
        let centre = Point::new(corner.x + 4, corner.y + 4);
        let allocations = allocation_counter::measure(|| {
            assert_eq!(grid.fill(centre, Connectivity::Four).unwrap().area(), 81);
            assert_eq!(grid.path(centre, corner, Connectivity::Four).unwrap().unwrap().len(), 9);
            assert_eq!(grid.count_steps(centre, corner, Connectivity::Four), Ok(Some(8)));
        });
        // One plane of the whole grid is 280,000 bytes.
        assert!(allocations.bytes_total < 30_000, "{allocations:?}");
    }
}

#[test]
fn grids_past_the_size_of_a_huge_page_are_filled_and_cloned() {
    let grid = Grid::from_bytes(4200, 4200, &vec![1; 4200 * 4200]).unwrap();
    let region = grid.fill(Point::new(4199, 4199), Connectivity::Four).unwrap();
    assert_eq!(region.area(), 4200 * 4200);
    assert_eq!(region.into_mask().unwrap(), grid.clone());
}

#[test]
fn bad_sizes_and_points_are_refused_with_their_cause() {
    fn cause<T: std::fmt::Debug>(result: Result<T, GridError>) -> String {
        result.unwrap_err().to_string()
    }
    assert_eq!(Grid::from_fn(0, 3, |_| true), Err(GridError::Empty));
    assert!(cause(Grid::from_fn(1 << 17, (1 << 17) + 1, |_| true)).contains("limit"));
    assert!(cause(Grid::from_fn(usize::MAX, usize::MAX, |_| true)).contains("limit"));
    assert!(
        cause(Grid::from_bytes(1 << 17, 1 << 17, &[1]))
            .contains("17179869184 cells, but the slice has 1")
    );

    let (grid, four) = (Grid::from_bytes(2, 1, &[1, 0]).unwrap(), Connectivity::Four);
    let good = Point::new(0, 0);
    for (bad, why) in [
        (Point::new(1, 0), "1,0 is on a wall"),
        (Point::new(2, 0), "2 x 1"),
        (Point::new(0, 1), "outside"),
    ] {
        let causes = [
            cause(grid.fill(bad, four)),
            cause(grid.count_reached(bad, four)),
            cause(grid.path(good, bad, four)),
            cause(grid.path(bad, good, four)),
            cause(grid.count_steps(good, bad, four)),
            cause(grid.count_steps(bad, good, four)),
            cause(grid.distances(&[good, bad], four)),
            cause(grid.max_distance(&[bad], four)),
        ];
        assert!(causes.iter().all(|cause| cause.contains(why)), "{causes:?}");
    }
    assert_eq!(grid.max_distance(&[], four), Err(GridError::NoStart));
    assert_eq!(grid.distances(&[good], four).unwrap().get(Point::new(99, 99)), None);
    assert_eq!(grid.labels(four).unwrap().get(Point::new(99, 99)), 0);
}

#[test]
fn a_level_holds_only_inside_its_scope() {
    let best = Simd::current();
    for &level in Simd::ALL {
        assert!(level.scope(Simd::current).is_none_or(|inside| inside == level));
        assert_eq!(Simd::current(), best);
    }
    assert_eq!(Simd::Portable.scope(Simd::current), Some(Simd::Portable));
    assert_eq!(Simd::current(), best);
    #[cfg(target_arch = "x86_64")]
    assert_eq!(
        best == Simd::Avx2,
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2")
    );
    assert_eq!(best == Simd::Neon, cfg!(all(target_arch = "aarch64", target_endian = "little")));
    assert_eq!(Simd::ALL.iter().rfind(|level| level.scope(|| ()).is_some()), Some(&best));
}

#[test]
fn shapes_are_what_their_names_say_and_keep_their_seeds() {
    let draw = |shape: Shape, width, height| {
        shape.grid(width, height, 1).unwrap().to_string().replace('\n', "/")
    };
    assert_eq!(draw(Shape::SnakeV, 5, 3), ".#.../.#.#./...#./");
    assert_eq!(draw(Shape::Spiral, 6, 6), "....../#####./....#./.##.#./.####./....../");
    for shape in [Shape::Maze, Shape::SnakeH, Shape::SnakeV, Shape::Spiral] {
        assert_eq!(
            shape.grid(37, 50, 1).unwrap().count_regions(Connectivity::Four),
            Ok(1),
            "{shape:?}"
        );
    }
    let names: Vec<_> = Shape::ALL.iter().map(|shape| shape.name()).collect();
    assert_eq!(
        names.join(" "),
        "open random10 random30 random40 rooms maze snake-v snake-h spiral"
    );
    // Recorded from this generator: a seed must give the same map in every release.
    let recorded = [
        4291068288, 3260270539, 1460256662, 3735405013, 1681342859, 1678751157, 1652398272,
        1740283584, 3266772725,
    ];
    let fingerprint = |shape: &Shape| {
        draw(*shape, 40, 40)
            .bytes()
            .fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
    };
    assert_eq!(Shape::ALL.iter().map(fingerprint).collect::<Vec<_>>(), recorded);
}

//! Grids made whole, and answers copied out whole.

use crate::strategies::{sample, seeded};
use crate::support::patch::Patch;
use crate::support::{at_every_level, connectivity, grid_of, points_of, table};
use floodline::Connectivity::Four;
use floodline::{Grid, GridError, Point, naive};
use proptest::prelude::*;

/// What `copy` leaves in a slice that held `stale`.
fn copied<T: Clone>(
    len: usize,
    stale: T,
    copy: impl Fn(&mut [T]) -> Result<(), GridError>,
) -> Vec<T> {
    let mut out = vec![stale; len];
    copy(&mut out).unwrap();
    out
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn new_full_transposed_and_inverted_grids_match_their_cells(sample in sample()) {
        let ((width, height), mut grid) = (sample.size(), grid_of(&sample.open));
        assert_eq!(Grid::new(width, height), Grid::from_fn(width, height, |_| false));
        assert_eq!(Grid::full(width, height), Grid::from_fn(width, height, |_| true));
        assert!(grid.open_cells().eq(points_of(&sample.open)) && grid.open_cells().is_sorted());
        assert_eq!(grid.count_open(), points_of(&sample.open).len() as u64);
        assert_eq!(grid.transposed(), Grid::from_fn(height, width, |p| sample.open[p.x][p.y]));
        grid.invert();
        assert_eq!(grid, grid_of(&table(width, height, |p| !sample.open[p.y][p.x])));
    }

    #[test]
    fn copies_match_naive_in_narrow_and_wide_types(sample in sample(), steps in prop_oneof![0..40u64, Just(250)]) {
        let (grid, way, (width, height)) = (grid_of(&sample.open), connectivity(sample.diagonal), sample.size());
        let (len, start) = (width * height, sample.points[0]);
        let far = Patch::new(&sample.open).distances(&[start], steps, sample.diagonal).concat();
        let numbers = naive::labels(&sample.open, sample.diagonal).concat();
        at_every_level(|| {
            let region = grid.fill_within(start, steps, way).unwrap();
            let (labels, distances) = (grid.labels(way).unwrap(), grid.distances_within(&[start], steps, way).unwrap());
            assert_eq!([region.width(), labels.width(), distances.width()], [width; 3]);
            assert_eq!([region.height(), labels.height(), distances.height()], [height; 3]);

            assert_eq!(copied(len, true, |out| grid.copy_to_slice(out)), sample.open.concat());
            assert!(copied(len, 7u8, |out| region.copy_to_slice(out)).into_iter().eq(far.iter().map(|d| u8::from(d.is_some()))));
            assert_eq!((grid.to_vec(), labels.to_vec()), (Ok(sample.open.concat()), Ok(numbers.clone())));
            assert_eq!(region.to_vec(), Ok(Vec::from_iter(far.iter().map(Option::is_some))));
            assert_eq!(distances.to_vec(), Ok(Vec::from_iter(far.iter().map(|d| d.map_or(-1, |d| d as i64)))));
            assert_eq!(copied(len, 7u64, |out| labels.copy_to_slice(out)), numbers);
            assert!(copied(len, 7i32, |out| labels.copy_to_slice(out)).into_iter().eq(numbers.iter().map(|&n| n as i32)));
            assert!(copied(len, 7u16, |out| labels.copy_to_slice(out)).into_iter().eq(numbers.iter().map(|&n| n as u16)));
            assert!(copied(len, 7u8, |out| distances.copy_to_slice(out)).into_iter().eq(far.iter().map(|d| d.map_or(255, |d| d as u8))));
            assert!(copied(len, 7i64, |out| distances.copy_to_slice(out)).into_iter().eq(far.iter().map(|d| d.map_or(-1, |d| d as i64))));
        });
    }
}

#[test]
fn distances_past_16_bits_match_naive() {
    let grid = floodline::generate::Shape::SnakeH.grid(401, 333, 0).unwrap();
    let (start, open) = (Point::new(0, 0), crate::support::cells_of(&grid));
    for steps in [65_534, 65_535, u64::MAX] {
        let expected = Patch::new(&open).distances(&[start], steps, false);
        at_every_level(|| {
            let distances = grid.distances_within(&[start], steps, Four).unwrap();
            assert!(table(401, 333, |point| distances.get(point)) == expected);
            let numbers = expected.concat().into_iter().map(|d| d.map_or(-1, |d| d as i64));
            assert!(
                copied(401 * 333, 7i64, |out| distances.copy_to_slice(out)).into_iter().eq(numbers)
            );
        });
    }
}

#[test]
fn a_value_that_does_not_fit_is_an_error_and_nothing_is_written() {
    let distances =
        |max: usize| Grid::full(max + 1, 1).unwrap().distances(&[Point::new(0, 0)], Four).unwrap();
    let labels =
        |count: usize| Grid::from_fn(2 * count, 1, |p| p.x % 2 == 0).unwrap().labels(Four).unwrap();
    assert_eq!(copied(128, 0i8, |out| distances(127).copy_to_slice(out))[127], 127);
    assert_eq!(copied(255, 0u8, |out| distances(254).copy_to_slice(out))[254], 254);
    assert_eq!(copied(510, 0u8, |out| labels(255).copy_to_slice(out))[508], 255);

    let mut out = [9u8; 512];
    for (result, message) in [
        (
            distances(128).copy_to_slice(&mut [0i8; 129]),
            "128 does not fit the slice's type, which takes at most 127",
        ),
        (
            distances(255).copy_to_slice(&mut out[..256]),
            "255 does not fit the slice's type, which takes at most 254",
        ),
        (
            labels(256).copy_to_slice(&mut out),
            "256 does not fit the slice's type, which takes at most 255",
        ),
    ] {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    assert_eq!(out, [9; 512]);
}

#[test]
fn a_slice_of_the_wrong_length_is_an_error() {
    let (grid, start) = (Grid::full(3, 2).unwrap(), Point::new(0, 0));
    for length in [0, 5, 7] {
        let out = &mut vec![0u8; length][..];
        for result in [
            grid.copy_to_slice(out),
            grid.fill(start, Four).unwrap().copy_to_slice(out),
            grid.labels(Four).unwrap().copy_to_slice(out),
            grid.distances(&[start], Four).unwrap().copy_to_slice(out),
        ] {
            let message = format!("the grid has 6 cells, but the slice has {length}");
            assert_eq!(result.unwrap_err().to_string(), message);
        }
    }
}

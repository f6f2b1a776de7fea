//! Replays paths, cell by cell.

use floodline::{Grid, Point};

/// Counts a path's straight steps, its diagonal ones, and those of them that pass a wall.
#[track_caller]
pub fn replay(grid: &Grid, path: &[Point], ends: [Point; 2]) -> [u64; 3] {
    assert_eq!([path[0], path[path.len() - 1]], ends);
    let mut counts = [0; 3];
    for (&a, &b) in path.iter().zip(&path[1..]) {
        let is_step = a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) == 1;
        assert!(is_step && grid.is_open(b), "{a} to {b} is no step");
        counts[usize::from(a.x != b.x && a.y != b.y)] += 1;
        let beside = [Point::new(a.x, b.y), Point::new(b.x, a.y)];
        counts[2] += u64::from(!beside.into_iter().all(|cell| grid.is_open(cell)));
    }
    counts
}

/// The length of an octile path, which may cut no corner.
#[track_caller]
pub fn replayed_length(grid: &Grid, path: &[Point], ends: [Point; 2]) -> f64 {
    let [straight, slanted, corners_cut] = replay(grid, path, ends);
    assert_eq!(corners_cut, 0);
    straight as f64 + slanted as f64 * 2f64.sqrt()
}

/// Holds an octile length and a path to the right length.
#[track_caller]
pub fn assert_octile(
    grid: &Grid,
    ends: [Point; 2],
    (length, path): (Option<f64>, Option<Vec<Point>>),
    right: Option<f64>,
) {
    for length in [length, path.map(|path| replayed_length(grid, &path, ends))] {
        let is_right = length.zip(right).map_or(length == right, |(a, b)| (a - b).abs() < 1e-8);
        assert!(is_right, "{ends:?}: {length:?} is not {right:?}\n{grid}");
    }
}

//! Paths, worked out and replayed cell by cell.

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

/// The path down `distances` that takes the first of east, south, west, north and the diagonals.
pub fn way_down(distances: &[Vec<Option<u64>>], from: Point, diagonal: bool) -> Option<Vec<Point>> {
    let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    let distance = |p: Point| *distances.get(p.y)?.get(p.x)?;
    let mut path = vec![from];
    for nearer in (0..distance(from)?).rev() {
        let at = path[path.len() - 1];
        let around = steps[..if diagonal { 8 } else { 4 }].iter();
        let mut around = around.map(|&(dx, dy)| {
            Point::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy))
        });
        path.push(around.find(|&next| distance(next) == Some(nearer)).unwrap());
    }
    Some(path)
}

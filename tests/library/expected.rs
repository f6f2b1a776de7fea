//! Right answers, in the forms that the tests compare, worked out from the oracles.

use crate::support::{Cells, table};
use floodline::{Point, Rect, naive};

/// The area and the box of some points.
pub fn extent(points: &[Point]) -> (u64, Rect) {
    let (xs, ys) = (points.iter().map(|p| p.x), points.iter().map(|p| p.y));
    let (x, y) = (xs.clone().min().unwrap(), ys.clone().min().unwrap());
    let (width, height) = (xs.max().unwrap() - x + 1, ys.max().unwrap() - y + 1);
    (points.len() as u64, Rect { x, y, width, height })
}

pub fn points_of(cells: &Cells) -> Vec<Point> {
    let mut points = table(cells[0].len(), cells.len(), |point| point).concat();
    points.retain(|point| cells[point.y][point.x]);
    points
}

pub fn naive_distances(open: &Cells, starts: &[Point], diagonal: bool) -> Vec<Vec<Option<u64>>> {
    naive::distances(
        open,
        &table(open[0].len(), open.len(), |point| starts.contains(&point)),
        diagonal,
    )
}

/// [`naive_distances`], less those of more than `steps`.
pub fn distances_within(
    open: &Cells,
    starts: &[Point],
    steps: u64,
    diagonal: bool,
) -> Vec<Vec<Option<u64>>> {
    let mut distances = naive_distances(open, starts, diagonal);
    distances
        .iter_mut()
        .flatten()
        .for_each(|distance| *distance = distance.filter(|&d| d <= steps));
    distances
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

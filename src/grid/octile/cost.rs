//! Lengths as whole numbers, and the cells of a direct way.

use crate::base::reserve;
use crate::grid::{GridError, Point};

/// A length, in which a straight step is [`STRAIGHT`]. Equal lengths are then exactly equal.
pub(super) type Cost = u64;

/// The ratio of these two is a convergent of √2. So two ways compare as their true lengths do,
/// unless they differ by more than 90 million diagonals. The longest way stays below 2^62.
pub(super) const STRAIGHT: Cost = 93_222_358;
const DIAGONAL: Cost = 131_836_323;

pub(super) fn length(cost: Cost) -> f64 {
    cost as f64 / STRAIGHT as f64
}

/// The cost between two cells if no wall is in the way.
#[inline]
pub(super) fn direct(a: Point, b: Point) -> Cost {
    let across = a.x.abs_diff(b.x) as u64;
    let down = a.y.abs_diff(b.y) as u64;
    across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
}

/// -1, 0 or 1 along each axis.
pub(super) type Heading = [isize; 2];

#[inline]
pub(super) fn heading(from: Point, to: Point) -> Heading {
    [to.x.cmp(&from.x) as isize, to.y.cmp(&from.y) as isize]
}

/// A step off the left or the top wraps to far off any grid.
#[inline]
pub(super) fn moved(from: Point, [dx, dy]: Heading, steps: usize) -> Point {
    let steps = steps as isize;
    Point::new(from.x.wrapping_add_signed(dx * steps), from.y.wrapping_add_signed(dy * steps))
}

/// The cells of the direct way that takes its diagonals first, after `from` and up to `to`.
pub(super) fn walk(mut from: Point, to: Point) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        (from != to).then(|| {
            from = moved(from, heading(from, to), 1);
            from
        })
    })
}

/// Every cell of the way that goes directly from each of `stops` to the next.
pub(super) fn cells(stops: &[Point]) -> Result<Vec<Point>, GridError> {
    let steps = |pair: &[Point]| pair[0].x.abs_diff(pair[1].x).max(pair[0].y.abs_diff(pair[1].y));
    let mut path = Vec::new();
    reserve(&mut path, 1 + stops.windows(2).map(steps).sum::<usize>())?;
    path.push(stops[0]);
    path.extend(stops.windows(2).flat_map(|pair| walk(pair[0], pair[1])));
    Ok(path)
}

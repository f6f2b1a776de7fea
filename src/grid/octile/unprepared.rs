//! One octile path, with nothing prepared: A* over corners, whose arcs are found as it goes.

use super::corners::{Corners, HEADINGS};
use super::cost::{self, Cost, STRAIGHT, direct};
use super::frontier::{Frontier, NO_CORNER};
use crate::base::{Zeroed, push};
use crate::grid::{Grid, GridError, Point};

impl Grid {
    /// Returns a shortest octile path with both of its ends, or `None` if there is no way.
    ///
    /// It moves in eight directions. A straight step is 1 long and a diagonal √2, and a diagonal
    /// needs both cells beside it open. A short path costs little however large the grid. For many
    /// paths on one grid, a [`Router`](crate::Router) is far quicker.
    ///
    /// ```
    /// use floodline::{Grid, Point};
    ///
    /// let grid: Grid = ".#..
    ///                   ....".parse()?;
    /// let from = Point::new(0, 0);
    /// let to = Point::new(3, 0);
    /// assert_eq!(grid.octile_path(from, to)?.unwrap().len(), 5);
    /// assert_eq!(format!("{:.5}", grid.octile_length(from, to)?.unwrap()), "4.41421");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `from` or `to` is outside the grid or on a wall, the ground that must be searched is
    /// [too intricate](GridError::TooIntricate), or memory is refused.
    pub fn octile_path(&self, from: Point, to: Point) -> Result<Option<Vec<Point>>, GridError> {
        self.octile_stops(from, to)?.map(|stops| cost::cells(&stops)).transpose()
    }

    /// Returns the length of [`Grid::octile_path`].
    ///
    /// # Errors
    /// As [`Grid::octile_path`].
    pub fn octile_length(&self, from: Point, to: Point) -> Result<Option<f64>, GridError> {
        let total = |stops: Vec<Point>| stops.windows(2).map(|pair| direct(pair[0], pair[1])).sum();
        Ok(self.octile_stops(from, to)?.map(total).map(cost::length))
    }

    /// Searches ever larger windows. A way that leaves one is longer than its radius.
    fn octile_stops(&self, from: Point, to: Point) -> Result<Option<Vec<Point>>, GridError> {
        self.check_open(from)?;
        self.check_open(to)?;
        let cells = self.layout.cells();
        let first = 16 + 2 * direct(from, to) / STRAIGHT;
        let radii = std::iter::successors(Some(first), |radius| Some(4 * radius));
        let worthwhile = radii.take_while(|&radius| radius.saturating_mul(64 * radius) <= cells);
        for radius in worthwhile.chain([u64::MAX]) {
            let window = self.window(&[from], radius)?;
            let from = window.frame.inner(from);
            let to = window.frame.inner(to);
            if let Some(mut stops) =
                search(&window.grid, from, to, radius.saturating_mul(STRAIGHT))?
            {
                stops.iter_mut().for_each(|stop| *stop = window.frame.outer(*stop));
                return Ok(Some(stops));
            }
        }
        Ok(None)
    }
}

/// The ends and the corners of a shortest way, if that costs less than `bound`.
fn search(
    grid: &Grid,
    from: Point,
    to: Point,
    mut bound: Cost,
) -> Result<Option<Vec<Point>>, GridError> {
    let corners = Corners::new(grid)?;
    let sight = corners.sight();
    if sight.is_direct(from, to) {
        return Ok(Some(vec![from, to]));
    }
    let mut frontier = Frontier::new(corners.count)?;
    let mut last = None;
    // The place of each corner that has been offered, and whether it sees the goal.
    let mut places = Zeroed::<[usize; 2]>::new(corners.count)?;
    let mut sees_goal = Zeroed::<u8>::new(corners.count)?;
    let places = &mut places[..];
    let sees_goal = &mut sees_goal[..];
    let point = |[x, y]: [usize; 2]| Point::new(x, y);
    sight.seen_around(to, |corner, _| {
        sees_goal[corner as usize] = 1;
        Ok::<_, GridError>(())
    })?;
    sight.seen_around(from, |corner, place| {
        places[corner as usize] = [place.x, place.y];
        frontier.offer(corner, NO_CORNER, direct(from, place), || direct(place, to))
    })?;
    while let Some((corner, cost)) = frontier.take(bound) {
        let at = point(places[corner as usize]);
        if sees_goal[corner as usize] == 1 {
            bound = cost + direct(at, to);
            last = Some(corner);
        }
        let before = places.get(frontier.parent(corner) as usize).copied().map_or(from, point);
        let mut offer = |next, place: Point| {
            places[next as usize] = [place.x, place.y];
            frontier.offer(next, corner, cost + direct(at, place), || direct(place, to))
        };
        // Unrolled, so that each heading is a constant.
        macro_rules! look {
            ($($index:literal)*) => {$(
                if sight.may_turn(before, at, HEADINGS[$index]) {
                    sight.seen(at, HEADINGS[$index], &mut offer)?;
                }
            )*};
        }
        look!(0 1 2 3 4 5 6 7);
    }
    let Some(last) = last else { return Ok(None) };
    let mut stops = vec![to];
    for stop in frontier.way_back(last).map(|corner| point(places[corner as usize])).chain([from]) {
        push(&mut stops, stop)?;
    }
    stops.reverse();
    Ok(Some(stops))
}

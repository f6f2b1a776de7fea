//! Tries a question on a small copy of the ground around its start first.
//!
//! A search of the whole grid sets up arrays of the whole grid's size. An answer that keeps clear
//! of the copy's cut edges is the same as the whole grid's, and costs what the copy costs.

use super::BLOCK;
use crate::grid::{Grid, GridError, Point, Rect};

/// How far each window reaches from its centre, in cells.
const RADII: [usize; 2] = [32, 256];
/// A window is tried only if the grid has this many times its cells, so a miss wastes little.
const WORTHWHILE: usize = 32;

pub(crate) struct Window {
    pub(crate) grid: Grid,
    /// The window's upper left cell in the whole grid. It is a block's corner.
    pub(crate) origin: Point,
    /// The window holds every cell that is this many steps from its centre, or fewer.
    pub(crate) radius: usize,
    /// The whole grid's width and height.
    end: Point,
}

impl Grid {
    /// The windows that are worth a try around `centre`, smallest first.
    pub(in crate::grid) fn windows(
        &self,
        centre: Point,
    ) -> impl Iterator<Item = Result<Window, GridError>> {
        let cells = self.width().saturating_mul(self.height());
        let radii =
            RADII.into_iter().filter(move |radius| 4 * radius * radius * WORTHWHILE <= cells);
        radii.map(move |radius| self.window(centre, radius))
    }

    fn window(&self, centre: Point, radius: usize) -> Result<Window, GridError> {
        let span = |centre: usize, size: usize| {
            let first = centre.saturating_sub(radius) / BLOCK * BLOCK;
            (first, (centre + radius + 1).next_multiple_of(BLOCK).min(size) - first)
        };
        let ((x, width), (y, height)) =
            (span(centre.x, self.width()), span(centre.y, self.height()));
        let mut grid = Grid::walls(width, height)?;
        for top in (0..height).step_by(BLOCK) {
            let band = grid.band_mut(top);
            let from = self.layout.index(Point::new(x, y + top));
            band.copy_from_slice(&self.blocks[from..from + band.len()]);
        }
        let end = Point::new(self.width(), self.height());
        Ok(Window { grid, origin: Point::new(x, y), radius, end })
    }
}

impl Window {
    /// A point of the whole grid, in the window's terms. It may lie outside the window.
    pub(crate) fn inner(&self, point: Point) -> Point {
        within(self.origin, point)
    }

    /// A point of the window, in the whole grid's terms.
    pub(crate) fn outer(&self, point: Point) -> Point {
        Point::new(point.x + self.origin.x, point.y + self.origin.y)
    }

    /// Whether a box in the whole grid's terms touches no edge where the window was cut out.
    pub(crate) fn encloses(&self, bounds: Rect) -> bool {
        let end = self.outer(Point::new(self.grid.width(), self.grid.height()));
        (self.origin.x == 0 || bounds.x > self.origin.x)
            && (self.origin.y == 0 || bounds.y > self.origin.y)
            && (end.x == self.end.x || bounds.x + bounds.width < end.x)
            && (end.y == self.end.y || bounds.y + bounds.height < end.y)
    }
}

/// `point` as seen from `origin`. One that lies before the origin wraps to far off any grid.
#[inline]
pub(crate) fn within(origin: Point, point: Point) -> Point {
    Point::new(point.x.wrapping_sub(origin.x), point.y.wrapping_sub(origin.y))
}

//! Which cells are at most so many steps from here?

use super::Searcher;
use crate::base::collected;
use crate::grid::{Connectivity, Grid, GridError, Point, Region};

impl Grid {
    /// Returns the cells that are at most `steps` steps from `start`, itself included.
    ///
    /// Time and memory follow the square of `steps`, however large the grid.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point};
    ///
    /// let grid = Grid::full(99, 99)?;
    /// let centre = Point::new(50, 50);
    /// assert_eq!(grid.fill_within(centre, 1, Connectivity::Four)?.area(), 5);
    /// assert_eq!(grid.fill_within(centre, 1, Connectivity::Eight)?.area(), 9);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// As [`Grid::fill`].
    pub fn fill_within(
        &self,
        start: Point,
        steps: u64,
        connectivity: Connectivity,
    ) -> Result<Region, GridError> {
        self.fill_from_within(&[start], steps, connectivity)
    }

    /// Returns the cells that are at most `steps` steps from any of `starts`.
    ///
    /// Time and memory follow the box of the starts, grown by `steps`.
    ///
    /// # Errors
    /// As [`Grid::fill_from`].
    pub fn fill_from_within(
        &self,
        starts: &[Point],
        steps: u64,
        connectivity: Connectivity,
    ) -> Result<Region, GridError> {
        let window = self.window_for(starts, steps)?;
        let starts = collected(starts.iter().map(|&start| window.frame.inner(start)))?;
        let region = Searcher::new().reach(&window.grid, &starts, steps, connectivity)?;
        Ok(region.placed(window.frame))
    }
}

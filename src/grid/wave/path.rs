//! A shortest path by steps, asked once.

use super::kept_memory::{Ends, Searcher};
use crate::grid::store::Window;
use crate::grid::{Connectivity, Grid, GridError, Point};

impl Grid {
    /// Returns a shortest path with both of its ends, or `None` if there is no way.
    ///
    /// Time is at most linear in the size of the grid, and a short path costs little however
    /// large the grid. Memory is five more bits a cell, and the path itself. To ask for many
    /// paths, keep a [`Searcher`].
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point};
    ///
    /// let grid: Grid = ".#.
    ///                   ...".parse()?;
    /// let path = grid.path(Point::new(0, 0), Point::new(2, 0), Connectivity::Eight)?;
    /// assert_eq!(path, Some(vec![Point::new(0, 0), Point::new(1, 1), Point::new(2, 0)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `from` or `to` is outside the grid or on a wall, or memory is refused.
    pub fn path(
        &self,
        from: Point,
        to: Point,
        connectivity: Connectivity,
    ) -> Result<Option<Vec<Point>>, GridError> {
        self.nearest_first(from, to, |window, ends| {
            let mut path = Searcher::new().trace(&window.grid, ends, connectivity)?;
            path.iter_mut().flatten().for_each(|point| *point = window.frame.outer(*point));
            Ok(path)
        })
    }

    /// Returns the number of steps of [`Grid::path`] without tracing it, in three more bits a cell.
    ///
    /// Time is as for [`Grid::path`].
    ///
    /// # Errors
    /// As [`Grid::path`].
    pub fn count_steps(
        &self,
        from: Point,
        to: Point,
        connectivity: Connectivity,
    ) -> Result<Option<u64>, GridError> {
        self.nearest_first(from, to, |window, ends| {
            Searcher::new().count(&window.grid, ends, connectivity)
        })
    }

    /// Asks about ever larger windows around `from`. A way that leaves one takes more steps than
    /// its radius, so an answer within that limit is the whole grid's.
    fn nearest_first<T>(
        &self,
        from: Point,
        to: Point,
        ask: impl Fn(&Window<'_>, Ends) -> Result<Option<T>, GridError>,
    ) -> Result<Option<T>, GridError> {
        self.check_open(from)?;
        self.check_open(to)?;
        let apart = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) as u64;
        for limit in self.trial_radii(&[from]).filter(|&radius| radius >= apart).chain([u64::MAX]) {
            let window = self.window(&[from], limit)?;
            let from = window.frame.inner(from);
            let to = window.frame.inner(to);
            if let Some(answer) = ask(&window, Ends { from, to, limit })? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }
}

//! A shortest path, traced from two bits a cell.
//!
//! Neighbouring cells differ in distance by at most 1. So the distance modulo 3 is enough to tell
//! the neighbour that is nearer from those that are level or farther.

use super::search::{Recorder, search};
use crate::grid::store::{Zeroed, holds, reserve};
use crate::grid::{Connectivity, Grid, GridError, Point};
use crate::simd::{Rows, Vector};

impl Grid {
    /// Returns a shortest path with both of its ends, or `None` if there is no way.
    ///
    /// Time is at most linear in the size of the grid, and a short path costs little however
    /// large the grid. Memory is five more bits a cell, and the path itself.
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
        self.check_open(from)?;
        self.check_open(to)?;
        for window in self.windows(from) {
            let window = window?;
            let (from, to) = (window.inner(from), window.inner(to));
            // A way that leaves the window takes more steps than its radius.
            if window.grid.is_open(to)
                && let Some(path) = window.grid.trace(from, to, connectivity)?
                && path.len() <= window.radius
            {
                return Ok(Some(path.into_iter().map(|point| window.outer(point)).collect()));
            }
        }
        self.trace(from, to, connectivity)
    }

    /// Returns the number of steps of [`Grid::path`] without tracing it, in three more bits a cell.
    ///
    /// Time is linear in the size of the grid.
    ///
    /// # Errors
    /// As [`Grid::path`].
    pub fn count_steps(
        &self,
        from: Point,
        to: Point,
        connectivity: Connectivity,
    ) -> Result<Option<u64>, GridError> {
        self.check_open(from)?;
        self.check_open(to)?;
        search(self, &[from], Some(to), connectivity, ())
    }

    /// Searches from `to`, so that the walk down the distances runs from `from`.
    fn trace(
        &self,
        from: Point,
        to: Point,
        connectivity: Connectivity,
    ) -> Result<Option<Vec<Point>>, GridError> {
        let layout = self.layout;
        let mut codes = Zeroed::new(layout.len())?;
        let Some(steps) = search(self, &[to], Some(from), connectivity, Codes(&mut codes))? else {
            return Ok(None);
        };
        let code_at = |point| codes[layout.index(point)].map(|plane| holds(&plane, point));

        let mut path = Vec::new();
        reserve(&mut path, steps as usize + 1)?;
        let mut at = from;
        path.push(at);
        for distance in (0..steps).rev() {
            at = (connectivity.steps().iter())
                .map(|&[dx, dy]| {
                    Point::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy))
                })
                .find(|&next| layout.contains(next) && code_at(next) == code(distance))
                .expect("a cell that the search reached has a nearer neighbour");
            path.push(at);
        }
        Ok(Some(path))
    }
}

/// The two bits for a distance. Two clear bits are left for a cell that was not reached.
#[inline(always)]
fn code(distance: u64) -> [bool; 2] {
    [distance % 3 != 1, distance % 3 != 2]
}

/// Two bit planes for each block.
struct Codes<'a>(&'a mut [[Rows; 2]]);

impl Recorder for Codes<'_> {
    type Notes<V: Vector> = ();

    #[inline(always)]
    fn wake<V: Vector>(&self, _: usize, _: V, _: u64) {}

    #[inline(always)]
    fn step<V: Vector>(&mut self, _: &mut (), block: usize, reached: V, _: V, distance: u64) {
        for (plane, bit) in self.0[block].iter_mut().zip(code(distance)) {
            if bit {
                *plane = (V::load(plane) | reached).store();
            }
        }
    }
}

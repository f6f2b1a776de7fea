//! How many steps is each cell from the nearest start?

use super::block_states::Scratch;
use super::field::Field;
use super::levels::Query;
use super::recorder::Recorder;
use crate::base::{check_fits, collected, written};
use crate::grid::store::{Frame, Window};
use crate::grid::{Connectivity, Grid, GridError, Integer, Point};
use std::fmt;

/// Each cell's distance from the nearest start. See [`Grid::distances`].
#[derive(Clone)]
pub struct Distances {
    /// The distance plus 1, so that a cell that was never written reads as not reached.
    field: Field,
    frame: Frame,
    connectivity: Connectivity,
    max: u64,
}

impl Grid {
    /// Returns each cell's distance, in steps, from the nearest of `starts`.
    ///
    /// Time is linear in the size of the grid. Memory is a little over two bytes a cell, and two
    /// more where distances pass 2^16.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point};
    ///
    /// let grid: Grid = "..#.
    ///                   ...#".parse()?;
    /// let distances = grid.distances(&[Point::new(0, 0)], Connectivity::Four)?;
    /// assert_eq!(distances.get(Point::new(1, 1)), Some(2));
    /// assert_eq!(distances.get(Point::new(3, 0)), None);
    /// assert_eq!(distances.max(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no start, one is outside the grid or on a wall, or memory is refused.
    pub fn distances(
        &self,
        starts: &[Point],
        connectivity: Connectivity,
    ) -> Result<Distances, GridError> {
        self.distances_within(starts, u64::MAX, connectivity)
    }

    /// Returns the distances of up to `steps`, and leaves all farther cells unreached.
    ///
    /// Time and memory follow the box of the starts, grown by `steps`, however large the grid.
    ///
    /// # Errors
    /// As [`Grid::distances`].
    pub fn distances_within(
        &self,
        starts: &[Point],
        steps: u64,
        connectivity: Connectivity,
    ) -> Result<Distances, GridError> {
        let window = self.window_for(starts, steps)?;
        let mut field = Field::new(window.grid.layout)?;
        let max = search(&window, starts, steps, connectivity, field.writer())?;
        field.shrink_to(max + 1);
        Ok(Distances { field, frame: window.frame, connectivity, max })
    }

    /// Returns [`Distances::max`] without keeping the distances, in three more bits a cell.
    ///
    /// # Errors
    /// As [`Grid::distances`].
    pub fn max_distance(
        &self,
        starts: &[Point],
        connectivity: Connectivity,
    ) -> Result<u64, GridError> {
        self.max_distance_within(starts, u64::MAX, connectivity)
    }

    /// Returns the [`Distances::max`] of [`Grid::distances_within`] without keeping the distances.
    ///
    /// # Errors
    /// As [`Grid::distances`].
    pub fn max_distance_within(
        &self,
        starts: &[Point],
        steps: u64,
        connectivity: Connectivity,
    ) -> Result<u64, GridError> {
        search(&self.window_for(starts, steps)?, starts, steps, connectivity, ())
    }

    /// Refuses bad starts, and gives the ground within `steps` of good ones.
    pub(super) fn window_for(&self, starts: &[Point], steps: u64) -> Result<Window<'_>, GridError> {
        if starts.is_empty() {
            return Err(GridError::NoStart);
        }
        starts.iter().try_for_each(|&start| self.check_open(start))?;
        self.window(starts, steps)
    }
}

/// Searches a window from `starts`, given in the whole grid's terms. Returns the greatest distance.
fn search(
    window: &Window<'_>,
    starts: &[Point],
    limit: u64,
    connectivity: Connectivity,
    recorder: impl Recorder,
) -> Result<u64, GridError> {
    let inner = collected(starts.iter().map(|&start| window.frame.inner(start)))?;
    let query = Query { starts: &inner, goal: None, limit, connectivity };
    Ok(Scratch::default().search(&window.grid, query, recorder)?.unwrap_or_default())
}

impl Distances {
    /// Returns the number of columns of the grid.
    pub fn width(&self) -> usize {
        self.frame.whole.width
    }

    /// Returns the number of rows of the grid.
    pub fn height(&self) -> usize {
        self.frame.whole.height
    }

    /// Returns the distance of `point` in constant time, or `None` if it was not reached.
    #[inline]
    pub fn get(&self, point: Point) -> Option<u64> {
        self.field.get(self.frame.inner(point)).checked_sub(1)
    }

    /// Returns the greatest distance of any cell that was reached, in constant time.
    pub fn max(&self) -> u64 {
        self.max
    }

    /// Returns the cell that is one step from `point` toward the nearest start, in constant time.
    /// There is none at a start, or where `point` was not reached.
    pub fn next_step(&self, point: Point) -> Option<Point> {
        let nearer = self.get(point)?.checked_sub(1)?;
        self.connectivity.neighbours(point).find(|&next| self.get(next) == Some(nearer))
    }

    /// Returns a shortest path from `point` to the nearest start, with both of its ends, or `None`
    /// if `point` was not reached. Each step is found when it is asked for, in constant time.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point};
    ///
    /// let distances = Grid::full(9, 1)?.distances(&[Point::new(2, 0)], Connectivity::Four)?;
    /// let path = distances.path_from(Point::new(5, 0)).unwrap();
    /// assert!(path.map(|point| point.x).eq([5, 4, 3, 2]));
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    pub fn path_from(&self, point: Point) -> Option<impl Iterator<Item = Point> + Clone> {
        self.get(point).map(|_| std::iter::successors(Some(point), |&at| self.next_step(at)))
    }

    /// Copies the distances into `out`, row by row. Time is linear in the size of the grid.
    ///
    /// A cell that was not reached has every bit set: it is -1 in a signed type, and the greatest
    /// value of an unsigned one, which therefore takes no distance.
    ///
    /// # Errors
    /// If `out` is not `width * height` long, or [`Distances::max`] does not fit its type.
    pub fn copy_to_slice<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.frame.whole.check_length(out.len())?;
        check_fits(self.max, T::GREATEST - u64::from(!T::SIGNED))?;
        self.copy_rows(0, out);
        Ok(())
    }

    /// As [`Distances::copy_to_slice`], into a new vector. It fails too if memory is refused.
    pub fn to_vec<T: Integer>(&self) -> Result<Vec<T>, GridError> {
        written(self.frame.whole.cells(), T::narrow(0), |out| self.copy_to_slice(out))
    }

    /// Fills `out` with whole rows, from row `first` on.
    pub(crate) fn copy_rows<T: Integer>(&self, first: usize, out: &mut [T]) {
        self.field.copy_rows(self.frame, first, out);
    }
}

/// Distances are equal if their grids have the same size, and each cell the same distance.
impl PartialEq for Distances {
    fn eq(&self, other: &Distances) -> bool {
        let whole = self.frame.whole;
        whole == other.frame.whole && whole.points().all(|cell| self.get(cell) == other.get(cell))
    }
}

impl Eq for Distances {}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("max", &self.max).finish_non_exhaustive()
    }
}

//! The number of each cell's region.

use super::forest::is_narrow;
use super::run_labels::RunLabels;
use crate::grid::integer::check_fits;
use crate::grid::{Connectivity, Grid, GridError, Integer, Point};
use std::fmt;

/// The number of each cell's region. See [`Grid::labels`].
#[derive(Clone)]
pub struct Labels(pub(super) Either);

#[derive(Clone)]
pub(super) enum Either {
    Narrow(RunLabels<u32>),
    Wide(RunLabels<u64>),
}

/// Runs `$body` on the run labels, whatever their type.
macro_rules! with_runs {
    ($labels:expr, |$runs:ident| $body:expr) => {
        match &$labels.0 {
            Either::Narrow($runs) => $body,
            Either::Wide($runs) => $body,
        }
    };
}
pub(super) use with_runs;

impl Grid {
    /// Numbers the regions from 1, in the order of [`Grid::regions`].
    ///
    /// Time is close to linear in the size of the grid. Memory is under two bits a cell and at most
    /// eight bytes for each run of open cells in a row; sixteen from about 2^33 cells.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point};
    ///
    /// let labels = "..#.".parse::<Grid>()?.labels(Connectivity::Four)?;
    /// assert_eq!([0, 1, 2, 3].map(|x| labels.get(Point::new(x, 0))), [1, 1, 0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn labels(&self, connectivity: Connectivity) -> Result<Labels, GridError> {
        Ok(Labels(match is_narrow(self) {
            true => Either::Narrow(RunLabels::of(self, connectivity)?),
            false => Either::Wide(RunLabels::of(self, connectivity)?),
        }))
    }
}

impl Labels {
    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        with_runs!(self, |runs| runs.layout.width)
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        with_runs!(self, |runs| runs.layout.height)
    }

    /// Returns the number of the region that holds `point`, in constant time.
    /// It is 0 on a wall and off the grid.
    #[inline]
    pub fn get(&self, point: Point) -> u64 {
        with_runs!(self, |runs| runs.get(point))
    }

    /// Returns the number of regions, which is also the greatest label, in constant time.
    pub fn count(&self) -> u64 {
        with_runs!(self, |runs| runs.count)
    }

    /// Copies the labels into `out`, row by row, with 0 on walls. Time is linear in the cells.
    ///
    /// # Errors
    /// If `out` is not `width * height` long, or [`Labels::count`] does not fit its type.
    pub fn copy_to_slice<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        with_runs!(self, |runs| runs.layout).check_length(out.len())?;
        check_fits(self.count(), T::GREATEST)?;
        self.copy_rows(0, out);
        Ok(())
    }

    /// Fills `out` with whole rows, from row `first` on.
    pub(crate) fn copy_rows<T: Integer>(&self, first: usize, out: &mut [T]) {
        with_runs!(self, |runs| runs.copy_rows(first, out));
    }
}

/// Labels are equal if their grids have the same size, and each cell the same label.
impl PartialEq for Labels {
    fn eq(&self, other: &Labels) -> bool {
        let [layout, others] = [self, other].map(|labels| with_runs!(labels, |runs| runs.layout));
        layout == others && layout.points().all(|cell| self.get(cell) == other.get(cell))
    }
}

impl Eq for Labels {}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Labels").field("count", &self.count()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Shape;

    /// Only a huge grid takes this path, so it is held to the other on a small one.
    #[test]
    fn wide_labels_equal_narrow_ones() {
        let grid = Shape::Random40.grid(139, 31, 1).unwrap();
        for connectivity in [Connectivity::Four, Connectivity::Eight] {
            let wide = Labels(Either::Wide(RunLabels::of(&grid, connectivity).unwrap()));
            let [wide, narrow] = [wide, grid.labels(connectivity).unwrap()].map(|labels| {
                let mut all = vec![0u64; 139 * 31];
                labels.copy_to_slice(&mut all).unwrap();
                (
                    all,
                    labels.count(),
                    Vec::from_iter(grid.open_cells().map(|cell| labels.get(cell))),
                )
            });
            assert_eq!(wide, narrow);
        }
    }
}

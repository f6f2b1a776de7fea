//! The labels of a grid, by its own kind of point.

use crate::base::Value;
use crate::grid::{GridError, Integer, Point};
use crate::runs::{Intensity, LabelImage};
use std::fmt;

/// The number of each cell's region. See [`Grid::labels`](crate::Grid::labels).
///
/// Labels are equal if their grids have the same size, and each cell the same label.
#[derive(Clone, PartialEq, Eq)]
pub struct Labels {
    image: LabelImage,
}

impl Labels {
    /// The labels are those of a grid, by one worker.
    pub(crate) fn of(image: LabelImage) -> Labels {
        Labels { image }
    }

    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        self.image.size().x
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.image.size().y
    }

    /// Returns the number of the region that holds `point`, in constant time.
    /// It is 0 on a wall and off the grid.
    #[inline]
    pub fn get(&self, point: Point) -> u64 {
        let is_inside = point.x < self.width() && point.y < self.height();
        if is_inside { self.image.get_in_row(point.x, point.y) } else { 0 }
    }

    /// Returns the number of regions, which is also the greatest label, in constant time.
    pub fn count(&self) -> u64 {
        self.image.count()
    }

    /// Copies the labels into `out`, row by row, with 0 on walls. Time is linear in the cells.
    ///
    /// # Errors
    /// If `out` is not `width * height` long, or [`Labels::count`] does not fit its type.
    pub fn copy_to_slice<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.image.copy_to_slice(out)
    }

    /// As [`Labels::copy_to_slice`], into a new vector. It fails too if memory is refused.
    pub fn to_vec<T: Integer>(&self) -> Result<Vec<T>, GridError> {
        self.image.to_vec()
    }

    /// Measures `image` in each region, in the order of their labels. It has an item for each cell,
    /// row by row. Time is linear in the cells.
    ///
    /// # Errors
    /// If `image` is not `width * height` long, or memory is refused.
    pub fn intensities<T: Value>(&self, image: &[T]) -> Result<Vec<Intensity>, GridError> {
        self.image.intensities(image)
    }

    /// Fills `out` with whole rows, from row `first` on.
    pub(crate) fn copy_rows<T: Integer>(&self, first: usize, out: &mut [T]) {
        self.image.copy_rows(first, out);
    }
}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Labels").field("count", &self.count()).finish_non_exhaustive()
    }
}

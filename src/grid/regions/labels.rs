//! The number of each cell's region, and their count.

use crate::base::{Lattice, Value};
use crate::grid::store::Layout;
use crate::grid::{Connectivity, Grid, GridError, Integer, Point};
use crate::runs::{Intensity, LabelImage, Labeller};
use std::fmt;

/// The number of each cell's region. See [`Grid::labels`].
#[derive(Clone)]
pub struct Labels {
    layout: Layout,
    image: LabelImage,
}

impl Grid {
    /// Numbers the regions from 1, in the order of [`Grid::regions`].
    ///
    /// Time is close to linear in the size of the grid. Memory is about 2.5 bits a cell and at most
    /// eight bytes for each run of open cells in a row; sixteen from 2^32 runs.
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
        Ok(Labels { layout: self.layout, image: self.labeller(connectivity).labels()? })
    }

    /// Counts the regions of open cells.
    ///
    /// Time is close to linear in the size of the grid. Memory is at most about ten bytes a column.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn count_regions(&self, connectivity: Connectivity) -> Result<u64, GridError> {
        self.labeller(connectivity).count_regions()
    }

    pub(in crate::grid) fn labeller(&self, connectivity: Connectivity) -> Labeller<'_> {
        Labeller::new(Lattice::flat(self.width(), self.height(), connectivity), self, 1)
    }
}

impl Labels {
    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// Returns the number of the region that holds `point`, in constant time.
    /// It is 0 on a wall and off the grid.
    #[inline]
    pub fn get(&self, point: Point) -> u64 {
        if self.layout.contains(point) { self.image.get_in_row(point.x, point.y) } else { 0 }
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

/// Labels are equal if their grids have the same size, and each cell the same label.
impl PartialEq for Labels {
    fn eq(&self, other: &Labels) -> bool {
        self.layout == other.layout && self.layout.points().all(|at| self.get(at) == other.get(at))
    }
}

impl Eq for Labels {}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Labels").field("count", &self.count()).finish_non_exhaustive()
    }
}

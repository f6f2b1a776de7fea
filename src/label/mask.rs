//! The questions on a mask.

use super::engines::Engines;
use super::steps::{Starts, Steps};
use crate::base::{Connectivity, GridError, Lattice, Point, Value, Xyz};
use crate::distance::Ruler;
use crate::grid::{Grid, Reached};
use crate::runs::{Choice, LabelImage, Measures};
use crate::source::{CellSource, NonZero};
use std::num::NonZeroUsize;

/// A slice in which zero is a wall, and every other value is open.
///
/// A call that takes `out` writes `true` or 1 there for each open cell of its answer, and `false`
/// or 0 for each wall. It fails if `out` does not have an item for each cell. Any call fails if
/// memory is refused. A call that fails may leave `out` partly written.
#[derive(Clone, Copy, Debug)]
pub struct Mask<'a, T> {
    pub(super) lattice: Lattice,
    cells: Cells<'a, T>,
    pub(super) workers: usize,
    pub(super) ruler: Ruler,
    wrap: Xyz<bool>,
}

#[derive(Clone, Copy, Debug)]
enum Cells<'a, T> {
    Slice(NonZero<'a, T>),
    Packed(&'a Grid),
}

impl<'a> Mask<'a, bool> {
    /// Borrows a grid in place of a slice. Answers are written row by row.
    pub fn of_grid(grid: &'a Grid, connectivity: Connectivity) -> Self {
        let lattice = Lattice::flat(grid.width(), grid.height(), connectivity);
        Mask {
            lattice,
            cells: Cells::Packed(grid),
            workers: 1,
            ruler: Ruler::default(),
            wrap: Xyz::default(),
        }
    }
}

impl<'a, T: Value> Mask<'a, T> {
    /// Borrows `values`, which must have an item for each cell of `lattice`.
    pub fn new(lattice: Lattice, values: &'a [T]) -> Result<Self, GridError> {
        lattice.check(values)?;
        Ok(Mask {
            lattice,
            cells: Cells::Slice(NonZero(values)),
            workers: 1,
            ruler: Ruler::default(),
            wrap: Xyz::default(),
        })
    }

    /// Lets labelling, cleaning, morphology and the transform use up to so many threads. No answer
    /// depends on their number, and none outlives a call.
    #[must_use]
    pub fn with_workers(self, workers: NonZeroUsize) -> Self {
        Mask { workers: workers.get(), ..self }
    }

    /// Makes the two ends of each axis in `wrap` neighbours, to labels, the table and cleaning. Such an
    /// axis has no edge. Fills, steps and distances do not wrap.
    #[must_use]
    pub fn with_wrap(self, wrap: Xyz<bool>) -> Self {
        Mask { wrap, ..self }
    }

    /// Numbers the regions.
    pub fn labels(&self) -> Result<LabelImage, GridError> {
        self.engines().labels()
    }

    /// Numbers the regions, where the two ends of each axis in `wrap` are neighbours. It stands in for any
    /// [`Mask::with_wrap`].
    ///
    /// ```
    /// use floodline::{Connectivity, label::{Lattice, Mask, Xyz}};
    ///
    /// let ring = Mask::new(Lattice::flat(5, 1, Connectivity::Four), &[1, 1, 0, 1, 1])?;
    /// assert_eq!(ring.wrapped_labels(Xyz::new(true, false, false))?.count(), 1);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    pub fn wrapped_labels(&self, wrap: Xyz<bool>) -> Result<LabelImage, GridError> {
        self.with_wrap(wrap).labels()
    }

    /// Measures each region, in the order of their labels. On a 2-D mask that is several times
    /// faster than [`LabelImage::regions`]. Unlike that, it measures a region that crosses a seam as it
    /// lies [unrolled](LabelImage::unrolled_regions).
    pub fn regions(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Measures> + Send + use<T>, GridError> {
        self.engines().regions()
    }

    /// Returns the cells that can be reached from any of `starts`.
    ///
    /// Its time, and the values that it reads, are in proportion to the ground near those cells.
    ///
    /// ```
    /// use floodline::label::{Lattice, Mask, VolumeConnectivity, Xyz};
    ///
    /// let lattice = Lattice::volume(Xyz::new(3, 1, 2), VolumeConnectivity::Six);
    /// let reached = Mask::new(lattice, &[1, 0, 1, 1, 0, 0])?.fill(&[Xyz::new(0, 0, 0)])?;
    /// assert_eq!(reached.area(), 2);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no start, one is outside the array or on a wall, or memory is refused.
    pub fn fill(&self, starts: &[Xyz]) -> Result<Reached, GridError> {
        self.check_open(starts)?;
        self.engines().fill(starts)
    }

    /// Returns the regions that hold a cell where `seeds` is not zero. There may be none.
    ///
    /// # Errors
    /// If `seeds` does not have an item for each cell, in the lattice's order, or memory is refused.
    pub fn fill_from_mask<S: Value>(&self, seeds: &[S]) -> Result<Reached, GridError> {
        self.engines().fill_from_mask(Mask::new(self.lattice, seeds)?.engines())
    }

    /// Prepares a search by steps from the nearest of `starts`.
    ///
    /// ```
    /// use floodline::label::{Lattice, Mask, VolumeConnectivity, Xyz};
    ///
    /// let lattice = Lattice::volume(Xyz::new(3, 1, 2), VolumeConnectivity::Six);
    /// let (mask, mut steps) = (Mask::new(lattice, &[1, 0, 1, 1, 1, 1])?, [0; 6]);
    /// mask.steps(&[Xyz::new(0, 0, 0)])?.within(3).distances(&mut steps)?;
    /// assert_eq!(steps, [0, -1, -1, 1, 2, 3]);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no start, or one is outside the array or on a wall.
    pub fn steps<'s>(&'s self, starts: &'s [Xyz]) -> Result<Steps<'s>, GridError> {
        self.check_open(starts)?;
        Ok(Steps { engines: self.engines(), starts: Starts::Cells(starts), limit: u64::MAX })
    }

    /// Prepares a search by steps from the open cells where `seeds` is not zero. There may be none.
    ///
    /// # Errors
    /// If `seeds` does not have an item for each cell, in the lattice's order.
    pub fn steps_from_mask<'s, S: Value>(&'s self, seeds: &'s [S]) -> Result<Steps<'s>, GridError> {
        self.lattice.check(seeds)?;
        let starts = Starts::Seeds(Box::new(NonZero(seeds)));
        Ok(Steps { engines: self.engines(), starts, limit: u64::MAX })
    }

    /// Returns a shortest path by steps with both of its ends, or `None` if there is no way. It does
    /// not depend on the order in memory.
    ///
    /// Time is at most linear in the cells. A volume needs four bits a cell.
    ///
    /// # Errors
    /// If `from` or `to` is outside the array or on a wall, or memory is refused.
    pub fn path(&self, from: Xyz, to: Xyz) -> Result<Option<Vec<Xyz>>, GridError> {
        self.check_open(&[from, to])?;
        self.engines().path(from, to)
    }

    /// Writes the mask with each region of walls opened that does not touch the edge. The lattice's
    /// connectivity joins the walls.
    pub fn fill_holes<O: From<bool> + Copy + Send>(&self, out: &mut [O]) -> Result<(), GridError> {
        self.fill_holes_up_to(u64::MAX, out)
    }

    /// As [`Mask::fill_holes`], but only for holes of at most `max_area` cells.
    pub fn fill_holes_up_to<O: From<bool> + Copy + Send>(
        &self,
        max_area: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.engines().clean(Choice::NoHole(max_area), out)
    }

    /// Writes the regions that do not touch the edge.
    pub fn clear_border<O: From<bool> + Copy + Send>(
        &self,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.engines().clean(Choice::Inside, out)
    }

    /// Writes the regions of at least `min_area` cells.
    pub fn remove_small<O: From<bool> + Copy + Send>(
        &self,
        min_area: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.engines().clean(Choice::AtLeast(min_area), out)
    }

    /// Writes the `count` largest regions. Of equal ones, that with the lower label is kept.
    pub fn keep_largest<O: From<bool> + Copy + Send>(
        &self,
        count: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.engines().clean(Choice::Largest(count), out)
    }

    /// Packs a 2-D mask, for paths, distances and the other questions of a [`Grid`].
    ///
    /// # Errors
    /// If it is a volume, or as [`Grid::new`].
    pub fn to_grid(&self) -> Result<Grid, GridError> {
        match self.cells {
            Cells::Slice(_) => Ok(self.engines().grid()?.into_owned()),
            Cells::Packed(grid) => grid.try_clone(),
        }
    }

    fn check_open(&self, starts: &[Xyz]) -> Result<(), GridError> {
        for &cell in starts {
            let index = self.lattice.checked_index(cell)?;
            let is_open = match self.cells {
                Cells::Slice(NonZero(values)) => values[index] != T::default(),
                Cells::Packed(grid) => grid.is_open(Point::new(cell.x, cell.y)),
            };
            if !is_open {
                return Err(GridError::OnBackground { cell });
            }
        }
        if starts.is_empty() { Err(GridError::NoStart) } else { Ok(()) }
    }

    pub(super) fn engines(&self) -> Engines<'_> {
        let (source, grid): (&dyn CellSource, _) = match &self.cells {
            Cells::Slice(values) => (values, None),
            &Cells::Packed(grid) => (grid, Some(grid)),
        };
        Engines { lattice: self.lattice, source, grid, workers: self.workers, wrap: self.wrap }
    }
}

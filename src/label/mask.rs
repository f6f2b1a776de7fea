//! The questions on a mask.

use super::values::pack;
use super::{Choice, LabelImage, Lattice, Plan, Source, Value};
use crate::base::{GridError, Xyz};
use std::num::NonZeroUsize;
use std::ops::Range;

/// A slice in which zero is a wall, and every other value is open.
///
/// A call that takes `out` writes `true` or 1 there for each open cell of its answer, and `false`
/// or 0 for each wall. It fails if `out` does not have an item for each cell. Any call fails if
/// memory is refused.
#[derive(Clone, Copy, Debug)]
pub struct Mask<'a, T> {
    pub(crate) lattice: Lattice,
    pub(crate) values: &'a [T],
    workers: usize,
}

impl<'a, T: Value> Mask<'a, T> {
    /// Borrows `values`, which must have an item for each cell of `lattice`.
    pub fn new(lattice: Lattice, values: &'a [T]) -> Result<Self, GridError> {
        lattice.check(values).map(|()| Mask { lattice, values, workers: 1 })
    }

    /// Lets labelling and cleaning use up to so many threads. No answer depends on their number, and
    /// none outlives a call.
    #[must_use]
    pub fn with_workers(self, workers: NonZeroUsize) -> Self {
        Mask { workers: workers.get(), ..self }
    }

    /// Numbers the regions.
    pub fn labels(&self) -> Result<LabelImage, GridError> {
        self.wrapped_labels(Xyz::default())
    }

    /// Numbers the regions, where the two ends of each axis in `wrap` are neighbours.
    ///
    /// ```
    /// use floodline::{Connectivity, label::{Lattice, Mask, Xyz}};
    ///
    /// let ring = Mask::new(Lattice::flat(5, 1, Connectivity::Four), &[1, 1, 0, 1, 1])?;
    /// assert_eq!(ring.wrapped_labels(Xyz::new(true, false, false))?.count(), 1);
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    pub fn wrapped_labels(&self, wrap: Xyz<bool>) -> Result<LabelImage, GridError> {
        Plan::new(self.lattice, self, self.workers).labels(wrap.into_array())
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
        self.lattice.check(out)?;
        let walls = Zeros(self.values);
        let (walls, kept) =
            Plan::new(self.lattice, &walls, self.workers).choose(Choice::NoHole(max_area))?;
        walls.copy_kept(&kept, false, out)
    }

    /// Writes the regions that do not touch the edge.
    pub fn clear_border<O: From<bool> + Copy + Send>(
        &self,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.clean(Choice::Inside, out)
    }

    /// Writes the regions of at least `min_area` cells.
    pub fn remove_small<O: From<bool> + Copy + Send>(
        &self,
        min_area: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.clean(Choice::AtLeast(min_area), out)
    }

    /// Writes the `count` largest regions. Of equal ones, that with the lower label is kept.
    pub fn keep_largest<O: From<bool> + Copy + Send>(
        &self,
        count: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.clean(Choice::Largest(count), out)
    }

    fn clean<O: From<bool> + Copy + Send>(
        &self,
        choice: Choice,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let (labels, kept) = Plan::new(self.lattice, self, self.workers).choose(choice)?;
        labels.copy_kept(&kept, true, out)
    }
}

impl<T: Value> Source for Mask<'_, T> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        pack(self.values, cells, words, |&value| value != T::default());
    }
}

/// The mask of a slice's zeros.
pub(super) struct Zeros<'a, T>(pub(super) &'a [T]);

impl<T: Value> Source for Zeros<'_, T> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        pack(self.0, cells, words, |&value| value == T::default());
    }
}

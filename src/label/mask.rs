//! The questions on a mask.

use super::values::pack;
use super::{Axes, Choice, LabelImage, Lattice, Measures, RunLabels, Source, Value};
use crate::base::{GridError, Xyz, filled};
use std::ops::Range;

/// A slice in which zero is a wall, and every other value is open.
///
/// A call that takes `out` writes `true` or 1 there for each open cell of its answer, and `false`
/// or 0 for each wall. It fails if `out` does not have an item for each cell. Any call that labels
/// fails if memory is refused.
#[derive(Clone, Copy, Debug)]
pub struct Mask<'a, T> {
    lattice: Lattice,
    values: &'a [T],
}

impl<'a, T: Value> Mask<'a, T> {
    /// Borrows `values`, which must have an item for each cell of `lattice`.
    pub fn new(lattice: Lattice, values: &'a [T]) -> Result<Self, GridError> {
        lattice.check(values).map(|()| Mask { lattice, values })
    }

    /// Numbers the regions.
    pub fn labels(&self) -> Result<LabelImage, GridError> {
        RunLabels::of_cells(Axes::of(self.lattice), self).map(LabelImage)
    }

    /// Measures each region, in the order of their labels. That takes 128 bytes a region.
    pub fn regions(&self) -> Result<Vec<Measures>, GridError> {
        self.run_labels()?.measure()
    }

    /// Writes the cells that can be reached from `start`, which must be an open cell.
    pub fn fill<O: From<bool> + Copy>(&self, start: Xyz, out: &mut [O]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let outside = GridError::OutsideArray { cell: start, size: self.lattice.size() };
        let (index, labels) = (self.lattice.index_of(start).ok_or(outside)?, self.run_labels()?);
        let mut kept = filled(labels.count + 1, false)?;
        match labels.get(index, 0) {
            0 => return Err(GridError::OnBackground { cell: start }),
            label => kept[label as usize] = true,
        }
        labels.keep(&kept).copy_cells(true, out);
        Ok(())
    }

    /// Writes the mask with each region of walls opened that does not touch the edge. The lattice's
    /// connectivity joins the walls.
    pub fn fill_holes<O: From<bool> + Copy>(&self, out: &mut [O]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let walls = RunLabels::of(Axes::of(self.lattice), &Zeros(self.values))?;
        let outside = walls.at_edge()?;
        walls.keep(&outside).copy_cells(false, out);
        Ok(())
    }

    /// Writes the regions of at least `min_area` cells.
    pub fn remove_small<O: From<bool> + Copy>(
        &self,
        min_area: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.clean(Choice::AtLeast(min_area), out)
    }

    /// Writes the `count` largest regions. Of equal ones, that with the lower label is kept.
    pub fn keep_largest<O: From<bool> + Copy>(
        &self,
        count: u64,
        out: &mut [O],
    ) -> Result<(), GridError> {
        self.clean(Choice::Largest(count), out)
    }

    fn run_labels(&self) -> Result<RunLabels, GridError> {
        RunLabels::of(Axes::of(self.lattice), self)
    }

    fn clean<O: From<bool> + Copy>(&self, choice: Choice, out: &mut [O]) -> Result<(), GridError> {
        self.lattice.check(out)?;
        let (labels, kept) = self.run_labels()?.choose(choice, None)?;
        labels.keep(&kept).copy_cells(true, out);
        Ok(())
    }
}

impl<T: Value> Source for Mask<'_, T> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        pack(&self.values[cells], words, |value| value != T::default());
    }
}

/// The mask of a slice's zeros.
pub(super) struct Zeros<'a, T>(pub(super) &'a [T]);

impl<T: Value> Source for Zeros<'_, T> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        pack(&self.0[cells], words, |value| value == T::default());
    }
}

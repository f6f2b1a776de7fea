//! The number of each cell's region, in an array of any kind.

use super::run_labels::RunLabels;
use crate::base::{GridError, Integer, Xyz, check_fits};
use std::fmt;

/// The number of each cell's region, from 1 in index order, and 0 on the background.
#[derive(Clone)]
pub struct LabelImage(pub(super) RunLabels);

impl LabelImage {
    /// Returns the number of regions, which is also the greatest label, in constant time.
    pub fn count(&self) -> u64 {
        self.0.count as u64
    }

    /// Returns the label of `cell` in constant time. It is 0 outside the array.
    pub fn get(&self, cell: Xyz) -> u64 {
        let (axes, width) = (&self.0.runs.axes, self.0.runs.axes.sides[0]);
        axes.lattice.index_of(cell).map_or(0, |index| self.0.get(index % width, index / width))
    }

    /// Copies the labels into `out`, in the lattice's order. Time is linear in the cells.
    ///
    /// # Errors
    /// If `out` does not have an item for each cell, or [`LabelImage::count`] does not fit its type.
    pub fn copy_to_slice<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.0.runs.axes.lattice.check(out)?;
        check_fits(self.count(), T::GREATEST)?;
        self.0.copy_segments(0, out);
        Ok(())
    }
}

/// Labels are equal if their arrays have the same size, and each cell the same label.
impl PartialEq for LabelImage {
    fn eq(&self, other: &LabelImage) -> bool {
        let [size, others] = [self, other].map(|labels| labels.0.runs.axes.lattice.size());
        let cell = |i| Xyz::new(i % size.x, i / size.x % size.y, i / size.x / size.y);
        let mut cells = (0..self.0.runs.axes.sides.iter().product()).map(cell);
        size == others && cells.all(|cell| self.get(cell) == other.get(cell))
    }
}

impl Eq for LabelImage {}

impl fmt::Debug for LabelImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelImage").field("count", &self.count()).finish_non_exhaustive()
    }
}

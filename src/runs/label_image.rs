//! The number of each cell's region, in an array of any kind.

use super::Axes;
use super::slabs::Slab;
use crate::base::{GridError, Integer, WORD, Xyz, check_fits, written};
use std::fmt;

/// The number of each cell's region, from 1 in index order, and 0 on the background. From
/// [`ClassImage::relabel`](crate::label::ClassImage::relabel), a region is all the cells of a class.
///
/// It measures and copies itself with as many workers as made it.
#[derive(Clone)]
pub struct LabelImage {
    pub(super) axes: Axes,
    pub(super) slabs: Vec<Slab>,
    pub(super) count: usize,
    /// Whether each of the lattice's axes wraps.
    pub(super) wrap: [bool; 3],
}

impl LabelImage {
    /// Returns the number of regions, which is also the greatest label, in constant time.
    pub fn count(&self) -> u64 {
        self.count as u64
    }

    /// Returns the label of `cell` in constant time. It is 0 outside the array.
    pub fn get(&self, cell: Xyz) -> u64 {
        self.axes.lattice.index_of(cell).map_or(0, |index| {
            let slab = self.slab_at(index);
            slab.number(slab.piece_at(index)) as u64
        })
    }

    /// Copies the labels into `out`, in the lattice's order. Time is linear in the cells.
    ///
    /// # Errors
    /// If `out` does not have an item for each cell, [`LabelImage::count`] does not fit its type, or
    /// memory is refused. In the first two cases nothing is written.
    pub fn copy_to_slice<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.write(false, out)
    }

    /// As [`LabelImage::copy_to_slice`], where `out` holds only zeros. It skips empty stretches, so it is
    /// faster on memory that comes zeroed, such as a large `vec![0; n]`. Any other value may stay.
    pub fn copy_to_zeros<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.write(true, out)
    }

    /// Returns whether the array seems to be mostly empty stretches, from a sample of it. If not,
    /// [`LabelImage::copy_to_zeros`] gains nothing.
    pub fn is_sparse(&self) -> bool {
        // It is prime, so that the sample does not fall in a few columns.
        const EVERY: usize = 61;
        let words = self.slabs.iter().flat_map(|slab| slab.pieces.runs.cells.iter().step_by(EVERY));
        2 * words.filter(|&&word| word != 0).count() * EVERY * WORD < self.axes.cells()
    }

    fn write<T: Integer>(&self, is_blank: bool, out: &mut [T]) -> Result<(), GridError> {
        self.axes.lattice.check(out)?;
        check_fits(self.count(), T::GREATEST)?;
        self.scatter(out, |slab, out| slab.copy_segments(0, is_blank, out))
    }

    /// As [`LabelImage::copy_to_slice`], into a new vector.
    pub fn to_vec<T: Integer>(&self) -> Result<Vec<T>, GridError> {
        written(self.axes.lattice.len(), T::narrow(0), |out| self.copy_to_zeros(out))
    }

    /// The label in column `x` of row `y`, where there is one slab of padded rows.
    #[inline]
    pub(crate) fn get_in_row(&self, x: usize, y: usize) -> u64 {
        self.slabs[0].pieces.get(x, y) as u64
    }

    /// Fills `out` with such rows, from row `first` on.
    pub(crate) fn copy_rows<T: Integer>(&self, first: usize, out: &mut [T]) {
        self.slabs[0].copy_segments(first, false, out).expect("only renumbering takes memory");
    }
}

/// Labels are equal if their arrays have the same size, and each cell the same label.
impl PartialEq for LabelImage {
    fn eq(&self, other: &LabelImage) -> bool {
        let [own, others] = [self, other].map(|labels| labels.axes.lattice);
        own.size() == others.size() && own.cells().all(|cell| self.get(cell) == other.get(cell))
    }
}

impl Eq for LabelImage {}

impl fmt::Debug for LabelImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelImage").field("count", &self.count()).finish_non_exhaustive()
    }
}

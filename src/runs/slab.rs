//! The part of an array that one worker has labelled.
//!
//! Its labels stay its own, and become the array's only as they are written. A table of a slab's
//! pieces is small, where one of all the regions for each worker would not be.

use super::run_labels::RunLabels;
use crate::base::{GridError, Zeroed, filled};
use crate::simd::at_level;
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Slab {
    /// Its part of the slice.
    pub(super) cells: Range<usize>,
    pub(super) pieces: RunLabels,
    /// How many pieces the earlier slabs have.
    pub(super) before: usize,
    /// For each label of a piece, its region's, unless they are the same.
    pub(super) numbers: Option<Zeroed<u64>>,
}

impl Slab {
    /// The label of the region that a piece belongs to.
    #[inline(always)]
    pub(super) fn number(&self, label: usize) -> usize {
        self.numbers.as_ref().map_or(label, |numbers| numbers[label] as usize)
    }

    /// The label of the piece at a cell of the slice, or 0.
    #[inline]
    pub(super) fn piece_at(&self, cell: usize) -> usize {
        let axes = &self.pieces.runs.axes;
        let cell = cell - self.cells.start;
        match axes.is_padded() {
            true => self.pieces.get(cell % axes.sides[0], cell / axes.sides[0]),
            false => self.pieces.get(cell, 0),
        }
    }

    /// Calls `each` for every run, in order, with its piece from 0, and its cells in the slice.
    #[inline]
    pub(super) fn for_each_run(&self, mut each: impl FnMut(usize, Range<usize>)) {
        let first = self.cells.start;
        self.pieces.for_each_batch(&mut |runs| {
            at_level(
                #[inline(always)]
                || {
                    for (label, cells) in runs {
                        each(label - 1, first + cells.start..first + cells.end);
                    }
                },
            );
        });
    }

    /// From an item for each region, one for each piece.
    pub(super) fn of_pieces<T: Copy + Default>(&self, items: &[T]) -> Result<Vec<T>, GridError> {
        let mut own = filled(self.pieces.count, T::default())?;
        own.iter_mut().zip(1..).for_each(|(own, label)| *own = items[self.number(label) - 1]);
        Ok(own)
    }
}

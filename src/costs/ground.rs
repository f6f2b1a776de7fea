//! The costs and the mask that a user gave, checked once, and then read as `f64`.

use crate::base::{GridError, Lattice, Value, WORD, Xyz, Zeroed, has_bit, ones, places, zeros};
use crate::simd::at_level;
use crate::source::{CellSource, mask_bits, pack};
use std::borrow::Cow;

/// A number for each cell, whatever its type.
pub(crate) trait Numbers: Send + Sync {
    fn get(&self, cell: usize) -> f64;

    /// Copies those from the cell `first` on.
    fn read(&self, first: usize, out: &mut [f64]);

    /// Sets the bit of each that is 0, negative or NaN.
    fn find_not_positive(&self, words: &mut [u64]);
}

impl<T: Value> Numbers for Cow<'_, [T]> {
    fn get(&self, cell: usize) -> f64 {
        self[cell].to_f64()
    }

    fn read(&self, first: usize, out: &mut [f64]) {
        at_level(
            #[inline(always)]
            || {
                for (out, value) in out.iter_mut().zip(&self[first..]) {
                    *out = value.to_f64();
                }
            },
        );
    }

    fn find_not_positive(&self, words: &mut [u64]) {
        pack(self, 0..self.len(), words, |value| (*value <= T::default()) | value.is_nan());
    }
}

/// The same number for every cell.
impl Numbers for f64 {
    fn get(&self, _: usize) -> f64 {
        *self
    }

    fn read(&self, _: usize, out: &mut [f64]) {
        out.fill(*self);
    }

    fn find_not_positive(&self, words: &mut [u64]) {
        words.fill(if *self > 0.0 { 0 } else { u64::MAX });
    }
}

pub(crate) struct Ground<'a> {
    lattice: Lattice,
    costs: Box<dyn Numbers + 'a>,
    /// A bit for each cell that is inside the mask.
    inside: Zeroed<u64>,
    has_zero: bool,
}

impl<'a> Ground<'a> {
    /// Refuses a cost inside the mask that is negative or NaN.
    pub(crate) fn new(
        lattice: Lattice,
        costs: Box<dyn Numbers + 'a>,
        mask: Option<&dyn CellSource>,
    ) -> Result<Self, GridError> {
        let inside = mask_bits(mask, lattice.cell_count())?;
        let ground = Ground { lattice, costs, inside, has_zero: false };
        let not_positive = ground.not_positive()?;
        let bad = places(&not_positive).filter(|&cell| ground.costs.get(cell) != 0.0);
        if let Some(cell) = lattice.order().first_cell(bad) {
            return Err(GridError::BadCost { cell });
        }
        Ok(Ground { has_zero: places(&not_positive).next().is_some(), ..ground })
    }

    /// The first cell inside the mask whose cost is 0.
    pub(crate) fn first_zero(&self) -> Result<Option<Xyz>, GridError> {
        if !self.has_zero {
            return Ok(None);
        }
        Ok(self.lattice.order().first_cell(places(&self.not_positive()?)))
    }

    pub(crate) fn is_open(&self, cell: usize) -> bool {
        has_bit(&self.inside, cell) && self.costs.get(cell) < f64::INFINITY
    }

    /// Copies the costs from the cell `first` on, which begins a word. A wall's is infinite.
    pub(super) fn read(&self, first: usize, out: &mut [f64]) {
        const BATCH: usize = 16 * WORD;
        for (batch, first) in out.chunks_mut(BATCH).zip((first..).step_by(BATCH)) {
            self.costs.read(first, batch);
            // Another thread may have changed a cost since the check. A negative one would never settle.
            for cost in batch.iter_mut() {
                *cost = if *cost >= 0.0 { *cost } else { f64::INFINITY };
            }
            for (costs, inside) in batch.chunks_mut(WORD).zip(&self.inside[first / WORD..]) {
                let len = costs.len();
                for wall in ones(!inside).take_while(|&wall| wall < len) {
                    costs[wall] = f64::INFINITY;
                }
            }
        }
    }

    fn not_positive(&self) -> Result<Vec<u64>, GridError> {
        let mut cells = zeros(self.inside.len())?;
        self.costs.find_not_positive(&mut cells);
        for (cells, inside) in cells.iter_mut().zip(&*self.inside) {
            *cells &= inside;
        }
        Ok(cells)
    }
}

//! Steps from a cell to its free neighbours. It reads only bits. The markers follow in batches, so that they
//! are fetched from memory together.

use super::Basins;
use crate::base::{Neighbours, WORD, has_bit, ones};

const BATCH: usize = 1024;

pub(super) struct Stepper<'a> {
    /// They are in index order.
    pub(super) neighbours: Neighbours,
    pub(super) free: &'a mut [u64],
    pub(super) basins: &'a mut dyn Basins,
    /// Those whose markers have yet to be copied.
    pub(super) steps: Vec<[usize; 2]>,
}

impl Stepper<'_> {
    #[inline(always)]
    pub(super) fn is_free(&self, cell: usize) -> bool {
        has_bit(self.free, cell)
    }

    /// Takes the free neighbours of `from`, and returns the steps to them.
    #[inline(always)]
    pub(super) fn step_on(&mut self, from: usize) -> &[[usize; 2]] {
        if self.steps.len() >= BATCH {
            self.copy_markers();
        }
        let first = self.steps.len();
        for step in ones(self.neighbours.among(self.free, from)) {
            let cell = from.wrapping_add_signed(self.neighbours.offsets[step]);
            self.free[cell / WORD] ^= 1 << (cell % WORD);
            self.steps.push([from, cell]);
        }
        &self.steps[first..]
    }

    pub(super) fn copy_markers(&mut self) {
        self.basins.copy_markers(&self.steps);
        self.steps.clear();
    }
}

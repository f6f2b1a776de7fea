//! What the walk knows of each cell: whether it has been passed, and if its height is tied, when it was reached.

use super::Key;
use crate::base::{GridError, WORD, Zeroed, filled};
use crate::simd::Vector;

/// The notes on 64 cells.
#[derive(Clone, Copy, Default)]
struct Word {
    passed: u64,
    tied: u64,
    /// How many cells are tied in the words before.
    tied_before: usize,
}

pub(super) struct Notes<K> {
    words: Vec<Word>,
    /// One for each cell that is tied.
    arrivals: Zeroed<K>,
}

impl<K: Key> Notes<K> {
    pub(super) fn new(sorted: &[[K; 2]], cells: usize) -> Result<Self, GridError> {
        let mut words = filled(cells.div_ceil(WORD), Word::default())?;
        for tied in sorted.chunk_by(|a, b| a[0] == b[0]).filter(|same| same.len() > 1) {
            for cell in tied.iter().map(|[_, cell]| cell.key() as usize) {
                words[cell / WORD].tied |= 1 << (cell % WORD);
            }
        }
        let mut tied = 0;
        for word in &mut words {
            word.tied_before = tied;
            tied += word.tied.count_ones() as usize;
        }
        Ok(Notes { words, arrivals: Zeroed::new(tied)? })
    }

    #[inline(always)]
    pub(super) fn set_passed(&mut self, cell: usize, is_passed: bool) {
        self.words[cell / WORD].passed |= u64::from(is_passed) << (cell % WORD);
    }

    #[inline(always)]
    pub(super) fn is_passed(&self, cell: usize) -> bool {
        self.words[cell / WORD].passed >> (cell % WORD) & 1 == 1
    }

    #[inline(always)]
    fn place(&self, cell: usize) -> Option<usize> {
        let Word { tied, tied_before, .. } = self.words[cell / WORD];
        let bit = 1 << (cell % WORD);
        (tied & bit != 0).then(|| tied_before + (tied & (bit - 1)).count_ones() as usize)
    }

    /// It is asked for only if the cell is tied.
    #[inline(always)]
    pub(super) fn set_arrival(&mut self, cell: usize, arrival: impl FnOnce() -> u64) {
        if let Some(place) = self.place(cell) {
            self.arrivals[place] = K::narrow(arrival());
        }
    }

    /// It is 0 if the cell is not tied.
    #[inline(always)]
    pub(super) fn arrival(&self, cell: usize) -> K {
        self.place(cell).map_or(K::default(), |place| self.arrivals[place])
    }

    #[inline(always)]
    pub(super) fn prefetch<V: Vector>(&self, word: usize) {
        V::prefetch(&self.words[word]);
    }
}

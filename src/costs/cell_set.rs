//! A set of cells that takes two bits a cell however full it is, and is quick to list however empty.

use crate::base::{GridError, WORD, Zeroed, has_bit, ones, push};

pub(super) struct CellSet {
    words: Zeroed<u64>,
    /// The places of those that are not 0.
    used: Vec<usize>,
}

impl CellSet {
    pub(super) fn new(cells: usize) -> Result<CellSet, GridError> {
        Ok(CellSet { words: Zeroed::new(cells.div_ceil(WORD))?, used: Vec::new() })
    }

    pub(super) fn insert(&mut self, cell: usize) -> Result<(), GridError> {
        if self.words[cell / WORD] == 0 {
            push(&mut self.used, cell / WORD)?;
        }
        self.words[cell / WORD] |= 1 << (cell % WORD);
        Ok(())
    }

    pub(super) fn contains(&self, cell: usize) -> bool {
        has_bit(&self.words, cell)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    /// They come in no fixed order.
    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.used.iter().flat_map(|&word| ones(self.words[word]).map(move |bit| word * WORD + bit))
    }

    pub(super) fn clear(&mut self) {
        for word in self.used.drain(..) {
            self.words[word] = 0;
        }
    }
}

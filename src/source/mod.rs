//! Where an engine's cells come from.

mod bitmap;
mod slices;

pub(crate) use bitmap::{BAND, Bitmap, copy_row, words};
pub(crate) use slices::{Classes, NonZero, pack};

use crate::base::{CHUNK, Chunk, WORD, chunk};
use std::ops::Range;

/// An array's cells, counted in the order of memory. Another thread may change a borrowed array
/// between two calls, so nothing that finds an index may rest on their agreeing.
pub(crate) trait CellSource: Sync {
    /// Sets a bit of `words` for each of `cells` that is not background, and clears all the rest.
    /// The caller gives a bit or more for each cell.
    fn read(&self, cells: Range<usize>, words: &mut [u64]);

    /// Whether `cells` must be one whole row. Else they may be any stretch of the array.
    fn is_read_by_rows(&self) -> bool {
        false
    }

    /// A byte for each cell, which is 0 on the background, if it has them.
    fn as_bytes(&self) -> Option<&[u8]> {
        None
    }

    /// Of the cells from `first` on, drops those that differ from the cell `offset` away, which
    /// exists. In a mask none does.
    fn keep_equal(&self, _first: usize, _offset: isize, _cells: &mut Chunk) {}

    /// A number that tells the class of a cell from every other.
    fn class_of(&self, _cell: usize) -> u64 {
        0
    }

    fn has_classes(&self) -> bool {
        false
    }
}

/// The mask of a source's background.
pub(crate) struct Walls<'a>(pub(crate) &'a dyn CellSource);

impl CellSource for Walls<'_> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        self.0.read(cells.clone(), words);
        let (whole, rest) = words.split_at_mut(cells.len() / WORD);
        whole.iter_mut().for_each(|word| *word = !*word);
        if let [last, ..] = rest {
            *last ^= (1 << (cells.len() % WORD)) - 1;
        }
    }

    fn is_read_by_rows(&self) -> bool {
        self.0.is_read_by_rows()
    }
}

/// The cells of a class image that differ from the cell so many before them, where there is one.
pub(crate) struct Changes<'a>(pub(crate) &'a dyn CellSource, pub(crate) usize);

impl CellSource for Changes<'_> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        let &Changes(source, back) = self;
        for (words, first) in words.chunks_mut(CHUNK).zip((cells.start..).step_by(CHUNK * WORD)) {
            let from = |cell: usize, word: usize| {
                u64::MAX.unbounded_shl(cell.saturating_sub(first + word * WORD).min(WORD) as u32)
            };
            let asked = chunk(|word| from(back, word) & !from(cells.end, word));
            let mut equal = asked;
            source.keep_equal(first, -(back as isize), &mut equal);
            words.iter_mut().enumerate().for_each(|(i, word)| *word = asked[i] ^ equal[i]);
        }
    }
}

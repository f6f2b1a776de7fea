//! The three kinds of array that an engine may read. Cells are counted in the order of memory.

use crate::base::{Chunk, GridError, WORD, Zeroed};
use std::ops::Range;

/// An array of which any stretch can be read.
pub(crate) trait CellSource: Sync {
    /// Sets a bit of `words` for each of `cells` that is not background, and clears all the rest.
    /// The caller gives a bit or more for each cell.
    fn read(&self, cells: Range<usize>, words: &mut [u64]);

    /// A byte for each cell, which is 0 on the background, if it has them.
    fn as_bytes(&self) -> Option<&[u8]> {
        None
    }
}

/// Such an array, whose cells have classes.
pub(crate) trait ClassSource: CellSource {
    /// Of the cells from `first` on, drops those that differ from the cell `offset` away, which exists.
    fn keep_equal(&self, first: usize, offset: isize, cells: &mut Chunk);

    /// A number that tells the class of a cell from every other.
    fn class_of(&self, cell: usize) -> u64;
}

/// A 2-D mask of which only whole rows can be read.
pub(crate) trait RowSource: Sync {
    fn row_len(&self) -> usize;

    /// As [`CellSource::read`], for row `y`.
    fn read_row(&self, y: usize, words: &mut [u64]);
}

#[derive(Clone, Copy)]
enum Kind<'a> {
    Mask(&'a dyn CellSource),
    Classes(&'a dyn ClassSource),
    Rows(&'a dyn RowSource),
}

/// An array of any kind, for the engines that take all three.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    kind: Kind<'a>,
    /// Whether the background is what is read.
    is_inverted: bool,
    /// The array's cell that counts as the first.
    pub(crate) first: usize,
}

impl<'a> Source<'a> {
    pub(crate) fn of_mask(cells: &'a dyn CellSource) -> Self {
        Source { kind: Kind::Mask(cells), is_inverted: false, first: 0 }
    }

    pub(crate) fn of_classes(cells: &'a dyn ClassSource) -> Self {
        Source { kind: Kind::Classes(cells), is_inverted: false, first: 0 }
    }

    pub(crate) fn of_rows(rows: &'a dyn RowSource) -> Self {
        Source { kind: Kind::Rows(rows), is_inverted: false, first: 0 }
    }

    /// The mask of its background.
    pub(crate) fn walls(self) -> Self {
        let kind = self.classes().map_or(self.kind, |classes| Kind::Mask(classes));
        Source { kind, is_inverted: !self.is_inverted, ..self }
    }

    /// Its cells from `first` on.
    pub(crate) fn starting_at(self, first: usize) -> Self {
        Source { first, ..self }
    }

    /// Those of the whole array, wherever this starts.
    #[inline(always)]
    pub(crate) fn classes(self) -> Option<&'a dyn ClassSource> {
        if let Kind::Classes(classes) = self.kind { Some(classes) } else { None }
    }

    /// If so, an engine must lay its rows as they are, and read one at a time.
    pub(crate) fn is_read_by_rows(self) -> bool {
        matches!(self.kind, Kind::Rows(_))
    }

    /// As [`CellSource::read`].
    pub(crate) fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        let len = cells.len();
        let cells = self.first + cells.start..self.first + cells.end;
        match self.kind {
            Kind::Mask(mask) => mask.read(cells, words),
            Kind::Classes(classes) => classes.read(cells, words),
            Kind::Rows(rows) => {
                debug_assert!(len == rows.row_len() && cells.start.is_multiple_of(len));
                rows.read_row(cells.start / rows.row_len(), words);
            }
        }
        if self.is_inverted {
            let (whole, rest) = words.split_at_mut(len / WORD);
            for word in whole {
                *word = !*word;
            }
            if let [last, ..] = rest {
                *last ^= (1 << (len % WORD)) - 1;
            }
        }
    }

    /// As [`ClassSource::keep_equal`]. The open cells of a mask are all equal.
    #[inline(always)]
    pub(crate) fn keep_equal(&self, first: usize, offset: isize, cells: &mut Chunk) {
        if let Some(classes) = self.classes() {
            classes.keep_equal(self.first + first, offset, cells);
        }
    }
}

/// A bit for each of `len` cells, which is set inside `mask`, or everywhere if there is none.
pub(crate) fn mask_bits(
    mask: Option<&dyn CellSource>,
    len: usize,
) -> Result<Zeroed<u64>, GridError> {
    let mut inside = Zeroed::new(len.div_ceil(WORD))?;
    match mask {
        Some(mask) => mask.read(0..len, &mut inside),
        None => {
            inside.fill(u64::MAX);
            if let Some(last) = inside.last_mut() {
                *last >>= len.next_multiple_of(WORD) - len;
            }
        }
    }
    Ok(inside)
}

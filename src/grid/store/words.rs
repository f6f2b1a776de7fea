//! A row of cells as 64-bit words, the leftmost cell in the low bit.

use super::BLOCK;
use crate::base::{GridError, WORD, zeros};
use crate::grid::Grid;
use crate::source::{Bitmap, CellSource, RowSource, words};

impl RowSource for Grid {
    fn row_len(&self) -> usize {
        self.width()
    }

    fn read_row(&self, y: usize, words: &mut [u64]) {
        self.read_words(y, words);
    }
}

impl Grid {
    pub(crate) fn from_source(
        width: usize,
        height: usize,
        source: &dyn CellSource,
    ) -> Result<Grid, GridError> {
        if let Some(bytes) = source.as_bytes() {
            return Grid::from_bytes(width, height, bytes);
        }
        let mut grid = Grid::new(width, height)?;
        for y in (0..height).step_by(BLOCK) {
            let rows = (y..height.min(y + BLOCK)).map(|y| y * width);
            pack_band(source, rows, width, grid.band_mut(y));
        }
        Ok(grid)
    }

    /// The bitmap has a row in each layer.
    pub(crate) fn from_bitmap(bits: &Bitmap) -> Result<Grid, GridError> {
        let [width, _, height] = bits.sides;
        let mut grid = Grid::new(width, height)?;
        let mut row = zeros(grid.words_in_row())?;
        for (y, bytes) in bits.rows(0).enumerate() {
            for (place, word) in row.iter_mut().zip(words(bytes)) {
                *place = word;
            }
            row[width / WORD] &= !(u64::MAX << (width % WORD));
            grid.write_words(y, &row);
        }
        Ok(grid)
    }

    /// The number of words in a row. The last one always ends in a wall.
    #[inline]
    pub(in crate::grid) fn words_in_row(&self) -> usize {
        self.width() / WORD + 1
    }

    /// Sets `words` to row `y`, or to walls if that is below the grid.
    #[inline(always)]
    pub(in crate::grid) fn read_words(&self, y: usize, words: &mut [u64]) {
        if y >= self.height() {
            return words.fill(0);
        }
        let join = |blocks: &[[u16; BLOCK]]| {
            blocks.iter().rfold(0, |word, block| word << BLOCK | u64::from(block[y % BLOCK]))
        };
        let (whole, rest) = self.blocks[self.layout.band(y)].as_chunks::<{ WORD / BLOCK }>();
        words[words.len() - 1] = 0;
        for (word, blocks) in words.iter_mut().zip(whole) {
            *word = join(blocks);
        }
        if !rest.is_empty() {
            words[whole.len()] = join(rest);
        }
    }

    /// Sets row `y` to `words`, whose bits outside the grid must be clear.
    #[inline(always)]
    pub(crate) fn write_words(&mut self, y: usize, words: &[u64]) {
        set_row(self.band_mut(y), y, words);
    }
}

/// Sets the first of `blocks` to `len` cells of a source from each of `rows` on, which are at most 16.
pub(crate) fn pack_band(
    source: &dyn CellSource,
    rows: impl Iterator<Item = usize>,
    len: usize,
    blocks: &mut [[u16; BLOCK]],
) {
    const AT_ONCE: usize = WORD * WORD;
    let mut words = [0; AT_ONCE / WORD];
    for (y, start) in rows.enumerate() {
        let parts = blocks[..len.div_ceil(BLOCK)].chunks_mut(AT_ONCE / BLOCK);
        for (blocks, left) in parts.zip((0..).step_by(AT_ONCE)) {
            let cells = start + left..start + len.min(left + AT_ONCE);
            source.read(cells.clone(), &mut words[..cells.len().div_ceil(WORD)]);
            set_row(blocks, y, &words);
        }
    }
}

/// Sets the row of each block that holds row `y` of a grid.
#[inline(always)]
fn set_row(blocks: &mut [[u16; BLOCK]], y: usize, words: &[u64]) {
    let (whole, rest) = blocks.as_chunks_mut::<{ WORD / BLOCK }>();
    let split = |blocks: &mut [[u16; BLOCK]], word: u64| {
        for (index, block) in blocks.iter_mut().enumerate() {
            block[y % BLOCK] = (word >> (BLOCK * index)) as u16;
        }
    };
    whole.iter_mut().zip(words).for_each(|(blocks, &word)| split(blocks, word));
    if !rest.is_empty() {
        split(rest, words[whole.len()]);
    }
}

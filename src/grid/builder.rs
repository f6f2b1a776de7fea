//! Builds a grid from rows as they arrive, with memory that follows the rows and not a header.

use super::layout::Layout;
use super::memory::{Zeroed, reserve};
use super::{Grid, GridError};
use crate::simd::{Kernel, Vector, dispatch};

/// A row of cells that grows to the right. A set bit is an open cell.
#[derive(Default)]
pub(crate) struct BitRow {
    /// Little-endian, the leftmost cell in the low bit. Bits past `len` are clear.
    words: Vec<u32>,
    len: usize,
}

impl BitRow {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.len = 0;
    }

    /// Appends the low `count` bits of `cells`, where `count` is 1 to 32.
    #[inline(always)]
    pub(crate) fn push(&mut self, cells: u32, count: usize) -> Result<(), GridError> {
        let used = self.len % 32;
        let mut cells = u64::from(cells & (u32::MAX >> (32 - count))) << used;
        if let (1.., Some(last)) = (used, self.words.last_mut()) {
            *last |= (cells as u32).to_le();
            cells >>= 32;
        }
        self.len += count;
        if self.len > self.words.len() * 32 {
            reserve(&mut self.words, 1)?;
            self.words.push((cells as u32).to_le());
        }
        Ok(())
    }

    /// Appends a cell for each byte, open unless the byte is 0.
    /// The row's length must be a multiple of 32.
    pub(crate) fn push_nonzero(&mut self, bytes: &[u8]) -> Result<(), GridError> {
        struct Pack<'a>(&'a mut BitRow, &'a [u8]);
        impl Kernel for Pack<'_> {
            type Output = Result<(), GridError>;
            #[inline(always)]
            fn run<V: Vector>(self) -> Self::Output {
                let Pack(row, bytes) = self;
                let (chunks, rest) = bytes.as_chunks();
                for (word, chunk) in row.append_words(chunks.len())?.iter_mut().zip(chunks) {
                    *word = (!V::find(chunk, 0)).to_le();
                }
                rest.iter().try_for_each(|&byte| row.push(u32::from(byte != 0), 1))
            }
        }
        dispatch(Pack(self, bytes))
    }

    /// Appends `count` cells that are packed with the leftmost in a byte's high bit. `open` says
    /// what a clear bit and a set bit stand for. The row's length must be a multiple of 32.
    pub(crate) fn push_packed(
        &mut self,
        bytes: &[u8],
        count: usize,
        open: [bool; 2],
    ) -> Result<(), GridError> {
        struct Unpack<'a>(&'a mut BitRow, &'a [u8], usize, [u32; 2]);
        impl Kernel for Unpack<'_> {
            type Output = Result<(), GridError>;
            // It uses no `V`, but the compiler vectorizes the bit reversal at the level.
            #[inline(always)]
            fn run<V: Vector>(self) -> Self::Output {
                let Unpack(row, bytes, count, [if_clear, if_set]) = self;
                let cells = |chunk: [u8; 4]| {
                    let bits = u32::from_be_bytes(chunk).reverse_bits();
                    if_clear ^ (bits & (if_clear ^ if_set))
                };
                let (whole, rest) = bytes.split_at(count / 32 * 4);
                for (word, &chunk) in
                    row.append_words(count / 32)?.iter_mut().zip(whole.as_chunks().0)
                {
                    *word = cells(chunk).to_le();
                }
                if rest.is_empty() {
                    return Ok(());
                }
                let mut last = [0; 4];
                last[..rest.len()].copy_from_slice(rest);
                row.push(cells(last), count % 32)
            }
        }
        dispatch(Unpack(self, bytes, count, open.map(|open| if open { u32::MAX } else { 0 })))
    }

    #[inline(always)]
    fn append_words(&mut self, count: usize) -> Result<&mut [u32], GridError> {
        debug_assert!(count == 0 || self.len.is_multiple_of(32));
        let old = self.words.len();
        reserve(&mut self.words, count)?;
        self.words.resize(old + count, 0);
        self.len += 32 * count;
        Ok(&mut self.words[old..])
    }

    pub(super) fn sixteens(&self) -> impl Iterator<Item = u16> {
        bytemuck::cast_slice(&self.words).iter().map(|&cells| u16::from_le(cells))
    }
}

/// Collects rows of equal length.
pub(crate) struct Builder {
    grid: Grid,
    claimed_height: Option<usize>,
}

impl Builder {
    /// Storage may run this many times ahead of the rows, toward the height that a header claims.
    const LEAD: usize = 8;
    /// This many blocks, 4 MiB, may be taken as soon as the first row has arrived.
    const FIRST_BLOCKS: usize = 1 << 17;

    pub(crate) fn new(claimed_height: Option<usize>) -> Builder {
        let layout = Layout { width: 0, height: 0 };
        Builder { grid: Grid { layout, blocks: Zeroed::Heap(Vec::new()) }, claimed_height }
    }

    pub(crate) fn height(&self) -> usize {
        self.grid.height()
    }

    pub(crate) fn push(&mut self, row: &BitRow) -> Result<(), GridError> {
        let layout = Layout { width: row.len(), height: self.height() + 1 };
        Grid::check_size(layout.width, layout.height)?;
        if layout.len() > self.grid.blocks.len() {
            let mut blocks = Zeroed::new(self.capacity_for(layout))?;
            blocks[..self.grid.blocks.len()].copy_from_slice(&self.grid.blocks);
            self.grid.blocks = blocks;
        }
        self.grid.layout = layout;
        self.grid.set_row(layout.height - 1, row);
        Ok(())
    }

    /// Counts down from the claimed size, so that the last and largest copy is a small part of it.
    fn capacity_for(&self, layout: Layout) -> usize {
        let Some(height) = self.claimed_height else {
            return layout.len() * 2;
        };
        let mut capacity = Layout { height, ..layout }.len();
        while capacity > Self::FIRST_BLOCKS && capacity / Self::LEAD >= layout.len() {
            capacity /= Self::LEAD;
        }
        capacity
    }

    /// At least one row must have been pushed.
    pub(crate) fn finish(self) -> Grid {
        debug_assert!(self.height() > 0);
        self.grid
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn storage_keeps_close_to_the_rows_and_ends_at_the_claim() {
        let blocks = |width, height| Layout { width, height }.len();
        let capacity =
            |claim, width, height| Builder::new(claim).capacity_for(Layout { width, height });
        let (side, whole) = (1 << 16, blocks(1 << 16, 1 << 16));
        assert_eq!(capacity(Some(side), side, 1), whole / 512);
        assert_eq!(capacity(Some(side), side, side / 16), whole / 8);
        assert_eq!(capacity(Some(side), side, side / 7), whole);
        assert_eq!(capacity(Some(4096), 4096, 1), blocks(4096, 4096));
        assert_eq!(capacity(None, side, 100), 2 * blocks(side, 100));
    }
}

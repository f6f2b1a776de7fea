//! One row of cells, packed as it is read.

use crate::base::reserve;
use crate::grid::GridError;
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

    /// The cells, a block's width at a time.
    pub(super) fn pieces(&self) -> impl Iterator<Item = u16> {
        bytemuck::cast_slice(&self.words).iter().map(|&cells| u16::from_le(cells))
    }
}

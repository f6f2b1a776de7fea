//! An array as rows of bits, for engines that move whole rows.

use super::Source;
use crate::base::{CHUNK, GridError, WORD, Zeroed, byte_table, word_at, zeros};
use crate::workers::by_slabs;

/// So many bytes of rows stay in the first cache, while they are worked on together.
pub(crate) const BAND: usize = 4096;

/// A bit for each cell, the first of a byte in its low bit.
///
/// Each row begins at a byte, so it can be laid on any other with no shift. Clear *gaps* may follow
/// each row and each layer, and clear margins lie around the whole.
pub(crate) struct Bitmap {
    /// The cells of a row, the rows of a layer, and the layers. None is 0.
    pub(crate) sides: [usize; 3],
    /// The bytes from one row to the next.
    pub(crate) pitch: usize,
    /// The bytes from one layer to the next.
    pub(crate) layer: usize,
    pub(crate) margin: usize,
    pub(crate) bytes: Zeroed<u8>,
    pub(crate) workers: usize,
}

impl Bitmap {
    /// `gaps` are the bits after each row, and the rows after each layer. A margin has room for a row
    /// or a [`BAND`] of them, and some to spare.
    pub(crate) fn new(
        sides: [usize; 3],
        gaps: [usize; 2],
        workers: usize,
    ) -> Result<Bitmap, GridError> {
        let pitch = (sides[0] + gaps[0]).div_ceil(8);
        let layer = pitch * (sides[1] + gaps[1]);
        let margin = pitch.max(BAND).min(layer * sides[2]) + 256;
        let bytes = Zeroed::new(layer * sides[2] + 2 * margin)?;
        Ok(Bitmap { sides, pitch, layer, margin, bytes, workers })
    }

    /// A clear bitmap that lies as this one does.
    pub(crate) fn blank(&self) -> Result<Bitmap, GridError> {
        Ok(Bitmap { bytes: Zeroed::new(self.bytes.len())?, ..*self })
    }

    /// One with a layer for every `count` of these, which has the bits of them all.
    pub(crate) fn merged(&self, count: usize) -> Result<Bitmap, GridError> {
        let Bitmap { sides: [width, height, depth], layer, margin, .. } = *self;
        let sides = [width, height, depth.div_ceil(count)];
        let mut bytes = Zeroed::new(layer * sides[2] + 2 * margin)?;
        for (z, own) in self.bytes[margin..].chunks(layer).take(depth).enumerate() {
            bytes[margin + z / count * layer..]
                .iter_mut()
                .zip(own)
                .for_each(|(all, own)| *all |= own);
        }
        Ok(Bitmap { sides, bytes, ..*self })
    }

    /// Has `write` set each worker's layers, and tells it which is the first.
    pub(crate) fn written(
        mut self,
        write: impl Fn(usize, &mut [u8]) -> Result<(), GridError> + Sync,
    ) -> Result<Bitmap, GridError> {
        let layers = &mut self.bytes[self.margin..][..self.layer * self.sides[2]];
        by_slabs(self.workers, layers, self.layer, &write).map(|()| self)
    }

    /// Sets the bit of each cell that is not the background of `source`.
    pub(crate) fn read(self, source: Source) -> Result<Bitmap, GridError> {
        let Bitmap { sides: [width, height, _], pitch, layer, .. } = self;
        let batch =
            if source.is_read_by_rows() { width } else { width * (CHUNK * WORD).div_ceil(width) };
        self.written(|first, slab| {
            let mut words = zeros(batch / WORD + 2)?;
            let mut cell = first * height * width;
            let end = (first + slab.len() / layer) * height * width;
            let mut at = batch;
            for top in (0..slab.len()).step_by(layer) {
                for y in 0..height {
                    if at == batch {
                        source.read(cell..end.min(cell + batch), &mut words);
                        cell += batch;
                        at = 0;
                    }
                    copy_row(&words, at, width, &mut slab[top + y * pitch..]);
                    at += width;
                }
            }
            Ok(())
        })
    }

    /// Copies a box with these `sides`, by whole bytes, from the cell `from` of `other` to the cell
    /// `to`. Each of the two must be the first of a byte.
    pub(crate) fn copy_box(
        &mut self,
        to: [usize; 3],
        other: &Bitmap,
        from: [usize; 3],
        sides: [usize; 3],
    ) {
        let len = sides[0].div_ceil(8);
        for z in 0..sides[2] {
            for y in 0..sides[1] {
                let source = other.byte_of([from[0], from[1] + y, from[2] + z]);
                let target = self.byte_of([to[0], to[1] + y, to[2] + z]);
                self.bytes[target..][..len].copy_from_slice(&other.bytes[source..][..len]);
            }
        }
    }

    fn byte_of(&self, [x, y, z]: [usize; 3]) -> usize {
        self.margin + z * self.layer + y * self.pitch + x / 8
    }

    /// For each row from layer `first` on, the bytes from its start on.
    #[inline(always)]
    pub(crate) fn rows(&self, first: usize) -> impl Iterator<Item = &[u8]> {
        let &Bitmap { sides: [_, height, depth], pitch, layer, margin, .. } = self;
        let bytes = &self.bytes[margin..];
        (first..depth).flat_map(move |z| (0..height).map(move |y| &bytes[z * layer + y * pitch..]))
    }

    /// Writes `true` or 1 for each set bit.
    pub(crate) fn copy_to_slice<T: From<bool> + Copy + Send>(
        &self,
        out: &mut [T],
    ) -> Result<(), GridError> {
        let [width, height, _] = self.sides;
        by_slabs(self.workers, out, width * height, &|first, slab| {
            let table = byte_table(T::from(false), T::from(true));
            let Bitmap { pitch, layer, .. } = *self;
            let bytes = &self.bytes[self.byte_of([0, 0, first])..];
            for z in 0..slab.len() / (width * height) {
                for y in 0..height {
                    let cells = &mut slab[(z * height + y) * width..];
                    unpack_row(&bytes[z * layer + y * pitch..], width, &table, cells);
                }
            }
            Ok(())
        })
    }
}

/// Sets the first `width` of `cells` from the bits of a row. Some more may be set, which the next row then
/// sets again.
#[inline(always)]
fn unpack_row<T: Copy>(bytes: &[u8], width: usize, table: &[[T; 8]; 256], cells: &mut [T]) {
    // A loop would take longer to begin than a short row does to write.
    if let (..=16, Some(cells), &[low, high, ..]) = (width, cells.first_chunk_mut::<16>(), bytes) {
        cells[..8].copy_from_slice(&table[usize::from(low)]);
        cells[8..].copy_from_slice(&table[usize::from(high)]);
        return;
    }
    let len = cells.len().min(width.next_multiple_of(8));
    let (whole, rest) = cells[..len].as_chunks_mut::<8>();
    for (cells, &byte) in whole.iter_mut().zip(bytes) {
        *cells = table[usize::from(byte)];
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&table[usize::from(bytes[whole.len()])][..rest.len()]);
    }
}

/// The words from the start of a row on. They run on past its end.
#[inline(always)]
pub(crate) fn words(row: &[u8]) -> impl Iterator<Item = u64> {
    row.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
}

/// Sets the start of `bytes` to `width` bits of `words`, from bit `first` on. A word must follow them.
/// Up to seven more bytes are cleared, since a whole word is the quickest to write.
#[inline(always)]
pub(crate) fn copy_row(words: &[u64], first: usize, width: usize, bytes: &mut [u8]) {
    let (whole, rest) = bytes.split_at_mut(width / WORD * 8);
    for (bytes, bit) in whole.as_chunks_mut().0.iter_mut().zip((first..).step_by(WORD)) {
        *bytes = word_at(words, bit).to_le_bytes();
    }
    if !width.is_multiple_of(WORD) {
        let last = word_at(words, first + width / WORD * WORD) & !(u64::MAX << (width % WORD));
        match rest.first_chunk_mut() {
            Some(word) => *word = last.to_le_bytes(),
            None => rest.copy_from_slice(&last.to_le_bytes()[..rest.len()]),
        }
    }
}

//! Rows of cells into their blocks.

use super::{BLOCK, BitRow, Layout};
use crate::grid::{Grid, GridError};
use crate::simd::{Kernel, Rows, Vector, dispatch};

/// The most columns, and the most rows, of a small grid.
pub(crate) const SMALL_SIDE: usize = 2 * BLOCK;

impl Grid {
    /// Sets each cell from its byte, row by row: 0 is a wall.
    pub(in crate::grid) fn set_nonzero(&mut self, bytes: &[u8]) {
        struct PackRows<'a>(&'a mut Grid, &'a [u8]);
        impl Kernel for PackRows<'_> {
            type Output = ();
            #[inline(always)]
            fn run<V: Vector>(self) {
                let PackRows(grid, bytes) = self;
                let Layout { width, height } = grid.layout;
                for top in (0..height).step_by(BLOCK) {
                    let band = grid.band_mut(top);
                    for y in 0..BLOCK.min(height - top) {
                        pack_row::<V>(&bytes[(top + y) * width..], width, band, y);
                    }
                }
            }
        }
        dispatch(PackRows(self, bytes));
    }

    pub(super) fn set_row(&mut self, y: usize, row: &BitRow) {
        debug_assert_eq!(row.len(), self.width());
        for (block, cells) in self.band_mut(y).iter_mut().zip(row.pieces()) {
            block[y % BLOCK] = cells;
        }
    }

    /// Becomes a small grid with these rows, in the old storage if that fits.
    /// Bits outside the grid must be clear.
    #[inline(always)]
    pub(crate) fn set_small(
        &mut self,
        width: usize,
        height: usize,
        rows: &[u32; SMALL_SIDE],
    ) -> Result<(), GridError> {
        let layout = Layout { width, height };
        if self.layout != layout {
            if (layout.len()..=SMALL_SIDE).contains(&self.blocks.len()) {
                self.blocks.fill([0; BLOCK]);
                self.layout = layout;
            } else {
                *self = Grid::new(width, height)?;
            }
        }
        for (rows, top) in rows.as_chunks::<BLOCK>().0.iter().zip((0..height).step_by(BLOCK)) {
            for (block, shift) in self.band_mut(top).iter_mut().zip([0, BLOCK]) {
                for y in 0..BLOCK {
                    block[y] = (rows[y] >> shift) as u16;
                }
            }
        }
        Ok(())
    }
}

/// Sets row `y` of a band of blocks from the first `width` of `bytes`.
#[inline(always)]
fn pack_row<V: Vector>(bytes: &[u8], width: usize, band: &mut [Rows], y: usize) {
    let (chunks, rest) = bytes[..width].as_chunks();
    let (whole, last) = band.split_at_mut(2 * chunks.len());
    for ([left, right], chunk) in whole.as_chunks_mut().0.iter_mut().zip(chunks) {
        let cells = !V::find(chunk, 0);
        left[y] = cells as u16;
        right[y] = (cells >> BLOCK) as u16;
    }
    // The rest is read with the start of the next row, where there is one.
    let cells = match bytes[width - rest.len()..].first_chunk() {
        Some(chunk) => !V::find(chunk, 0) & !(u32::MAX << rest.len()),
        None => rest.iter().rfold(0, |cells, &byte| cells << 1 | u32::from(byte != 0)),
    };
    for (block, shift) in last.iter_mut().zip([0, BLOCK]) {
        block[y] = (cells >> shift) as u16;
    }
}

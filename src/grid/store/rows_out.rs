//! Cells out of their blocks, and into rows.

use super::BLOCK;
use crate::grid::Grid;

impl Grid {
    /// Sets `bytes` to row `y`, with a set bit for an open cell and the leftmost in a high bit.
    pub(crate) fn pack_row(&self, y: usize, bytes: &mut Vec<u8>) {
        let blocks = &self.blocks[self.layout.band(y)];
        bytes.clear();
        bytes.extend(blocks.iter().flat_map(|block| block[y % BLOCK].reverse_bits().to_be_bytes()));
        bytes.truncate(self.width().div_ceil(8));
    }
}

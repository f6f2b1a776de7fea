//! Builds a grid from rows as they arrive, with memory that follows the rows and not a header.

use super::{BitRow, Layout};
use crate::base::Zeroed;
use crate::grid::{Grid, GridError};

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
        Builder { grid: Grid { layout, blocks: Zeroed::default() }, claimed_height }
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
        let side = 1 << 16;
        let whole = blocks(1 << 16, 1 << 16);
        assert_eq!(capacity(Some(side), side, 1), whole / 512);
        assert_eq!(capacity(Some(side), side, side / 16), whole / 8);
        assert_eq!(capacity(Some(side), side, side / 7), whole);
        assert_eq!(capacity(Some(4096), 4096, 1), blocks(4096, 4096));
        assert_eq!(capacity(None, side, 100), 2 * blocks(side, 100));
    }
}

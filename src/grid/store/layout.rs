//! Where each cell lies when a grid is cut into blocks of 16 x 16 cells.
//!
//! Blocks are stored band after band, inside a margin of walls, so that every block of the grid
//! has eight neighbours and no kernel tests for an edge:
//!
//! ```text
//!     # # # # #      one spare block, then a band of margin
//!       0 1 2 #      each band ends with at least one column of wall cells,
//!       3 4 5 #      which is also the west margin of the next band
//!       # # # # #    a band of margin, then one spare block
//! ```
//!
//! A *band* is one row of blocks, across the whole grid. A front is two-dimensional, so square blocks
//! beat words that lie along a row.

use super::BLOCK;
use crate::grid::{GridError, Point};
use crate::simd::Rows;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Layout {
    /// How far apart a block and the one below it are.
    ///
    /// A front runs along columns and diagonals, whose blocks are `stride - 1`, `stride` or
    /// `stride + 1` apart. If one of those were a multiple of a large power of two, the whole front
    /// would fall into a few cache sets. A stride of 2 modulo 4 avoids that for all three.
    #[inline]
    pub(crate) fn stride(self) -> usize {
        match self.width / BLOCK + 1 {
            narrow @ ..32 => narrow,
            wide => (wide + 2).next_multiple_of(4) - 2,
        }
    }

    #[inline]
    pub(crate) fn cells(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Every cell, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    /// The number of blocks, margin included.
    #[inline]
    pub(crate) fn len(self) -> usize {
        (self.height.div_ceil(BLOCK) + 2) * self.stride() + 2
    }

    #[inline]
    pub(crate) fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    #[inline]
    pub(crate) fn check_contains(self, point: Point) -> Result<(), GridError> {
        let Layout { width, height } = self;
        if self.contains(point) { Ok(()) } else { Err(GridError::Outside { point, width, height }) }
    }

    /// Refuses a slice that does not have one item for each cell.
    pub(crate) fn check_length(self, length: usize) -> Result<(), GridError> {
        crate::base::check_length(self.cells(), length)
    }

    /// The block that holds `point`.
    #[inline]
    pub(crate) fn index(self, point: Point) -> usize {
        (point.y / BLOCK + 1) * self.stride() + point.x / BLOCK + 1
    }

    /// The block that holds `point`, and that cell alone of it.
    #[inline]
    pub(crate) fn seed(self, point: Point) -> (usize, Rows) {
        let cell = |y| u16::from(y == point.y % BLOCK) << (point.x % BLOCK);
        (self.index(point), std::array::from_fn(cell))
    }

    /// The upper left cell of a block.
    #[inline]
    pub(crate) fn origin(self, index: usize) -> Point {
        // The largest layout has fewer than 2^32 blocks, and a short division is quicker.
        let index = index as u32 - 1;
        let stride = self.stride() as u32;
        Point::new((index % stride) as usize * BLOCK, (index / stride - 1) as usize * BLOCK)
    }

    /// The blocks that hold the cells of row `y`.
    #[inline]
    pub(crate) fn band(self, y: usize) -> Range<usize> {
        let first = self.index(Point::new(0, y));
        first..first + self.width.div_ceil(BLOCK)
    }
}

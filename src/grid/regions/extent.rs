//! The area and the box of a region, gathered block by block.

use crate::grid::store::{Layout, used_rows};
use crate::grid::{Point, Rect};
use crate::simd::Vector;

/// How large a region is, and where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    area: u64,
    first: Point,
    last: Point,
}

impl Extent {
    pub(in crate::grid) const EMPTY: Extent =
        Extent { area: 0, first: Point::new(usize::MAX, usize::MAX), last: Point::new(0, 0) };

    /// Returns the number of cells.
    pub fn area(&self) -> u64 {
        self.area
    }

    /// Returns the smallest box that holds every cell.
    pub fn bounds(&self) -> Rect {
        let Extent { first, last, .. } = self;
        Rect { x: first.x, y: first.y, width: last.x - first.x + 1, height: last.y - first.y + 1 }
    }

    /// Takes in `cells` of a block.
    #[inline(always)]
    pub(in crate::grid) fn add<V: Vector>(&mut self, layout: Layout, block: usize, cells: V) {
        if !cells.any() {
            return;
        }
        let columns = cells.store().iter().fold(0, |all, row| all | row);
        let used = used_rows(cells);
        let corner = layout.corner(block);
        self.area += cells.count();
        self.first.x = self.first.x.min(corner.x + columns.trailing_zeros() as usize);
        self.first.y = self.first.y.min(corner.y + used.trailing_zeros() as usize / 2);
        self.last.x = self.last.x.max(corner.x + columns.ilog2() as usize);
        self.last.y = self.last.y.max(corner.y + used.ilog2() as usize / 2);
    }
}

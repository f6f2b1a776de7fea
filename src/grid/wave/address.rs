//! A block's slot in a search's memory, and one cell's bit among the slots.

use crate::grid::Point;
use crate::grid::store::{BLOCK, Layout, SIDES, Side};
use crate::simd::Rows;

/// Two inboxes, and at [`ASLEEP`] the block's free cells while it sleeps.
///
/// The inboxes take turns, for even and for odd distances. Neither is ever cleared: what arrived
/// earlier is a wall or already reached.
pub(super) type Slot = [Rows; 3];
pub(super) const ASLEEP: usize = 2;

const SLOT_BITS: u64 = 8 * size_of::<Slot>() as u64;

/// Which bit of the slots tells whether a cell is free.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Address(u64);

impl Address {
    #[inline(always)]
    pub(super) fn new(block: usize, x: usize, y: usize) -> Address {
        Address(
            block as u64 * SLOT_BITS + ((ASLEEP * BLOCK + y % BLOCK) * BLOCK + x % BLOCK) as u64,
        )
    }

    #[inline(always)]
    pub(super) fn of(point: Point, layout: Layout) -> Address {
        Address::new(layout.index(point), point.x, point.y)
    }

    /// The cell must be on the grid.
    #[inline(always)]
    pub(super) fn point(self, layout: Layout) -> Point {
        let origin = layout.origin(self.block());
        Point::new(origin.x + self.x(), origin.y + self.y())
    }

    #[inline(always)]
    pub(super) fn block(self) -> usize {
        (self.0 / SLOT_BITS) as usize
    }

    /// The column in its block.
    #[inline(always)]
    pub(super) fn x(self) -> usize {
        self.0 as usize % BLOCK
    }

    /// The row in its block.
    #[inline(always)]
    pub(super) fn y(self) -> usize {
        self.0 as usize / BLOCK % BLOCK
    }

    /// Its column and its row in its block.
    #[inline(always)]
    pub(super) fn in_block(self) -> Point {
        Point::new(self.x(), self.y())
    }

    /// The index of its row, when the rows of all slots lie end to end.
    #[inline(always)]
    pub(super) fn row(self) -> usize {
        (self.0 / BLOCK as u64) as usize
    }

    /// The cell `count` steps toward `heading`, which must be in the same block.
    #[inline(always)]
    pub(super) fn ahead(self, Side(east, south): Side, count: usize) -> Address {
        let step = east + south * BLOCK as isize;
        Address(self.0.wrapping_add_signed(step as i64 * count as i64))
    }
}

/// The steps from a cell to its neighbours, on one layout.
pub(super) struct Offsets {
    /// What each column, and each row, adds for each of [`SIDES`].
    across: [[u64; BLOCK]; 8],
    down: [[u64; BLOCK]; 8],
}

impl Offsets {
    pub(super) fn new(layout: Layout) -> Offsets {
        // A step over the edge goes to the far end of the same line in the next block.
        let table = |way: isize, within: u64, block: u64| {
            let mut steps = [within; BLOCK];
            steps[if way > 0 { BLOCK - 1 } else { 0 }] = block - within * (BLOCK as u64 - 1);
            steps.map(|step| step.wrapping_mul(way as u64))
        };
        let band = SLOT_BITS * layout.stride() as u64;
        Offsets {
            across: SIDES.map(|side| table(side.0, 1, SLOT_BITS)),
            down: SIDES.map(|side| table(side.1, BLOCK as u64, band)),
        }
    }

    /// The next cell on this one of [`SIDES`], which may be in another block.
    #[inline(always)]
    pub(super) fn toward(&self, cell: Address, side: usize) -> Address {
        Address(
            cell.0
                .wrapping_add(self.across[side % 8][cell.x()])
                .wrapping_add(self.down[side % 8][cell.y()]),
        )
    }

    /// The same, for a side that is a constant.
    #[inline(always)]
    pub(super) fn beside(&self, cell: Address, Side(east, south): Side) -> Address {
        let index = |side| SIDES.iter().position(|&each| each == side);
        let across = index(Side(east, 0)).map_or(0, |side| self.across[side][cell.x()]);
        let down = index(Side(0, south)).map_or(0, |side| self.down[side][cell.y()]);
        Address(cell.0.wrapping_add(across).wrapping_add(down))
    }
}

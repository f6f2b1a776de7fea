//! How cells move inside a block, and from one block to the next.

use super::Point;
use crate::simd::{Rows, Vector};

/// Where a neighbouring block lies: -1, 0 or 1 blocks east and south.
#[derive(Clone, Copy)]
pub(super) struct Side(pub(super) isize, pub(super) isize);

/// Runs `$body` for each neighbour's side. Unrolled, so that every shift is a constant.
macro_rules! for_each_side {
    ($eight:expr, |$side:ident| $body:block) => {
        for_each_side!($side, $body, Side(1, 0), Side(-1, 0), Side(0, 1), Side(0, -1));
        if $eight {
            for_each_side!($side, $body, Side(1, 1), Side(-1, 1), Side(1, -1), Side(-1, -1));
        }
    };
    ($side:ident, $body:block, $($each:expr),+) => {
        $({
            let $side = $each;
            $body
        })+
    };
}
pub(super) use for_each_side;

impl Side {
    /// The neighbour of `block` on this side.
    #[inline(always)]
    pub(super) fn of(self, block: usize, stride: usize) -> usize {
        block.wrapping_add_signed(self.0 + self.1 * stride as isize)
    }

    /// The cells of a block that are one step from `cells` of its neighbour on this side.
    #[inline(always)]
    pub(super) fn inward<V: Vector, const EIGHT: bool>(self, cells: V) -> V {
        let cells = match self.0 {
            1 => cells.east(15),
            -1 => cells.west(15),
            _ if EIGHT => cells | cells.east(1) | cells.west(1),
            _ => cells,
        };
        match self.1 {
            1 => cells.south(15),
            -1 => cells.north(15),
            _ if EIGHT => cells | cells.south(1) | cells.north(1),
            _ => cells,
        }
    }

    /// The cells of the neighbour on this side that are one step from `cells` of a block.
    #[inline(always)]
    pub(super) fn outward<V: Vector, const EIGHT: bool>(self, cells: V) -> V {
        Side(-self.0, -self.1).inward::<V, EIGHT>(cells)
    }
}

/// The cells of a block that are at most one step from `cells`.
#[inline(always)]
pub(super) fn dilate<V: Vector, const EIGHT: bool>(cells: V) -> V {
    let along_rows = cells | cells.east(1) | cells.west(1);
    let rising = if EIGHT { along_rows } else { cells };
    along_rows | (rising.north(1) | rising.south(1))
}

/// The block that holds `point`, with only that cell set.
#[inline(always)]
pub(super) fn only<V: Vector>(point: Point) -> V {
    // A table, because a vector that is loaded just after a two-byte store has to wait for it.
    static FIRST_OF_ROW: [Rows; 16] = {
        let mut table = [[0; 16]; 16];
        let mut y = 0;
        while y < 16 {
            table[y][y] = 1;
            y += 1;
        }
        table
    };
    V::load(&FIRST_OF_ROW[point.y % 16]).east((point.x % 16) as i32)
}

/// Whether `point` is set, given the block that holds it.
#[inline(always)]
pub(super) fn holds(block: &Rows, point: Point) -> bool {
    block[point.y % 16] >> (point.x % 16) & 1 == 1
}

/// Bit `2 * y` tells whether row `y` has any cell.
#[inline(always)]
pub(super) fn used_rows<V: Vector>(cells: V) -> u32 {
    let bytes = !V::find(&bytemuck::cast(cells.store()), 0);
    (bytes | (bytes >> 1)) & 0x5555_5555
}

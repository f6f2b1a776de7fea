//! How cells move inside a block, and from one block to the next.

use crate::grid::Point;
use crate::simd::{Rows, Vector};

/// The cells along each side of a block: as many as a vector has rows, and a row has bits.
pub(crate) const BLOCK: usize = 16;

/// Where a neighbouring block lies: -1, 0 or 1 blocks east and south.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Side(pub(crate) isize, pub(crate) isize);

/// The straight sides, and then the diagonal ones.
pub(crate) const SIDES: [Side; 8] = [
    Side(1, 0),
    Side(-1, 0),
    Side(0, 1),
    Side(0, -1),
    Side(1, 1),
    Side(-1, 1),
    Side(1, -1),
    Side(-1, -1),
];

/// Runs `$body` for each neighbour's side. Unrolled, so that every shift is a constant.
macro_rules! for_each_side {
    ($eight:expr, |$side:ident| $body:block) => {
        for_each_side!($side, $body, 0, 1, 2, 3);
        if $eight {
            for_each_side!($side, $body, 4, 5, 6, 7);
        }
    };
    ($side:ident, $body:block, $($index:literal),+) => {
        $({
            let $side = $crate::grid::store::SIDES[$index];
            $body
        })+
    };
}
pub(crate) use for_each_side;

impl Side {
    /// The neighbour of `block` on this side.
    #[inline(always)]
    pub(crate) fn of(self, block: usize, stride: usize) -> usize {
        block.wrapping_add_signed(self.0 + self.1 * stride as isize)
    }

    /// The two sides that are square to a straight one.
    #[inline(always)]
    pub(crate) fn flanks(self) -> [Side; 2] {
        [Side(self.1, self.0), Side(-self.1, -self.0)]
    }

    /// The cells of a block that are one step from `cells` of its neighbour on this side.
    #[inline(always)]
    pub(crate) fn inward<V: Vector, const EIGHT: bool>(self, cells: V) -> V {
        let cells = match self.0 {
            1 => cells.east(BLOCK - 1),
            -1 => cells.west(BLOCK - 1),
            _ if EIGHT => cells | cells.east(1) | cells.west(1),
            _ => cells,
        };
        match self.1 {
            1 => cells.south(BLOCK - 1),
            -1 => cells.north(BLOCK - 1),
            _ if EIGHT => cells | cells.south(1) | cells.north(1),
            _ => cells,
        }
    }

    /// The cells of the neighbour on this side that are one step from `cells` of a block.
    #[inline(always)]
    pub(crate) fn outward<V: Vector, const EIGHT: bool>(self, cells: V) -> V {
        Side(-self.0, -self.1).inward::<V, EIGHT>(cells)
    }
}

/// The cells of a block that are at most one step from `cells`.
#[inline(always)]
pub(crate) fn around<V: Vector, const EIGHT: bool>(cells: V) -> V {
    let along_rows = cells | cells.east(1) | cells.west(1);
    let rising = if EIGHT { along_rows } else { cells };
    along_rows | (rising.north(1) | rising.south(1))
}

/// The block that holds `point`, with only that cell set.
#[inline(always)]
pub(crate) fn only<V: Vector>(point: Point) -> V {
    // A table, because a vector that is loaded just after a two-byte store has to wait for it.
    static FIRST_OF_ROW: [Rows; BLOCK] = {
        let mut table = [[0; BLOCK]; BLOCK];
        let mut y = 0;
        while y < BLOCK {
            table[y][y] = 1;
            y += 1;
        }
        table
    };
    V::load(&FIRST_OF_ROW[point.y % BLOCK]).east(point.x % BLOCK)
}

/// Whether `point` is set, given the block that holds it.
#[inline(always)]
pub(crate) fn holds(block: &Rows, point: Point) -> bool {
    block[point.y % BLOCK] >> (point.x % BLOCK) & 1 == 1
}

/// Bit `2 * y` tells whether row `y` has any cell.
#[inline(always)]
pub(crate) fn used_rows<V: Vector>(cells: V) -> u32 {
    let bytes = !V::find(&bytemuck::cast(cells.store()), 0);
    (bytes | (bytes >> 1)) & 0x5555_5555
}

/// Makes columns of a block's rows. Swapping the upper right and the lower left quarter of the
/// block, then of each quarter, and so on, mirrors it in its diagonal.
pub(crate) fn transpose(mut rows: Rows) -> Rows {
    for (half, left) in [(8, 0x00FF), (4, 0x0F0F), (2, 0x3333), (1, 0x5555)] {
        for y in (0..BLOCK).filter(|y| y & half == 0) {
            let differing = (rows[y] >> half ^ rows[y + half]) & left;
            rows[y] ^= differing << half;
            rows[y + half] ^= differing;
        }
    }
    rows
}

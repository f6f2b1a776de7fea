//! Grows seeds to all that they reach inside their block, for one or two pairs of blocks at once.
//!
//! Eastward, one addition fills a whole run. Adding the cells to their row carries through each
//! run and stops at the first wall, so the open bits that the sum has cleared are the cells
//! reached (east is to the left here). Westward there is no carry, and shifts go three cells.
//!
//! ```text
//!     open   0111 1011
//!     cells  0001 0000
//!     sum    1000 1011
//!     run    0111 0000    open & !sum
//! ```
//!
//! Moving rows across the middle of a vector is slow, so the rows are dealt out first. The rows
//! above and below an even row are then at the same place among the odd rows, and one place over:
//!
//! ```text
//!              first block       second block
//!     even   | 0 2 4 ... 14  |  0 2 4 ... 14 |
//!     odd    | 1 3 5 ... 15  |  1 3 5 ... 15 |
//! ```
//!
//! Up and down, cells take plain steps. Doubling shifts win in rooms and lose in noise and mazes,
//! where dealing the rows gains in both.

use crate::grid::store::BLOCK;
use crate::simd::Vector;

/// The test for the end is mispredicted once a call, and costs about as much as this many rounds.
const ROUNDS_PER_TEST: usize = 3;

/// Each block's `cells` must lie within its `open` ones, and be some if all are open.
#[inline(always)]
pub(super) fn grow<V: Vector, const EIGHT: bool, const PAIRS: usize>(
    mut cells: [[V; 2]; PAIRS],
    mut open: [[V; 2]; PAIRS],
) -> [[V; 2]; PAIRS] {
    let mut walls = V::zero();
    for &[first, second] in &open {
        walls = walls | V::load(&[u16::MAX; BLOCK]).without(first & second);
    }
    if !walls.any() {
        return open;
    }
    for pair in 0..PAIRS {
        cells[pair] = V::deal(cells[pair]);
        open[pair] = V::deal(open[pair]);
    }
    loop {
        let mut before = cells;
        for _ in 0..ROUNDS_PER_TEST {
            before = cells;
            for ([even, odd], [open, _]) in cells.iter_mut().zip(open) {
                *even = advance::<V, EIGHT>(*even, *odd | odd.halves_south(), open);
            }
            for ([even, odd], [_, open]) in cells.iter_mut().zip(open) {
                *odd = advance::<V, EIGHT>(*odd, *even | even.halves_north(), open);
            }
        }
        let mut change = V::zero();
        for pair in 0..PAIRS {
            change =
                change | (cells[pair][0] ^ before[pair][0]) | (cells[pair][1] ^ before[pair][1]);
        }
        if !change.any() {
            for pair in &mut cells {
                *pair = V::gather(*pair);
            }
            return cells;
        }
    }
}

/// Adds seeds from the rows `around`, and spreads them and `cells` along their rows.
#[inline(always)]
fn advance<V: Vector, const EIGHT: bool>(cells: V, around: V, open: V) -> V {
    let around = if EIGHT { around | around.east(1) | around.west(1) } else { around };
    let cells = (cells | cells.west(1) | around) & open;
    let farther_west = cells.west(2) & (open & open.west(1));
    (cells | farther_west) | open.without(open.add(cells))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Kernel, dispatch};

    /// Their changes are equal too, and must not cancel.
    #[test]
    fn equal_blocks_grow_to_the_end() {
        struct Westward(usize);
        impl Kernel for Westward {
            type Output = ();
            fn run<V: Vector>(self) {
                let row = |cells| std::array::from_fn(|y| if y == self.0 { cells } else { 0 });
                let [seeds, open] = [0x8000, u16::MAX].map(|cells| [[V::load(&row(cells)); 2]; 2]);
                for block in grow::<V, false, 2>(seeds, open).as_flattened() {
                    assert_eq!(block.store(), row(u16::MAX));
                }
            }
        }
        (0..BLOCK).for_each(|y| dispatch(Westward(y)));
    }
}

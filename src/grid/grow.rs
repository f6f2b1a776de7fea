//! Grows seeds to all that they reach inside their block.
//!
//! A step moves every cell once west, north and south by shifts. Eastward it does better: adding
//! the cells to their row carries through each run and stops at the first wall, so the open bits
//! that the sum has cleared are the cells reached (east is to the left here):
//!
//! ```text
//!     open   0111 1011
//!     cells  0001 0000
//!     sum    1000 1011
//!     run    0111 0000    open & !sum
//! ```
//!
//! Each step waits for the one before it, so two blocks are grown side by side when there are two.

use super::block::dilate;
use crate::simd::Vector;

/// The test for the end is mispredicted once a block, and costs about as much as this many steps.
const STEPS_PER_TEST: usize = 6;

/// `cells[i]` must lie within `open[i]`.
#[inline(always)]
pub(super) fn grow<V: Vector, const EIGHT: bool, const N: usize>(
    mut cells: [V; N],
    open: [V; N],
) -> [V; N] {
    let mut wall_free = true;
    for i in 0..N {
        wall_free &= !V::load(&[u16::MAX; 16]).without(open[i]).any() & cells[i].any();
    }
    if wall_free {
        return open;
    }
    loop {
        let mut changed = V::zero();
        for step in 0..STEPS_PER_TEST {
            for i in 0..N {
                let next = advance::<V, EIGHT>(cells[i], open[i]);
                if step == STEPS_PER_TEST - 1 {
                    changed = changed | (next ^ cells[i]);
                }
                cells[i] = next;
            }
        }
        if !changed.any() {
            return cells;
        }
    }
}

#[inline(always)]
fn advance<V: Vector, const EIGHT: bool>(cells: V, open: V) -> V {
    let run = open.without(open.add(cells));
    if EIGHT {
        run | (dilate::<V, true>(cells) & open)
    } else {
        (cells | run | (cells.west(1) & open)) | ((cells.north(1) | cells.south(1)) & open)
    }
}

//! 32 cells of a layer, held in vector registers.

use crate::base::Float;

pub(super) const LANES: usize = 32;

/// An array with an item for each lane. Spelled out, it stays in vector registers, where a loop would
/// go through memory.
macro_rules! each_lane {
    (|$lane:ident| $item:expr) => {
        each_lane!($lane, $item, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($lane:ident, $item:expr, $($index:literal)*) => { [$({ let $lane = $index; $item }),*] };
}
pub(super) use each_lane;

/// Lanes that have no cell are 0, and so never keep the others looking.
#[inline(always)]
pub(super) fn load<W: Float>(cells: &[W]) -> [W; LANES] {
    let mut padded;
    *match cells.first_chunk() {
        Some(whole) => whole,
        None => {
            padded = [W::ZERO; LANES];
            padded[..cells.len()].copy_from_slice(cells);
            &padded
        }
    }
}

#[inline(always)]
pub(super) fn store<T: Copy>(lanes: [T; LANES], cells: &mut [T]) {
    match cells.first_chunk_mut() {
        Some(whole) => *whole = lanes,
        // Without this copy, the lanes would live in memory for the sake of the rare short set.
        None => cells.copy_from_slice(&std::hint::black_box(lanes)[..cells.len()]),
    }
}

/// Those from `at` on. Past the end of the copy, its margin serves.
#[inline(always)]
pub(super) fn lanes<T>(copy: &[T], at: usize) -> &[T; LANES] {
    let last = copy.len().checked_sub(LANES).expect("it has margins");
    copy[at.min(last)..].first_chunk().expect("that was checked")
}

/// Whether the greatest of `norms` passes a test that every greater norm would pass too.
#[inline(always)]
pub(super) fn greatest_is<W: Float>(norms: &[W; LANES], test: impl Fn(W) -> bool) -> bool {
    let greatest =
        |i: usize| norms[i].greater(norms[i + 8]).greater(norms[i + 16].greater(norms[i + 24]));
    (0..8).fold(false, |any, i| any | test(greatest(i)))
}

/// A whole set is a few moves, and no call.
#[inline(always)]
pub(super) fn copy_lanes<T: Copy>(to: &mut [T], from: &[T]) {
    match (to.first_chunk_mut::<LANES>(), from.first_chunk()) {
        (Some(to), Some(from)) => *to = *from,
        _ => to.copy_from_slice(from),
    }
}

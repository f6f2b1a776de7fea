//! Dilates a bitmap by whole rows of bits.
//!
//! An element is a bundle of rows that get narrower away from its middle. So the row itself is
//! widened, then those around it are added, then all are widened again, and so on outward. Each has
//! then been widened by just its share:
//!
//! ```text
//!     . . # . .     added last, and not widened
//!     . # # # .     widened by 1
//!     # # # # #     widened by 1, and by 1 again
//! ```
//!
//! The bitmap's gaps are as wide as the element reaches, so nothing spills into another row.

use super::reach::{Element, Reach};
use crate::base::{GridError, WORD, collected, zeros};
use crate::simd::at_level;
use crate::source::{BAND, Bitmap};
use std::cmp::Reverse;

/// Loops over a multiple of so many bytes have no slow remainder.
const LINE: usize = 128;

/// The four rows that lie so many rows and layers away, either way, and the cells that they reach
/// to each side.
#[derive(Clone, Copy)]
struct Arms {
    rows: usize,
    layers: usize,
    width: usize,
}

/// Its gaps must be clear, and are not so afterward.
pub(super) fn dilate(mut bits: Bitmap, reach: &Reach) -> Result<Bitmap, GridError> {
    let [widest, tallest, deepest] = reach.extents();
    let Element::Box(_) = reach.element else {
        let mut stencil = collected((0..=deepest).flat_map(|layers| {
            let spent = reach.norm(2, layers);
            (0..=reach.extent(1, spent, tallest)).map(move |rows| Arms {
                rows,
                layers,
                width: reach.extent(0, spent + reach.norm(1, rows), widest),
            })
        }))?;
        stencil.sort_unstable_by_key(|arms| Reverse(arms.width));
        return apply(&bits, &stencil);
    };
    // A box is the sum of boxes that double in size, and each of those is nine rows.
    let mut width = widest;
    let mut rises = doubling(tallest);
    let mut depths = doubling(deepest);
    loop {
        let rows = rises.next().unwrap_or(0);
        let layers = depths.next().unwrap_or(0);
        if width + rows + layers == 0 {
            return Ok(bits);
        }
        let stencil = [[0, 0], [rows, 0], [0, layers], [rows, layers]];
        bits = apply(&bits, &stencil.map(|[rows, layers]| Arms { rows, layers, width }))?;
        width = 0;
    }
}

/// 1, 2, 4 and so on, and then the rest of `total`. Some of them add up to any lesser number.
fn doubling(total: usize) -> impl Iterator<Item = usize> {
    let steps = (0..usize::BITS).map(move |bit| total.saturating_sub((1 << bit) - 1).min(1 << bit));
    steps.take_while(|&step| step > 0)
}

/// The widest arms come first.
fn apply(bits: &Bitmap, stencil: &[Arms]) -> Result<Bitmap, GridError> {
    let band = (BAND / bits.pitch).max(1) * bits.pitch;
    let all = &bits.bytes[..];
    let margin = stencil[0].width / WORD + 1;
    bits.blank()?.written(|first, slab| {
        let room = band.min(slab.len()).next_multiple_of(LINE) / 8 + 2 * margin;
        let mut buffers = zeros(2 * room)?;
        let (mut near, mut spare) = buffers.split_at_mut(room);
        at_level(
            #[inline(always)]
            || {
                for (out, start) in
                    slab.chunks_mut(band).zip((bits.margin + first * bits.layer..).step_by(band))
                {
                    near.fill([0; 8]);
                    // What is read past the last row only spills into its gap.
                    let len = out.len().next_multiple_of(LINE);
                    // What lies outside the array is read from a margin.
                    let rows_at = |offset: isize| {
                        &all[start.saturating_add_signed(offset).min(all.len() - len)..][..len]
                    };
                    for (index, arms) in stencil.iter().enumerate() {
                        let down = (arms.rows * bits.pitch) as isize;
                        let deep = (arms.layers * bits.layer) as isize;
                        let own = &mut near[margin..].as_flattened_mut()[..len];
                        let a = rows_at(down + deep);
                        let b = rows_at(-down - deep);
                        if down == 0 || deep == 0 {
                            (0..len).for_each(|i| own[i] |= a[i] | b[i]);
                        } else {
                            let c = rows_at(down - deep);
                            let d = rows_at(deep - down);
                            (0..len).for_each(|i| own[i] |= a[i] | b[i] | c[i] | d[i]);
                        }
                        for shift in doubling(
                            arms.width - stencil.get(index + 1).map_or(0, |next| next.width),
                        ) {
                            widen(near, spare, margin, shift);
                            (near, spare) = (spare, near);
                        }
                    }
                    out.copy_from_slice(&near[margin..].as_flattened()[..out.len()]);
                }
            },
        );
        Ok(())
    })
}

/// Sets `to`, between its margins, to `from` and its copies `shift` cells east and west.
#[inline(always)]
fn widen(from: &[[u8; 8]], to: &mut [[u8; 8]], margin: usize, shift: usize) {
    let len = to.len() - 2 * margin;
    let words = (shift - 1) / WORD;
    let bits = (shift - 1) % WORD;
    let at = |first: usize| {
        let part = &from[first..][..len];
        move |index: usize| u64::from_le_bytes(part[index])
    };
    let west = at(margin - words);
    let far_west = at(margin - words - 1);
    let east = at(margin + words);
    let far_east = at(margin + words + 1);
    let own = at(margin);
    let to = &mut to[margin..][..len];
    for (index, to) in to.iter_mut().enumerate() {
        let eastward = west(index) << 1 << bits | far_west(index) >> (WORD - 1 - bits);
        let westward = east(index) >> 1 >> bits | far_east(index) << (WORD - 1 - bits);
        *to = (own(index) | eastward | westward).to_le_bytes();
    }
}

/// Flips each cell, but clears the gaps, and the `rim` of cells at the two ends of each axis.
pub(super) fn invert(bits: Bitmap, rim: [usize; 3]) -> Result<Bitmap, GridError> {
    let Bitmap { sides, pitch, layer, .. } = bits;
    let [across, down, deep] =
        [0, 1, 2].map(|axis| rim[axis]..sides[axis].saturating_sub(rim[axis]));
    let from = |cell: usize, byte: usize| (0xFF_u16 << cell.saturating_sub(8 * byte).min(8)) as u8;
    let row = collected((0..pitch).map(|byte| from(across.start, byte) & !from(across.end, byte)))?;
    let mut inside = zeros(layer)?;
    down.for_each(|y| inside[y * pitch..][..pitch].copy_from_slice(&row));
    // Short layers are flipped several at a time.
    let inside = if layer < BAND { inside.repeat((BAND / layer).min(sides[2])) } else { inside };
    bits.written(|first, slab| {
        for bytes in slab.chunks_mut(inside.len()) {
            bytes.iter_mut().zip(&inside).for_each(|(byte, inside)| *byte = !*byte & inside);
        }
        let len = slab.len();
        let [start, end] =
            [deep.start, deep.end].map(|z| z.saturating_sub(first).saturating_mul(layer).min(len));
        slab[..start].fill(0);
        slab[end..].fill(0);
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only a wide element shifts by a whole word.
    #[test]
    fn widening_copies_a_cell_by_any_shift() {
        let cell = 5 * WORD + 7;
        for shift in 1..=2 * WORD + 1 {
            let mut from = [[0; 8]; 11];
            let mut to = [[0; 8]; 11];
            from.as_flattened_mut()[cell / 8] = 1 << (cell % 8);
            widen(&from, &mut to, 3, shift);
            let set = (0..11 * WORD).filter(|bit| to.as_flattened()[bit / 8] >> (bit % 8) & 1 == 1);
            assert_eq!(Vec::from_iter(set), [cell - shift, cell, cell + shift]);
        }
    }
}

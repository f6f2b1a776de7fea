//! The first step of the transform: each cell's distance to a wall straight through the layers.
//!
//! A *column* is the cells at one place of every layer. Each remembers the walls at the two ends of
//! its latest run. Those are looked for when the run begins, for 64 columns at once.

use super::layers::Ground;
use crate::base::{Float, GridError, WORD, filled, ones};
use crate::source::Bitmap;

pub(super) struct Columns<W> {
    /// The layer of the wall before the run, and of that after it. Either may be infinite.
    pub(super) before: Vec<W>,
    pub(super) after: Vec<W>,
}

impl<W: Float> Columns<W> {
    pub(super) fn new(len: usize) -> Result<Self, GridError> {
        Ok(Columns { before: filled(len, W::ZERO)?, after: filled(len, W::ZERO)? })
    }

    /// Comes to layer `z`, from the one before it unless it `is_first`.
    #[inline(always)]
    pub(super) fn enter(&mut self, ground: &Ground, z: usize, is_first: bool) {
        let (walls, [width, height, depth]) = (&ground.walls, ground.space.sides);
        let outside = if ground.space.is_walled[2] { 1.0 } else { f64::INFINITY };
        let cuts = ground.classes.as_ref().map_or(walls, |(_, changes)| changes);
        let (&Bitmap { margin, pitch, layer, .. }, walls, cuts) =
            (walls, &walls.bytes[..], &cuts.bytes[..]);
        for y in 0..height {
            for x in (0..width).step_by(WORD) {
                let word = |bytes: &[u8], z: usize| {
                    let bytes = bytes[margin + z * layer + y * pitch + x / 8..].first_chunk();
                    u64::from_le_bytes(*bytes.expect("a margin follows"))
                };
                let ends_before = |z: usize| word(cuts, z) | word(walls, z - 1);
                let open = !word(walls, z) & u64::MAX >> (WORD - (width - x).min(WORD));
                let begun = if is_first { open } else { open & ends_before(z) };
                if begun == 0 {
                    continue;
                }
                let earlier = (0..z).rev().map(|z| (z, ends_before(z + 1)));
                find(&mut self.before[y * width + x..], begun, earlier, -outside);
                let later = (z + 1..depth).map(|z| (z, word(cuts, z)));
                find(&mut self.after[y * width + x..], begun, later, (depth - 1) as f64 + outside);
            }
        }
    }

    /// Sets each of `costs` to its column's distance, or to the square of that. A wall lies past its
    /// column's latest run, and so gets 0.
    #[inline(always)]
    pub(super) fn measure(&self, z: usize, size: W, is_squared: bool, costs: &mut [W]) {
        let z = W::rounded(z as f64);
        for ((cost, &before), &after) in costs.iter_mut().zip(&self.before).zip(&self.after) {
            let length = (z - before).lesser(after - z).greater(W::ZERO) * size;
            *cost = if is_squared { length * length } else { length };
        }
    }

    /// The layer of the wall that is nearest to a cell of a column that has one.
    #[inline(always)]
    pub(super) fn nearest(&self, z: usize, column: usize) -> usize {
        let (z, before, after) =
            (W::rounded(z as i64 as f64), self.before[column], self.after[column]);
        let nearest = if z - before < after - z { before } else { after.greater(z) };
        nearest.to_f64() as i64 as usize
    }
}

/// Sets each of `ends` that is `sought` to the first of `layers` that has its bit, or to `none`.
#[inline(always)]
fn find<W: Float>(
    ends: &mut [W],
    mut sought: u64,
    layers: impl Iterator<Item = (usize, u64)>,
    none: f64,
) {
    for (z, word) in layers {
        if sought & word != 0 {
            ones(sought & word).for_each(|bit| ends[bit] = W::rounded(z as i64 as f64));
            sought &= !word;
            if sought == 0 {
                return;
            }
        }
    }
    ones(sought).for_each(|bit| ends[bit] = W::rounded(none));
}

//! The first step of the transform: each cell's distance to a wall straight through the layers.
//!
//! A *column* is the cells at one place of every layer. Each remembers the walls at the two ends of
//! its latest run. Those are looked for when the run begins, for 64 columns at once.

use super::space::Space;
use crate::base::{Float, GridError, WORD, filled, ones};
use crate::source::{Bitmap, CellSource, Changes};

/// A long run is followed so many layers at a time.
const SPAN: usize = 16;

/// What a transform reads.
pub(super) struct Ground<'a> {
    pub(super) space: Space,
    pub(super) walls: Bitmap,
    pub(super) classes: Option<&'a dyn CellSource>,
    /// With classes, the cells that differ from those in the layer before.
    changes: Option<Bitmap>,
    /// A layer for each span, with the columns that have a cut in it.
    coarse: Bitmap,
}

impl<'a> Ground<'a> {
    pub(super) fn new(
        space: Space,
        walls: Bitmap,
        classes: Option<&'a dyn CellSource>,
    ) -> Result<Self, GridError> {
        let read = |source| walls.blank()?.read(&Changes(source, space.cells_in_layer()));
        let changes = classes.map(read).transpose()?;
        let coarse = changes.as_ref().unwrap_or(&walls).merged(SPAN)?;
        Ok(Ground { space, walls, classes, changes, coarse })
    }

    /// The cells that a run of the layer before does not go on into.
    fn cuts(&self) -> &Bitmap {
        self.changes.as_ref().unwrap_or(&self.walls)
    }
}

pub(super) struct Columns<W> {
    /// The layer of the wall before the run, and of that after it. Either may be infinite.
    before: Vec<W>,
    after: Vec<W>,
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
        let &Bitmap { margin, pitch, layer, .. } = walls;
        let [walls, cuts, coarse] =
            [walls, ground.cuts(), &ground.coarse].map(|bits| &bits.bytes[margin..]);
        for y in 0..height {
            for x in (0..width).step_by(WORD) {
                let word = |bytes: &[u8], z: usize| {
                    let bytes = bytes[z * layer + y * pitch + x / 8..].first_chunk();
                    u64::from_le_bytes(*bytes.expect("a margin follows"))
                };
                let ends_before = |z: usize| word(cuts, z) | word(walls, z - 1);
                let open = !word(walls, z) & u64::MAX >> (WORD - (width - x).min(WORD));
                let begun = if is_first { open } else { open & ends_before(z) };
                if begun == 0 {
                    continue;
                }
                let before = &mut self.before[y * width + x..];
                let left = (0..z)
                    .rev()
                    .try_fold(begun, |sought, z| find(before, sought, z, ends_before(z + 1)));
                ones(left.unwrap_or(0)).for_each(|bit| before[bit] = W::rounded(-outside));
                let after = &mut self.after[y * width + x..];
                let left =
                    ((z + 1) / SPAN..depth.div_ceil(SPAN)).try_fold(begun, |sought, span| {
                        let mut layers = (z + 1).max(span * SPAN)..depth.min((span + 1) * SPAN);
                        match sought & word(coarse, span) {
                            0 => Some(sought),
                            _ => layers.try_fold(sought, |sought, z| {
                                find(after, sought, z, word(cuts, z))
                            }),
                        }
                    });
                ones(left.unwrap_or(0))
                    .for_each(|bit| after[bit] = W::rounded((depth - 1) as f64 + outside));
            }
        }
    }

    /// Sets each of `norms` to that of the way to its column's wall. A wall lies past its column's
    /// latest run, and so gets 0.
    #[inline(always)]
    pub(super) fn measure(&self, z: usize, weight: W, is_squared: bool, norms: &mut [W]) {
        let z = W::rounded(z as f64);
        for ((norm, &before), &after) in norms.iter_mut().zip(&self.before).zip(&self.after) {
            let steps = (z - before).lesser(after - z).greater(W::ZERO);
            *norm = weight * if is_squared { steps * steps } else { steps };
        }
    }

    /// The layers of the walls that are nearest to an open cell, whose column has one. They are the
    /// same unless it lies halfway between two.
    #[inline(always)]
    pub(super) fn nearest(&self, z: usize, column: usize) -> [usize; 2] {
        let z = W::rounded(z as i64 as f64);
        let before = self.before[column];
        let after = self.after[column];
        let first = if z - before <= after - z { before } else { after };
        let last = if after - z <= z - before { after } else { before };
        [first, last].map(|layer| layer.to_f64() as i64 as usize)
    }
}

/// Sets each of `ends` that is `sought` to `z`, if it has a bit in `cuts`. Returns the rest, if any.
#[inline(always)]
fn find<W: Float>(ends: &mut [W], sought: u64, z: usize, cuts: u64) -> Option<u64> {
    ones(sought & cuts).for_each(|bit| ends[bit] = W::rounded(z as i64 as f64));
    Some(sought & !cuts).filter(|&left| left != 0)
}

//! The first step of the transform: each cell's distance to a wall straight through the layers.
//!
//! A *column* is the cells at one place of every layer. Each remembers the walls at the two ends of
//! its latest run. Those are looked for when the run begins, for 64 columns at once.

use super::space::Space;
use crate::base::{Float, GridError, WORD, filled, ones};
use crate::source::{Bitmap, Changes, ClassSource, Source};

/// A long run is followed so many layers at a time.
const SPAN: usize = 16;

/// What a transform reads.
pub(super) struct Barriers<'a> {
    pub(super) space: Space,
    pub(super) walls: Bitmap,
    pub(super) classes: Option<&'a dyn ClassSource>,
    /// With classes, the cells that differ from those in the layer before.
    changes: Option<Bitmap>,
    /// A layer for each span, with the columns that have a cut in it.
    coarse: Bitmap,
}

impl<'a> Barriers<'a> {
    pub(super) fn new(
        space: Space,
        walls: Bitmap,
        classes: Option<&'a dyn ClassSource>,
    ) -> Result<Self, GridError> {
        let read =
            |source| walls.blank()?.read(Source::of_mask(&Changes(source, space.cells_in_layer())));
        let changes = classes.map(read).transpose()?;
        let coarse = changes.as_ref().unwrap_or(&walls).merged(SPAN)?;
        Ok(Barriers { space, walls, classes, changes, coarse })
    }

    /// The 64 columns from this cell of a layer on.
    #[inline(always)]
    fn columns_from(&self, x: usize, y: usize) -> Group<'_> {
        let Bitmap { margin, pitch, layer, .. } = self.walls;
        let first = margin + y * pitch + x / 8;
        Group {
            walls: &self.walls.bytes[first..],
            cuts: &self.changes.as_ref().unwrap_or(&self.walls).bytes[first..],
            coarse: &self.coarse.bytes[first..],
            layer,
            depth: self.space.sides[2],
            outside: if self.space.is_walled[2] { 1.0 } else { f64::INFINITY },
        }
    }
}

/// 64 columns, as each bitmap's bytes from their first on.
struct Group<'a> {
    walls: &'a [u8],
    /// The cells that a run of the layer before does not go on into.
    cuts: &'a [u8],
    coarse: &'a [u8],
    /// The bytes from one layer to the next.
    layer: usize,
    depth: usize,
    /// How far past an end of the array there is a wall.
    outside: f64,
}

impl Group<'_> {
    #[inline(always)]
    fn word(&self, bytes: &[u8], z: usize) -> u64 {
        u64::from_le_bytes(*bytes[z * self.layer..].first_chunk().expect("a margin follows"))
    }

    /// The columns in which no run goes on from layer `z - 1` to `z`.
    #[inline(always)]
    fn ends_before(&self, z: usize) -> u64 {
        self.word(self.cuts, z) | self.word(self.walls, z - 1)
    }

    /// Sets each of `ends` that is `sought` to the layer of the wall before its run in layer `z`.
    #[inline(always)]
    fn look_back<W: Float>(&self, z: usize, mut sought: u64, ends: &mut [W]) {
        for z in (0..z).rev() {
            let found = sought & self.ends_before(z + 1);
            set(ends, found, z as i64 as f64);
            sought ^= found;
            if sought == 0 {
                return;
            }
        }
        set(ends, sought, -self.outside);
    }

    /// As [`Group::look_back`], for the wall after the run.
    #[inline(always)]
    fn look_ahead<W: Float>(&self, z: usize, mut sought: u64, ends: &mut [W]) {
        for span in (z + 1) / SPAN..self.depth.div_ceil(SPAN) {
            if sought & self.word(self.coarse, span) == 0 {
                continue;
            }
            for z in (z + 1).max(span * SPAN)..self.depth.min((span + 1) * SPAN) {
                let found = sought & self.word(self.cuts, z);
                set(ends, found, z as i64 as f64);
                sought ^= found;
                if sought == 0 {
                    return;
                }
            }
        }
        set(ends, sought, (self.depth - 1) as f64 + self.outside);
    }
}

#[inline(always)]
fn set<W: Float>(ends: &mut [W], columns: u64, layer: f64) {
    for column in ones(columns) {
        ends[column] = W::rounded(layer);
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
    pub(super) fn enter(&mut self, barriers: &Barriers, z: usize, is_first: bool) {
        let [width, height, _] = barriers.space.sides;
        for y in 0..height {
            for x in (0..width).step_by(WORD) {
                let group = barriers.columns_from(x, y);
                let inside = u64::MAX >> (WORD - (width - x).min(WORD));
                let open = inside & !group.word(group.walls, z);
                let begun = if is_first { open } else { open & group.ends_before(z) };
                if begun != 0 {
                    group.look_back(z, begun, &mut self.before[y * width + x..]);
                    group.look_ahead(z, begun, &mut self.after[y * width + x..]);
                }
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

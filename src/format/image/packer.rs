//! Tones into cells, and what the tones say about the image.

use super::Image;
use super::pixels::{FINEST, INVALID, LEVEL, NONZERO, NOT_ROBOT, OPEN, ROBOT_UNKNOWN, Tone};
use crate::format::Caveat;
use crate::grid::{BitRow, Grid, GridError};
use crate::simd::{Kernel, Vector, dispatch};

/// The most tones that are pushed at once. They then stay in the first cache.
pub(super) const PIECE: usize = 1 << 11;

/// Turns tones into cells, and remembers which there were.
pub(super) struct PixelPacker {
    seen: Seen,
    tones: Vec<Tone>,
    cells: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Seen {
    flags: Tone,
    unsigned: [u32; 2],
    signed: [i32; 2],
}

impl PixelPacker {
    pub(super) fn new() -> PixelPacker {
        let seen = Seen { flags: 0, unsigned: [u32::MAX, 0], signed: [i32::MAX, i32::MIN] };
        PixelPacker { seen, tones: Vec::new(), cells: Vec::new() }
    }

    /// Appends a cell to `row` for each tone. The row's length must be a multiple of 32.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        row: &mut BitRow,
        tones: impl Iterator<Item = Tone>,
    ) -> Result<(), GridError> {
        struct Survey<'a>(&'a mut PixelPacker);
        impl Kernel for Survey<'_> {
            type Output = ();
            // It uses no `V`, but the compiler vectorizes the loop at the level.
            #[inline(always)]
            fn run<V: Vector>(self) {
                let Seen { mut flags, mut unsigned, mut signed } = self.0.seen;
                for (cell, &tone) in self.0.cells.iter_mut().zip(&self.0.tones) {
                    flags |= tone;
                    unsigned = [unsigned[0].min(tone), unsigned[1].max(tone)];
                    signed = [signed[0].min(tone as i32), signed[1].max(tone as i32)];
                    *cell = (tone / OPEN) as u8;
                }
                self.0.seen = Seen { flags, unsigned, signed };
            }
        }
        self.tones.clear();
        self.tones.extend(tones);
        self.cells.resize(self.tones.len(), 0);
        dispatch(Survey(self));
        row.push_nonzero(&self.cells)
    }

    pub(super) fn saw_invalid(&self) -> bool {
        self.seen.flags & INVALID != 0
    }

    pub(super) fn into_image(self, grid: Grid, has_more: bool) -> Image {
        let Seen { flags, unsigned: [least, most], signed } = self.seen;
        let lightness = |tone: Tone| f64::from(tone % OPEN / FINEST) / f64::from(LEVEL / FINEST);
        let walls = (least < OPEN).then(|| lightness(least)..=lightness(signed[1] as Tone));
        let open = (most >= OPEN).then(|| lightness(signed[0] as Tone)..=lightness(most));
        let mixed = walls.iter().chain(&open).any(|side| side.start() != side.end());
        let caveats = [
            mixed.then_some(Caveat::MixedTones { walls, open }),
            has_more.then_some(Caveat::MoreImages),
        ];
        Image {
            grid,
            caveats: caveats.into_iter().flatten().collect(),
            label_mask: flags & (OPEN | NONZERO) == NONZERO,
            robot_map: flags & (ROBOT_UNKNOWN | NOT_ROBOT) == ROBOT_UNKNOWN,
        }
    }
}

//! Tones into cells, and what the tones say about the image.
//!
//! A rule that adapts is settled only by the last pixel. Until then the cells are kept in two
//! *planes*: the open ones but for a robot map's unknown grey, and the open ones that are opaque.
//!
//! A *tone* is a pixel's lightness, whether it is open, and some flags, packed in one number.

use super::Image;
use super::pixels::{
    CLEAR, FINEST, INVALID, LEVEL, NONZERO, NOT_ROBOT, OPAQUE, OPEN, ROBOT_FREE, ROBOT_UNKNOWN,
    Tone,
};
use crate::format::Caveat;
use crate::format::variety::Variety;
use crate::grid::{BitRow, Builder, Grid, GridError};
use crate::simd::{Kernel, Vector, dispatch};

/// The most tones that are pushed at once. They then stay in the first cache.
pub(super) const PIECE: usize = 1 << 11;

/// Turns tones into cells, and remembers which there were.
pub(super) struct PixelPacker {
    seen: Seen,
    tones: Vec<Tone>,
    planes: Vec<Plane>,
    pub(super) variety: Variety,
}

struct Plane {
    /// The flag that makes a wall here of an open tone.
    closed_by: Tone,
    cells: Vec<u8>,
    row: BitRow,
    rows: Builder,
}

#[derive(Clone, Copy)]
struct Seen {
    flags: Tone,
    unsigned: [u32; 2],
    signed: [i32; 2],
}

impl PixelPacker {
    pub(super) fn new(adapts: bool) -> PixelPacker {
        let seen = Seen { flags: 0, unsigned: [u32::MAX, 0], signed: [i32::MAX, i32::MIN] };
        let closers: &[Tone] = if adapts { &[ROBOT_UNKNOWN, CLEAR] } else { &[0] };
        let plane = |&closed_by| Plane {
            closed_by,
            cells: Vec::new(),
            row: BitRow::default(),
            rows: Builder::new(None),
        };
        let planes = closers.iter().map(plane).collect();
        PixelPacker { seen, tones: Vec::new(), planes, variety: Variety::default() }
    }

    /// Begins an image, or a pass of one, whose header claims so many rows.
    pub(super) fn begin(&mut self, height: usize) {
        self.planes.iter_mut().for_each(|plane| plane.rows = Builder::new(Some(height)));
    }

    /// The row at hand, for a bitmap, which needs no tones.
    pub(super) fn bits(&mut self) -> &mut BitRow {
        &mut self.planes[0].row
    }

    /// Appends a cell for each tone to the row, whose length must be a multiple of 32.
    #[inline(always)]
    pub(super) fn push(&mut self, tones: impl Iterator<Item = Tone>) -> Result<(), GridError> {
        struct Survey<'a>(&'a mut PixelPacker);
        impl Kernel for Survey<'_> {
            type Output = ();
            // It uses no `V`, but the compiler vectorizes the loop at the level.
            #[inline(always)]
            fn run<V: Vector>(self) {
                let Seen { mut flags, mut unsigned, mut signed } = self.0.seen;
                for &tone in &self.0.tones {
                    flags |= tone;
                    unsigned = [unsigned[0].min(tone), unsigned[1].max(tone)];
                    signed = [signed[0].min(tone as i32), signed[1].max(tone as i32)];
                }
                for Plane { closed_by, cells, .. } in &mut self.0.planes {
                    let matters = OPEN | *closed_by;
                    cells.resize(self.0.tones.len(), 0);
                    for (cell, &tone) in cells.iter_mut().zip(&self.0.tones) {
                        *cell = u8::from(tone & matters == OPEN);
                    }
                }
                self.0.seen = Seen { flags, unsigned, signed };
            }
        }
        self.tones.clear();
        self.tones.extend(tones);
        dispatch(Survey(self));
        self.planes.iter_mut().try_for_each(|plane| plane.row.push_nonzero(&plane.cells))
    }

    /// Counts the tones that were last pushed as values. No two greys share a tone.
    pub(super) fn see_tones(&mut self) {
        self.variety.see(self.tones.iter().map(|&tone| tone.into()));
    }

    pub(super) fn end_row(&mut self) -> Result<(), GridError> {
        self.planes
            .iter_mut()
            .try_for_each(|Plane { row, rows, .. }| rows.push(row).map(|()| row.clear()))
    }

    /// Ends what [`PixelPacker::begin`] began, and returns a grid for each plane.
    pub(super) fn finish(&mut self) -> Vec<Grid> {
        let take = |plane: &mut Plane| std::mem::replace(&mut plane.rows, Builder::new(None));
        self.planes.iter_mut().map(|plane| take(plane).finish()).collect()
    }

    pub(super) fn saw_invalid(&self) -> bool {
        self.seen.flags & INVALID != 0
    }

    pub(super) fn into_image(self, mut planes: Vec<Grid>, has_more: bool) -> Image {
        let Seen { flags, unsigned: [least, most], signed } = self.seen;
        let lightness = |tone: Tone| f64::from(tone % OPEN / FINEST) / f64::from(LEVEL / FINEST);
        let walls = (least < OPEN).then(|| lightness(least)..=lightness(signed[1] as Tone));
        let open = (most >= OPEN).then(|| lightness(signed[0] as Tone)..=lightness(most));
        let mixed = walls.iter().chain(&open).any(|side| side.start() != side.end());
        let has_all = |wanted: Tone| flags & wanted == wanted;
        let robot_map = flags & (ROBOT_UNKNOWN | NOT_ROBOT) == ROBOT_UNKNOWN;
        let mut grid = planes.remove(0);
        let opaque = planes.pop();
        let caveat = match opaque {
            Some(_) if robot_map && has_all(ROBOT_FREE) => Some(Caveat::UnknownIsWall),
            Some(opaque) if walls.is_none() && has_all(CLEAR | OPAQUE) => {
                grid = opaque;
                Some(Caveat::OpaqueIsOpen)
            }
            _ => {
                opaque.filter(|_| has_all(ROBOT_UNKNOWN)).inspect(|cells| grid.open_all(cells));
                mixed.then_some(Caveat::MixedTones { walls, open })
            }
        };
        Image {
            grid,
            caveats: caveat.into_iter().chain(has_more.then_some(Caveat::MoreImages)).collect(),
            is_mask: self.variety.is_mask(),
            label_mask: flags & (OPEN | NONZERO) == NONZERO,
        }
    }
}

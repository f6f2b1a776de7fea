//! Erosion and dilation.
//!
//! A small element is laid on rows of bits, in a time that grows with its area. A large one is a
//! transform with a limit, and so is any on classes.
//!
//! Small is a box of any size, or a ball or a diamond of up to about 25 cells, or 300 in 2-D.

use super::columns::Barriers;
use super::layers::{AnyLayer, Transform, either};
use super::plan::Plan;
use super::reach::{Element, Reach};
use super::space::Space;
use super::stencil;
use crate::base::{GridError, MAX_CELLS, Value, WORD, ones, threshold};
use crate::source::{Bitmap, ClassSource, Classes, Source, copy_row, words};
use crate::workers::by_slabs;
use Operation::{Dilate, Erode};

/// A transform takes as long for a cell as a stencil does for so many bytes of its arms: of a 2-D
/// array, where nearly every arm is widened, and of a volume.
const BYTES_A_CELL: [usize; 2] = [40, 110];
/// A transform takes as long to begin a row as it does for so many cells.
const ROW: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operation {
    Erode,
    Dilate,
}

impl Reach {
    /// Does `operations` in turn, to an array that is not empty. Classes are told apart only by the
    /// first, which must then erode.
    pub(crate) fn morph(
        &self,
        source: Source,
        operations: &[Operation],
    ) -> Result<Bitmap, GridError> {
        match operations {
            [Dilate, Erode] if self.rim != [0; 3] => self.close_among_walls(source),
            [Dilate, ..] => self.apply(operations, self.blank()?.read(source)?, None),
            _ => self.apply(operations, self.blank()?.read(source.walls())?, source.classes()),
        }
    }

    /// The dilation spreads into a margin of walls around the array, and the erosion takes it back.
    fn close_among_walls(&self, source: Source) -> Result<Bitmap, GridError> {
        let Space { sides, workers, .. } = self.space;
        let padded =
            [0, 1, 2].map(|axis| self.rim[axis].saturating_mul(2).saturating_add(sides[axis]));
        if padded.iter().map(|&side| side as f64).product::<f64>() > MAX_CELLS as f64 {
            return Err(GridError::MarginTooLarge);
        }
        // Rows are copied by whole bytes.
        let corner = [self.rim[0].next_multiple_of(8), self.rim[1], self.rim[2]];
        let padded = [corner[0] + sides[0] + self.rim[0], padded[1], padded[2]];
        let wider = Reach { space: Space { sides: padded, ..self.space }, rim: [0; 3], ..*self };
        let mut own = Bitmap::new(sides, [0; 2], workers)?.read(source)?;
        let mut all = wider.blank()?;
        all.copy_box(corner, &own, [0; 3], sides);
        let closed = wider.apply(&[Dilate, Erode], all, None)?;
        own.copy_box([0; 3], &closed, corner, sides);
        Ok(own)
    }

    /// Whether a stencil is quicker than a transform.
    fn is_small(&self) -> bool {
        let [width, height, _] = self.space.sides;
        let [widest, tallest, deepest] = self.extents();
        let work = ((tallest + 1) * (deepest + 1)).saturating_mul((width + widest).div_ceil(8));
        let most =
            threshold(BYTES_A_CELL[usize::from(height > 1)], 1) * (width + threshold(ROW, 0));
        work <= most || matches!(self.element, Element::Box(_))
    }

    /// A bitmap of the array, with the gaps that a stencil needs.
    fn blank(&self) -> Result<Bitmap, GridError> {
        let [widest, tallest, _] = if self.is_small() { self.extents() } else { [0; 3] };
        Bitmap::new(self.space.sides, [widest, tallest], self.space.workers)
    }

    /// An erosion dilates the walls. So `bits` are those if the first operation is one, and otherwise
    /// the open cells.
    fn apply(
        &self,
        operations: &[Operation],
        mut bits: Bitmap,
        mut classes: Option<&dyn ClassSource>,
    ) -> Result<Bitmap, GridError> {
        for (index, &operation) in operations.iter().enumerate() {
            if index > 0 && operation == Erode {
                bits = stencil::invert(bits, [0; 3])?;
            }
            bits = match classes.take() {
                None if self.is_small() => stencil::dilate(bits, self)?,
                classes => self.near(Barriers::new(self.space, bits, classes)?)?,
            };
            if operation == Erode {
                bits = stencil::invert(bits, self.rim)?;
            }
        }
        Ok(bits)
    }

    /// The cells within reach of a wall.
    fn near(&self, barriers: Barriers) -> Result<Bitmap, GridError> {
        let [width, height, depth] = self.space.sides;
        let mut near = barriers.walls.blank()?;
        let Bitmap { margin, pitch, layer, .. } = near;
        let plan = Plan { enough: self.limit, ..Plan::within(self) };
        Transform::new(&barriers, plan).run(
            &mut near.bytes[margin..][..depth * layer],
            &|layer, out| {
                let words = either!(layer, |layer| layer.within(self.limit))?;
                for y in 0..height {
                    copy_row(&words, y * width, width, &mut out[y * pitch..]);
                }
                Ok(())
            },
        )?;
        Ok(near)
    }

    /// Writes the image with 0 at each cell of a named class that `operations` lose. The first erodes.
    pub(crate) fn shrink<T: Value>(
        &self,
        classes: &Classes<T>,
        operations: &[Operation],
        out: &mut [T],
    ) -> Result<(), GridError> {
        if out.is_empty() {
            return Ok(());
        }
        let source = Source::of_classes(classes);
        let kept = self.morph(source, operations)?;
        let named = kept.blank()?.read(source)?;
        let width = self.space.sides[0];
        let len = self.space.cells_in_layer();
        by_slabs(self.space.workers, out, len, &|first, slab| {
            let rows = slab.chunks_mut(width).zip(classes.values[first * len..].chunks(width));
            let bits = kept.rows(first).zip(named.rows(first));
            for ((out, values), (kept, named)) in rows.zip(bits) {
                out.copy_from_slice(values);
                let lost = words(kept).zip(words(named)).map(|(kept, named)| named & !kept);
                for (out, lost) in out.chunks_mut(WORD).zip(lost) {
                    let inside = u64::MAX >> (WORD - out.len());
                    for x in ones(lost & inside) {
                        out[x] = T::default();
                    }
                }
            }
            Ok(())
        })
    }
}

//! Erosion and dilation.
//!
//! A small element is laid on rows of bits, in a time that grows with its area. A large one is a
//! transform with a limit, and so is any on classes.

use super::columns::Ground;
use super::layers::{Aim, Layer, either};
use super::space::{Element, Reach, Space};
use super::stencil;
use crate::base::{Float, GridError, Value, WORD, ones, threshold, zeros};
use crate::source::{Bitmap, CellSource, Classes, NonZero, Walls, copy_row, pack, words};
use crate::workers::by_slabs;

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
        source: &dyn CellSource,
        operations: &[Operation],
    ) -> Result<Bitmap, GridError> {
        let (Space { sides, workers, .. }, [widest, tallest, deepest]) =
            (self.space, self.extents());
        let work = ((tallest + 1) * (deepest + 1)).saturating_mul((sides[0] + widest).div_ceil(8));
        let most =
            threshold(BYTES_A_CELL[usize::from(sides[1] > 1)], 1) * (sides[0] + threshold(ROW, 0));
        let is_small = work <= most || matches!(self.element, Element::Box(_));
        let blank = Bitmap::new(sides, if is_small { [widest, tallest] } else { [0; 2] }, workers)?;
        // An erosion dilates the walls.
        let mut bits = match operations[0] {
            Operation::Erode => blank.read(&Walls(source))?,
            Operation::Dilate => blank.read(source)?,
        };
        for (index, &operation) in operations.iter().enumerate() {
            if index > 0 && operation == Operation::Erode {
                bits = stencil::invert(bits, [0; 3])?;
            }
            bits = match Some(source).filter(|source| index == 0 && source.has_classes()) {
                None if is_small => stencil::dilate(bits, self)?,
                classes => self.near(Ground::new(self.space, bits, classes)?)?,
            };
            if operation == Operation::Erode {
                bits = stencil::invert(bits, self.rim)?;
            }
        }
        Ok(bits)
    }

    /// The cells within reach of a wall.
    fn near(&self, ground: Ground) -> Result<Bitmap, GridError> {
        let (mut near, [width, height, depth]) = (ground.walls.blank()?, self.space.sides);
        let Bitmap { margin, pitch, layer, .. } = near;
        let aim = Aim::Near {
            limit: self.limit,
            is_diamond: matches!(self.element, Element::Diamond(_)),
        };
        ground.transform(aim, &mut near.bytes[margin..][..depth * layer], &|layer, _, out| {
            let words = either!(layer, |costs| self.within(&costs.cells))?;
            for (y, row) in out.chunks_mut(pitch).take(height).enumerate() {
                copy_row(&words, y * width, width, row);
            }
            Ok(())
        })?;
        Ok(near)
    }

    /// A bit for each of `costs` that is within the limit. Those in an `f32` are whole numbers.
    fn within<W: Float>(&self, costs: &[W]) -> Result<Vec<u64>, GridError> {
        let limit = W::rounded(if size_of::<W>() == 4 {
            self.limit.floor().min(f32::MAX.into())
        } else {
            self.limit
        });
        let mut words = zeros(costs.len() / WORD + 2)?;
        pack(costs, 0..costs.len(), &mut words, move |&cost| cost <= limit);
        Ok(words)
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
        let (kept, len) = (self.morph(classes, operations)?, self.space.cells_in_layer());
        let (named, width) = (kept.blank()?.read(classes)?, self.space.sides[0]);
        by_slabs(self.space.workers, out, len, &|first, slab| {
            let rows = slab.chunks_mut(width).zip(classes.values[first * len..].chunks(width));
            for ((out, values), (kept, named)) in rows.zip(kept.rows(first).zip(named.rows(first)))
            {
                out.copy_from_slice(values);
                for (out, (kept, named)) in out.chunks_mut(WORD).zip(words(kept).zip(words(named)))
                {
                    let inside = u64::MAX >> (WORD - out.len());
                    ones(named & !kept & inside).for_each(|x| out[x] = T::default());
                }
            }
            Ok(())
        })
    }

    /// Writes the image with the nearest of the named classes at each zero that is within reach of one.
    pub(crate) fn grow<T: Value>(
        &self,
        classes: &Classes<T>,
        out: &mut [T],
    ) -> Result<(), GridError> {
        let (space, values, len) = (self.space, classes.values, self.space.cells_in_layer());
        if out.is_empty() {
            return Ok(());
        }
        let walls = Bitmap::new(space.sides, [0; 2], space.workers)?.read(classes)?;
        Ground::new(space, walls, None)?.transform(
            Aim::Nearest { limit: self.limit },
            out,
            &|layer, z, out| {
                out.copy_from_slice(&values[z * len..][..len]);
                let mut blank = zeros(len.div_ceil(WORD))?;
                Walls(&NonZero(values)).read(z * len..(z + 1) * len, &mut blank);
                either!(layer, |costs| {
                    for (word, (near, blank)) in
                        self.within(&costs.cells)?.into_iter().zip(blank).enumerate()
                    {
                        for cell in ones(near & blank).map(|bit| word * WORD + bit) {
                            out[cell] = values[costs.wall_of(cell)];
                        }
                    }
                });
                Ok(())
            },
        )
    }
}

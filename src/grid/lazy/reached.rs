//! The answer of a fill on a slice.

use super::stack::Stack;
use super::tiles::{Packed, blocks_in_tile};
use crate::base::{GridError, Lattice, Xyz, ones, written};
use crate::grid::store::BLOCK;
use crate::grid::{Grid, Region};
use std::fmt;

/// The cells that a [fill](crate::label::Mask::fill) or a [flood](crate::Picture::flood) reached.
#[derive(Clone)]
pub struct Reached {
    pub(super) stack: Stack,
    /// The lattice of the slices that it writes.
    pub(super) order: Lattice,
    pub(super) cells: Grid,
    pub(super) packed: Packed,
    pub(super) area: u64,
}

impl Reached {
    /// A region of a grid that has the size of `lattice`.
    pub(crate) fn of_region(lattice: Lattice, region: Region) -> Result<Reached, GridError> {
        let area = region.area();
        let Region { cells, frame, .. } = region;
        let stack = Stack::of_part(lattice, frame.origin, cells.layout);
        Ok(Reached { stack, order: lattice, cells, packed: Packed::all(stack)?, area })
    }

    /// Returns the number of cells, in constant time.
    pub fn area(&self) -> u64 {
        self.area
    }

    /// Returns whether `cell` was reached, in constant time.
    pub fn contains(&self, cell: Xyz) -> bool {
        self.cells.is_open(self.stack.point(cell))
    }

    /// Returns whether the fill stayed in a small part of the array, so that [`Reached::paint`] touches
    /// few of its pages.
    #[doc(hidden)]
    pub fn is_local(&self) -> bool {
        let tile = self.stack.tile.min(self.stack.sides[0]) * BLOCK;
        (self.packed.firsts().len() * tile) as u64 <= self.order.len() / 4
    }

    /// Returns the same cells, to be written in index order even if the lattice is in Fortran order.
    #[doc(hidden)]
    #[must_use]
    pub fn in_index_order(self) -> Reached {
        Reached { order: self.order.in_index_order(), ..self }
    }

    /// Sets the item of each cell that was reached to `value`, and touches no other. That takes no
    /// longer than the fill did. `out` is in the lattice's order.
    ///
    /// # Errors
    /// If `out` does not have an item for each cell of the array.
    pub fn paint<T: Copy>(&self, value: T, out: &mut [T]) -> Result<(), GridError> {
        self.order.check(out)?;
        let layout = self.cells.layout;
        let blocks = &self.cells.blocks[..];
        let steps = self.stack.steps(self.order);
        for tile in self.packed.firsts() {
            let corner = layout.origin(tile);
            let (first, _) = self.stack.rows_at(corner, steps);
            let blocks = blocks[tile..][..blocks_in_tile(self.stack, corner.x)]
                .iter()
                .zip((0..).step_by(BLOCK));
            for (block, left) in blocks.filter(|(block, _)| **block != [0; BLOCK]) {
                for (y, &cells) in block.iter().enumerate() {
                    for x in ones(cells.into()) {
                        out[first + (left + x) * steps[0] + y * steps[1]] = value;
                    }
                }
            }
        }
        Ok(())
    }

    /// Writes `true` or 1 for each cell that was reached, and `false` or 0 for the rest, in the
    /// lattice's order. Time is linear in the size of the array.
    ///
    /// # Errors
    /// If `out` does not have an item for each cell of the array, or memory is refused.
    pub fn copy_to_slice<T: From<bool> + Copy>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.order.check(out)?;
        let stack = self.stack;
        let steps = self.stack.steps(self.order);
        let [width, height, _] = stack.sides;
        if stack.is_whole() && steps[0] == 1 && (steps[1] == width || height == 1) {
            for (z, out) in out.chunks_mut(width * height).enumerate() {
                self.cells.copy_rows(z * stack.slice_rows(), out);
            }
            Ok(())
        } else if stack.is_whole() && !stack.is_layered() {
            self.cells.transposed()?.copy_to_slice(out)
        } else {
            out.fill(false.into());
            self.paint(true.into(), out)
        }
    }

    /// As [`Reached::copy_to_slice`], into a new vector.
    pub fn to_vec<T: From<bool> + Copy>(&self) -> Result<Vec<T>, GridError> {
        written(self.order.len(), false.into(), |out| self.copy_to_slice(out))
    }
}

/// Two are equal if they have the same cells, in arrays of the same size.
impl PartialEq for Reached {
    fn eq(&self, other: &Reached) -> bool {
        let is_same = |cell| self.contains(cell) == other.contains(cell);
        self.order.size() == other.order.size() && self.order.cells().all(is_same)
    }
}

impl Eq for Reached {}

impl fmt::Debug for Reached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reached").field("area", &self.area).finish_non_exhaustive()
    }
}

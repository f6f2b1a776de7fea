//! An array, or a window of it, as one grid: its slices one below another, with walls between.

use crate::base::{Lattice, Order, Point, WORD, Xyz, threshold};
use crate::grid::store::{BLOCK, Layout, trial_windows};

/// The columns of a tile.
pub(super) const TILE: usize = 8 * WORD;

/// Each array of three here is for the grid's columns, a slice's rows, and the slices.
#[derive(Clone, Copy)]
pub(super) struct Stack {
    pub(super) lattice: Lattice,
    /// How those lie in the whole array. A row lies together in memory.
    order: Order,
    origin: [usize; 3],
    pub(super) sides: [usize; 3],
    /// [`TILE`], or in a test a lesser power of two.
    pub(super) tile: usize,
}

impl Stack {
    pub(super) fn of(lattice: Lattice) -> Stack {
        let mut order = lattice.order().long_axes_first();
        // Slices of few rows would leave their blocks nearly empty.
        if order.sides[1] < order.sides[2].min(BLOCK) {
            order = order.swapped(1, 2);
        }
        let sides = if lattice.sides.contains(&0) { [1; 3] } else { order.sides };
        Stack { lattice, order, origin: [0; 3], sides, tile: threshold(TILE, WORD) }
    }

    /// A part of a 2-D array, laid as a grid of it is.
    pub(super) fn of_part(lattice: Lattice, Point { x, y }: Point, part: Layout) -> Stack {
        let sides = [part.width, part.height, 1];
        Stack {
            lattice,
            order: lattice.order().index_order(),
            origin: [x, y, 0],
            sides,
            tile: TILE,
        }
    }

    pub(super) fn trial_windows(self, starts: &[Xyz]) -> impl Iterator<Item = Stack> {
        let centres = starts.iter().map(move |&start| self.order.to_memory(start));
        trial_windows(centres, self.sides, [WORD, BLOCK, 1])
            .map(move |(_, [origin, sides])| Stack { origin, sides, ..self })
    }

    pub(super) fn is_whole(&self) -> bool {
        self.sides == self.order.sides
    }

    pub(super) fn is_layered(&self) -> bool {
        self.sides[2] > 1
    }

    /// From one slice to the next: whole bands, of which at least the last row is wall.
    pub(super) fn slice_rows(&self) -> usize {
        (self.sides[1] / BLOCK + 1) * BLOCK
    }

    pub(super) fn slice_blocks(&self) -> usize {
        self.slice_rows() / BLOCK * self.layout().stride()
    }

    pub(super) fn layout(&self) -> Layout {
        Layout {
            width: self.sides[0],
            height: self.slice_rows() * (self.sides[2] - 1) + self.sides[1],
        }
    }

    /// Where a cell of the lattice lies. One that is not in the window lies off the grid.
    pub(super) fn point(&self, cell: Xyz) -> Point {
        let at = self.order.to_memory(cell);
        let [x, y, z] = [0, 1, 2].map(|axis| at[axis].wrapping_sub(self.origin[axis]));
        match y < self.sides[1] && z < self.sides[2] {
            true => Point::new(x, z * self.slice_rows() + y),
            false => Point::new(usize::MAX, usize::MAX),
        }
    }

    /// How far apart two neighbours lie in a slice of `lattice`, which has the size of its own.
    pub(super) fn steps(&self, lattice: Lattice) -> [usize; 3] {
        self.order.to_memory(lattice.order().strides())
    }

    /// For a block's upper left cell, its index by those steps, and how many rows of the block are
    /// in the array.
    pub(super) fn rows_at(&self, corner: Point, steps: [usize; 3]) -> (usize, usize) {
        let at = self.place(corner);
        let index = (0..3).map(|axis| (self.origin[axis] + at[axis]) * steps[axis]).sum();
        let is_empty = self.lattice.sides.contains(&0);
        (index, if is_empty { 0 } else { (self.sides[1] - at[1]).min(BLOCK) })
    }

    /// Whether the block with this upper left cell touches an edge where the window was cut out.
    pub(super) fn is_at_cut(&self, corner: Point) -> bool {
        let at = self.place(corner);
        [BLOCK, BLOCK, 1].into_iter().enumerate().any(|(axis, thickness)| {
            let is_cut_short = self.origin[axis] + self.sides[axis] < self.order.sides[axis];
            (at[axis] == 0 && self.origin[axis] > 0)
                || (at[axis] + thickness >= self.sides[axis] && is_cut_short)
        })
    }

    fn place(&self, Point { x, y }: Point) -> [usize; 3] {
        if self.is_layered() {
            [x, y % self.slice_rows(), y / self.slice_rows()]
        } else {
            [x, y, 0]
        }
    }
}

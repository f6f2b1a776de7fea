//! An array, or a window of it, as one grid: its slices one below another, with walls between.

use crate::base::{Point, Xyz};
use crate::grid::store::{BLOCK, Layout, WORTHWHILE};
use crate::label::{Lattice, WORD};

/// Each array of three here is for the grid's columns, a slice's rows, and the slices.
#[derive(Clone, Copy)]
pub(super) struct Stack {
    pub(super) lattice: Lattice,
    /// Which of the lattice's axes each is. A row lies together in memory.
    names: [usize; 3],
    origin: [usize; 3],
    pub(super) sides: [usize; 3],
}

impl Stack {
    pub(super) fn of(lattice: Lattice) -> Stack {
        let mut names = lattice.long_axes_first();
        // Slices of few rows would leave their blocks nearly empty.
        if lattice.sides[names[1]] < lattice.sides[names[2]].min(BLOCK) {
            names.swap(1, 2);
        }
        let sides =
            if lattice.sides.contains(&0) { [1; 3] } else { names.map(|axis| lattice.sides[axis]) };
        Stack { lattice, names, origin: [0; 3], sides }
    }

    /// A window with every cell that is at most `radius` from the box of `starts`, if it is small
    /// enough to be worth a try.
    pub(super) fn window(self, starts: &[Xyz], radius: usize) -> Option<Stack> {
        let mut window = self;
        for (axis, unit) in [WORD, BLOCK, 1].into_iter().enumerate() {
            let places = starts.iter().map(|start| start.into_array()[self.names[axis]]);
            window.origin[axis] = places.clone().min()?.saturating_sub(radius) / unit * unit;
            let end = (places.max()? + radius + 1).next_multiple_of(unit).min(self.sides[axis]);
            window.sides[axis] = end - window.origin[axis];
        }
        let cells = |stack: Stack| stack.sides.iter().product::<usize>() as u64;
        (cells(window) <= cells(self) / WORTHWHILE).then_some(window)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.sides == self.names.map(|axis| self.lattice.sides[axis])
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
        let [x, y, z] = [0, 1, 2]
            .map(|axis| cell.into_array()[self.names[axis]].wrapping_sub(self.origin[axis]));
        match y < self.sides[1] && z < self.sides[2] {
            true => Point::new(x, z * self.slice_rows() + y),
            false => Point::new(usize::MAX, usize::MAX),
        }
    }

    /// How far apart two neighbours lie in a slice of `order`, which has the lattice's size.
    pub(super) fn steps(&self, order: Lattice) -> [usize; 3] {
        let [first, second, third] = order.fastest_first();
        let mut steps = [1; 3];
        steps[second] = order.sides[first];
        steps[third] = order.sides[first].wrapping_mul(order.sides[second]);
        self.names.map(|axis| steps[axis])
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
            let is_cut_short =
                self.origin[axis] + self.sides[axis] < self.lattice.sides[self.names[axis]];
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

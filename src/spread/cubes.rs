//! A volume as *cubes* of 4 x 4 x 4 cells, a word each. Whichever way a front faces, it has several
//! cells in each cube that it crosses, where a word along a row would mostly have one.
//!
//! Cubes of walls lie around the volume, which spares every test for an edge.
//!
//! With words along rows, or with single cells, the search takes half as long again as a plain queue
//! of bytes.

use crate::base::{GridError, Lattice, Order, WORD, Xyz, collected};
use crate::source::{Bitmap, Source, words};
use std::array::from_fn;

/// For each axis: the bits from a cell to the next, and the cells of the first face.
const AXES: [(u32, u64); 3] =
    [(1, 0x1111_1111_1111_1111), (4, 0x000F_000F_000F_000F), (16, 0xFFFF)];

/// A cube's place among the cubes, and its first cell's in the slice. In a step, each may wrap.
#[derive(Clone, Copy)]
pub(super) struct Cube {
    pub(super) word: usize,
    pub(super) first: usize,
}

/// The steps from a cube to a cube beside it, or to itself.
pub(super) struct Crossing {
    pub(super) step: Cube,
    /// The cells that they leave from, and how far those turn in the word.
    pub(super) from: u64,
    pub(super) turn: u32,
    /// The sets of other axes that they may also move along, each a bit for an axis. Some may repeat.
    pub(super) sideways: [usize; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Cubes {
    pub(super) lattice: Lattice,
    order: Order,
    /// The words from a cube to the next along each axis. It is 0 if there is only one.
    pitches: [usize; 3],
    pub(super) len: usize,
}

impl Cubes {
    pub(super) fn new(lattice: Lattice) -> Cubes {
        let order = lattice.order().in_layers();
        let mut all = 1;
        let pitches = order.sides.map(|side| match side.div_ceil(4) {
            1 => 0,
            count => {
                let next = all * (count + 1);
                std::mem::replace(&mut all, next)
            }
        });
        Cubes { lattice, order, pitches, len: all + pitches.iter().sum::<usize>() }
    }

    /// The cube of a cell of the lattice, and the cell's bit.
    pub(super) fn find(&self, cell: Xyz) -> (Cube, u64) {
        let [x, y, z] = self.order.to_memory(cell);
        (self.cube([x / 4, y / 4, z / 4]), 1 << (x % 4 + y % 4 * 4 + z % 4 * 16))
    }

    #[inline]
    fn cube(&self, at: [usize; 3]) -> Cube {
        Cube {
            first: self.step(at.map(|at| at as isize)).first,
            ..self.step(at.map(|at| at as isize + 1))
        }
    }

    #[inline]
    fn step(&self, [x, y, z]: [isize; 3]) -> Cube {
        let [width, height, _] = self.order.sides.map(|side| side as isize);
        let [a, b, c] = self.pitches.map(|pitch| pitch as isize);
        Cube {
            word: (x * a + y * b + z * c) as usize,
            first: (4 * ((z * height + y) * width + x)) as usize,
        }
    }

    /// For each bit of a cube, how far its cell lies in the slice from the first.
    pub(super) fn places(&self) -> [usize; WORD] {
        let [width, height, _] = self.order.sides;
        from_fn(|bit| (bit / 16 * height + bit / 4 % 4) * width + bit % 4)
    }

    /// Calls `add` with cubes and cells in them, until it has had all that are not background.
    #[inline]
    pub(super) fn read(
        &self,
        source: Source,
        mut add: impl FnMut(Cube, u64) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        let [width, height, _] = self.order.sides;
        for (row, bytes) in
            Bitmap::new(self.order.sides, [0; 2], 1)?.read(source)?.rows(0).enumerate()
        {
            let y = row % height;
            let z = row / height;
            let first = self.cube([0, y / 4, z / 4]);
            let shift = y % 4 * 4 + z % 4 * 16;
            for (cells, left) in
                words(bytes).zip((0..width).step_by(WORD)).filter(|&(cells, _)| cells != 0)
            {
                for x in (left..width.min(left + WORD)).step_by(4) {
                    add(
                        first.plus(Cube { word: x / 4, first: x }),
                        (cells >> (x - left) & 0xF) << shift,
                    )?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn crossings(&self) -> Result<Vec<Crossing>, GridError> {
        let steps =
            self.lattice.steps().into_iter().map(|step| self.order.to_memory(step)).chain([[0; 3]]);
        let steps =
            steps.filter(|step| (0..3).all(|axis| step[axis] == 0 || self.pitches[axis] > 0));
        collected(steps.map(|step| {
            let mut from = u64::MAX;
            let mut turn = 0u32;
            let mut crossed = 0usize;
            for (axis, (bits, face)) in
                AXES.into_iter().enumerate().filter(|&(axis, _)| step[axis] != 0)
            {
                from &= if step[axis] < 0 { face } else { face << (3 * bits) };
                turn = turn.wrapping_add_signed(-3 * bits as i32 * step[axis] as i32);
                crossed |= 1 << axis;
            }
            let is_widest = |axes: &usize| {
                axes & crossed == 0 && (axes | crossed).count_ones() as usize == self.lattice.reach
            };
            let mut sideways = (0..8).filter(is_widest).cycle();
            Crossing {
                step: self.step(step),
                from,
                turn,
                sideways: from_fn(|_| sideways.next().unwrap_or(0)),
            }
        }))
    }
}

impl Cube {
    #[inline(always)]
    pub(super) fn plus(self, step: Cube) -> Cube {
        Cube { word: self.word.wrapping_add(step.word), first: self.first.wrapping_add(step.first) }
    }
}

/// The cells, and those beside them in their cube along `axis`.
#[inline(always)]
pub(super) fn widened(cells: u64, axis: usize) -> u64 {
    let (bits, face) = AXES[axis];
    cells | (cells << bits) & !face | (cells & !face) >> bits
}

//! An array as the labeller sees it: one string of bits, in the order of memory.
//!
//! Rows follow each other with no gap, so a short row costs no more a cell than a long one, and a
//! neighbour is always the same number of bits away. Only where rows come one by one, or are
//! labelled in strips, is each *padded* to whole words that end in a wall.

use super::bits::{CHUNK, WORD};
use crate::base::{Lattice, Order};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Axes {
    /// The cells of a row, the rows of a layer, and the layers. A side of 1 comes last.
    pub(super) sides: [usize; 3],
    /// How those lie in the whole array.
    pub(super) order: Order,
    pub(super) lattice: Lattice,
    /// The bits from one row to the next.
    pub(super) pitch: usize,
}

impl Axes {
    /// The lattice's cells must fit in memory.
    pub(super) fn of(lattice: Lattice) -> Axes {
        let order = lattice.order().long_axes_first();
        let is_empty = lattice.sides.contains(&0);
        let sides = if is_empty { [1, 0, 1] } else { order.sides };
        Axes { sides, order, lattice, pitch: sides[0] }
    }

    /// The padded rows of a 2-D lattice, however short.
    pub(super) fn rows_of(lattice: Lattice) -> Axes {
        Axes { sides: lattice.sides, order: lattice.order(), lattice, pitch: 0 }.padded()
    }

    pub(super) fn padded(self) -> Axes {
        Axes { pitch: (self.sides[0] / WORD + 1) * WORD, ..self }
    }

    /// The axes of its strips. Each layer of them ends in a row of walls, alone or below a row of cells.
    pub(super) fn of_strips(self) -> Axes {
        let [width, height, depth] = self.sides;
        Axes { sides: [width, height / 2 + 1, depth.div_ceil(2)], ..self }
    }

    /// The slowest axis that is longer than 1. A stretch of it is a stretch of the slice.
    pub(super) fn slowest(&self) -> usize {
        self.sides.iter().rposition(|&side| side > 1).unwrap_or(0)
    }

    /// The same axes, with only `len` places along the slowest.
    pub(super) fn cut_to(mut self, len: usize) -> Axes {
        let axis = self.slowest();
        let is_padded = self.is_padded();
        self.sides[axis] = len;
        if is_padded { self.padded() } else { Axes { pitch: self.sides[0], ..self } }
    }

    pub(super) fn is_padded(&self) -> bool {
        self.pitch != self.sides[0]
    }

    pub(super) fn is_layered(&self) -> bool {
        self.sides[2] > 1
    }

    /// The bits from one layer to the next.
    pub(super) fn layer(&self) -> usize {
        self.pitch * self.sides[1]
    }

    pub(super) fn cells(&self) -> usize {
        self.sides.iter().product()
    }

    pub(super) fn words(&self) -> usize {
        (self.layer() * self.sides[2]).div_ceil(WORD)
    }

    /// The bits of the chunk that begins at `first`, as far as the array goes, each moved on `by`.
    #[inline(always)]
    pub(super) fn chunk_bits(&self, first: usize, by: usize) -> Range<usize> {
        first + by..(first + CHUNK * WORD).min(self.layer() * self.sides[2]) + by
    }

    /// How many bits away a cell is that lies so far along the row, down the rows and layers.
    pub(super) fn offset(&self, [x, y, z]: [isize; 3]) -> isize {
        x + y * self.pitch as isize + z * self.layer() as isize
    }

    /// The cells and the words of a *segment*: a stretch of the slice that begins at a word.
    pub(super) fn segment(&self) -> (usize, usize) {
        if self.is_padded() { (self.sides[0], self.pitch / WORD) } else { (CHUNK * WORD, CHUNK) }
    }

    /// Each segment's cells, and its first word.
    pub(super) fn segments(&self) -> impl Iterator<Item = (Range<usize>, usize)> + use<> {
        let (cells, words) = self.segment();
        let all = self.cells();
        let ranges =
            (0..all).step_by(cells).map(move |first| first..usize::min(first + cells, all));
        ranges.zip((0..).step_by(words))
    }

    /// Returns a function from a cell of the slice to its column, row and layer. Cells must come in
    /// order, from `start` on.
    #[inline(always)]
    pub(super) fn locator(&self, start: usize) -> impl FnMut(usize) -> [usize; 3] + use<> {
        let width = self.sides[0];
        let height = self.sides[1].max(1);
        let row = start / width;
        let [mut first, mut y, mut z] = [row * width, row % height, row / height];
        move |cell| {
            while cell - first >= width {
                first += width;
                (y, z) = if y + 1 == height { (0, z + 1) } else { (y + 1, z) };
            }
            [cell - first, y, z]
        }
    }
}

//! A box of an array, which is copied so that a short search need not read the rest.

use crate::base::{GridError, Lattice, WORD, Xyz, filled, has_bit, threshold, zeros};
use crate::source::CellSource;
use std::array::from_fn;
use std::ops::Range;

/// A cutout is worth its copy if the array has more than so many times its cells.
const SMALLER: u64 = 16;

pub(super) struct Cutout {
    whole: Lattice,
    corner: [usize; 3],
    pub(super) lattice: Lattice,
}

impl Cutout {
    /// The box of all that is at most so many `steps` from one of `cells`, unless that is much of the array.
    pub(super) fn around(whole: Lattice, cells: &[Xyz], steps: u64) -> Option<Cutout> {
        let steps = steps.try_into().unwrap_or(usize::MAX);
        let mut corner = [0; 3];
        let mut sides = [0; 3];
        for axis in 0..3 {
            let places = cells.iter().map(|cell| cell.into_array()[axis]);
            corner[axis] = places.clone().min()?.saturating_sub(steps);
            let last = places.max()?.saturating_add(steps).min(whole.sides[axis] - 1);
            sides[axis] = last + 1 - corner[axis];
        }
        let lattice = whole.resized(Xyz::from_array(sides));
        let is_small = lattice.len().saturating_mul(threshold(SMALLER, 1)) < whole.len();
        is_small.then_some(Cutout { whole, corner, lattice })
    }

    /// From a cell of the array, that of the cutout.
    pub(super) fn inner(&self, cell: Xyz) -> Xyz {
        Xyz::from_array(from_fn(|axis| cell.into_array()[axis] - self.corner[axis]))
    }

    pub(super) fn outer(&self, cell: Xyz) -> Xyz {
        Xyz::from_array(from_fn(|axis| cell.into_array()[axis] + self.corner[axis]))
    }

    /// Whether each of its cells is open.
    pub(super) fn read(&self, source: &dyn CellSource) -> Result<Vec<bool>, GridError> {
        let mut open = filled(self.lattice.cell_count(), false)?;
        let mut words = zeros(self.width().div_ceil(WORD))?;
        for (open, row) in open.chunks_mut(self.width()).zip(self.rows()) {
            source.read(row, &mut words);
            for (x, open) in open.iter_mut().enumerate() {
                *open = has_bit(&words, x);
            }
        }
        Ok(open)
    }

    /// Calls `write` with each of the cutout's `items`, and the same cell's item of `out`.
    pub(super) fn write<T: Copy, U>(&self, items: &[T], out: &mut [U], write: impl Fn(T, &mut U)) {
        for (items, row) in items.chunks(self.width()).zip(self.rows()) {
            for (&item, out) in items.iter().zip(&mut out[row]) {
                write(item, out);
            }
        }
    }

    fn width(&self) -> usize {
        self.whole.order().long_axes_first().to_memory(self.lattice.size())[0]
    }

    /// Where its rows lie in the array's slice.
    fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let order = self.whole.order().long_axes_first();
        let [left, top, front] = order.to_memory(Xyz::from_array(self.corner));
        let [width, height, depth] = order.to_memory(self.lattice.size());
        (0..height * depth).map(move |row| {
            let whole_row = (front + row / height) * order.sides[1] + top + row % height;
            let first = whole_row * order.sides[0] + left;
            first..first + width
        })
    }
}

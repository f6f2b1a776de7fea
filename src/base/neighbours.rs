//! A cell's neighbours, by their places in a slice.

use super::{Order, WORD, Xyz};

/// Some steps to a cell's neighbours. A set of them is a bit for each.
pub(crate) struct Neighbours {
    sides: [usize; 3],
    /// In memory order. None goes along an axis of length 1.
    pub(crate) steps: Vec<[isize; 3]>,
    /// How far each goes in the slice.
    pub(crate) offsets: Vec<isize>,
    /// For each end of each axis, those that lead out of the array there.
    leaving: [[u64; 2]; 3],
}

impl Neighbours {
    /// The steps stay in their order.
    pub(crate) fn new(order: Order, steps: &[Xyz<isize>]) -> Neighbours {
        let sides = order.sides;
        let mut steps = Vec::from_iter(steps.iter().map(|&step| order.to_memory(step)));
        steps.retain(|step| (0..3).all(|axis| step[axis] == 0 || sides[axis] != 1));
        let mut offsets = Vec::new();
        let mut leaving = [[0; 2]; 3];
        for &step in &steps {
            for axis in (0..3).filter(|&axis| step[axis] != 0) {
                leaving[axis][usize::from(step[axis] > 0)] |= 1 << offsets.len();
            }
            let [x, y, z] = step;
            offsets.push((z * sides[1] as isize + y) * sides[0] as isize + x);
        }
        Neighbours { sides, steps, offsets, leaving }
    }

    /// The steps from `cell` that stay inside the array.
    #[inline(always)]
    pub(crate) fn inside(&self, cell: usize) -> u64 {
        let [width, height, _] = self.sides;
        let place = [cell % width, cell / width % height, cell / width / height];
        let mut outside = 0;
        for ((at, side), [first, last]) in place.into_iter().zip(self.sides).zip(self.leaving) {
            outside |= if at == 0 { first } else { 0 };
            outside |= if at + 1 == side { last } else { 0 };
        }
        !outside & ((1 << self.offsets.len()) - 1)
    }

    /// The steps from `cell` to those that have a bit in `cells`.
    #[inline(always)]
    pub(crate) fn among(&self, cells: &[u64], cell: usize) -> u64 {
        let mut steps = 0;
        for &offset in self.offsets.iter().rev() {
            let next = cell.wrapping_add_signed(offset);
            steps = steps << 1 | cells.get(next / WORD).map_or(0, |word| word >> (next % WORD) & 1);
        }
        steps & self.inside(cell)
    }
}

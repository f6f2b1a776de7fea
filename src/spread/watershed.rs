//! The watershed: a flood from many markers, lowest ground first.
//!
//! Cells leave the queue in batches. The heights of all their new neighbours are then read together,
//! so that they are fetched from memory together. No order changes by that, since whatever joins the
//! queue comes after every cell that is as low.

use super::queue::{Marked, Queue};
use crate::base::{GridError, Lattice, WORD, Xyz, ones, reserve};
use crate::simd::at_level;

const BATCH: usize = 64;

/// Floods from `starts`, through the cells that have a bit in `free`, which the starts have not.
/// `settle` is given each cell that has gained a marker, and sets its height.
pub(crate) fn flood(
    lattice: Lattice,
    free: &mut [u64],
    mut starts: Vec<Marked>,
    settle: &mut dyn FnMut(&mut [Marked]),
) -> Result<(), GridError> {
    let order = lattice.order();
    if !order.is_index_order() {
        starts.sort_unstable_by_key(|start| order.rank(start.cell));
    }
    let neighbours = Neighbours::of(lattice);
    let mut queue = Queue::new()?;
    let mut lowest = Vec::new();
    let mut gained = starts;
    at_level(
        #[inline(always)]
        || {
            let mut done = 0;
            loop {
                settle(&mut gained);
                for cell in gained.drain(..) {
                    queue.join(cell)?;
                }
                if done == lowest.len() {
                    queue.take_lowest(&mut lowest)?;
                    done = 0;
                }
                let batch = &lowest[done..lowest.len().min(done + BATCH)];
                if batch.is_empty() {
                    return Ok(());
                }
                reserve(&mut gained, batch.len() * neighbours.offsets.len())?;
                for &Marked { cell, marker, .. } in batch {
                    for step in ones(neighbours.among(free, cell)) {
                        let cell = cell.wrapping_add_signed(neighbours.offsets[step]);
                        free[cell / WORD] ^= 1 << (cell % WORD);
                        gained.push(Marked { cell, height: 0, marker });
                    }
                }
                done += batch.len();
            }
        },
    )
}

/// The steps to a cell's neighbours, in index order. A set of them is a bit for each.
struct Neighbours {
    sides: [usize; 3],
    /// How far each goes in the slice.
    offsets: Vec<isize>,
    /// For each end of each axis, those that lead out of the array there.
    leaving: [[u64; 2]; 3],
}

impl Neighbours {
    fn of(lattice: Lattice) -> Neighbours {
        let order = lattice.order();
        let sides = order.sides;
        let mut steps = lattice.steps();
        steps.sort_unstable_by_key(|&Xyz { x, y, z }| [z, y, x]);
        let mut offsets = Vec::new();
        let mut leaving = [[0; 2]; 3];
        for step in steps.into_iter().map(|step| order.to_memory(step)) {
            if (0..3).any(|axis| step[axis] != 0 && sides[axis] == 1) {
                continue;
            }
            for axis in (0..3).filter(|&axis| step[axis] != 0) {
                leaving[axis][usize::from(step[axis] > 0)] |= 1 << offsets.len();
            }
            let [x, y, z] = step;
            offsets.push((z * sides[1] as isize + y) * sides[0] as isize + x);
        }
        Neighbours { sides, offsets, leaving }
    }

    /// The steps from `cell` to those that have a bit in `cells`.
    #[inline(always)]
    fn among(&self, cells: &[u64], cell: usize) -> u64 {
        let [width, height, _] = self.sides;
        let place = [cell % width, cell / width % height, cell / width / height];
        let mut outside = 0;
        for ((at, side), [first, last]) in place.into_iter().zip(self.sides).zip(self.leaving) {
            outside |= if at == 0 { first } else { 0 };
            outside |= if at + 1 == side { last } else { 0 };
        }
        let mut steps = 0;
        for &offset in self.offsets.iter().rev() {
            let next = cell.wrapping_add_signed(offset);
            steps = steps << 1 | cells.get(next / WORD).map_or(0, |word| word >> (next % WORD) & 1);
        }
        steps & !outside
    }
}

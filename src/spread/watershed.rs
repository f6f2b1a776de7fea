//! The watershed: a flood from many markers, lowest ground first.
//!
//! Cells leave the queue in batches. The heights of all their new neighbours are then read together,
//! so that they are fetched from memory together. No order changes by that, since whatever joins the
//! queue comes after every cell that is as low.

use super::queue::{Marked, Queue};
use crate::base::{GridError, Lattice, WORD, Xyz, collected, ones, reserve};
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
    let axes = lattice.fastest_first();
    let [width, height, depth] = axes.map(|axis| lattice.sides[axis]);
    // In index order: how far each neighbour lies in the slice.
    let mut steps = collected(
        lattice
            .steps()
            .filter(|step| (0..3).all(|axis| step[axis] == 0 || lattice.sides[axis] > 1)),
    )?;
    steps.sort_unstable_by_key(|&[x, y, z]| [z, y, x]);
    let steps = collected(steps.into_iter().map(|step| axes.map(|axis| step[axis])))?;
    let offsets =
        collected(steps.iter().map(|&[x, y, z]| (z * height as isize + y) * width as isize + x))?;
    // For each end of each axis, a bit for the steps that lead out there.
    let leaving = |axis: usize, way| {
        steps.iter().rfold(0, |bits, step| bits << 1 | u64::from(step[axis] == way))
    };
    let leaving = [0, 1, 2].map(|axis| [leaving(axis, -1), leaving(axis, 1)]);
    if lattice.is_fortran {
        starts.sort_unstable_by_key(|start| {
            let Xyz { x, y, z } = lattice.cell_at(start.cell);
            [z, y, x]
        });
    }
    let (mut queue, mut lowest, mut gained) = (Queue::new()?, Vec::new(), starts);
    at_level(
        #[inline(always)]
        || {
            let mut done = 0;
            loop {
                settle(&mut gained);
                gained.drain(..).try_for_each(|cell| queue.join(cell))?;
                if done == lowest.len() {
                    queue.take_lowest(&mut lowest)?;
                    done = 0;
                }
                let batch = &lowest[done..lowest.len().min(done + BATCH)];
                if batch.is_empty() {
                    return Ok(());
                }
                reserve(&mut gained, batch.len() * offsets.len())?;
                for &Marked { cell, marker, .. } in batch {
                    let (row, x) = (cell / width, cell % width);
                    let places = [(x, width), (row % height, height), (row / height, depth)];
                    let outside = places.iter().zip(leaving).fold(
                        0,
                        |outside, (&(at, side), [first, last])| {
                            outside
                                | if at == 0 { first } else { 0 }
                                | if at + 1 == side { last } else { 0 }
                        },
                    );
                    let open = offsets.iter().rfold(0, |open, &offset| {
                        let next = cell.wrapping_add_signed(offset);
                        open << 1
                            | free.get(next / WORD).map_or(0, |word| word >> (next % WORD) & 1)
                    });
                    for cell in
                        ones(open & !outside).map(|step| cell.wrapping_add_signed(offsets[step]))
                    {
                        free[cell / WORD] ^= 1 << (cell % WORD);
                        gained.push(Marked { cell, height: 0, marker });
                    }
                }
                done += batch.len();
            }
        },
    )
}

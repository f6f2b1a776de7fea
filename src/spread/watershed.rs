//! The watershed: a flood from many markers, lowest ground first.
//!
//! Cells leave the queue in batches. The heights of all their new neighbours are then read together,
//! so that they are fetched from memory together. No order changes by that, since whatever joins the
//! queue comes after every cell that is as low.

use super::queue::{Marked, Queue};
use crate::base::{GridError, Lattice, Neighbours, WORD, Xyz, ones, reserve};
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
    let mut steps = lattice.steps();
    steps.sort_unstable_by_key(|&Xyz { x, y, z }| [z, y, x]);
    let neighbours = Neighbours::new(order, &steps);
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

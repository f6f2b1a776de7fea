//! The watershed where many cells share each height.
//!
//! Cells leave the queue in batches. The heights of all their new neighbours are then read together,
//! so that they are fetched from memory together. No order changes by that, since whatever joins the
//! queue comes after every cell that is as low.

use super::Key;
use super::queue::{PAGE, Queue, room};
use super::stepper::Stepper;
use crate::base::{GridError, Order, Zeroed, places};
use crate::simd::at_level;

pub(super) fn flood<K: Key>(
    stepper: &mut Stepper,
    rims: &[u64],
    order: Order,
) -> Result<(), GridError> {
    let count = |cells: &[u64]| cells.iter().map(|word| word.count_ones() as usize).sum::<usize>();
    let mut room = room::<K>(count(rims) + count(stepper.free))?;
    let mut queue = Queue::new(&mut room)?;
    let mut ranks = vec![0; PAGE * stepper.neighbours.offsets.len().max(1)];
    let mut starts = Zeroed::new(count(rims))?;
    for (start, cell) in starts.iter_mut().zip(places(rims)) {
        *start = cell;
    }
    if !order.is_index_order() {
        starts.sort_unstable_by_key(|&cell| order.rank(cell));
    }
    for cells in starts.chunks(PAGE) {
        stepper.basins.look_up(cells, &mut ranks);
        queue.join_all(cells, &ranks);
    }
    drop(starts);
    let mut gained = Vec::new();
    at_level(
        #[inline(always)]
        || {
            while let batch @ [_, ..] = queue.take_lowest() {
                gained.clear();
                for [_, from] in batch {
                    gained.extend(stepper.step_on(from.key() as usize).iter().map(|&[_, to]| to));
                }
                stepper.basins.look_up(&gained, &mut ranks);
                queue.join_all(&gained, &ranks);
            }
        },
    );
    Ok(())
}

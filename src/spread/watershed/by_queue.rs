//! The watershed where many cells share each height.
//!
//! Cells leave the queue in batches. The heights of all their new neighbours are then read together,
//! so that they are fetched from memory together. No order changes by that, since whatever joins the
//! queue comes after every cell that is as low.

use super::Key;
use super::queue::Queue;
use super::stepper::Stepper;
use crate::base::{GridError, Order, collected, places};
use crate::simd::at_level;

const BATCH: usize = 64;

pub(super) fn flood<K: Key>(
    stepper: &mut Stepper,
    rims: &[u64],
    order: Order,
) -> Result<(), GridError> {
    let mut rims = collected(places(rims))?;
    if !order.is_index_order() {
        rims.sort_unstable_by_key(|&cell| order.rank(cell));
    }
    let mut queue = Queue::<K>::new()?;
    let mut ranks = vec![0; BATCH * stepper.neighbours.offsets.len().max(1)];
    let mut lowest = Vec::new();
    let mut gained = Vec::new();
    at_level(
        #[inline(always)]
        || {
            for cells in rims.chunks(BATCH) {
                stepper.basins.look_up(cells, &mut ranks);
                queue.join_all(cells, &ranks)?;
            }
            drop(rims);
            loop {
                queue.take_lowest(&mut lowest)?;
                if lowest.is_empty() {
                    return Ok(());
                }
                for batch in lowest.chunks(BATCH) {
                    gained.clear();
                    for [_, from] in batch {
                        gained
                            .extend(stepper.step_on(from.key() as usize).iter().map(|&[_, to]| to));
                    }
                    stepper.basins.look_up(&gained, &mut ranks);
                    queue.join_all(&gained, &ranks)?;
                }
            }
        },
    )
}

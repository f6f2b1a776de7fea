//! The blocks that wait for a visit, the one with the cheapest news first.

use super::block::News;
use crate::base::{GridError, Number, Zeroed};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The rank of a total, and the index of a block.
type Entry = Reverse<(u64, usize)>;

pub(super) struct WorkList {
    /// How many blocks lie along each axis.
    counts: [usize; 3],
    /// That of each block. One with none does not wait.
    news: Zeroed<News>,
    /// The cheapest total among each block's news.
    cheapest: Zeroed<f64>,
    /// An entry is stale if its block no longer waits with that total.
    heap: BinaryHeap<Entry>,
}

impl WorkList {
    pub(super) fn new(counts: [usize; 3]) -> Result<WorkList, GridError> {
        let len = counts.iter().product();
        let news = Zeroed::new(len)?;
        Ok(WorkList { counts, news, cheapest: Zeroed::new(len)?, heap: BinaryHeap::new() })
    }

    /// Gives a block more news, of which `total` is the cheapest. A place outside the array is ignored.
    #[inline(always)]
    pub(super) fn wake(
        &mut self,
        place: [usize; 3],
        total: f64,
        news: News,
    ) -> Result<(), GridError> {
        if (0..3).any(|axis| place[axis] >= self.counts[axis]) {
            return Ok(());
        }
        let index = (place[2] * self.counts[1] + place[1]) * self.counts[0] + place[0];
        if self.news[index] == News::default() || total < self.cheapest[index] {
            let bytes = size_of::<Entry>() * (self.heap.len() + 1);
            self.heap.try_reserve(1).map_err(|_| GridError::OutOfMemory { bytes })?;
            self.heap.push(Reverse((total.rank(), index)));
            self.cheapest[index] = total;
        }
        for (all, more) in self.news[index].as_flattened_mut().iter_mut().zip(news.as_flattened()) {
            *all |= more;
        }
        Ok(())
    }

    /// The place and the news of the block that is next, unless all of that costs over `limit`.
    #[inline(always)]
    pub(super) fn take(&mut self, limit: f64) -> Option<([usize; 3], News)> {
        loop {
            let Reverse((rank, index)) = self.heap.pop()?;
            let cheapest = self.cheapest[index];
            if self.news[index] != News::default() && cheapest.rank() == rank {
                let [columns, rows, _] = self.counts;
                let place = [index % columns, index / columns % rows, index / columns / rows];
                return (cheapest <= limit).then(|| (place, std::mem::take(&mut self.news[index])));
            }
        }
    }
}

//! The watershed's queue: the lowest leaves first, and of equals the one that came first.
//!
//! It is a radix heap, which works because nothing joins below the present level. A cell waits in the
//! bucket of the highest byte in which its height differs from that level. When the lowest bucket's
//! turn comes, its least height becomes the level, and its cells are dealt out again. Each then falls
//! by a byte or more, so it moves at most eight times. Equal heights always share a bucket, and so
//! keep their order.

use crate::base::{GridError, WORD, filled, push};

const BUCKETS: usize = 8 * 256;
/// An empty bucket keeps its memory only if it has room for no more cells than this.
const MOST_KEPT: usize = 1024;

/// A cell of the slice that has its marker.
#[derive(Clone, Copy)]
pub(crate) struct Marked {
    pub(crate) cell: usize,
    /// Its height's rank.
    pub(crate) height: u64,
    pub(crate) marker: u64,
}

pub(super) struct Queue {
    level: u64,
    /// The cells at that level.
    due: Vec<Marked>,
    buckets: Vec<Vec<Marked>>,
    /// A bit for each bucket that has a cell, and one for each word of those that has a bit.
    used: [u64; BUCKETS / WORD],
    used_words: u32,
}

impl Queue {
    pub(super) fn new() -> Result<Queue, GridError> {
        let buckets = filled(BUCKETS, Vec::new())?;
        Ok(Queue { level: 0, due: Vec::new(), buckets, used: [0; BUCKETS / WORD], used_words: 0 })
    }

    /// A cell that is below the level joins at the level.
    #[inline(always)]
    pub(super) fn join(&mut self, cell: Marked) -> Result<(), GridError> {
        if cell.height <= self.level {
            return push(&mut self.due, cell);
        }
        let byte = (cell.height ^ self.level).ilog2() as usize / 8;
        let bucket = byte * 256 + usize::from((cell.height >> (8 * byte)) as u8);
        self.used[bucket / WORD] |= 1 << (bucket % WORD);
        self.used_words |= 1 << (bucket / WORD);
        push(&mut self.buckets[bucket], cell)
    }

    /// Sets `cells` to all that are the lowest, in their order. There are none if the queue is empty.
    #[inline(always)]
    pub(super) fn take_lowest(&mut self, cells: &mut Vec<Marked>) -> Result<(), GridError> {
        if self.due.is_empty() && self.used_words != 0 {
            let word = self.used_words.trailing_zeros() as usize;
            let bucket = word * WORD + self.used[word].trailing_zeros() as usize;
            self.used[word] &= self.used[word] - 1;
            self.used_words ^= u32::from(self.used[word] == 0) << word;
            let mut lowest = std::mem::take(&mut self.buckets[bucket]);
            self.level = lowest.iter().fold(u64::MAX, |least, cell| least.min(cell.height));
            lowest.drain(..).try_for_each(|cell| self.join(cell))?;
            if lowest.capacity() <= MOST_KEPT {
                self.buckets[bucket] = lowest;
            }
        }
        cells.clear();
        std::mem::swap(cells, &mut self.due);
        Ok(())
    }
}

//! The watershed's queue: the lowest leaves first, and of equals the one that came first.
//!
//! It is a radix heap, which works because nothing joins below the present level. A cell waits in the
//! bucket of the highest byte in which its height differs from that level. When the lowest bucket's
//! turn comes, its least height becomes the level, and its cells are dealt out again. Each then falls
//! by a byte or more, so it moves at most eight times. Equal heights always share a bucket, and so
//! keep their order.

use super::Key;
use crate::base::{GridError, WORD, filled, push};

const BUCKETS: usize = 8 * 256;
/// An empty bucket keeps its memory only if it has room for no more cells than this.
const MOST_KEPT: usize = 1024;

/// Each of its cells is `[rank of its height, cell]`.
pub(super) struct Queue<K> {
    level: u64,
    /// The cells at that level.
    due: Vec<[K; 2]>,
    buckets: Vec<Vec<[K; 2]>>,
    /// A bit for each bucket that has a cell, and one for each word of those that has a bit.
    used: [u64; BUCKETS / WORD],
    used_words: u32,
}

impl<K: Key> Queue<K> {
    pub(super) fn new() -> Result<Self, GridError> {
        let buckets = filled(BUCKETS, Vec::new())?;
        Ok(Queue { level: 0, due: Vec::new(), buckets, used: [0; BUCKETS / WORD], used_words: 0 })
    }

    #[inline(always)]
    pub(super) fn join_all(&mut self, cells: &[usize], ranks: &[u64]) -> Result<(), GridError> {
        for (&cell, &rank) in cells.iter().zip(ranks) {
            self.join([K::narrow(rank), K::narrow(cell as u64)])?;
        }
        Ok(())
    }

    /// A cell that is below the level joins at the level.
    #[inline(always)]
    fn join(&mut self, cell: [K; 2]) -> Result<(), GridError> {
        let height = cell[0].key();
        if height <= self.level {
            return push(&mut self.due, cell);
        }
        let byte = (height ^ self.level).ilog2() as usize / 8;
        let bucket = byte * 256 + usize::from((height >> (8 * byte)) as u8);
        self.used[bucket / WORD] |= 1 << (bucket % WORD);
        self.used_words |= 1 << (bucket / WORD);
        push(&mut self.buckets[bucket], cell)
    }

    /// Sets `cells` to all that are the lowest, in their order. There are none if the queue is empty.
    #[inline(always)]
    pub(super) fn take_lowest(&mut self, cells: &mut Vec<[K; 2]>) -> Result<(), GridError> {
        if self.due.is_empty() && self.used_words != 0 {
            let word = self.used_words.trailing_zeros() as usize;
            let bucket = word * WORD + self.used[word].trailing_zeros() as usize;
            self.used[word] &= self.used[word] - 1;
            self.used_words ^= u32::from(self.used[word] == 0) << word;
            let mut lowest = std::mem::take(&mut self.buckets[bucket]);
            self.level = lowest.iter().fold(u64::MAX, |least, cell| least.min(cell[0].key()));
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

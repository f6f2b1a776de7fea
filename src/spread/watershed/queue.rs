//! The watershed's queue: the lowest leaves first, and of equals the one that came first.
//!
//! It is a radix heap, which works because nothing joins below the present level. A cell waits in the
//! bucket of the highest byte in which its height differs from that level. When the lowest bucket's
//! turn comes, its least height becomes the level, and its cells are dealt out again. Each then falls
//! by a byte or more, so it moves at most eight times. Equal heights always share a bucket, and so
//! keep their order.
//!
//! A bucket is a chain of small pages, from one array, and a page is used again as soon as it is empty.
//! Vectors that grow and are dealt out would take up to three times the memory.

use super::Key;
use crate::base::{GridError, WORD, Zeroed, filled};

const BUCKETS: usize = 8 * 256;
/// The bucket of the cells at the level.
const DUE: usize = BUCKETS;
pub(super) const PAGE: usize = 64;

/// Each of its pages but the last is full.
#[derive(Clone, Copy, Default)]
struct Bucket {
    first: usize,
    last: usize,
    len: usize,
    least: u64,
}

/// Each of its cells is `[rank of its height, cell]`.
pub(super) struct Queue<'a, K> {
    level: u64,
    buckets: Vec<Bucket>,
    cells: &'a mut [[K; 2]],
    /// For each page that has been used, the next of its bucket, or of the empty ones. 0 is no page.
    next: Vec<usize>,
    first_empty: usize,
    pages_used: usize,
    /// A bit for each bucket that has a cell, and one for each word of those that has a bit.
    used: [u64; BUCKETS / WORD],
    used_words: u32,
}

/// The memory for a queue that at most so many cells will join. What is never used costs nothing.
pub(super) fn room<K: Key>(cells: usize) -> Result<Zeroed<[K; 2]>, GridError> {
    Zeroed::new((cells / PAGE + cells.min(BUCKETS) + 4) * PAGE)
}

impl<'a, K: Key> Queue<'a, K> {
    pub(super) fn new(room: &'a mut [[K; 2]]) -> Result<Self, GridError> {
        Ok(Queue {
            level: 0,
            buckets: filled(BUCKETS + 1, Bucket::default())?,
            next: filled(room.len() / PAGE, 0)?,
            cells: room,
            first_empty: 0,
            pages_used: 0,
            used: [0; BUCKETS / WORD],
            used_words: 0,
        })
    }

    #[inline(always)]
    pub(super) fn join_all(&mut self, cells: &[usize], ranks: &[u64]) {
        for (&cell, &rank) in cells.iter().zip(ranks) {
            self.join([K::narrow(rank), K::narrow(cell as u64)]);
        }
    }

    /// Takes the first few of the cells that are the lowest. There are none if the queue is empty.
    #[inline(always)]
    pub(super) fn take_lowest(&mut self) -> &[[K; 2]] {
        if self.buckets[DUE].len == 0 {
            if self.used_words == 0 {
                return &[];
            }
            self.deal_out_lowest();
        }
        let (page, len) = self.take_page(DUE);
        self.give_back(page);
        &self.cells[page * PAGE..][..len]
    }

    #[inline(always)]
    fn deal_out_lowest(&mut self) {
        let word = self.used_words.trailing_zeros() as usize;
        let lowest = word * WORD + self.used[word].trailing_zeros() as usize;
        self.used[word] &= self.used[word] - 1;
        self.used_words ^= u32::from(self.used[word] == 0) << word;
        self.level = self.buckets[lowest].least;
        while self.buckets[lowest].len > 0 {
            let (page, len) = self.take_page(lowest);
            for place in page * PAGE..page * PAGE + len {
                self.join(self.cells[place]);
            }
            self.give_back(page);
        }
    }

    /// A cell that is below the level joins at the level.
    #[inline(always)]
    fn join(&mut self, cell: [K; 2]) {
        let height = cell[0].key();
        let mut index = DUE;
        if height > self.level {
            let byte = (height ^ self.level).ilog2() as usize / 8;
            index = byte * 256 + usize::from((height >> (8 * byte)) as u8);
            self.used[index / WORD] |= 1 << (index % WORD);
            self.used_words |= 1 << (index / WORD);
        }
        let len = self.buckets[index].len;
        if len.is_multiple_of(PAGE) {
            self.add_page(index);
        }
        let bucket = &mut self.buckets[index];
        self.cells[bucket.last * PAGE + len % PAGE] = cell;
        bucket.len = len + 1;
        bucket.least = bucket.least.min(height);
    }

    fn add_page(&mut self, bucket: usize) {
        let page = if self.first_empty == 0 {
            self.pages_used += 1;
            self.pages_used
        } else {
            let page = self.first_empty;
            self.first_empty = self.next[page];
            page
        };
        let bucket = &mut self.buckets[bucket];
        if bucket.len == 0 {
            *bucket = Bucket { first: page, last: page, len: 0, least: u64::MAX };
        } else {
            self.next[bucket.last] = page;
            bucket.last = page;
        }
    }

    /// Takes the first page of a bucket that has one. Returns it, and its number of cells.
    #[inline(always)]
    fn take_page(&mut self, bucket: usize) -> (usize, usize) {
        let bucket = &mut self.buckets[bucket];
        let page = bucket.first;
        let len = bucket.len.min(PAGE);
        bucket.first = self.next[page];
        bucket.len -= len;
        (page, len)
    }

    #[inline(always)]
    fn give_back(&mut self, page: usize) {
        self.next[page] = std::mem::replace(&mut self.first_empty, page);
    }
}

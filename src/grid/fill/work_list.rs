//! The blocks that wait for a visit: first in, first out, each at most once.
//!
//! Whether a neighbour needs a visit is a coin toss on noisy maps, so [`WorkList::offer`] has no
//! branch: it always writes the slot, and moves the tail by 0 or 1.

use crate::base::reserve;
use crate::grid::GridError;

pub(crate) struct WorkList<'a> {
    /// A ring whose length is a power of two. The largest layout has fewer than 2^32 blocks.
    ring: Vec<u32>,
    head: usize,
    tail: usize,
    /// 1 for each block in the ring.
    waiting: &'a mut [u8],
}

impl<'a> WorkList<'a> {
    /// A block has eight neighbours.
    const HEADROOM: usize = 8;

    /// `waiting` holds a zero for each block.
    #[inline(always)]
    pub(crate) fn new(waiting: &'a mut [u8]) -> Self {
        WorkList { ring: vec![0; 2 * Self::HEADROOM], head: 0, tail: 0, waiting }
    }

    /// Adds each block that is wanted and does not wait already. The ring is written last, since
    /// a load waits for an earlier store whose place is not yet known.
    #[inline(always)]
    pub(crate) fn offer(&mut self, offers: &mut [(usize, bool)]) {
        for (block, wanted) in &mut *offers {
            let waiting = self.waiting[*block];
            self.waiting[*block] = waiting | u8::from(*wanted);
            *wanted = u8::from(*wanted) > waiting;
        }
        let ring = &mut self.ring[..];
        let mut tail = self.tail;
        let mask = ring.len() - 1;
        for &(block, wanted) in &*offers {
            ring[tail & mask] = block as u32;
            tail += usize::from(wanted);
        }
        self.tail = tail;
    }

    /// Makes room for [`Self::HEADROOM`] offers.
    #[inline(always)]
    pub(crate) fn make_room(&mut self) -> Result<(), GridError> {
        if self.tail - self.head + Self::HEADROOM > self.ring.len() {
            self.ring = doubled(std::mem::take(&mut self.ring))?;
        }
        Ok(())
    }

    /// A block whose turn comes soon or, if few wait, any block.
    #[inline(always)]
    pub(crate) fn soon(&self) -> usize {
        const AHEAD: usize = 8;
        self.ring[(self.head + AHEAD) & (self.ring.len() - 1)] as usize
    }

    /// Takes the block that has waited longest.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Option<usize> {
        if self.head == self.tail {
            return None;
        }
        let block = self.ring[self.head & (self.ring.len() - 1)] as usize;
        self.head += 1;
        self.waiting[block] = 0;
        Some(block)
    }
}

/// Two copies end to end keep every entry at its position under the wider mask.
#[cold]
fn doubled(mut ring: Vec<u32>) -> Result<Vec<u32>, GridError> {
    let len = ring.len();
    reserve(&mut ring, len)?;
    ring.extend_from_within(..);
    Ok(ring)
}

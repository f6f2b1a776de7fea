//! Records distances in a field, by counting levels.
//!
//! Writing each cell as the front reaches it costs more than the search. So while a block is
//! awake, every free cell counts the levels, and stops when it is reached. A Gray code changes one
//! bit a count, so one xor advances all 256 counters. The numbers are written out a row at a time
//! when the block sleeps.
//!
//! ```text
//!     count    1  2  3  4  5  6  7
//!     plane    0  1  0  2  0  1  0     gray[plane] ^= free
//! ```
//!
//! Writing each cell as it is reached, in patches of 8 x 8, takes twice as long on open ground.

use super::address::Address;
use super::field::FieldWriter;
use super::recorder::Recorder;
use crate::grid::store::Side;
use crate::simd::Vector;

/// How many distances a block has taken since `base`, counted for all of its cells at once.
pub(super) struct LevelCounters<V> {
    base: u64,
    /// The cells that were free at `base`.
    free: V,
    /// Each cell's count as a Gray code, a bit to a plane, the lowest first.
    gray: [V; COUNTER_BITS],
}

/// A front crosses an open block in 31 steps.
const COUNTER_BITS: usize = 5;

impl Recorder for FieldWriter<'_> {
    type Notes<V: Vector> = LevelCounters<V>;

    #[inline(always)]
    fn wake<V: Vector>(&self, block: usize, free: V, distance: u64) -> LevelCounters<V> {
        self.prefetch::<V>(block, distance);
        LevelCounters { base: distance, free, gray: [V::zero(); COUNTER_BITS] }
    }

    #[inline(always)]
    fn step<V: Vector>(
        &mut self,
        counters: &mut LevelCounters<V>,
        block: usize,
        _: V,
        free: V,
        distance: u64,
    ) {
        let count = distance - counters.base + 1;
        if let Some(plane) = counters.gray.get_mut(count.trailing_zeros() as usize) {
            *plane = *plane ^ free;
        } else {
            self.sleep(counters, block, free);
            *counters = self.wake(block, free, distance + 1);
        }
    }

    #[inline(always)]
    fn sleep<V: Vector>(&mut self, counters: &LevelCounters<V>, block: usize, free: V) {
        let mut binary = [V::zero(); COUNTER_BITS];
        let mut bit = V::zero();
        for (plane, &gray) in binary.iter_mut().zip(counters.gray.iter().rev()) {
            bit = bit ^ gray;
            *plane = bit;
        }
        self.write(block, counters.free ^ free, counters.base + 1, binary);
    }

    #[inline(always)]
    fn cell(&mut self, cell: Address, distance: u64) {
        self.write_line(cell.block(), cell.in_block(), Side(0, 0), 1, distance + 1);
    }

    #[inline(always)]
    fn line(&mut self, first: Address, heading: Side, count: usize, distance: u64) {
        self.write_line(first.block(), first.in_block(), heading, count, distance + 1);
    }
}

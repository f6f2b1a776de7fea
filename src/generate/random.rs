//! Seeded numbers that are the same on every machine.

/// A PCG generator. Its stream is fixed by the algorithm, so a seed keeps its meaning.
pub(super) struct Random(oorandom::Rand32);

impl Random {
    pub(super) fn new(seed: u64) -> Random {
        Random(oorandom::Rand32::new(seed))
    }

    /// A number in `0..bound`, for a `bound` far below 2^32.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.rand_u32()) * bound as u64) >> 32) as usize
    }

    pub(super) fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }
}

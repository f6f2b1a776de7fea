//! Union-find over provisional labels.
//!
//! A run that touches none above it gets a new label, and labels are made in the order of their
//! first cells. No label's parent is greater than itself, so a region's root is its first label.

use crate::base::{GridError, Zeroed, threshold};
use crate::simd::Vector;
use bytemuck::Pod;

/// The type of a label or a count of runs: `u32`, unless the array is huge.
pub(super) trait Label: Pod + Ord + Into<u64> {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
    /// [`Vector::pick`], with each result masked by `kept`, whose items are all ones or zero.
    fn pick<V: Vector>(labels: &[Self; 8], picks: &[u32; 8], kept: &[i32; 8]) -> [Self; 8];
}

/// Whether labels for so many runs fit a `u32`, with room to spare. Only a huge array needs more,
/// so the tests take the wide ones for one count in four.
pub(super) fn is_narrow(runs: usize) -> bool {
    runs < (u32::MAX - (1 << 16)) as usize && threshold(true, runs % 4 != 2)
}

macro_rules! label {
    ($type:ty, |$labels:ident, $picks:ident| $pick:expr) => {
        impl Label for $type {
            #[inline(always)]
            fn new(index: usize) -> Self {
                index as $type
            }

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }

            #[inline(always)]
            fn pick<V: Vector>(
                $labels: &[Self; 8],
                $picks: &[u32; 8],
                kept: &[i32; 8],
            ) -> [Self; 8] {
                let mut picked = $pick;
                picked.iter_mut().zip(kept).for_each(|(label, &kept)| *label &= kept as $type);
                picked
            }
        }
    };
}
label!(u32, |labels, picks| V::pick(labels, picks));
label!(u64, |labels, picks| picks.map(|pick| labels[pick as usize]));

pub(super) struct Forest<L> {
    parents: Zeroed<L>,
    /// The number of labels in use.
    pub(super) len: usize,
}

impl<L: Label> Forest<L> {
    /// Makes room for `capacity` labels. Room that is never used costs nothing.
    pub(super) fn new(capacity: usize) -> Result<Self, GridError> {
        Ok(Forest { parents: Zeroed::new(capacity)?, len: 0 })
    }

    /// Adds labels up to `len`, each a root. Returns every label's parent.
    #[inline(always)]
    pub(super) fn grow_to(&mut self, len: usize) -> &mut [L] {
        let parents = &mut self.parents[..len];
        for (parent, index) in parents[self.len..].iter_mut().zip(self.len..) {
            *parent = L::new(index);
        }
        self.len = len;
        parents
    }

    /// Numbers the roots in order from 0, and empties the forest. Returns their count, and each
    /// label's number.
    #[inline(always)]
    pub(super) fn number_roots(&mut self) -> (usize, &mut [L]) {
        let numbers = &mut self.parents[..std::mem::take(&mut self.len)];
        let mut count = 0;
        for index in 0..numbers.len() {
            let parent = numbers[index].index();
            // A root reads back the number that it has just been given.
            numbers[index] = L::new(count);
            numbers[index] = numbers[parent];
            count += usize::from(parent == index);
        }
        (count, numbers)
    }
}

/// Rem's union: both labels climb together, and each step hangs the higher branch on the lower.
#[inline(always)]
pub(super) fn join<L: Label>(parents: &mut [L], mut a: L, mut b: L) {
    let mut above_a = parents[a.index()];
    let mut above_b = parents[b.index()];
    while above_a != above_b {
        if above_a < above_b {
            (a, b, above_a, above_b) = (b, a, above_b, above_a);
        }
        parents[a.index()] = above_b;
        a = above_a;
        above_a = parents[a.index()];
    }
}

#[cfg(test)]
mod tests {
    use super::is_narrow;

    #[test]
    fn labels_are_narrow_until_they_near_the_end_of_a_u32() {
        assert_eq!([0, 1 << 31, u32::MAX as usize - 100].map(is_narrow), [true, true, false]);
    }
}

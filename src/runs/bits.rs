//! Strings of bits in 64-bit words, the first in the low bit. East is toward the high bit.

pub(super) use crate::base::{CHUNK, Chunk, WORD, chunk, ones, used_words};
use std::ops::Range;

/// Returns the words of the chunk of `string` that begins at any bit.
#[inline(always)]
pub(super) fn view(string: &[u64], first: usize) -> impl Fn(usize) -> u64 + Copy {
    let words: &[u64; CHUNK + 1] = string[first / WORD..].first_chunk().expect("it has a margin");
    let shift = first % WORD;
    move |index| words[index] >> shift | words[index + 1] << 1 << (WORD - 1 - shift)
}

/// Some `bits` of a string in which the first `len` of every `period` are set. They are at most a chunk.
#[inline(always)]
pub(super) fn stripes(bits: Range<usize>, period: usize, len: usize) -> Chunk {
    let mut words = [0; CHUNK];
    let first = bits.start;
    let end = bits.end;
    for stripe in (first - first % period..end).step_by(period) {
        let mut from = stripe.max(first) - first;
        let to = (stripe + len).clamp(first, end) - first;
        while from < to {
            let count = (to - from).min(WORD - from % WORD);
            words[from / WORD] |= u64::MAX >> (WORD - count) << (from % WORD);
            from += count;
        }
    }
    words
}

/// With no early exit, this is vectorized.
#[inline(always)]
pub(super) fn is_empty(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) == 0
}

/// How many of `bits` lie at the lowest set bit of `limit`, or below it.
#[inline(always)]
pub(super) fn count_up_to(bits: u64, limit: u64) -> usize {
    (bits & (limit ^ limit.wrapping_sub(1))).count_ones() as usize
}

/// Moves words one cell east, as they come from west to east.
#[derive(Default)]
pub(super) struct Eastward(u64);

impl Eastward {
    #[inline(always)]
    pub(super) fn shift(&mut self, word: u64) -> u64 {
        word << 1 | std::mem::replace(&mut self.0, word) >> (WORD - 1)
    }
}

/// An addition along words, as they come from west to east.
#[derive(Default)]
pub(super) struct Carry(bool);

impl Carry {
    /// Returns the first of `stops` at or east of each of `from`. No carry may arrive at one of
    /// `from` that is itself a stop.
    #[inline(always)]
    pub(super) fn land(&mut self, from: u64, stops: u64) -> u64 {
        let sum = u128::from(!stops) + u128::from(from) + u128::from(self.0);
        self.0 = sum >> WORD != 0;
        sum as u64 & stops
    }

    /// Returns one cell for each two runs that overlap, where `starts` has those of both: after any
    /// start, the first overlap is that of a new pair.
    #[inline(always)]
    pub(super) fn first_overlaps(&mut self, starts: u64, overlaps: u64) -> u64 {
        self.land(starts & !overlaps, overlaps) | (starts & overlaps)
    }
}

/// The place of the last run that starts at `bit` of `starts`, or before it. `before` has how many
/// start before each word.
#[inline(always)]
pub(super) fn run_at(before: &[impl Copy + Into<u64>], starts: &[u64], bit: usize) -> usize {
    before[bit / WORD].into() as usize + (starts[bit / WORD] << (!bit % WORD)).count_ones() as usize
}

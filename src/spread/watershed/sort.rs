//! Sorts cells by height, with no second array.
//!
//! The cells are counted by the first bits of their heights, and dealt into buckets. Each bucket is then
//! sorted by itself, in the cache. One that holds a single height is left in the order of memory.

use super::{Basins, Key};
use crate::base::{GridError, WORD, Zeroed, ones, zeros};

const MOST_BITS: u32 = 16;

/// Returns `[rank of its height, cell]` for each cell that has a bit in either of two sets.
pub(super) fn by_height<K: Key>(
    sets: [&[u64]; 2],
    basins: &dyn Basins,
) -> Result<Zeroed<[K; 2]>, GridError> {
    let words = || sets[0].iter().zip(sets[1]).map(|(a, b)| a | b);
    let count: usize = words().map(|word| word.count_ones() as usize).sum();
    // The range is that of a sample. A height beyond it goes to the first or the last bucket.
    let mut least = u64::MAX;
    let mut greatest = 0;
    for_each_cell(words().map(|word| word & word.wrapping_neg()), basins, |_, rank| {
        least = least.min(rank);
        greatest = greatest.max(rank);
    });
    let mut sorted = Zeroed::<[K; 2]>::new(count)?;
    let Some(bits) = count.checked_ilog2().map(|bits| bits.clamp(1, MOST_BITS)) else {
        return Ok(sorted);
    };
    let shift = (u64::BITS - (greatest - least).leading_zeros()).saturating_sub(bits);
    let bucket_of = |rank: u64| ((rank.clamp(least, greatest) - least) >> shift) as usize;

    let mut ends = zeros::<usize>(1 << bits)?;
    for_each_cell(words(), basins, |_, rank| ends[bucket_of(rank)] += 1);
    // Each bucket's end is at first where it begins, and moves on as it is filled.
    let mut placed = 0;
    for end in &mut ends {
        placed += std::mem::replace(end, placed);
    }
    let entries = &mut sorted[..];
    // Another thread may change a height between two passes. The answer is then any, but it is found.
    for_each_cell(words(), basins, |cell, rank| {
        let end = &mut ends[bucket_of(rank)];
        entries[(*end).min(count - 1)] = [K::narrow(rank), K::narrow(cell as u64)];
        *end += 1;
    });
    let mut start = 0;
    for end in ends {
        if let Some(bucket) = entries.get_mut(start..end) {
            bucket.sort_unstable_by_key(|&[rank, _]| rank);
        }
        start = end;
    }
    Ok(sorted)
}

/// Calls `each` with every cell that has a bit in `words`, in the order of memory, and the rank of its height.
#[inline(always)]
fn for_each_cell(
    words: impl Iterator<Item = u64>,
    basins: &dyn Basins,
    mut each: impl FnMut(usize, u64),
) {
    let mut cells = [0; WORD];
    let mut ranks = [0; WORD];
    for (index, word) in words.enumerate().filter(|&(_, word)| word != 0) {
        let cells = &mut cells[..word.count_ones() as usize];
        for (cell, bit) in cells.iter_mut().zip(ones(word)) {
            *cell = index * WORD + bit;
        }
        basins.look_up(cells, &mut ranks);
        for (&cell, &rank) in cells.iter().zip(&ranks) {
            each(cell, rank);
        }
    }
}

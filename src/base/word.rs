//! Words of 64 cells, the first in the low bit.

use std::ops::Range;

pub(crate) const WORD: usize = 64;

/// The words that are worked on together. A loop over them is vectorized, and stays in the cache.
pub(crate) const CHUNK: usize = WORD;

pub(crate) type Chunk = [u64; CHUNK];

#[inline(always)]
pub(crate) fn chunk(word: impl Fn(usize) -> u64) -> Chunk {
    let mut words = [0; CHUNK];
    for (index, place) in words.iter_mut().enumerate() {
        *place = word(index);
    }
    words
}

/// The places of the words that are not 0, found without a branch for each.
#[inline(always)]
pub(crate) fn used_words(words: &Chunk) -> impl Iterator<Item = usize> + use<> {
    ones((0..CHUNK).fold(0, |used, index| used | u64::from(words[index] != 0) << index))
}

#[inline(always)]
pub(crate) fn has_bit(words: &[u64], bit: usize) -> bool {
    words[bit / WORD] >> (bit % WORD) & 1 == 1
}

/// The part of a range of `bits` that lies in the word whose low bit is `first`.
#[inline(always)]
pub(crate) fn bits_in_word(bits: Range<usize>, first: usize) -> u64 {
    let from = |bit: usize| u64::MAX.unbounded_shl(bit.saturating_sub(first).min(WORD) as u32);
    from(bits.start) & !from(bits.end)
}

/// The word that begins at any bit of `words`. One more must follow that bit's.
#[inline(always)]
pub(crate) fn word_at(words: &[u64], bit: usize) -> u64 {
    words[bit / WORD] >> (bit % WORD) | words[bit / WORD + 1] << 1 << (WORD - 1 - bit % WORD)
}

/// The places of the set bits.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(place)
    })
}

/// The places of the set bits of several words.
#[inline(always)]
pub(crate) fn places(words: &[u64]) -> impl Iterator<Item = usize> {
    words
        .iter()
        .enumerate()
        .flat_map(|(index, &word)| ones(word).map(move |bit| index * WORD + bit))
}

/// For each byte, an item for each of its bits.
#[inline(always)]
pub(crate) fn byte_table<T: Copy>(clear: T, set: T) -> [[T; 8]; 256] {
    let mut table = [[clear; 8]; 256];
    // Those from 2^x on are those before, with bit x.
    for x in 0..8 {
        table.copy_within(..1 << x, 1 << x);
        table[1 << x..2 << x].iter_mut().for_each(|items| items[x] = set);
    }
    table
}

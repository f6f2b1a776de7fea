//! The sources that read a slice, from its values to bits.

use super::class_set::Keys;
use super::{CellSource, ClassSet, ClassSource};
use crate::base::{CHUNK, Chunk, Value, WORD, bits_in_word, chunk, ones, used_words};
use crate::simd::{Kernel, Vector, dispatch};
use std::hint::select_unpredictable;
use std::ops::Range;

/// How many bytes ahead values are fetched. The processor itself stops at the end of each page.
const AHEAD: usize = 4096;

/// A mask, in which every value but zero is open.
#[derive(Clone, Copy, Debug)]
pub struct NonZero<'a, T>(pub(crate) &'a [T]);

impl<T: Value> CellSource for NonZero<'_, T> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        pack(self.0, cells, words, |&value| value != T::default());
    }

    fn as_bytes(&self) -> Option<&[u8]> {
        T::as_bytes(self.0)
    }
}

/// A slice in which zero is the background, and every other value a class.
#[derive(Clone, Debug)]
pub struct Classes<'a, T> {
    pub(crate) values: &'a [T],
    /// The classes that are not background, unless that is all but zero.
    pub(crate) named: Option<ClassSet>,
}

impl<T: Value> Classes<'_, T> {
    pub(crate) fn is_named(&self, class: T) -> bool {
        self.named.as_ref().is_none_or(|named| named.contains(class))
    }

    /// Clears the bit of each of `cells` unless its key `is_named`.
    fn keep(&self, cells: Range<usize>, words: &mut [u64], is_named: impl Fn(u64) -> bool) {
        // A class is looked up once for each run of a word, and that settles every bit from there on.
        for (words, first) in words.chunks_mut(CHUNK).zip(cells.step_by(CHUNK * WORD)) {
            let mut going_on = [0; CHUNK];
            going_on.iter_mut().zip(&*words).for_each(|(on, word)| *on = word & word << 1);
            self.keep_equal(first, -1, &mut going_on);
            for (i, word) in words.iter_mut().enumerate() {
                *word &= ones(*word & !going_on[i]).fold(0, |named, bit| {
                    let is_named = is_named(self.values[first + i * WORD + bit].key());
                    let on = u64::MAX << bit;
                    select_unpredictable(is_named, named | on, named & !on)
                });
            }
        }
    }

    /// The same classes, in another slice.
    pub(crate) fn with_values<'v>(&self, values: &'v [T]) -> Classes<'v, T> {
        Classes { values, named: self.named.clone() }
    }
}

impl<T: Value> CellSource for Classes<'_, T> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        NonZero(self.values).read(cells.clone(), words);
        match self.named.as_ref().map(|named| &*named.0) {
            Some(Keys::Sorted(keys)) => {
                self.keep(cells, words, |key| keys.binary_search(&key).is_ok())
            }
            Some(Keys::Hashed(keys)) => self.keep(cells, words, |key| keys.contains(&key)),
            None => {}
        }
    }
}

impl<T: Value> ClassSource for Classes<'_, T> {
    fn keep_equal(&self, first: usize, offset: isize, cells: &mut Chunk) {
        dispatch(KeepEqual { values: self.values, first, offset, cells });
    }

    /// Each NaN gets a key of its own, which is the bits of a NaN too.
    fn class_of(&self, cell: usize) -> u64 {
        let value = self.values[cell];
        if value.is_nan() { u64::MAX - cell as u64 } else { value.key() }
    }
}

/// The cells of a class image that differ from the cell so many before them, where there is one.
pub(crate) struct Changes<'a>(pub(crate) &'a dyn ClassSource, pub(crate) usize);

impl CellSource for Changes<'_> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        let &Changes(classes, back) = self;
        for (words, first) in words.chunks_mut(CHUNK).zip((cells.start..).step_by(CHUNK * WORD)) {
            let asked = chunk(|word| bits_in_word(back..cells.end, first + word * WORD));
            let mut equal = asked;
            classes.keep_equal(first, -(back as isize), &mut equal);
            for (index, word) in words.iter_mut().enumerate() {
                *word = asked[index] ^ equal[index];
            }
        }
    }
}

/// A bit for each of 64 places, set where `test` holds. The compiler vectorizes the tests.
#[inline(always)]
fn word_where<V: Vector>(test: impl Fn(usize) -> bool) -> u64 {
    let mut passes = [[0; 32]; 2];
    for (index, byte) in passes.as_flattened_mut().iter_mut().enumerate() {
        *byte = if test(index) { u8::MAX } else { 0 };
    }
    u64::from(V::find(&passes[0], u8::MAX)) | u64::from(V::find(&passes[1], u8::MAX)) << 32
}

/// Sets a bit of `words` for each value at `cells` that passes `test`, and clears the rest.
pub(crate) fn pack<T>(
    values: &[T],
    cells: Range<usize>,
    words: &mut [u64],
    test: impl Fn(&T) -> bool,
) {
    struct Pack<'a, T, F>(&'a [T], Range<usize>, &'a mut [u64], F);
    impl<T, F: Fn(&T) -> bool> Kernel for Pack<'_, T, F> {
        type Output = ();
        #[inline(always)]
        fn run<V: Vector>(self) {
            let Pack(values, cells, words, test) = self;
            let later = values.get(cells.start + AHEAD / size_of::<T>()..).unwrap_or_default();
            let (whole, rest) = values[cells].as_chunks::<WORD>();
            let mut later = later.as_chunks::<WORD>().0.iter();
            let (words, spare) = words.split_at_mut(whole.len());
            for (word, values) in words.iter_mut().zip(whole) {
                if let Some(later) = later.next() {
                    (0..size_of::<T>())
                        .for_each(|line| V::prefetch(&later[line * WORD / size_of::<T>()]));
                }
                *word = word_where::<V>(|index| test(&values[index]));
            }
            if let [last, spare @ ..] = spare {
                *last = rest.iter().rfold(0, |word, value| word << 1 | u64::from(test(value)));
                spare.fill(0);
            }
        }
    }
    dispatch(Pack(values, cells, words, test));
}

/// [`ClassSource::keep_equal`], on a slice.
struct KeepEqual<'a, T> {
    values: &'a [T],
    first: usize,
    offset: isize,
    cells: &'a mut Chunk,
}

impl<T: Value> Kernel for KeepEqual<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let KeepEqual { values, first, offset, cells } = self;
        // The whole words from a cell on. Only the array's two ends are left to go cell by cell.
        let words_at = |index: usize| values.get(index..).unwrap_or_default().as_chunks::<WORD>().0;
        let skipped = offset.min(0).unsigned_abs().saturating_sub(first).div_ceil(WORD);
        let own = words_at(first);
        let other = words_at((first + skipped * WORD).wrapping_add_signed(offset));
        for word in used_words(cells) {
            // The next chunk is likely to use the same words.
            own.get(word + CHUNK).into_iter().for_each(V::prefetch);
            cells[word] &= match (own.get(word), other.get(word.wrapping_sub(skipped))) {
                (Some(own), Some(other)) => word_where::<V>(|index| own[index] == other[index]),
                _ => ones(cells[word]).fold(0, |equal, bit| {
                    let own = first + word * WORD + bit;
                    equal | u64::from(values[own] == values[own.wrapping_add_signed(offset)]) << bit
                }),
            };
        }
    }
}

//! From the values of a slice to bits.

use super::bits::{Chunk, WORD, ones, used_words};
use crate::simd::{Kernel, Vector, dispatch};
use std::ops::Range;

/// How many bytes ahead values are fetched. The processor itself stops at the end of each page.
const AHEAD: usize = 4096;

/// `bool`, or a built-in integer or float of at most 64 bits. No other type can implement this.
///
/// Values are compared by `==`. So -0.0 is zero, and a NaN is neither zero nor any other's class.
pub trait Value: Copy + Default + PartialOrd + Send + Sync + sealed::Number {}

pub(super) mod sealed {
    pub trait Number: Sized + PartialOrd {
        /// A number that tells a class from every other.
        fn key(self) -> u64;
        fn to_f64(self) -> f64;
        /// Integers are added exactly, and then rounded.
        fn sum(values: &[Self]) -> f64;

        #[inline(always)]
        fn is_nan(&self) -> bool {
            self.partial_cmp(self).is_none()
        }
    }
}

macro_rules! values {
    ($($type:ty)*, $sum:ty, |$value:ident| $key:expr) => {$(
        impl Value for $type {}

        impl sealed::Number for $type {
            #[inline(always)]
            fn key(self) -> u64 {
                let $value = self;
                $key as u64
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as $sum as f64
            }

            #[inline(always)]
            fn sum(values: &[Self]) -> f64 {
                let sum = |part: &[Self]| part.iter().map(|&value| value as $sum).sum::<$sum>() as f64;
                values.chunks(1 << 30).map(sum).sum()
            }
        }
    )*};
}
values!(bool u8 u16 u32 i8 i16 i32, i64, |value| value);
values!(u64 usize i64 isize, i128, |value| value);
values!(f32 f64, f64, |value| value.to_bits());

/// A bit for each of 64 places, set where `test` holds. The compiler vectorizes the tests.
#[inline(always)]
fn word_where<V: Vector>(test: impl Fn(usize) -> bool) -> u64 {
    let mut fails = [[0; 32]; 2];
    for (index, byte) in fails.as_flattened_mut().iter_mut().enumerate() {
        *byte = u8::from(!test(index));
    }
    u64::from(V::find(&fails[0], 0)) | u64::from(V::find(&fails[1], 0)) << 32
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
            let ((whole, rest), mut later) =
                (values[cells].as_chunks::<WORD>(), later.as_chunks::<WORD>().0.iter());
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

/// [`Source::keep_equal`](super::Source::keep_equal), on a slice.
pub(super) struct KeepEqual<'a, T> {
    pub(super) values: &'a [T],
    pub(super) first: usize,
    pub(super) offset: isize,
    pub(super) cells: &'a mut Chunk,
}

impl<T: Value> Kernel for KeepEqual<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let KeepEqual { values, first, offset, cells } = self;
        let word_at = |index: usize| values.get(index..)?.first_chunk::<WORD>();
        for word in used_words(cells) {
            let own = first + word * WORD;
            let other = own.wrapping_add_signed(offset);
            cells[word] &= match (word_at(own), word_at(other)) {
                (Some(own), Some(other)) => word_where::<V>(|index| own[index] == other[index]),
                _ => ones(cells[word]).fold(0, |equal, bit| {
                    equal | u64::from(values[own + bit] == values[other.wrapping_add(bit)]) << bit
                }),
            };
        }
    }
}

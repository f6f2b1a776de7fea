//! The types that a cell of a slice may have.

/// `bool`, or a built-in integer or float of at most 64 bits. No other type can implement this.
///
/// Values are compared by `==`. So -0.0 is zero, and a NaN is neither zero nor any other's class.
pub trait Value:
    Copy + Default + PartialOrd + Send + Sync + sealed::Number + sealed::Lowered
{
}

pub(crate) mod sealed {
    /// A difference of 0 or more, rounded down for each kind of value that it may be taken from.
    #[derive(Clone, Copy, Debug)]
    pub struct Gap {
        pub(in crate::base) whole: u64,
        pub(in crate::base) real: f64,
    }

    pub trait Lowered {
        /// The least value that differs from this one by at most the gap.
        fn lowered(self, by: Gap) -> Self;
    }

    pub trait Number: Sized + PartialOrd {
        /// A number that tells a class from every other.
        fn key(self) -> u64;
        /// A number that is ordered as the values are, and equal just where they are, but for a NaN.
        fn rank(self) -> u64;
        /// The value that has this rank.
        fn of_rank(rank: u64) -> Self;
        fn to_f64(self) -> f64;
        /// A float loses its fraction.
        fn to_i128(self) -> i128;
        /// Integers are subtracted exactly, and then rounded.
        fn minus(self, other: Self) -> f64;
        /// The values, if each is one byte.
        fn as_bytes(values: &[Self]) -> Option<&[u8]>;
        /// Integers are added exactly, and then rounded.
        fn sum(values: &[Self]) -> f64;

        #[inline(always)]
        fn is_nan(&self) -> bool {
            self.partial_cmp(self).is_none()
        }
    }
}

macro_rules! values {
    ($($type:ty)*, $sum:ty, |$value:ident| $key:expr, $rank:expr, |$ranked:ident| $of_rank:expr) => {$(
        impl Value for $type {}

        impl sealed::Number for $type {
            #[inline(always)]
            fn key(self) -> u64 {
                let $value = self;
                $key as u64
            }

            #[inline(always)]
            fn rank(self) -> u64 {
                let $value = self;
                ($rank) as u64
            }

            #[inline(always)]
            fn of_rank($ranked: u64) -> Self {
                $of_rank
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as $sum as f64
            }

            fn to_i128(self) -> i128 {
                self as i128
            }

            #[inline(always)]
            fn minus(self, other: Self) -> f64 {
                (self as $sum - other as $sum) as f64
            }

            fn as_bytes(values: &[Self]) -> Option<&[u8]> {
                (size_of::<Self>() == 1).then(|| bytemuck::cast_slice(values))
            }

            #[inline(always)]
            fn sum(values: &[Self]) -> f64 {
                let sum = |part: &[Self]| part.iter().map(|&value| value as $sum).sum::<$sum>() as f64;
                values.chunks(1 << 30).map(sum).sum()
            }
        }
    )*};
}
values!(bool, i64, |value| value, value, |rank| rank != 0);
values!(u8 u16 u32, i64, |value| value, value, |rank| rank as Self);
values!(i8 i16 i32, i64, |value| value, value.abs_diff(Self::MIN), |rank| rank as Self ^ Self::MIN);
values!(u64 usize, i128, |value| value, value, |rank| rank as Self);
values!(i64 isize, i128, |value| value, value.abs_diff(Self::MIN), |rank| rank as Self ^ Self::MIN);
// Adding 0 makes -0 the same as 0. The bits of a negative float grow as it falls.
values!(f32 f64, f64, |value| value.to_bits(), {
    let bits = (value + 0.0).to_bits();
    let sign = Self::to_bits(-0.0);
    if bits < sign { bits | sign } else { !bits }
}, |rank| {
    let sign = 1 << (8 * size_of::<Self>() - 1);
    Self::from_bits(if rank < sign { !rank } else { rank ^ sign } as _)
});

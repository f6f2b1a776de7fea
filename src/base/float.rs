//! The types that a distance may have.

/// `f32` or `f64`. No other type can implement this.
pub trait Float: sealed::Real {}

mod sealed {
    use crate::base::Value;
    use std::ops::{Add, BitOr, Mul, Sub};

    pub trait Real: Value + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
        /// The unsigned integer of the same size.
        type Bits: Copy + Ord + BitOr<Output = Self::Bits> + Into<u64>;
        const ZERO: Self;
        const INFINITY: Self;
        fn rounded(value: f64) -> Self;
        /// The greatest finite value stands for any that is greater.
        fn rounded_to_finite(value: f64) -> Self;
        /// As many of the low bits as fit.
        fn low_bits(value: u64) -> Self::Bits;

        /// `min` looks for a NaN too, and so is several instructions.
        #[inline(always)]
        fn lesser(self, other: Self) -> Self {
            if self < other { self } else { other }
        }

        #[inline(always)]
        fn greater(self, other: Self) -> Self {
            if self > other { self } else { other }
        }
    }
}

macro_rules! floats {
    ($($type:ty: $bits:ty),*) => {$(
        impl Float for $type {}

        impl sealed::Real for $type {
            type Bits = $bits;
            const ZERO: $type = 0.0;
            const INFINITY: $type = <$type>::INFINITY;

            #[inline(always)]
            fn rounded(value: f64) -> $type {
                value as $type
            }

            #[inline(always)]
            fn rounded_to_finite(value: f64) -> $type {
                (value as $type).min(<$type>::MAX)
            }

            #[inline(always)]
            fn low_bits(value: u64) -> $bits {
                value as $bits
            }
        }
    )*};
}
floats!(f32: u32, f64: u64);

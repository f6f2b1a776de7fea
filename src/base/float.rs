//! The types that a distance may have.

/// `f32` or `f64`. No other type can implement this.
pub trait Float: sealed::Real {}

mod sealed {
    use crate::base::Value;
    use std::ops::{Add, Mul, Sub};

    pub trait Real: Value + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
        const ZERO: Self;
        const INFINITY: Self;
        fn rounded(value: f64) -> Self;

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
    ($($type:ty)*) => {$(
        impl Float for $type {}

        impl sealed::Real for $type {
            const ZERO: $type = 0.0;
            const INFINITY: $type = <$type>::INFINITY;

            #[inline(always)]
            fn rounded(value: f64) -> $type {
                value as $type
            }
        }
    )*};
}
floats!(f32 f64);

//! Exact differences between values.

use super::value::Value;
use super::value::sealed::{Gap, Lowered, Number};

/// A built-in integer or float of at most 64 bits. No other type can implement this.
pub trait Shade: Value + sealed::Bounded<Self::Tolerance> {
    /// `u64` for an integer, and `f64` for a float.
    type Tolerance: Copy + Default + PartialOrd;
}

impl Gap {
    /// It is `None` if `gap` is negative or NaN.
    pub(crate) fn of<T: Value>(gap: T) -> Option<Gap> {
        let near = gap.to_f64();
        let real = if near as i128 > gap.to_i128() { near.next_down() } else { near };
        (real >= 0.0).then(|| Gap { whole: gap.to_i128().try_into().unwrap_or(u64::MAX), real })
    }
}

mod sealed {
    pub trait Bounded<Tolerance>: Sized {
        /// The least and the greatest value that differ from this one by at most `tolerance`.
        fn bounds(self, tolerance: Tolerance) -> [Self; 2];
    }
}

macro_rules! shades {
    ($($type:ident)*, $tolerance:ty, $gap:ident, |$value:ident, $by:ident| $bounds:expr) => {$(
        impl Shade for $type {
            type Tolerance = $tolerance;
        }

        impl Lowered for $type {
            fn lowered(self, by: Gap) -> Self {
                sealed::Bounded::bounds(self, by.$gap)[0]
            }
        }

        impl sealed::Bounded<$tolerance> for $type {
            fn bounds(self, $by: $tolerance) -> [Self; 2] {
                let $value = self;
                $bounds
            }
        }
    )*};
}
shades!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize, u64, whole, |value, by| {
    [-i128::from(by), by.into()].map(|by| (value as i128 + by).clamp(Self::MIN as i128, Self::MAX as i128) as Self)
});
shades!(f32 f64, f64, real, |value, by| {
    let up = |value: Self| {
        let bound = sum_rounded_down(value.to_f64(), by);
        let near = bound as Self;
        if near.to_f64() > bound { near.next_down() } else { near }
    };
    [-up(-value), up(value)]
});

impl Lowered for bool {
    fn lowered(self, by: Gap) -> bool {
        self && by.whole == 0
    }
}

/// The greatest float that is at most the true sum.
fn sum_rounded_down(value: f64, more: f64) -> f64 {
    if more.is_infinite() || value.is_infinite() {
        return if more.is_infinite() { more } else { value };
    }
    // With the larger first, the second difference is exactly what rounding added.
    let (large, small) = if value.abs() > more { (value, more) } else { (more, value) };
    let sum = large + small;
    if sum - large > small { sum.next_down() } else { sum }
}

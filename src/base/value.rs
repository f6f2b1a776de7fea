//! The types that a cell of a slice may have.

/// `bool`, or a built-in integer or float of at most 64 bits. No other type can implement this.
///
/// Values are compared by `==`. So -0.0 is zero, and a NaN is neither zero nor any other's class.
pub trait Value: Copy + Default + PartialOrd + Send + Sync + sealed::Number {}

pub(crate) mod sealed {
    pub trait Number: Sized + PartialOrd {
        /// A number that tells a class from every other.
        fn key(self) -> u64;
        fn to_f64(self) -> f64;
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
values!(bool u8 u16 u32 i8 i16 i32, i64, |value| value);
values!(u64 usize i64 isize, i128, |value| value);
values!(f32 f64, f64, |value| value.to_bits());

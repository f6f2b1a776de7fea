//! The types that labels and distances can be copied into.

use super::GridError;

/// A built-in integer type of at most 64 bits. No other type can implement this.
pub trait Integer: sealed::Narrowing {}

mod sealed {
    pub trait Narrowing: Copy {
        const GREATEST: u64;
        const SIGNED: bool;
        /// Keeps the low bits.
        fn narrow(value: u64) -> Self;
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {}

        impl sealed::Narrowing for $type {
            const GREATEST: u64 = <$type>::MAX as u64;
            const SIGNED: bool = <$type>::MIN != 0;

            #[inline(always)]
            fn narrow(value: u64) -> $type {
                value as $type
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

pub(super) fn check_fits(value: u64, max: u64) -> Result<(), GridError> {
    if value <= max { Ok(()) } else { Err(GridError::DoesNotFit { value, max }) }
}

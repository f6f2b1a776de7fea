//! The types that labels and distances can be copied into, and sums and checks on integers.

use super::GridError;

/// A built-in integer type of at most 64 bits. No other type can implement this.
pub trait Integer: sealed::Narrowing {}

mod sealed {
    pub trait Narrowing: Copy + Send {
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

pub(crate) fn check_fits(value: u64, max: u64) -> Result<(), GridError> {
    if value <= max { Ok(()) } else { Err(GridError::DoesNotFit { value, max }) }
}

/// Refuses a slice that does not have one item for each cell.
pub(crate) fn check_length(cells: u64, length: usize) -> Result<(), GridError> {
    if cells == length as u64 {
        Ok(())
    } else {
        Err(GridError::WrongLength { cells, bytes: length })
    }
}

#[inline(always)]
pub(crate) fn mean(sum: u128, count: u64) -> f64 {
    // Converting all 128 bits at once is a slow library call.
    let sum = (sum >> 52) as i64 as f64 * (1u64 << 52) as f64 + (sum % (1 << 52)) as i64 as f64;
    sum / count as i64 as f64
}

#[cfg(test)]
mod tests {
    #[test]
    fn sums_past_52_bits_give_their_mean() {
        let means = [5 << 60, (1 << 52) + (1 << 33)].map(|sum| super::mean(sum, 1 << 34));
        assert_eq!(means, [f64::from(5 << 26), f64::from(1 << 18) + 0.5]);
    }
}

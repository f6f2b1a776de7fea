//! The NEON level: a block is two registers of eight rows each.
//!
//! The intrinsics here load and store nothing, so their one condition is that the processor has
//! NEON. This module is built only for targets where every processor does.
#![allow(unsafe_code)]

use super::{Rows, Vector, bit_operators};
use bytemuck::cast;
use std::arch::aarch64::*;

#[derive(Clone, Copy)]
pub(super) struct Halves([uint16x8_t; 2]);

macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: the target has NEON.
        unsafe { $intrinsics }
    };
}

impl Halves {
    #[inline(always)]
    fn each(half: impl Fn(usize) -> uint16x8_t) -> Self {
        Halves([half(0), half(1)])
    }

    /// Moves each row toward its high bit, or by a negative count toward its low one.
    #[inline(always)]
    fn shifted(self, columns: i16) -> Self {
        Halves::each(|i| neon!(vshlq_u16(self.0[i], vdupq_n_s16(columns))))
    }

    /// How many bits of `mask` each row has.
    #[inline(always)]
    fn counts(self, mask: u16) -> Self {
        Halves::each(|i| neon!(vpaddlq_u8(vcntq_u8(cast(vandq_u16(self.0[i], vdupq_n_u16(mask)))))))
    }

    /// The sum of the rows, which must be below 2^16.
    #[inline(always)]
    fn sum(self) -> u64 {
        neon!(vaddvq_u16(vaddq_u16(self.0[0], self.0[1]))).into()
    }
}

bit_operators!(
    Halves,
    |a, b| Halves::each(|i| neon!(vandq_u16(a.0[i], b.0[i]))),
    Halves::each(|i| neon!(vorrq_u16(a.0[i], b.0[i]))),
    Halves::each(|i| neon!(veorq_u16(a.0[i], b.0[i])))
);

impl Vector for Halves {
    const CELLS_PER_STEP: usize = 0;

    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        Halves(cast(*rows))
    }

    #[inline(always)]
    fn store(self) -> Rows {
        cast(self.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Halves::each(|i| neon!(vbicq_u16(self.0[i], other.0[i])))
    }

    // The greater of each two rows leaves 64 bits, which one move brings to a plain register.
    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        let [top, bottom] = (self & other).0;
        let both = neon!(vorrq_u16(top, bottom));
        cast::<_, [u64; 2]>(neon!(vpmaxq_u16(both, both)))[0] != 0
    }

    #[inline(always)]
    fn east(self, columns: usize) -> Self {
        self.shifted(columns as i16)
    }

    #[inline(always)]
    fn west(self, columns: usize) -> Self {
        self.shifted(-(columns as i16))
    }

    // `vext` takes eight rows out of two registers that lie end to end.
    #[inline(always)]
    fn south(self, rows: usize) -> Self {
        let [top, bottom] = self.0;
        let [zero, _] = Self::zero().0;
        Halves(neon!(match rows {
            1 => [vextq_u16::<7>(zero, top), vextq_u16::<7>(top, bottom)],
            2 => [vextq_u16::<6>(zero, top), vextq_u16::<6>(top, bottom)],
            15 => [zero, vextq_u16::<1>(zero, top)],
            _ => unreachable!("no shift by {rows} rows"),
        }))
    }

    #[inline(always)]
    fn north(self, rows: usize) -> Self {
        let [top, bottom] = self.0;
        let [zero, _] = Self::zero().0;
        Halves(neon!(match rows {
            1 => [vextq_u16::<1>(top, bottom), vextq_u16::<1>(bottom, zero)],
            2 => [vextq_u16::<2>(top, bottom), vextq_u16::<2>(bottom, zero)],
            15 => [vextq_u16::<7>(bottom, zero), zero],
            _ => unreachable!("no shift by {rows} rows"),
        }))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Halves::each(|i| neon!(vaddq_u16(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn deal(blocks: [Self; 2]) -> [Self; 2] {
        let even = Halves::each(|i| neon!(vuzp1q_u16(blocks[i].0[0], blocks[i].0[1])));
        [even, Halves::each(|i| neon!(vuzp2q_u16(blocks[i].0[0], blocks[i].0[1])))]
    }

    #[inline(always)]
    fn gather([Halves(even), Halves(odd)]: [Self; 2]) -> [Self; 2] {
        let block =
            |i: usize| Halves(neon!([vzip1q_u16(even[i], odd[i]), vzip2q_u16(even[i], odd[i])]));
        [block(0), block(1)]
    }

    #[inline(always)]
    fn halves_south(self) -> Self {
        Halves::each(|i| neon!(vextq_u16::<7>(vdupq_n_u16(0), self.0[i])))
    }

    #[inline(always)]
    fn halves_north(self) -> Self {
        Halves::each(|i| neon!(vextq_u16::<1>(self.0[i], vdupq_n_u16(0))))
    }

    #[inline(always)]
    fn wide_add(self, other: Self) -> Self {
        Halves::each(|i| cast(neon!(vaddq_u32(cast(self.0[i]), cast(other.0[i])))))
    }

    #[inline(always)]
    fn wide_west(self) -> Self {
        Halves::each(|i| cast(neon!(vshrq_n_u32::<1>(cast(self.0[i])))))
    }

    // Each equal byte keeps its own bit, and three rounds of sums by pairs join eight of them.
    #[inline(always)]
    fn find(bytes: &[u8; 32], value: u8) -> u32 {
        let [low, high]: [uint8x16_t; 2] = cast(*bytes);
        let own = cast([0x8040_2010_0804_0201u64; 2]);
        cast::<_, [u32; 4]>(neon!({
            let bits = |bytes| vandq_u8(vceqq_u8(bytes, vdupq_n_u8(value)), own);
            let pairs = vpaddq_u8(bits(low), bits(high));
            let fours = vpaddq_u8(pairs, pairs);
            vpaddq_u8(fours, fours)
        }))[0]
    }

    #[inline(always)]
    fn unpack(bits: u16) -> Self {
        let own = Halves::load(&std::array::from_fn(|x| 1 << x));
        Halves::each(|i| neon!(vtstq_u16(vdupq_n_u16(bits), own.0[i])))
    }

    // The look-up is by bytes, so pick `p` becomes the four from `4 * p` on.
    #[inline(always)]
    fn pick(numbers: &[u32; 8], picks: &[u32; 8]) -> [u32; 8] {
        let ([low, high], picks): ([uint8x16_t; 2], [uint32x4_t; 2]) =
            (cast(*numbers), cast(*picks));
        cast(
            Halves::each(|i| {
                let bytes = neon!(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), picks[i], 0x0404_0404));
                cast(neon!(vqtbl2q_u8(uint8x16x2_t(low, high), cast(bytes))))
            })
            .0,
        )
    }

    // Each mask has the columns whose number has one binary digit set.
    #[inline(always)]
    fn moments(self) -> [u64; 3] {
        let counts = self.counts(u16::MAX);
        let rows = Halves::load(&std::array::from_fn(|y| y as u16));
        let mut across = self.counts(0xFF00);
        for mask in [0xF0F0, 0xCCCC, 0xAAAA] {
            across = across.add(across).add(self.counts(mask));
        }
        let down = Halves::each(|i| neon!(vmulq_u16(counts.0[i], rows.0[i])));
        [counts.sum(), across.sum(), down.sum()]
    }

    #[inline(always)]
    fn count(self) -> u64 {
        self.counts(u16::MAX).sum()
    }
}

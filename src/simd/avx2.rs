//! The AVX2 level: a block is one register.
//!
//! The intrinsics here load and store nothing, so their one condition is that the processor has AVX2.
//! [`Ymm`] is private, and other code can only name it as the type parameter that
//! [`Detected::run`] hands to a kernel. So none of its methods runs before detection.
#![allow(unsafe_code)]

use super::{Kernel, Rows, Vector, bit_operators};
use std::arch::x86_64::*;

/// Proof that the processor has this level.
pub(super) struct Detected(());

impl Detected {
    #[inline]
    pub(super) fn new() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Detected(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: `self` exists only if `new` found each feature that `enter` enables.
        unsafe { kernel.enter() }
    }
}

trait Entry: Kernel {
    /// # Safety
    /// The processor must have this level.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    unsafe fn enter(self) -> Self::Output {
        self.run::<Ymm>()
    }
}

impl<K: Kernel> Entry for K {}

#[derive(Clone, Copy)]
struct Ymm(__m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: used only in `Ymm`'s methods, which run only after detection.
        unsafe { $intrinsics }
    };
}

bit_operators!(
    Ymm,
    |a, b| Ymm(avx2!(_mm256_and_si256(a.0, b.0))),
    Ymm(avx2!(_mm256_or_si256(a.0, b.0))),
    Ymm(avx2!(_mm256_xor_si256(a.0, b.0)))
);

impl Ymm {
    /// Both first halves, and both second halves.
    #[inline(always)]
    fn transpose_halves([Ymm(a), Ymm(b)]: [Ymm; 2]) -> [Ymm; 2] {
        avx2!([
            Ymm(_mm256_permute2x128_si256::<0x20>(a, b)),
            Ymm(_mm256_permute2x128_si256::<0x31>(a, b))
        ])
    }
}

impl Vector for Ymm {
    const CELLS_PER_STEP: usize = 0;

    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        Ymm(bytemuck::cast(*rows))
    }

    #[inline(always)]
    fn store(self) -> Rows {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Ymm(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        avx2!(_mm256_testz_si256(self.0, other.0)) == 0
    }

    #[inline(always)]
    fn east(self, columns: usize) -> Self {
        Ymm(avx2!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(columns as i32))))
    }

    #[inline(always)]
    fn west(self, columns: usize) -> Self {
        Ymm(avx2!(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(columns as i32))))
    }

    // Byte shifts stay inside each 128-bit half, so the rows that cross come from a moved copy.
    #[inline(always)]
    fn south(self, rows: usize) -> Self {
        let moved = avx2!(_mm256_permute2x128_si256::<0x08>(self.0, self.0));
        Ymm(avx2!(match rows {
            1 => _mm256_alignr_epi8::<14>(self.0, moved),
            2 => _mm256_alignr_epi8::<12>(self.0, moved),
            15 => _mm256_bslli_epi128::<14>(moved),
            _ => unreachable!("no shift by {rows} rows"),
        }))
    }

    #[inline(always)]
    fn north(self, rows: usize) -> Self {
        let moved = avx2!(_mm256_permute2x128_si256::<0x81>(self.0, self.0));
        Ymm(avx2!(match rows {
            1 => _mm256_alignr_epi8::<2>(moved, self.0),
            2 => _mm256_alignr_epi8::<4>(moved, self.0),
            15 => _mm256_bsrli_epi128::<14>(moved),
            _ => unreachable!("no shift by {rows} rows"),
        }))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Ymm(avx2!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn deal(blocks: [Self; 2]) -> [Self; 2] {
        let [Ymm(top), Ymm(bottom)] = Ymm::transpose_halves(blocks);
        avx2!({
            let low = _mm256_set1_epi32(0xFFFF);
            let even =
                _mm256_packus_epi32(_mm256_and_si256(top, low), _mm256_and_si256(bottom, low));
            let odd =
                _mm256_packus_epi32(_mm256_srli_epi32::<16>(top), _mm256_srli_epi32::<16>(bottom));
            [Ymm(even), Ymm(odd)]
        })
    }

    #[inline(always)]
    fn gather([Ymm(even), Ymm(odd)]: [Self; 2]) -> [Self; 2] {
        Ymm::transpose_halves(avx2!([
            Ymm(_mm256_unpacklo_epi16(even, odd)),
            Ymm(_mm256_unpackhi_epi16(even, odd))
        ]))
    }

    #[inline(always)]
    fn halves_south(self) -> Self {
        Ymm(avx2!(_mm256_bslli_epi128::<2>(self.0)))
    }

    #[inline(always)]
    fn halves_north(self) -> Self {
        Ymm(avx2!(_mm256_bsrli_epi128::<2>(self.0)))
    }

    #[inline(always)]
    fn wide_add(self, other: Self) -> Self {
        Ymm(avx2!(_mm256_add_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn wide_west(self) -> Self {
        Ymm(avx2!(_mm256_srli_epi32::<1>(self.0)))
    }

    #[inline(always)]
    fn unpack(bits: u16) -> Self {
        let own = Ymm::load(&std::array::from_fn(|x| 1 << x));
        Ymm(avx2!(_mm256_cmpeq_epi16((Ymm::load(&[bits; 16]) & own).0, own.0)))
    }

    // Each half of a byte is looked up. The three sums then share a 64-bit lane, 16 bits each.
    #[inline(always)]
    fn moments(self) -> [u64; 3] {
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        const COLUMNS: [u8; 16] = [0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6];
        let bytes = |byte: fn(usize) -> u8| bytemuck::cast(std::array::from_fn::<_, 32, _>(byte));
        let [counts, columns] = [bytes(|i| COUNTS[i % 16]), bytes(|i| COLUMNS[i % 16])];
        let high_columns = bytes(|i| COLUMNS[i % 16] + 4 * COUNTS[i % 16]);
        let lanes: [u64; 4] = bytemuck::cast(avx2!({
            let nibble = _mm256_set1_epi8(0x0F);
            let zero = _mm256_setzero_si256();
            let low = _mm256_and_si256(self.0, nibble);
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), nibble);
            let count = _mm256_add_epi8(
                _mm256_shuffle_epi8(counts, low),
                _mm256_shuffle_epi8(counts, high),
            );
            let across = _mm256_add_epi8(
                _mm256_shuffle_epi8(columns, low),
                _mm256_shuffle_epi8(high_columns, high),
            );
            let across =
                _mm256_add_epi8(across, _mm256_maddubs_epi16(count, bytes(|i| i as u8 % 2 * 8)));
            let down = _mm256_maddubs_epi16(count, bytes(|i| i as u8 / 2));
            let across = _mm256_sad_epu8(across, zero);
            let down = _mm256_sad_epu8(down, zero);
            let both =
                _mm256_or_si256(_mm256_slli_epi64::<16>(across), _mm256_slli_epi64::<32>(down));
            _mm256_or_si256(_mm256_sad_epu8(count, zero), both)
        }));
        let sums = lanes[0] + lanes[1] + lanes[2] + lanes[3];
        [sums & 0xFFFF, sums >> 16 & 0xFFFF, sums >> 32]
    }

    #[inline(always)]
    fn pick(numbers: &[u32; 8], picks: &[u32; 8]) -> [u32; 8] {
        let numbers = bytemuck::cast(*numbers);
        let picks = bytemuck::cast(*picks);
        bytemuck::cast(avx2!(_mm256_permutevar8x32_epi32(numbers, picks)))
    }

    #[inline(always)]
    fn prefetch<T>(item: &T) {
        avx2!(_mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()));
    }

    #[inline(always)]
    fn find(bytes: &[u8; 32], value: u8) -> u32 {
        let bytes = bytemuck::cast(*bytes);
        let value = bytemuck::cast([value; 32]);
        avx2!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, value))) as u32
    }
}

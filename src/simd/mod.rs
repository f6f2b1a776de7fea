//! A 256-bit vector with one implementation per level, and the choice between levels.
//!
//! A kernel is written once, as a [`Kernel`] that is generic over [`Vector`]. Everything between
//! `Kernel::run` and the vector's methods must be `#[inline(always)]`: only code that is inlined
//! into the level's entry point is compiled with that level's instructions.
//!
//! Entry points are methods of the kernel, so that the compiler builds each with its kernel's file.
//! Free functions would all land in one unit of code here, and any change would rebuild them all.
//! The compiler's time also grows faster than a kernel's size, so the few large steps that a kernel
//! takes in many places go through [`Vector::large_step`].
//!
//! A new level implements [`Vector`], gets an entry point like `avx2.rs`, and joins `Simd::ALL`; the
//! tests then run on it. There is no AVX-512 level, because none has been run, so those processors
//! use AVX2. NEON is the default on 64-bit Arm, because under emulation it ran fewer instructions
//! than the portable level on every kind of work.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::ops::{BitAnd, BitOr, BitXor};

/// Sixteen rows of sixteen bits, as they lie in memory.
pub(crate) type Rows = [u16; 16];

/// [`Rows`] in registers. East is toward a row's high bit, and south toward the last row.
/// Every shift brings in zeros.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// How many cells of a block are quicker to move one by one than by a step of its vector.
    const CELLS_PER_STEP: usize;

    fn load(rows: &Rows) -> Self;
    fn store(self) -> Rows;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Whether the two share a bit.
    fn meets(self, other: Self) -> bool;

    fn east(self, columns: usize) -> Self;
    fn west(self, columns: usize) -> Self;
    /// `rows` is 1, 2 or 15.
    fn south(self, rows: usize) -> Self;
    /// `rows` is 1, 2 or 15.
    fn north(self, rows: usize) -> Self;
    /// Adds row to row. No carry leaves its row.
    fn add(self, other: Self) -> Self;

    /// Deals two blocks into their even rows and their odd rows. In each result, the first half
    /// belongs to the first block.
    fn deal(blocks: [Self; 2]) -> [Self; 2];
    /// Undoes [`Vector::deal`].
    fn gather(even_and_odd: [Self; 2]) -> [Self; 2];
    /// One row south, in each half by itself.
    fn halves_south(self) -> Self;
    /// One row north, in each half by itself.
    fn halves_north(self) -> Self;

    /// [`Vector::add`] on eight rows of 32 bits, each made of two rows with the first one low.
    fn wide_add(self, other: Self) -> Self;
    /// One step west on eight rows of 32 bits.
    fn wide_west(self) -> Self;

    /// Bit `i` tells whether `bytes[i] == value`.
    fn find(bytes: &[u8; 32], value: u8) -> u32;

    /// Row `x` is all ones if bit `x` of `bits` is set, and else zero.
    fn unpack(bits: u16) -> Self;

    /// Item `i` is `numbers[picks[i]]`. Each pick is below 8.
    fn pick(numbers: &[u32; 8], picks: &[u32; 8]) -> [u32; 8];

    /// The number of set bits, the sum of their columns, and the sum of their rows.
    fn moments(self) -> [u64; 3];

    /// Runs `step`, which must be `#[inline(always)]`. The portable level has it once, as a call.
    #[inline(always)]
    fn large_step<T>(step: impl FnOnce() -> T) -> T {
        step()
    }

    /// Hints that `item` will soon be used.
    #[inline(always)]
    fn prefetch<T>(_item: &T) {}

    #[inline(always)]
    fn zero() -> Self {
        Self::load(&[0; 16])
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.meets(self)
    }

    #[inline(always)]
    fn count(self) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(self.store());
        u64::from(a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones())
    }
}

/// Work that can run at any level.
pub(crate) trait Kernel: Sized {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;

    /// The entry point of a level that needs no detection.
    fn enter_plain<V: Vector>(self) -> Self::Output {
        self.run::<V>()
    }
}

/// Runs `kernel` at this thread's level.
#[inline]
pub(crate) fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if let (Simd::Avx2, Some(proof)) = (Simd::current(), avx2::Detected::new()) {
        return proof.run(kernel);
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    if Simd::current() == Simd::Neon {
        return kernel.enter_plain::<neon::Halves>();
    }
    kernel.enter_plain::<portable::Words>()
}

/// Runs a closure that needs no [`Vector`] at this thread's level, where the compiler has more
/// instructions to count bits and to vectorize loops with. It must be `#[inline(always)]`.
#[inline]
pub(crate) fn at_level<T>(work: impl FnOnce() -> T) -> T {
    struct Plain<F>(F);
    impl<T, F: FnOnce() -> T> Kernel for Plain<F> {
        type Output = T;
        #[inline(always)]
        fn run<V: Vector>(self) -> T {
            self.0()
        }
    }
    dispatch(Plain(work))
}

/// A level of vector instructions.
///
/// floodline picks the best level by itself at run time, and every level gives the same answers.
/// This type is for tests and benchmarks that compare levels.
///
/// ```
/// use floodline::Simd;
///
/// assert_eq!(Simd::Portable.scope(Simd::current), Some(Simd::Portable));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// Plain 64-bit words. Every processor has it.
    Portable,
    /// AVX2 with BMI1, BMI2 and POPCNT, on x86-64.
    Avx2,
    /// NEON, on little-endian 64-bit Arm.
    Neon,
}

thread_local! {
    static PINNED: Cell<Option<Simd>> = const { Cell::new(None) };
}

impl Simd {
    /// Every level, whether or not this processor has it.
    pub const ALL: &[Simd] = &[Simd::Portable, Simd::Avx2, Simd::Neon];

    /// Returns the level that calls on this thread use.
    #[inline]
    pub fn current() -> Simd {
        match PINNED.get() {
            Some(level) => level,
            None if Simd::Avx2.is_available() => Simd::Avx2,
            None if Simd::Neon.is_available() => Simd::Neon,
            None => Simd::Portable,
        }
    }

    /// Runs `work` with this thread held to this level, or returns `None` if the processor lacks it.
    pub fn scope<T>(self, work: impl FnOnce() -> T) -> Option<T> {
        struct Restore(Option<Simd>);
        impl Drop for Restore {
            fn drop(&mut self) {
                PINNED.set(self.0);
            }
        }
        self.is_available().then(|| {
            let _restore = Restore(PINNED.replace(Some(self)));
            work()
        })
    }

    #[inline]
    fn is_available(self) -> bool {
        match self {
            Simd::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => avx2::Detected::new().is_some(),
            #[cfg(not(target_arch = "x86_64"))]
            Simd::Avx2 => false,
            Simd::Neon => cfg!(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            )),
        }
    }
}

/// Implements `&`, `|` and `^` for a vector type from one expression each.
macro_rules! bit_operators {
    ($vector:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        bit_operators!($vector, BitAnd, bitand, $a, $b, $and);
        bit_operators!($vector, BitOr, bitor, $a, $b, $or);
        bit_operators!($vector, BitXor, bitxor, $a, $b, $xor);
    };
    ($vector:ty, $trait:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl std::ops::$trait for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $body
            }
        }
    };
}
use bit_operators;

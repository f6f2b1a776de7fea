//! The portable level: a block is four 64-bit words of four rows each.
//!
//! A plain shift or addition would spill from one row into the next, so each is masked.

use super::{Rows, Vector, bit_operators};

#[derive(Clone, Copy)]
pub(super) struct Words([u64; 4]);

/// Rows then lie in a word as they do in memory, which spares the compiler much work.
const IS_LITTLE_ENDIAN: bool = cfg!(target_endian = "little");

/// Repeats a row across a word.
const fn each_row(row: u16) -> u64 {
    row as u64 * 0x0001_0001_0001_0001
}

/// The high bit of each 32-bit row.
const WIDE_TOPS: u64 = 0x8000_0000_8000_0000;

impl Words {
    #[inline(always)]
    fn each(word: impl Fn(usize) -> u64) -> Self {
        Words([word(0), word(1), word(2), word(3)])
    }

    /// Word `index`, or zero beyond either end.
    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        if index < 4 { self.0[index] } else { 0 }
    }

    /// Adds all but the `tops` bits, which then have room for the carry, and adds those by xor.
    #[inline(always)]
    fn add_lanes(self, other: Self, tops: u64) -> Self {
        Words::each(|i| {
            let a = self.0[i];
            let b = other.0[i];
            ((a & !tops) + (b & !tops)) ^ ((a ^ b) & tops)
        })
    }
}

bit_operators!(
    Words,
    |a, b| Words::each(|i| a.0[i] & b.0[i]),
    Words::each(|i| a.0[i] | b.0[i]),
    Words::each(|i| a.0[i] ^ b.0[i])
);

impl Vector for Words {
    const CELLS_PER_STEP: usize = 2;

    #[inline(never)]
    fn large_step<T>(step: impl FnOnce() -> T) -> T {
        step()
    }

    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        if IS_LITTLE_ENDIAN {
            return Words(bytemuck::cast(*rows));
        }
        Words(bytemuck::cast::<_, [u64; 4]>(rows.map(u16::to_le)).map(u64::from_le))
    }

    #[inline(always)]
    fn store(self) -> Rows {
        if IS_LITTLE_ENDIAN {
            return bytemuck::cast(self.0);
        }
        bytemuck::cast::<_, Rows>(self.0.map(u64::to_le)).map(u16::from_le)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Words::each(|i| self.0[i] & !other.0[i])
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        let [a, b, c, d] = (self & other).0;
        a | b | c | d != 0
    }

    #[inline(always)]
    fn east(self, columns: usize) -> Self {
        Words::each(|i| (self.0[i] << columns) & each_row(u16::MAX << columns))
    }

    #[inline(always)]
    fn west(self, columns: usize) -> Self {
        Words::each(|i| (self.0[i] >> columns) & each_row(u16::MAX >> columns))
    }

    #[inline(always)]
    fn south(self, rows: usize) -> Self {
        let words = rows / 4;
        let bits = rows as u32 % 4 * 16;
        Words::each(|i| {
            let spill = self.word(i.wrapping_sub(words + 1)).unbounded_shr(64 - bits);
            (self.word(i.wrapping_sub(words)) << bits) | spill
        })
    }

    #[inline(always)]
    fn north(self, rows: usize) -> Self {
        let words = rows / 4;
        let bits = rows as u32 % 4 * 16;
        Words::each(|i| {
            let spill = self.word(i + words + 1).unbounded_shl(64 - bits);
            (self.word(i + words) >> bits) | spill
        })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.add_lanes(other, each_row(0x8000))
    }

    #[inline(always)]
    fn deal(blocks: [Self; 2]) -> [Self; 2] {
        let rows = [blocks[0].store(), blocks[1].store()];
        let mut dealt = [[0; 16]; 2];
        for y in 0..32 {
            dealt[y % 2][y / 2] = rows[y / 16][y % 16];
        }
        [Words::load(&dealt[0]), Words::load(&dealt[1])]
    }

    #[inline(always)]
    fn gather([even, odd]: [Self; 2]) -> [Self; 2] {
        let dealt = [even.store(), odd.store()];
        let mut rows = [[0; 16]; 2];
        for y in 0..32 {
            rows[y / 16][y % 16] = dealt[y % 2][y / 2];
        }
        [Words::load(&rows[0]), Words::load(&rows[1])]
    }

    #[inline(always)]
    fn halves_south(self) -> Self {
        let [a, b, c, d] = self.0;
        Words([a << 16, (b << 16) | (a >> 48), c << 16, (d << 16) | (c >> 48)])
    }

    #[inline(always)]
    fn halves_north(self) -> Self {
        let [a, b, c, d] = self.0;
        Words([(a >> 16) | (b << 48), b >> 16, (c >> 16) | (d << 48), d >> 16])
    }

    #[inline(always)]
    fn wide_add(self, other: Self) -> Self {
        self.add_lanes(other, WIDE_TOPS)
    }

    #[inline(always)]
    fn wide_west(self) -> Self {
        Words::each(|i| (self.0[i] >> 1) & !WIDE_TOPS)
    }

    #[inline(always)]
    fn unpack(bits: u16) -> Self {
        Words::load(&std::array::from_fn(|x| if bits & (1 << x) == 0 { 0 } else { u16::MAX }))
    }

    #[inline(always)]
    fn moments(self) -> [u64; 3] {
        // Each mask has the bits whose place in a word has one binary digit set.
        let count = |mask: u64| {
            self.0.iter().map(|word| u64::from((word & mask).count_ones())).sum::<u64>()
        };
        let [a, b, c, d] = [0xAAAA, 0xCCCC, 0xF0F0, 0xFF00].map(|row| count(each_row(row)));
        let words = self.0.map(|word| u64::from(word.count_ones()));
        let down = count(0xFFFF_0000_FFFF_0000) + 2 * count(0xFFFF_FFFF_0000_0000);
        [
            words.iter().sum(),
            a + 2 * b + 4 * c + 8 * d,
            down + 4 * (words[1] + 2 * words[2] + 3 * words[3]),
        ]
    }

    #[inline(always)]
    fn pick(numbers: &[u32; 8], picks: &[u32; 8]) -> [u32; 8] {
        picks.map(|pick| numbers[pick as usize % 8])
    }

    #[inline(always)]
    fn find(bytes: &[u8; 32], value: u8) -> u32 {
        // Eight bytes of 0 or 1, times this, land side by side in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let equal: [[u8; 8]; 4] = bytemuck::cast(bytes.map(|byte| u8::from(byte == value)));
        u32::from_le_bytes(equal.map(|e| (u64::from_le_bytes(e).wrapping_mul(GATHER) >> 56) as u8))
    }
}

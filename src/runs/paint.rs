//! From runs back to cells: each cell's label, or whether its region is kept.
//!
//! Zeros are skipped only in a mostly empty array. Once the system has cleared a page, writing all of
//! it adds about a third. Finding the cells to write costs more than that, unless under a fifth of
//! the 8-cell groups hold an open cell. Where the allocator has a large freed block to reuse, it must
//! clear that first. Then zeros make labels up to a fifth slower on a sparse volume, and would make
//! them two fifths slower on a dense one. Cleaning skips none: an answer under 32 MiB comes from
//! reused memory, which would have to be cleared first.

use super::LabelImage;
use super::bits::{WORD, is_empty, ones};
use super::forest::Label;
use super::run_labels::{RunLabels, Table, WORD_LABELS, with_table};
use super::slab::Slab;
use crate::base::{GridError, Integer, byte_table, check_fits, written, zeros};
use crate::simd::{Kernel, Vector, at_level, dispatch};
use std::ops::Range;

/// On zeros, eight words are written only at their bytes that hold a cell, if those are so few. With
/// more, the loop's branches cost more than the stores that they save.
const FEW_BYTES: u32 = 12;

/// For each byte of starts, how many there are up to each of its cells, the first cell's aside.
static STARTS_UP_TO: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 8 * 256 {
        table[index / 8][index % 8] = ((index / 8) & ((2 << (index % 8)) - 2)).count_ones();
        index += 1;
    }
    table
};

/// For each byte of cells, -1 for those that are open.
static OPEN: [[i32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 8 * 256 {
        table[index / 8][index % 8] = -((index as i32 / 8) >> (index % 8) & 1);
        index += 1;
    }
    table
};

impl Slab {
    /// Fills `out` with the labels of whole segments, from segment `first` on. If it `is_blank`,
    /// it holds zeros, and stretches of background are skipped.
    fn copy_segments<T: Integer>(
        &self,
        first: usize,
        is_blank: bool,
        out: &mut [T],
    ) -> Result<(), GridError> {
        with_table!(&self.pieces.table, |table| dispatch(Paint(self, table, first, is_blank, out)))
    }

    /// Calls `each` with the cells of every segment, and the words of those whose regions are `kept`.
    fn for_each_kept(&self, kept: &[bool], each: EachSegment<'_>) -> Result<(), GridError> {
        let runs = &self.pieces.runs;
        let kept = &self.of_pieces(kept)?[..];
        let cells = &runs.cells[runs.margin..];
        let starts = &runs.starts[runs.margin..];
        let mut words = zeros(runs.axes.segment().1)?;
        with_table!(&self.pieces.table, |table| at_level(
            #[inline(always)]
            || {
                let labels = &table.labels[..];
                let mut run = 0;
                let mut state = 0u64;
                for (segment, first) in runs.axes.segments() {
                    for ((word, cells), &starts) in
                        words.iter_mut().zip(&cells[first..]).zip(&starts[first..])
                    {
                        // Each run sets or clears every bit from its start on.
                        let mut keep = state;
                        let mut starts = starts;
                        while starts != 0 {
                            run += 1;
                            state = u64::from(kept[labels[run].index() - 1]).wrapping_neg();
                            keep ^= (keep ^ state) & (starts | starts.wrapping_neg());
                            starts &= starts - 1;
                        }
                        *word = cells & keep;
                    }
                    each(segment, &words);
                }
            }
        ));
        Ok(())
    }
}

type EachSegment<'a> = &'a mut dyn FnMut(Range<usize>, &[u64]);

impl LabelImage {
    /// Copies the labels into `out`, in the lattice's order. Time is linear in the cells.
    ///
    /// # Errors
    /// If `out` does not have an item for each cell, [`LabelImage::count`] does not fit its type, or
    /// memory is refused. In the first two cases nothing is written.
    pub fn copy_to_slice<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.write(false, out)
    }

    /// As [`LabelImage::copy_to_slice`], where `out` holds only zeros. It skips empty stretches, so it is
    /// faster on memory that comes zeroed, such as a large `vec![0; n]`. Any other value may stay.
    #[doc(hidden)]
    pub fn copy_to_zeros<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.write(true, out)
    }

    /// Returns whether the array seems to be mostly empty stretches, from a sample of it. If not,
    /// [`LabelImage::copy_to_zeros`] gains nothing.
    #[doc(hidden)]
    pub fn is_sparse(&self) -> bool {
        // It is prime, so that the sample does not fall in a few columns.
        const EVERY: usize = 61;
        let words = self.slabs.iter().flat_map(|slab| slab.pieces.runs.cells.iter().step_by(EVERY));
        2 * words.filter(|&&word| word != 0).count() * EVERY * WORD < self.axes.cells()
    }

    fn write<T: Integer>(&self, is_blank: bool, out: &mut [T]) -> Result<(), GridError> {
        self.axes.lattice.check(out)?;
        check_fits(self.count(), T::GREATEST)?;
        self.scatter(out, |slab, out| slab.copy_segments(0, is_blank, out))
    }

    /// As [`LabelImage::copy_to_slice`], into a new vector.
    pub fn to_vec<T: Integer>(&self) -> Result<Vec<T>, GridError> {
        written(self.axes.lattice.len(), T::narrow(0), |out| self.copy_to_zeros(out))
    }

    /// Fills `out` with rows from `first` on, where there is one slab of padded rows.
    pub(crate) fn copy_rows<T: Integer>(&self, first: usize, out: &mut [T]) {
        self.slabs[0].copy_segments(first, false, out).expect("only renumbering takes memory");
    }

    /// Calls `each` with every segment, and the words of its cells that are `kept`. There is one slab.
    pub(crate) fn for_each_kept(
        &self,
        kept: &[bool],
        each: EachSegment<'_>,
    ) -> Result<(), GridError> {
        self.slabs[0].for_each_kept(kept, each)
    }

    /// Writes `open` for each cell of the regions that are `kept`, and its opposite for the rest.
    pub(crate) fn copy_kept<T: From<bool> + Copy + Send>(
        &self,
        kept: &[bool],
        open: bool,
        out: &mut [T],
    ) -> Result<(), GridError> {
        self.scatter(out, |slab, out| {
            let table = byte_table(T::from(!open), T::from(open));
            slab.for_each_kept(kept, &mut |cells, words| {
                let (whole, rest) = out[cells].as_chunks_mut::<WORD>();
                for (out, word) in whole.iter_mut().zip(words) {
                    for (out, byte) in out.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
                        *out = table[usize::from(byte)];
                    }
                }
                for (bit, out) in rest.iter_mut().enumerate() {
                    *out = T::from((words[whole.len()] >> bit & 1 == 1) == open);
                }
            })
        })
    }
}

struct Paint<'a, L: Label, T>(&'a Slab, &'a Table<L>, usize, bool, &'a mut [T]);

impl<L: Label, T: Integer> Kernel for Paint<'_, L, T> {
    type Output = Result<(), GridError>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Paint(
            Slab { pieces: RunLabels { runs, .. }, numbers, .. },
            Table { before, labels },
            first,
            is_blank,
            out,
        ) = self;
        let (len, words) = runs.axes.segment();
        let labels = &labels[..];
        let numbers = numbers.as_deref();
        let cells = &runs.cells[..];
        let starts = &runs.starts[..];
        let before = &before[..];
        let mut renumbered = zeros(numbers.map_or(0, |_| len + WORD_LABELS))?;
        for (out, segment) in out.chunks_mut(len).zip(first..) {
            let [own, strip] = runs.place(segment);
            let starts = &starts[strip..][..words];
            let before = &before[strip..][..words + 1];
            let cells = &cells[own..][..words + 8];
            if is_blank && is_empty(&cells[..words]) {
                continue;
            }
            let mut labels = &labels[before[0].index()..before[words].index() + WORD_LABELS];
            if let Some(numbers) = numbers {
                let used = &labels[..=labels.len() - WORD_LABELS];
                for (new, label) in renumbered.iter_mut().zip(used) {
                    *new = L::new(numbers[label.index()] as usize);
                }
                labels = &renumbered;
            }
            let word = |index: usize| {
                let labels = labels[before[index].index() - before[0].index()..].first_chunk();
                let labels = labels.expect("the labels end with slack");
                Word { labels, starts: starts[index], cells: cells[index] }
            };
            let (whole, rest) = out.as_chunks_mut::<WORD>();
            for (out, first) in whole.chunks_mut(8).zip((0..).step_by(8)) {
                let used = used_bytes::<V>(&cells[first..]) & u64::MAX >> (WORD - 8 * out.len());
                if is_blank && used.count_ones() <= FEW_BYTES {
                    let eights = out.as_flattened_mut().as_chunks_mut().0;
                    for byte in ones(used) {
                        word(first + byte / 8).paint_byte::<V, T>(byte % 8, &mut eights[byte]);
                    }
                } else {
                    for (out, index) in out.iter_mut().zip(first..) {
                        word(index).paint::<V, T>(out);
                    }
                }
            }
            if !rest.is_empty() {
                let mut out = [T::narrow(0); WORD];
                word(whole.len()).paint::<V, T>(&mut out);
                rest.copy_from_slice(&out[..rest.len()]);
            }
        }
        Ok(())
    }
}

/// A bit for each byte of the first eight `words`, which is set unless the byte is 0.
#[inline(always)]
fn used_bytes<V: Vector>(words: &[u64]) -> u64 {
    let words: [u64; 8] = std::array::from_fn(|index| words[..8][index].to_le());
    let [low, high]: [[u8; 32]; 2] = bytemuck::cast(words);
    !(u64::from(V::find(&low, 0)) | u64::from(V::find(&high, 0)) << 32)
}

struct Word<'a, L> {
    /// They begin with that of the last run to start before this word.
    labels: &'a [L; WORD_LABELS],
    starts: u64,
    cells: u64,
}

impl<L: Label> Word<'_, L> {
    #[inline(always)]
    fn paint<V: Vector, T: Integer>(&self, out: &mut [T; WORD]) {
        for (byte, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
            self.paint_byte::<V, T>(byte, out);
        }
    }

    /// Eight cells lie on at most eight runs, so one shuffle serves them.
    #[inline(always)]
    fn paint_byte<V: Vector, T: Integer>(&self, byte: usize, out: &mut [T; 8]) {
        let run = (self.starts << (WORD - 1 - 8 * byte)).count_ones() as usize;
        let labels = self.labels[run..].first_chunk().expect("a word has at most 64 runs");
        let [starts, cells] =
            [self.starts, self.cells].map(|word| (word >> (8 * byte)) as u8 as usize);
        let picked = L::pick::<V>(labels, &STARTS_UP_TO[starts], &OPEN[cells]);
        out.iter_mut().zip(picked).for_each(|(out, label)| *out = T::narrow(label.into()));
    }
}

//! From runs back to cells: each cell's label, or whether its region is kept.

use super::LabelImage;
use super::bits::WORD;
use super::forest::Label;
use super::link::SLACK;
use super::run_labels::{RunLabels, Table, with_table};
use super::slabs::Slab;
use crate::base::{GridError, Integer, byte_table, zeros};
use crate::simd::{Kernel, Vector, at_level, dispatch};
use std::ops::Range;

/// For each byte of starts, how many there are up to each of its cells, the first cell's aside.
static STARTS_UP_TO: [[u32; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 8 * 256 {
        table[index / 8][index % 8] = ((index / 8) & ((2 << (index % 8)) - 2)).count_ones();
        index += 1;
    }
    table
};

/// For each byte of cells, -1 for those that are open.
static OPEN: [[i32; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 8 * 256 {
        table[index / 8][index % 8] = -((index as i32 / 8) >> (index % 8) & 1);
        index += 1;
    }
    table
};

impl Slab {
    /// Fills `out` with the labels of whole segments, from segment `first` on.
    pub(super) fn copy_segments<T: Integer>(
        &self,
        first: usize,
        out: &mut [T],
    ) -> Result<(), GridError> {
        with_table!(&self.pieces.table, |table| dispatch(Spread(self, table, first, out)))
    }

    /// Calls `each` with the cells of every segment, and the words of those whose regions are `kept`.
    pub(super) fn for_each_kept(
        &self,
        kept: &[bool],
        each: EachSegment<'_>,
    ) -> Result<(), GridError> {
        let (runs, kept) = (&self.pieces.runs, &self.of_pieces(kept)?[..]);
        let (cells, starts) = (&runs.cells[runs.margin..], &runs.starts[runs.margin..]);
        let mut words = zeros(runs.axes.segment().1)?;
        with_table!(&self.pieces.table, |table| at_level(
            #[inline(always)]
            || {
                let (labels, mut run, mut state) = (&table.labels[..], 0, 0u64);
                for (segment, first) in runs.axes.segments() {
                    for ((word, cells), &starts) in
                        words.iter_mut().zip(&cells[first..]).zip(&starts[first..])
                    {
                        // Each run sets or clears every bit from its start on.
                        let (mut keep, mut starts) = (state, starts);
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

pub(crate) type EachSegment<'a> = &'a mut dyn FnMut(Range<usize>, &[u64]);

impl LabelImage {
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

struct Spread<'a, L: Label, T>(&'a Slab, &'a Table<L>, usize, &'a mut [T]);

impl<L: Label, T: Integer> Kernel for Spread<'_, L, T> {
    type Output = Result<(), GridError>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Spread(
            Slab { pieces: RunLabels { runs, .. }, numbers, .. },
            Table { before, labels },
            first,
            out,
        ) = self;
        let ((len, words), labels, numbers) =
            (runs.axes.segment(), &labels[..], numbers.as_deref());
        let (cells, starts, before) = (&runs.cells[..], &runs.starts[..], &before[..]);
        let mut renumbered = zeros(numbers.map_or(0, |_| len + SLACK))?;
        for (out, segment) in out.chunks_mut(len).zip(first..) {
            let strip = runs.margin + (segment >> u8::from(runs.is_in_strips)) * words;
            let (starts, before) = (&starts[strip..][..words], &before[strip..][..words + 1]);
            let cells = &cells[runs.margin + segment * words..][..words];
            let mut labels = &labels[before[0].index()..before[words].index() + SLACK];
            if let Some(numbers) = numbers {
                for (new, label) in renumbered.iter_mut().zip(labels) {
                    *new = L::new(numbers[label.index()] as usize);
                }
                labels = &renumbered;
            }
            let from = |word: usize| &labels[before[word].index() - before[0].index()..];
            let (whole, rest) = out.as_chunks_mut::<WORD>();
            for (word, out) in whole.iter_mut().enumerate() {
                spread_word::<V, L, T>(from(word), starts[word], cells[word], out);
            }
            if !rest.is_empty() {
                let (word, mut out) = (whole.len(), [T::narrow(0); WORD]);
                spread_word::<V, L, T>(from(word), starts[word], cells[word], &mut out);
                rest.copy_from_slice(&out[..rest.len()]);
            }
        }
        Ok(())
    }
}

/// Eight cells lie on at most eight runs, so one shuffle serves them. `labels` begins with that of
/// the last run to start before this word.
#[inline(always)]
fn spread_word<V: Vector, L: Label, T: Integer>(
    labels: &[L],
    starts: u64,
    cells: u64,
    out: &mut [T; WORD],
) {
    for (out, left) in out.as_chunks_mut::<8>().0.iter_mut().zip((0..WORD).step_by(8)) {
        let run = (starts << (WORD - 1 - left)).count_ones() as usize;
        let labels = labels[run..].first_chunk().expect("the labels end with slack");
        let (starts, cells) = ((starts >> left) as usize % 256, (cells >> left) as usize % 256);
        let picked = L::pick::<V>(labels, &STARTS_UP_TO[starts], &OPEN[cells]);
        out.iter_mut().zip(picked).for_each(|(out, label)| *out = T::narrow(label.into()));
    }
}

//! From runs back to cells: each cell's label, or whether its region is kept.

use super::bits::{WORD, byte_table};
use super::forest::Label;
use super::run_labels::{RunLabels, Table, with_table};
use super::runs::Runs;
use crate::base::Integer;
use crate::simd::{Kernel, Vector, at_level, dispatch};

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

impl RunLabels {
    /// Fills `out` with the labels of whole segments, from segment `first` on.
    pub(crate) fn copy_segments<T: Integer>(&self, first: usize, out: &mut [T]) {
        with_table!(&self.table, |table| dispatch(Spread(&self.runs, table, first, out)));
    }

    /// Returns the cells of the regions whose labels are true in `kept`.
    pub(crate) fn keep(self, kept: &[bool]) -> Runs {
        let RunLabels { mut runs, table, .. } = self;
        let words = runs.cells.iter_mut().zip(&runs.starts[..]).skip(runs.margin);
        with_table!(&table, |table| at_level(
            #[inline(always)]
            || {
                let (labels, mut run, mut state) = (&table.labels[..], 0, 0u64);
                for (cells, mut starts) in
                    words.take(runs.axes.words()).map(|(cells, &starts)| (cells, starts))
                {
                    // Each run sets or clears every bit from its start on.
                    let mut word = state;
                    while starts != 0 {
                        run += 1;
                        state = u64::from(kept[labels[run].index()]).wrapping_neg();
                        word ^= (word ^ state) & (starts | starts.wrapping_neg());
                        starts &= starts - 1;
                    }
                    *cells &= word;
                }
            }
        ));
        runs
    }
}

impl Runs {
    /// Writes `open` for each cell that is there, and its opposite for the rest. Rows are unpadded.
    pub(super) fn copy_cells<T: From<bool> + Copy>(&self, open: bool, out: &mut [T]) {
        let (table, words) =
            (byte_table(T::from(!open), T::from(open)), &self.cells[self.margin..]);
        let (whole, rest) = out.as_chunks_mut::<WORD>();
        for (out, word) in whole.iter_mut().zip(words) {
            for (out, byte) in out.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
                *out = table[usize::from(byte)];
            }
        }
        for (bit, out) in rest.iter_mut().enumerate() {
            *out = T::from((words[whole.len()] >> bit & 1 == 1) == open);
        }
    }
}

struct Spread<'a, L: Label, T>(&'a Runs, &'a Table<L>, usize, &'a mut [T]);

impl<L: Label, T: Integer> Kernel for Spread<'_, L, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Spread(runs, Table { before, labels }, first, out) = self;
        let ((len, words), labels) = (runs.axes.segment(), &labels[..]);
        let (cells, starts, before) = (&runs.cells[..], &runs.starts[..], &before[..]);
        for (out, segment) in out.chunks_mut(len).zip(first..) {
            let strip = runs.margin + (segment >> u8::from(runs.is_in_strips)) * words;
            let (starts, before) = (&starts[strip..][..words], &before[strip..][..words]);
            let cells = &cells[runs.margin + segment * words..][..words];
            let (whole, rest) = out.as_chunks_mut::<WORD>();
            for (word, out) in whole.iter_mut().enumerate() {
                spread_word::<V, L, T>(
                    &labels[before[word].index()..],
                    starts[word],
                    cells[word],
                    out,
                );
            }
            if !rest.is_empty() {
                let (word, mut out) = (whole.len(), [T::narrow(0); WORD]);
                spread_word::<V, L, T>(
                    &labels[before[word].index()..],
                    starts[word],
                    cells[word],
                    &mut out,
                );
                rest.copy_from_slice(&out[..rest.len()]);
            }
        }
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

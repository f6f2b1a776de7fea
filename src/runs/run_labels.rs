//! A label for each run, from which any cell's is found by counting the runs that start before it.

use super::bits::{CHUNK, Eastward, WORD, ones, run_at, used_words};
use super::forest::Label;
use super::link::{Linker, SLACK};
use super::strings::Runs;
use super::{bundles, meetings, strips};
use crate::base::{GridError, Zeroed, places};
use crate::simd::at_level;
use crate::source::Source;
use std::ops::Range;

const BATCH: usize = 128;
/// The labels that a word may read: one from before it, one for each cell, and the rest of a shuffle.
pub(super) const WORD_LABELS: usize = WORD + 8;

/// A label, and some cells of the slice.
type LabelledRun = (usize, Range<usize>);

/// Gives the label of the run that starts at a cell.
pub(super) trait LookUp: FnMut(usize) -> Result<usize, GridError> {}
impl<F: FnMut(usize) -> Result<usize, GridError>> LookUp for F {}

#[derive(Clone)]
pub(super) struct RunLabels {
    pub(super) runs: Runs,
    pub(super) table: AnyTable,
    /// The number of regions.
    pub(super) count: usize,
}

#[derive(Clone)]
pub(super) struct Table<L: Label> {
    /// For each word of starts, how many runs start before it.
    pub(super) before: Zeroed<L>,
    /// A label of 0, then each run's, and then a slack of zeros.
    pub(super) labels: Zeroed<L>,
}

#[derive(Clone)]
pub(super) enum AnyTable {
    Narrow(Table<u32>),
    Wide(Table<u64>),
}

/// Runs `$body` on a table, whatever the type of its labels.
macro_rules! with_table {
    ($any:expr, |$table:ident| $body:expr) => {
        match $any {
            $crate::runs::run_labels::AnyTable::Narrow($table) => $body,
            $crate::runs::run_labels::AnyTable::Wide($table) => $body,
        }
    };
}
pub(super) use with_table;

impl<L: Label> Table<L> {
    /// Its labels are all 0.
    #[inline(always)]
    fn new(runs: &Runs) -> Result<Self, GridError> {
        let mut before = Zeroed::new(runs.starts.len())?;
        let mut started = 0;
        for (before, starts) in before[..].iter_mut().zip(&runs.starts[..]) {
            *before = L::new(started);
            started += starts.count_ones() as usize;
        }
        Ok(Table { before, labels: Zeroed::new(1 + runs.count + WORD_LABELS.max(SLACK))? })
    }

    /// Returns the number of regions too. They are numbered as their first cells lie in memory.
    fn of(runs: &Runs, source: Source) -> Result<(Self, usize), GridError> {
        at_level(
            #[inline(always)]
            || {
                let mut table = Table::new(runs)?;
                let mut linker = Linker::<L>::new(runs.count)?;
                let before = &table.before[..];
                let labels = &mut table.labels[..];
                let is_bundled = runs.is_in_strips && runs.axes.is_layered();
                match runs.is_in_strips {
                    true if is_bundled => bundles::link_all(runs, before, labels, &mut linker)?,
                    true => strips::link_all(runs, before, labels, &mut linker)?,
                    false => meetings::link_all(runs, source, before, labels, &mut linker)?,
                }
                let (count, numbers) = linker.forest.number_roots();
                for label in &mut table.labels[1..][..runs.count] {
                    *label = L::new(numbers[label.index()].index() + 1);
                }
                table.labels[1 + runs.count..].fill(L::new(0));
                if is_bundled {
                    bundles::renumber(runs, before, &mut table.labels, count)?;
                }
                Ok((table, count))
            },
        )
    }

    /// Returns the greatest label too.
    fn looked_up(runs: &Runs, mut label_of: impl LookUp) -> Result<(Self, usize), GridError> {
        at_level(
            #[inline(always)]
            || {
                let mut table = Table::new(runs)?;
                let mut count = 0;
                let cells = places(&runs.starts[runs.margin..]);
                for (cell, place) in cells.zip(&mut table.labels[1..]) {
                    let label = label_of(cell)?;
                    *place = L::new(label);
                    count = count.max(label);
                }
                Ok((table, count))
            },
        )
    }

    /// A run is as long as the cells from its start to the next.
    #[inline(always)]
    fn for_each_run(&self, runs: &Runs, each: &mut impl FnMut(usize, Range<usize>)) {
        let cells = &runs.cells[runs.margin..];
        let starts = &runs.starts[runs.margin..];
        let labels = &self.labels[..];
        let [mut run, mut first, mut until_run, mut until_word] = [0; 4];
        for (index, cells) in
            cells.as_chunks().0[..runs.axes.words().div_ceil(CHUNK)].iter().enumerate()
        {
            for word in used_words(cells) {
                let cells = cells[word];
                let word = index * CHUNK + word;
                for bit in ones(starts[word]) {
                    let until_next = until_word + (cells & ((1 << bit) - 1)).count_ones() as usize;
                    if run > 0 {
                        each(labels[run].index(), first..first + until_next - until_run);
                    }
                    run += 1;
                    first = word * WORD + bit;
                    until_run = until_next;
                }
                until_word += cells.count_ones() as usize;
            }
        }
        if run > 0 {
            each(labels[run].index(), first..first + until_word - until_run);
        }
    }

    /// Only a mask is padded, so a run ends at a wall. In strips it is a part of a strip's run.
    #[inline(always)]
    fn for_each_padded_run(&self, runs: &Runs, each: &mut impl FnMut(usize, Range<usize>)) {
        let before = &self.before[..];
        let labels = &self.labels[..];
        let starts = &runs.starts[..];
        let cells = &runs.cells[..];
        let words = runs.axes.pitch / WORD;
        for y in 0..runs.axes.sides[1] * runs.axes.sides[2] {
            let [own, strip] = runs.place(y);
            let row = y * runs.axes.sides[0];
            let mut east = Eastward::default();
            let mut first = None;
            for (&cells, left) in cells[own..][..words].iter().zip((0..).step_by(WORD)) {
                for x in ones(cells ^ east.shift(cells)).map(|bit| left + bit) {
                    let Some(start) = first.take() else {
                        first = Some(x);
                        continue;
                    };
                    let label = labels[run_at(before, starts, strip * WORD + start)];
                    each(label.index(), row + start..row + x);
                }
            }
        }
    }
}

impl RunLabels {
    /// Numbers the regions as their first cells lie in memory.
    pub(super) fn of(runs: Runs, source: Source, is_narrow: bool) -> Result<Self, GridError> {
        let (table, count) = if is_narrow {
            Table::of(&runs, source).map(|(table, count)| (AnyTable::Narrow(table), count))?
        } else {
            Table::of(&runs, source).map(|(table, count)| (AnyTable::Wide(table), count))?
        };
        Ok(RunLabels { runs, table, count })
    }

    /// The rows are not padded, and every label up to the greatest is given to some run.
    pub(super) fn looked_up(
        runs: Runs,
        is_narrow: bool,
        label_of: impl LookUp,
    ) -> Result<Self, GridError> {
        let (table, count) = if is_narrow {
            Table::looked_up(&runs, label_of)
                .map(|(table, count)| (AnyTable::Narrow(table), count))?
        } else {
            Table::looked_up(&runs, label_of)
                .map(|(table, count)| (AnyTable::Wide(table), count))?
        };
        Ok(RunLabels { runs, table, count })
    }

    /// The label of the cell in column `x` of row `y`, or 0. Unpadded, the array is all one row.
    #[inline]
    pub(super) fn get(&self, x: usize, y: usize) -> usize {
        let Runs { cells, starts, .. } = &self.runs;
        let [own, strip] = self.runs.place(y);
        if cells[own + x / WORD] >> (x % WORD) & 1 == 0 {
            return 0;
        }
        let bit = strip * WORD + x;
        with_table!(&self.table, |table| {
            table.labels[run_at(&table.before, starts, bit)].index()
        })
    }

    /// Calls `each` with all the runs, some at a time, in the order of memory. A caller is compiled
    /// for every type of value, and this only once.
    pub(super) fn for_each_batch(&self, each: &mut dyn FnMut(&[LabelledRun])) {
        let mut batch = [const { (0, 0..0) }; BATCH];
        let mut len = 0;
        let mut add = |label: usize, cells: Range<usize>| {
            batch[len % BATCH] = (label, cells);
            len += 1;
            if len == BATCH {
                each(&batch);
                len = 0;
            }
        };
        with_table!(&self.table, |table| at_level(
            #[inline(always)]
            || match self.runs.axes.is_padded() {
                true => table.for_each_padded_run(&self.runs, &mut add),
                false => table.for_each_run(&self.runs, &mut add),
            }
        ));
        each(&batch[..len]);
    }
}

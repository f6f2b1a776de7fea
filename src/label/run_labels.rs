//! A label for each run, from which any cell's is found by counting the runs that start before it.

use super::axes::Axes;
use super::bits::{WORD, ones};
use super::forest::{Label, is_narrow};
use super::link::{Linker, SLACK};
use super::runs::{Runs, Source};
use super::{contacts, strips};
use crate::base::{GridError, Zeroed};
use crate::simd::at_level;
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct RunLabels {
    pub(super) runs: Runs,
    pub(super) table: AnyTable,
    /// The number of regions.
    pub(crate) count: usize,
}

#[derive(Clone)]
pub(super) struct Table<L: Label> {
    /// For each word of starts, how many runs start before it.
    pub(super) before: Zeroed<L>,
    /// A label of 0, and then each run's.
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
            $crate::label::run_labels::AnyTable::Narrow($table) => $body,
            $crate::label::run_labels::AnyTable::Wide($table) => $body,
        }
    };
}
pub(super) use with_table;

impl<L: Label> Table<L> {
    /// Returns the number of regions too. They are numbered as their first cells lie in memory.
    fn of(runs: &Runs, source: &dyn Source) -> Result<(Self, usize), GridError> {
        let (before, labels) =
            (Zeroed::new(runs.starts.len())?, Zeroed::new(1 + runs.count + SLACK)?);
        let (mut table, mut linker) = (Table { before, labels }, Linker::<L>::new(runs.count)?);
        let count = at_level(
            #[inline(always)]
            || {
                let mut started = 0;
                for (before, starts) in
                    table.before.iter_mut().zip(&runs.starts[..]).skip(runs.margin)
                {
                    *before = L::new(started);
                    started += starts.count_ones() as usize;
                }
                match runs.is_in_strips {
                    true => strips::link_all(runs, &mut table, &mut linker)?,
                    false => contacts::link_all(runs, source, &mut table, &mut linker)?,
                }
                let (count, numbers) = linker.forest.number_roots();
                for label in &mut table.labels[1..][..runs.count] {
                    *label = L::new(numbers[label.index()].index() + 1);
                }
                Ok::<_, GridError>(count)
            },
        )?;
        Ok((table, count))
    }

    /// The place of the last run that starts at `bit` of `starts`, or before it.
    #[inline(always)]
    pub(super) fn run_at(before: &[L], starts: &[u64], bit: usize) -> usize {
        before[bit / WORD].index() + (starts[bit / WORD] << (!bit % WORD)).count_ones() as usize
    }
}

impl RunLabels {
    /// Numbers the regions as their first cells lie in memory.
    pub(crate) fn of(axes: Axes, source: &dyn Source) -> Result<RunLabels, GridError> {
        RunLabels::link(Runs::read(axes, source)?, source)
    }

    /// Numbers the regions in index order, by the quickest way. Only cells can be asked about, and
    /// not runs.
    pub(crate) fn of_cells(axes: Axes, source: &dyn Source) -> Result<RunLabels, GridError> {
        match Runs::suit_strips(axes, source) {
            true => RunLabels::link(Runs::read_strips(axes, source)?, source),
            false => RunLabels::of(axes, source)?.in_index_order(),
        }
    }

    fn link(runs: Runs, source: &dyn Source) -> Result<RunLabels, GridError> {
        let (table, count) = match is_narrow(runs.count) {
            true => {
                Table::of(&runs, source).map(|(table, count)| (AnyTable::Narrow(table), count))?
            }
            false => {
                Table::of(&runs, source).map(|(table, count)| (AnyTable::Wide(table), count))?
            }
        };
        Ok(RunLabels { runs, table, count })
    }

    pub(super) fn in_index_order(mut self) -> Result<RunLabels, GridError> {
        let axes = self.runs.axes;
        if axes.is_in_index_order() {
            return Ok(self);
        }
        // Each region's least index, and its label. No cell of a run comes before its start.
        let mut firsts = Zeroed::<[usize; 2]>::new(self.count + 1)?;
        let (firsts, mut locate, rank) = (&mut firsts[..], axes.locator(), axes.ranker());
        firsts[1..].iter_mut().zip(1..).for_each(|(first, label)| *first = [usize::MAX, label]);
        self.for_each_run(|label, bits| {
            firsts[label][0] = firsts[label][0].min(rank(locate(bits.start)))
        });
        firsts[1..].sort_unstable_by_key(|first| first[0]);
        for number in 0..firsts.len() {
            firsts[firsts[number][1]][0] = number;
        }
        self.relabel(|label| firsts[label][0]);
        Ok(self)
    }

    fn relabel(&mut self, new: impl Fn(usize) -> usize) {
        with_table!(&mut self.table, |table| {
            for label in &mut table.labels[1..][..self.runs.count] {
                *label = Label::new(new(label.index()));
            }
        });
    }

    /// The label of the cell in column `x` of row `y`, or 0. Unpadded, the array is all one row.
    #[inline]
    pub(crate) fn get(&self, x: usize, y: usize) -> u64 {
        let Runs { axes, margin, cells, starts, is_in_strips, .. } = &self.runs;
        let bit = |y: usize| margin * WORD + y * axes.pitch + x;
        if cells[bit(y) / WORD] >> (bit(y) % WORD) & 1 == 0 {
            return 0;
        }
        let bit = bit(y >> u8::from(*is_in_strips));
        with_table!(&self.table, |table| table.labels[Table::run_at(&table.before, starts, bit)]
            .index() as u64)
    }

    /// Calls `each` with the label and the bits of every run, in the order of memory.
    #[inline]
    pub(super) fn for_each_run(&self, mut each: impl FnMut(usize, Range<usize>)) {
        let Runs { axes, margin, cells, starts, is_in_strips, .. } = &self.runs;
        debug_assert!(!is_in_strips);
        let words = cells[*margin..][..axes.words()].iter().zip(&starts[*margin..]);
        with_table!(&self.table, |table| at_level(
            #[inline(always)]
            || {
                // A run is as long as the cells from its start to the next.
                let (labels, [mut run, mut first, mut until_run, mut until_word]) =
                    (&table.labels[..], [0; 4]);
                for ((&cells, &starts), left) in words.zip((0..).step_by(WORD)) {
                    for bit in ones(starts) {
                        let until_next =
                            until_word + (cells & ((1 << bit) - 1)).count_ones() as usize;
                        if run > 0 {
                            each(labels[run].index(), first..first + until_next - until_run);
                        }
                        (run, first, until_run) = (run + 1, left + bit, until_next);
                    }
                    until_word += cells.count_ones() as usize;
                }
                if run > 0 {
                    each(labels[run].index(), first..first + until_word - until_run);
                }
            }
        ));
    }
}

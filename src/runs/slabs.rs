//! Cuts an array into *slabs*, one for each worker, and labels each by itself.
//!
//! A slab's regions are *pieces* of the array's. Whatever is asked about regions is gathered for
//! each slab's pieces by its worker, and then merged, so no two workers write to one place.

use super::bits::Chunk;
use super::forest::is_narrow;
use super::run_labels::RunLabels;
use super::strings::Runs;
use super::{Axes, LabelImage};
use crate::base::{GridError, Lattice, Xyz, Zeroed, collected, filled, threshold};
use crate::simd::at_level;
use crate::source::CellSource;
use crate::workers::share;
use std::ops::Range;

/// A smaller slab is not worth a thread, and a thinner one not worth its seam.
const FEWEST_CELLS: usize = 1 << 17;
const THINNEST: usize = 4;

/// How an array is to be labelled.
#[derive(Clone, Copy)]
pub(crate) struct Labeller<'a> {
    pub(super) axes: Axes,
    pub(super) source: &'a dyn CellSource,
    workers: usize,
    /// Whether the two ends of each of the lattice's axes are neighbours.
    wrap: [bool; 3],
}

#[derive(Clone)]
pub(super) struct Slab {
    /// Its part of the slice.
    pub(super) cells: Range<usize>,
    pub(super) pieces: RunLabels,
    /// How many pieces the earlier slabs have.
    pub(super) before: usize,
    /// For each label of a piece, its region's, unless they are the same.
    pub(super) numbers: Option<Zeroed<u64>>,
}

impl<'a> Labeller<'a> {
    pub(crate) fn new(lattice: Lattice, source: &'a dyn CellSource, workers: usize) -> Self {
        let axes =
            if source.is_read_by_rows() { Axes::rows_of(lattice) } else { Axes::of(lattice) };
        Labeller { axes, source, workers, wrap: [false; 3] }
    }

    pub(crate) fn wrapped(self, wrap: Xyz<bool>) -> Self {
        Labeller { wrap: wrap.into_array(), ..self }
    }

    /// Numbers the regions in index order.
    pub(crate) fn labels(self) -> Result<LabelImage, GridError> {
        self.joined(true)?.in_index_order()
    }

    /// Numbers the regions as their first cells lie in memory, in runs that can be kept or dropped.
    pub(super) fn run_labels(self) -> Result<LabelImage, GridError> {
        self.joined(false)
    }

    fn joined(self, may_use_strips: bool) -> Result<LabelImage, GridError> {
        let label = |runs, part: &Part, is_narrow| Ok((RunLabels::of(runs, part, is_narrow)?, ()));
        self.in_slabs(may_use_strips, label)?.0.joined(self.source)
    }

    /// Has `label` make each slab's pieces from its runs, with narrow labels or not. Returns what else
    /// it made too.
    pub(super) fn in_slabs<T: Send>(
        self,
        may_use_strips: bool,
        label: impl Fn(Runs, &Part, bool) -> Result<(RunLabels, T), GridError> + Sync,
    ) -> Result<(LabelImage, Vec<T>), GridError> {
        let Labeller { axes, source, workers, wrap } = self;
        let len = axes.sides[axes.slowest()];
        // A row is never cut, so that the runs, and sums over them, are the same with any workers.
        let workers = if axes.slowest() == 0 { 1 } else { workers };
        let most = threshold((len / THINNEST).min(axes.cells() / FEWEST_CELLS), len);
        let workers = workers.min(most).max(1);
        let cut = |slab: usize| (slab as u128 * len as u128 / workers as u128) as usize;
        let uses_strips = may_use_strips && Runs::suit_strips(axes, source);
        let read = share(workers, 0..workers, |slab| {
            let part = Part { source, first: cut(slab) * (axes.cells() / len) };
            let axes = axes.cut_to(cut(slab + 1) - cut(slab));
            match uses_strips {
                true => Ok((Runs::read_strips(axes, &part)?, part)),
                false => Ok((Runs::read(axes, &part)?, part)),
            }
        })?;
        // A slab's type of label must hold every region's number.
        let is_narrow = is_narrow(read.iter().map(|(runs, _)| runs.count).sum());
        let labelled = share(workers, read, |(runs, part)| {
            let cells = part.first..part.first + runs.axes.cells();
            let (pieces, more) = label(runs, &part, is_narrow)?;
            Ok((Slab { cells, pieces, before: 0, numbers: None }, more))
        })?;
        let (mut slabs, more): (Vec<_>, _) = labelled.into_iter().unzip();
        let mut count = 0;
        for slab in &mut slabs {
            (slab.before, count) = (count, count + slab.pieces.count);
        }
        Ok((LabelImage { axes, slabs, count, wrap }, more))
    }
}

impl Slab {
    /// The label of the region that a piece belongs to.
    #[inline(always)]
    pub(super) fn number(&self, label: usize) -> usize {
        self.numbers.as_ref().map_or(label, |numbers| numbers[label] as usize)
    }

    /// The label of the piece at a cell of the slice, or 0.
    #[inline]
    pub(super) fn piece_at(&self, cell: usize) -> usize {
        let (axes, cell) = (&self.pieces.runs.axes, cell - self.cells.start);
        match axes.is_padded() {
            true => self.pieces.get(cell % axes.sides[0], cell / axes.sides[0]),
            false => self.pieces.get(cell, 0),
        }
    }

    /// Calls `each` for every run, in order, with its piece from 0, and its cells in the slice.
    #[inline]
    pub(super) fn for_each_run(&self, mut each: impl FnMut(usize, Range<usize>)) {
        let first = self.cells.start;
        self.pieces.for_each_batch(&mut |runs| {
            at_level(
                #[inline(always)]
                || {
                    for (label, cells) in runs {
                        each(label - 1, first + cells.start..first + cells.end);
                    }
                },
            );
        });
    }

    /// From an item for each region, one for each piece.
    pub(super) fn of_pieces<T: Copy + Default>(&self, items: &[T]) -> Result<Vec<T>, GridError> {
        let mut own = filled(self.pieces.count, T::default())?;
        own.iter_mut().zip(1..).for_each(|(own, label)| *own = items[self.number(label) - 1]);
        Ok(own)
    }
}

impl LabelImage {
    #[inline]
    pub(super) fn slab_at(&self, cell: usize) -> &Slab {
        &self.slabs[self.slabs.partition_point(|slab| slab.cells.end <= cell)]
    }

    /// Returns an item for each region. `add` fills in those of a slab's pieces, which begin `empty`.
    pub(super) fn gather<T: Copy + Send + Sync>(
        &self,
        empty: T,
        add: impl Fn(&Slab, &mut [T]) + Sync,
        merge: impl Fn(&mut T, T),
    ) -> Result<Vec<T>, GridError> {
        let mut gathered = share(self.slabs.len(), &self.slabs, |slab| {
            let mut pieces = filled(slab.pieces.count, empty)?;
            add(slab, &mut pieces);
            Ok(pieces)
        })?;
        if self.slabs[0].numbers.is_none() {
            return Ok(gathered.remove(0));
        }
        let mut regions = filled(self.count, empty)?;
        for (slab, pieces) in self.slabs.iter().zip(gathered) {
            for (piece, label) in pieces.into_iter().zip(1..) {
                merge(&mut regions[slab.number(label) - 1], piece);
            }
        }
        Ok(regions)
    }

    /// Has each slab's worker write its part of `out`, which has an item for each cell.
    pub(super) fn scatter<T: Send>(
        &self,
        mut out: &mut [T],
        write: impl Fn(&Slab, &mut [T]) -> Result<(), GridError> + Sync,
    ) -> Result<(), GridError> {
        let parts = self
            .slabs
            .iter()
            .map_while(|slab| Some((slab, out.split_off_mut(..slab.cells.len())?)));
        share(self.slabs.len(), parts, |(slab, out)| write(slab, out)).map(drop)
    }

    /// Has `write` give each piece of a slab the label of its region.
    pub(super) fn renumber(
        &mut self,
        write: impl Fn(&Slab, &mut [u64]) + Sync,
    ) -> Result<(), GridError> {
        share(self.slabs.len(), &mut self.slabs, |slab| {
            let mut numbers = Zeroed::new(slab.pieces.count + 1)?;
            write(slab, &mut numbers[1..]);
            slab.numbers = Some(numbers);
            Ok(())
        })
        .map(drop)
    }

    pub(super) fn in_index_order(mut self) -> Result<LabelImage, GridError> {
        let (axes, rank) = (self.axes, self.axes.ranker());
        if axes.is_in_index_order() {
            return Ok(self);
        }
        // Each region's least place in index order. No cell of a run comes before its start.
        let lower = |first: &mut usize, other: usize| *first = other.min(*first);
        let add = |slab: &Slab, firsts: &mut [usize]| {
            let mut locate = axes.locator(slab.cells.start);
            slab.for_each_run(|piece, cells| lower(&mut firsts[piece], rank(locate(cells.start))));
        };
        let mut by_first = collected(self.gather(usize::MAX, add, lower)?.into_iter().zip(0..))?;
        by_first.sort_unstable_by_key(|&(first, _)| first);
        let mut labels = filled(self.count, 0)?;
        by_first.into_iter().zip(1..).for_each(|((_, region), label)| labels[region] = label);
        self.renumber(|slab, numbers| {
            for (number, piece) in numbers.iter_mut().zip(1..) {
                *number = labels[slab.number(piece) - 1];
            }
        })?;
        Ok(self)
    }
}

/// The cells of a source from `first` on.
pub(super) struct Part<'a> {
    source: &'a dyn CellSource,
    pub(super) first: usize,
}

impl CellSource for Part<'_> {
    fn read(&self, cells: Range<usize>, words: &mut [u64]) {
        self.source.read(self.first + cells.start..self.first + cells.end, words);
    }

    fn keep_equal(&self, first: usize, offset: isize, cells: &mut Chunk) {
        self.source.keep_equal(self.first + first, offset, cells);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Connectivity, with_low_thresholds};
    use crate::source::NonZero;

    #[test]
    fn only_low_thresholds_cut_a_small_array() {
        let labeller = Labeller::new(Lattice::flat(2, 4, Connectivity::Four), &NonZero(&[1; 8]), 3);
        let slabs = || labeller.run_labels().unwrap().slabs.len();
        assert_eq!([slabs(), with_low_thresholds(slabs), slabs()], [1, 3, 1]);
    }
}

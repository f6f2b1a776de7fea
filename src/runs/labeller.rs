//! Cuts an array into *slabs*, one for each worker, and labels each by itself.
//!
//! A slab's regions are *pieces* of the array's, which are then joined across the seams.

use super::forest::is_narrow;
use super::run_labels::RunLabels;
use super::slab::Slab;
use super::strings::Runs;
use super::{Axes, LabelImage};
use crate::base::{GridError, Lattice, Xyz, threshold};
use crate::source::Source;
use crate::workers::share;

/// A smaller slab is not worth a thread, and a thinner one not worth its seam.
const FEWEST_CELLS: usize = 1 << 17;
const THINNEST: usize = 4;

/// How an array is to be labelled.
#[derive(Clone, Copy)]
pub(crate) struct Labeller<'a> {
    pub(super) axes: Axes,
    pub(super) source: Source<'a>,
    workers: usize,
    /// Whether the two ends of each axis are neighbours.
    wrap: [bool; 3],
}

impl<'a> Labeller<'a> {
    pub(crate) fn new(lattice: Lattice, source: Source<'a>, workers: usize) -> Self {
        let axes =
            if source.is_read_by_rows() { Axes::rows_of(lattice) } else { Axes::of(lattice) };
        Labeller { axes, source, workers, wrap: [false; 3] }
    }

    pub(crate) fn wrapped(self, wrap: Xyz<bool>) -> Self {
        Labeller { wrap: self.axes.order.to_memory(wrap), ..self }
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
        let label = |runs, part: Source, is_narrow| Ok((RunLabels::of(runs, part, is_narrow)?, ()));
        self.in_slabs(may_use_strips, label)?.0.joined(self.source)
    }

    /// Has `label` make each slab's pieces from its runs, with narrow labels or not. Returns what else
    /// it made too.
    pub(super) fn in_slabs<T: Send>(
        self,
        may_use_strips: bool,
        label: impl Fn(Runs, Source, bool) -> Result<(RunLabels, T), GridError> + Sync,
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
            let part = source.starting_at(cut(slab) * (axes.cells() / len));
            let axes = axes.cut_to(cut(slab + 1) - cut(slab));
            match uses_strips {
                true => Ok((Runs::read_strips(axes, part)?, part)),
                false => Ok((Runs::read(axes, part)?, part)),
            }
        })?;
        // A slab's type of label must hold every region's number.
        let is_narrow = is_narrow(read.iter().map(|(runs, _)| runs.count).sum());
        let labelled = share(workers, read, |(runs, part)| {
            let cells = part.first..part.first + runs.axes.cells();
            let (pieces, more) = label(runs, part, is_narrow)?;
            Ok((Slab { cells, pieces, before: 0, numbers: None }, more))
        })?;
        let (mut slabs, more): (Vec<_>, _) = labelled.into_iter().unzip();
        let mut count = 0;
        for slab in &mut slabs {
            (slab.before, count) = (count, count + slab.pieces.count);
        }
        Ok((LabelImage { axes, slabs, count, wrap, are_connected: true }, more))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Connectivity, with_low_thresholds};
    use crate::source::NonZero;

    #[test]
    fn only_low_thresholds_cut_a_small_array() {
        let labeller = Labeller::new(
            Lattice::flat(2, 4, Connectivity::Four),
            Source::of_mask(&NonZero(&[1; 8])),
            3,
        );
        let slabs = || labeller.run_labels().unwrap().slabs.len();
        assert_eq!([slabs(), with_low_thresholds(slabs), slabs()], [1, 3, 1]);
    }
}

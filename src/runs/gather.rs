//! Whatever is asked about regions is gathered for each slab's pieces by its worker, and then merged.
//! So no two workers write to one place.

use super::LabelImage;
use super::slab::Slab;
use crate::base::{GridError, Zeroed, collected, filled};
use crate::workers::share;

impl LabelImage {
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
        let axes = self.axes;
        let rank = axes.order.ranker();
        if axes.order.is_index_order() {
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

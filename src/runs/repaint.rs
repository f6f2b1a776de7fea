//! What cleaning a class image needs from its runs.

use super::LabelImage;
use super::slabs::Slab;
use crate::base::{GridError, Value};

impl LabelImage {
    /// The class that each of these regions of zeros touches, or `None` if there are several. It is zero for
    /// those that are `skipped`, which all at the edge must be.
    pub(crate) fn classes_around<T: Value>(
        &self,
        values: &[T],
        skipped: &[bool],
    ) -> Result<Vec<Option<T>>, GridError> {
        let (axes, zero) = (self.axes, T::default());
        // For each row that touches a run, its offset, and how far past the run's ends it does so.
        let rows =
            (0..9).map(|row| [0, row % 3 - 1, row / 3 - 1]).filter_map(|step: [isize; 3]| {
                let spare =
                    axes.lattice.reach.checked_sub(step.iter().filter(|&&by| by != 0).count())?;
                (axes.is_layered() || step[2] == 0).then(|| (axes.offset(step), spare.min(1)))
            });
        let rows = Vec::from_iter(rows);
        let add = |slab: &Slab, around: &mut [Option<T>]| {
            slab.for_each_run(|piece, cells| {
                let Some(class) = around[piece].filter(|_| !skipped[slab.number(piece + 1) - 1])
                else {
                    return;
                };
                let class = if class == zero { values[cells.end] } else { class };
                let is_mixed = rows.iter().any(|&(offset, past)| {
                    let row = &values[cells.start.wrapping_add_signed(offset) - past..]
                        [..cells.len() + 2 * past];
                    row.iter().fold(false, |any, &value| any | ((value != zero) & (value != class)))
                });
                around[piece] = (!is_mixed).then_some(class);
            });
        };
        self.gather(Some(zero), add, |around, more| {
            *around = more.filter(|_| *around == Some(zero) || *around == more);
        })
    }

    /// Writes `values`, with a new value for each region that is not `kept`.
    pub(crate) fn repaint<T: Value>(
        &self,
        values: &[T],
        kept: &[bool],
        value_of: impl Fn(usize) -> T + Sync,
        out: &mut [T],
    ) -> Result<(), GridError> {
        self.scatter(out, |slab, out| {
            let (kept, first) = (slab.of_pieces(kept)?, slab.cells.start);
            out.copy_from_slice(&values[slab.cells.clone()]);
            if kept.contains(&false) {
                slab.for_each_run(|piece, cells| {
                    if !kept[piece] {
                        out[cells.start - first..cells.end - first]
                            .fill(value_of(slab.number(piece + 1) - 1));
                    }
                });
            }
            Ok(())
        })
    }
}

//! What cleaning a class image needs from its runs.

use super::slab::Slab;
use super::{Axes, LabelImage};
use crate::base::{GridError, Value};

impl LabelImage {
    /// The class that each of these regions of zeros touches, or `None` if there are several. It is zero for
    /// those that are `skipped`, which all at the edge must be. So any other end of an axis wraps.
    pub(crate) fn classes_around<T: Value>(
        &self,
        values: &[T],
        skipped: &[bool],
    ) -> Result<Vec<Option<T>>, GridError> {
        let Axes { sides: [width, height, depth], lattice, .. } = self.axes;
        let zero = T::default();
        // For each row that touches a run: whether it is the one before, the same or the next along each
        // axis, and whether it does so past the run's ends.
        let rows = (0..9).map(|row| [row % 3, row / 3]).filter_map(|[y, z]| {
            let spare = lattice.reach.checked_sub(usize::from(y != 1) + usize::from(z != 1))?;
            (depth > 1 || z == 1).then_some((y, z, spare > 0))
        });
        let rows = Vec::from_iter(rows);
        let around = |at: usize, side: usize| {
            [if at == 0 { side } else { at } - 1, at, if at + 1 == side { 0 } else { at + 1 }]
        };
        let add = |slab: &Slab, classes: &mut [Option<T>]| {
            let mut locate = self.axes.locator(slab.cells.start);
            slab.for_each_run(|piece, cells| {
                let Some(mut class) =
                    classes[piece].filter(|_| !skipped[slab.number(piece + 1) - 1])
                else {
                    return;
                };
                let [x, y, z] = locate(cells.start);
                let ys = around(y, height);
                let zs = around(z, depth);
                let west = around(x, width)[0];
                let east = around(x + cells.len() - 1, width)[2];
                let is_mixed = rows.iter().any(|&(y, z, is_past)| {
                    let row = &values[(zs[z] * height + ys[y]) * width..];
                    let beside = &row[x..][..cells.len()];
                    let ends = if is_past { [row[west], row[east]] } else { [zero; 2] };
                    if class == zero {
                        class = *ends
                            .iter()
                            .chain(beside)
                            .find(|&&value| value != zero)
                            .unwrap_or(&zero);
                    }
                    let has_other = |values: &[T]| {
                        values
                            .iter()
                            .fold(false, |any, &value| any | ((value != zero) & (value != class)))
                    };
                    has_other(beside) | has_other(&ends)
                });
                classes[piece] = (!is_mixed).then_some(class);
            });
        };
        self.gather(Some(zero), add, |class, more| {
            if more != Some(zero) {
                *class = more.filter(|_| *class == Some(zero) || *class == more);
            }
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
            let kept = slab.of_pieces(kept)?;
            let first = slab.cells.start;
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

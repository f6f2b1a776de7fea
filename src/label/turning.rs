//! Turns a thin array for the transform and morphology.
//!
//! Those work along rows, and a row of a few cells takes nearly as long as one of 32. So where the fastest
//! axes are short, they are made the slowest: the array is copied, asked, and its answer copied back.

use super::view::View;
use crate::base::{GridError, Xyz, filled, threshold};
use crate::simd::at_level;

/// From so many cells in a row, turning costs more than it saves: where the engine works on floats, and
/// where it works on bits.
pub(super) const WIDE_IN_FLOATS: usize = 20;
pub(super) const WIDE_IN_BITS: usize = 8;
/// An axis must be so many times as long as a row to take its place.
const LONGER: usize = 8;
/// So many rows stay in the cache while each of their columns is copied.
const BATCH: usize = 256;

/// The array as a matrix of a few columns, and the view of its transpose.
pub(super) struct Turn {
    columns: usize,
    pub(super) view: View<()>,
}

impl<C> View<C> {
    /// There is none if its rows are `wide` enough, or no other axis is much longer.
    pub(super) fn turn(&self, wide: usize) -> Option<Turn> {
        let order = self.lattice.order().long_axes_first();
        let sides = order.sides;
        if sides[0] >= wide || self.lattice.len() == 0 {
            return None;
        }
        let thin_axes = (1..3).find(|&axis| sides[axis] > threshold(LONGER, 1) * sides[0])?;
        let long_axes = if sides[2] == 1 { 2 } else { 3 };
        let mut axes = [0, 1, 2];
        axes[..long_axes].rotate_left(thin_axes);
        let mut view = self.of(());
        view.lattice =
            self.lattice.in_index_order().resized(Xyz::from_array(axes.map(|axis| sides[axis])));
        view.ruler = self
            .ruler
            .turned(|sizes| Xyz::from_array(axes.map(|axis| order.to_memory(sizes)[axis])));
        Some(Turn { columns: sides[..thin_axes].iter().product(), view })
    }
}

impl Turn {
    pub(super) fn turned<T: Copy>(&self, items: &[T]) -> Result<Vec<T>, GridError> {
        let mut turned = filled(items.len(), items[0])?;
        // With so few columns known, the compiler makes vectors of the copy.
        at_level(
            #[inline(always)]
            || match self.columns {
                2 => deal(items, 2, &mut turned),
                3 => deal(items, 3, &mut turned),
                4 => deal(items, 4, &mut turned),
                columns => deal(items, columns, &mut turned),
            },
        );
        Ok(turned)
    }

    /// Has `write` fill a turned array, and sets `out` from that.
    pub(super) fn write_back<T: Copy>(
        &self,
        out: &mut [T],
        write: impl FnOnce(&mut [T]) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        let mut turned = filled(out.len(), out[0])?;
        write(&mut turned)?;
        at_level(
            #[inline(always)]
            || match self.columns {
                2 => gather_few::<T, 2>(&turned, out),
                3 => gather_few::<T, 3>(&turned, out),
                4 => gather_few::<T, 4>(&turned, out),
                columns => gather(&turned, columns, out),
            },
        );
        Ok(())
    }
}

/// Copies each column of `matrix` to a row of `turned`.
#[inline(always)]
fn deal<T: Copy>(matrix: &[T], columns: usize, turned: &mut [T]) {
    let rows = matrix.len() / columns;
    for (batch, first) in matrix.chunks(BATCH * columns).zip((0..).step_by(BATCH)) {
        for (column, turned) in turned.chunks_mut(rows).enumerate() {
            for (item, row) in turned[first..].iter_mut().zip(batch.chunks_exact(columns)) {
                *item = row[column];
            }
        }
    }
}

/// Undoes [`deal`].
#[inline(always)]
fn gather<T: Copy>(turned: &[T], columns: usize, matrix: &mut [T]) {
    let rows = matrix.len() / columns;
    for (batch, first) in matrix.chunks_mut(BATCH * columns).zip((0..).step_by(BATCH)) {
        for (column, turned) in turned.chunks(rows).enumerate() {
            for (&item, row) in turned[first..].iter().zip(batch.chunks_exact_mut(columns)) {
                row[column] = item;
            }
        }
    }
}

/// The same, a whole row at a time.
#[inline(always)]
fn gather_few<T: Copy, const COLUMNS: usize>(turned: &[T], matrix: &mut [T]) {
    let (rows, _) = matrix.as_chunks_mut::<COLUMNS>();
    let len = rows.len();
    let columns: [&[T]; COLUMNS] = std::array::from_fn(|column| &turned[column * len..][..len]);
    for (index, row) in rows.iter_mut().enumerate() {
        for (item, column) in row.iter_mut().zip(columns) {
            *item = column[index];
        }
    }
}

//! Turns a thin array for the transform and morphology.
//!
//! Those work along rows, and a row of a few cells takes nearly as long as one of 32. So where the fastest
//! axes are short, they are made the slowest: the array is copied, asked, and its answer copied back.
//!
//! Filling holes gains at most a third by that, and at 16 columns it loses.

use super::transposer::Transposer;
use super::view::View;
use crate::base::{Xyz, threshold};

/// From so many cells in a row, turning costs more than it saves.
const WIDE: usize = 20;
/// The same, for an engine on bits, if the copy cannot be made in vectors.
const WIDE_IN_BITS: usize = 8;
/// An axis must be so many times as long as a row to take its place.
const LONGER: usize = 8;

/// What an engine works on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    Floats,
    Bits,
}

pub(super) struct Turn {
    pub(super) transposer: Transposer,
    /// That of the turned array.
    pub(super) view: View<()>,
}

impl<C> View<C> {
    /// No axis wraps. There is none if its rows are long enough, or no other axis is much longer.
    pub(super) fn turn(&self, work: Work) -> Option<Turn> {
        let order = self.lattice.order().long_axes_first();
        let sides = order.sides;
        if sides[0] >= WIDE || self.lattice.len() == 0 {
            return None;
        }
        let thin_axes = (1..3).find(|&axis| sides[axis] > threshold(LONGER, 1) * sides[0])?;
        let transposer = Transposer::new(sides[..thin_axes].iter().product());
        if work == Work::Bits && sides[0] >= WIDE_IN_BITS && !transposer.is_in_vectors() {
            return None;
        }
        Some(Turn { transposer, view: self.with_slowest(thin_axes) })
    }

    /// The view of a copy in which so many of the fastest axes have become the slowest.
    fn with_slowest(&self, thin_axes: usize) -> View<()> {
        let order = self.lattice.order().long_axes_first();
        let sides = order.sides;
        let long_axes = if sides[2] == 1 { 2 } else { 3 };
        let mut axes = [0, 1, 2];
        axes[..long_axes].rotate_left(thin_axes);
        let mut view = self.of(());
        view.lattice = self.lattice.in_index_order().resized(picked(sides, axes));
        view.ruler = self.ruler.turned(|sizes| picked(order.to_memory(sizes), axes));
        view
    }
}

fn picked<T: Copy>(items: [T; 3], axes: [usize; 3]) -> Xyz<T> {
    Xyz::from_array(axes.map(|axis| items[axis]))
}

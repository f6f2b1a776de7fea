//! What a transform is to find, and so in which type and on how many threads it works.

use super::reach::Reach;
use super::space::{Axis, Space};
use crate::base::threshold;

/// An `f32` holds every whole number below this.
const EXACT: usize = 1 << 24;
/// With a greater weight, a norm might pass the greatest `f32`.
const HEAVIEST: f64 = 1e18;

/// The type of the norms. Twice as many `f32` fit a vector.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precision {
    /// An `f32` holds every norm exactly, or may round it.
    Narrow,
    /// An `f32` serves until a layer has a norm as great as this. No answer depends on where that is.
    NarrowUntil(f64),
    Wide,
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) space: Space,
    /// The norm of one step along each axis.
    pub(super) weights: [f64; 3],
    /// Whether a norm is a sum of squares, and not of lengths.
    pub(super) is_squared: bool,
    /// A norm above this need only stay above it. It is finite.
    pub(super) limit: f64,
    /// A norm of at most this need not get any lower.
    pub(super) enough: f64,
    pub(super) precision: Precision,
}

impl Plan {
    /// For the square of every distance. If it `may_round` them, an `f32` will do for any.
    pub(super) fn of_distances(space: Space, may_round: bool) -> Plan {
        let weights = space.sizes.map(|size| size * size);
        let precision = Precision::Wide;
        let plan =
            Plan { space, weights, is_squared: true, limit: f64::MAX, enough: 0.0, precision };
        plan.narrowed(may_round)
    }

    /// For every norm that is within reach.
    pub(super) fn within(reach: &Reach) -> Plan {
        let &Reach { space, weights, limit, .. } = reach;
        let precision = Precision::Wide;
        let plan =
            Plan { space, weights, is_squared: reach.is_ball(), limit, enough: 0.0, precision };
        plan.narrowed(false)
    }

    fn narrowed(self, may_round: bool) -> Plan {
        let exact = threshold(EXACT, 50) as f64;
        let is_whole = self.weights.iter().all(|weight| weight.fract() == 0.0);
        let is_too_heavy = self.weights.iter().any(|&weight| weight >= HEAVIEST);
        let is_too_long = self.space.sides.iter().any(|&side| side >= EXACT);
        let precision = if is_too_heavy || is_too_long {
            Precision::Wide
        } else if may_round {
            Precision::Narrow
        } else if !is_whole {
            Precision::Wide
        } else if self.greatest_norm() < exact {
            Precision::Narrow
        } else {
            Precision::NarrowUntil(exact)
        };
        Plan { precision, ..self }
    }

    /// No finite norm that matters is greater.
    pub(super) fn greatest_norm(&self) -> f64 {
        let along = |axis: usize| (self.space.sides[axis] as f64).powi(2) * self.weights[axis];
        self.limit.min(along(0) + along(1) + along(2))
    }

    /// The passes over a layer: down it, and then along its rows.
    pub(super) fn passes(&self) -> impl Iterator<Item = Axis> {
        let Space { sides, is_walled, .. } = self.space;
        let along = |axis: usize, stride: usize, enough: f64| Axis {
            len: sides[axis],
            stride,
            weight: self.weights[axis],
            is_walled: is_walled[axis],
            limit: self.limit,
            enough,
        };
        let both = [along(1, sides[0], 0.0), along(0, 1, self.enough)];
        both.into_iter().filter(|axis| axis.len > 1 || axis.is_walled)
    }

    /// As many as fit the byte a cell that is promised, of which the bitmaps leave them 0.7.
    pub(super) fn workers(&self) -> usize {
        let Space { sides: [_, height, depth], workers, .. } = self.space;
        let number = if self.precision == Precision::Narrow { 4 } else { 8 };
        // For each cell of a layer a worker holds three numbers. If that is one row, its three copies
        // and a parabola count too.
        let bytes = if height == 1 { 6 * number + 24 } else { 3 * number };
        let most = depth.max(64) * 7 / 10 / bytes;
        workers.min(threshold(most, workers)).max(1)
    }
}

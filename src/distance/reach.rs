//! What lies within a radius of a cell.
//!
//! Norms are whole numbers here, even with a spacing. Up to 2^50 their sums are then exact, and so do
//! not depend on the order of the axes in memory.

use super::space::Space;
use crate::base::GridError;

/// With a spacing, a distance that passes a radius by this part of it is still within it.
const TOLERANCE: f64 = 1e-6;
/// A weight is rounded by at most this part of it.
const ROUNDING: f64 = 1e-9;

/// The structuring element of an erosion or a dilation: all that lies within a radius of a cell.
///
/// The radius is in cells, or in the unit of a [spacing](crate::label::View::with_spacing). It may be
/// infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Element {
    /// The distance is Euclid's.
    Ball(f64),
    /// The distance is the sum of those along the axes.
    Diamond(f64),
    /// The distance is the greatest of those along the axes.
    Box(f64),
}

/// An element in a space. An offset is within it if its norms along the axes add up to at most the
/// limit.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// It has no border, for which the rim stands.
    pub(super) space: Space,
    /// How many cells from the border it reaches, along each axis. That may be more than there are.
    pub(super) rim: [usize; 3],
    pub(super) element: Element,
    /// The norm of one step along each axis.
    pub(super) weights: [f64; 3],
    /// It is finite, so that what is infinitely far is never within it.
    pub(super) limit: f64,
}

impl Reach {
    pub(crate) fn new(space: Space, element: Element) -> Result<Reach, GridError> {
        let (Element::Ball(radius) | Element::Diamond(radius) | Element::Box(radius)) = element;
        if radius.is_nan() || radius < 0.0 {
            return Err(GridError::BadRadius);
        }
        let is_ball = matches!(element, Element::Ball(_));
        let norm = |length: f64| if is_ball { length * length } else { length };
        let weights = space.sizes.map(norm);
        let scale = scale_to_whole(weights);
        let limit = if space.has_spacing {
            norm(radius / space.unit * (1.0 + TOLERANCE)) * scale
        } else if is_ball {
            // The rounded root of a whole number, such as `2f64.sqrt()`, is meant to reach it.
            let near = (radius * radius).round();
            if near.sqrt() <= radius { near } else { near - 1.0 }
        } else {
            radius
        };
        let mut reach = Reach {
            space: Space { is_walled: [false; 3], ..space },
            rim: [0; 3],
            element,
            weights: weights.map(|weight| (weight * scale).round()),
            limit: limit.floor().min(f64::MAX),
        };
        for axis in (0..3).filter(|&axis| space.is_walled[axis]) {
            reach.rim[axis] = reach.extent(axis, 0.0, usize::MAX);
        }
        Ok(reach)
    }

    pub(super) fn is_ball(&self) -> bool {
        matches!(self.element, Element::Ball(_))
    }

    /// The norm of so many steps along `axis`.
    pub(crate) fn norm(&self, axis: usize, steps: usize) -> f64 {
        let steps = steps as f64;
        self.weights[axis] * if self.is_ball() { steps * steps } else { steps }
    }

    /// Whether an offset with this norm is within it.
    pub(crate) fn holds(&self, norm: f64) -> bool {
        norm <= self.limit
    }

    /// How many cells it goes along `axis`, up to `most`, when the other axes have `spent` some norm.
    pub(crate) fn extent(&self, axis: usize, spent: f64, most: usize) -> usize {
        let mut extent = 0;
        for bit in (0..usize::BITS - most.leading_zeros()).rev() {
            let farther = extent | 1 << bit;
            if farther <= most && self.holds(spent + self.norm(axis, farther)) {
                extent = farther;
            }
        }
        extent
    }

    /// How far it goes along each axis, inside the array.
    pub(crate) fn extents(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.extent(axis, 0.0, self.space.sides[axis] - 1))
    }
}

/// The least square that makes each weight whole, but for the rounding that is allowed. So cells of 3
/// by 4 have weights of 9 and 16, and what is equally far stays so. No weight is under 1, so the
/// search ends before 23,000.
fn scale_to_whole(weights: [f64; 3]) -> f64 {
    let is_whole = |weight: f64| (weight - weight.round()).abs() <= weight * ROUNDING;
    let mut root = 1.0;
    while !weights.iter().all(|weight| is_whole(weight * root * root)) {
        root += 1.0;
    }
    root * root
}

//! How distances are measured: the axes, the size of a cell, and what lies within a radius.

use crate::base::{GridError, Lattice, Xyz, threshold};
use crate::source::CellSource;

/// With a spacing, a distance that passes a radius by this part of it is still within it.
const TOLERANCE: f64 = 1e-6;
/// How many times as long one side of a cell may be as another. Squares then stay finite.
const MOST_UNEVEN: f64 = 1e100;
/// A smaller slab is not worth a thread.
const FEWEST_CELLS: usize = 1 << 18;

/// The structuring element of an erosion or a dilation: all that lies within a radius of a cell.
///
/// The radius is in cells, or in the unit of a [spacing](crate::label::Mask::with_spacing). It may be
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

/// What a user has said about an array's distances.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ruler {
    spacing: Option<[f64; 3]>,
    pub(crate) has_border: bool,
}

impl Ruler {
    pub(crate) fn with_spacing(
        self,
        lattice: Lattice,
        spacing: Xyz<f64>,
    ) -> Result<Ruler, GridError> {
        let Xyz { x, y, z } = spacing;
        let sizes = [x, y, if lattice.dimensions == 2 { x } else { z }];
        let is_good = |size: f64| {
            size > 0.0 && size.is_finite() && sizes.iter().all(|other| size / other <= MOST_UNEVEN)
        };
        let ruler = Ruler { spacing: Some(sizes), ..self };
        sizes.into_iter().all(is_good).then_some(ruler).ok_or(GridError::BadSpacing)
    }
}

/// An array as the engines see it: the cells of a row, the rows of a layer, and the layers. The
/// layers of a 2-D array are its rows.
#[derive(Clone, Copy)]
pub(crate) struct Space {
    pub(super) sides: [usize; 3],
    /// A cell's size along each, in units. With equal sides, every square is then a whole number.
    pub(super) sizes: [f64; 3],
    /// The shortest side of a cell.
    pub(super) unit: f64,
    /// Whether there is a wall past the two ends of each.
    pub(super) is_walled: [bool; 3],
    has_spacing: bool,
    pub(super) workers: usize,
}

impl Space {
    pub(crate) fn new(
        lattice: Lattice,
        source: &dyn CellSource,
        ruler: Ruler,
        workers: usize,
    ) -> Space {
        let axes = if source.is_read_by_rows() { [0, 2, 1] } else { lattice.in_layers() };
        let [x, y, z] = ruler.spacing.unwrap_or([1.0; 3]);
        let unit = x.min(y).min(z);
        Space {
            sides: axes.map(|axis| lattice.sides[axis]),
            sizes: axes.map(|axis| [x, y, z][axis] / unit),
            unit,
            is_walled: axes.map(|axis| ruler.has_border && axis < lattice.dimensions),
            has_spacing: ruler.spacing.is_some(),
            workers: workers.min(lattice.cell_count() / threshold(FEWEST_CELLS, 1)).max(1),
        }
    }

    pub(super) fn cells_in_layer(&self) -> usize {
        self.sides[0] * self.sides[1]
    }
}

/// An element in a space. An offset is within it if its *costs* along the axes add up to at most
/// the limit. A cost is a length in units, or in a ball its square.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// It has no border, for which the rim stands.
    pub(super) space: Space,
    /// How many cells at the two ends of each axis are within reach of the border.
    pub(super) rim: [usize; 3],
    pub(super) element: Element,
    /// It is finite, so that what is infinitely far is never within it.
    pub(super) limit: f64,
}

impl Reach {
    pub(crate) fn new(space: Space, element: Element) -> Result<Reach, GridError> {
        let (Element::Ball(radius) | Element::Diamond(radius) | Element::Box(radius)) = element;
        if radius.is_nan() || radius < 0.0 {
            return Err(GridError::BadRadius);
        }
        let radius =
            if space.has_spacing { radius / space.unit * (1.0 + TOLERANCE) } else { radius };
        let limit = match element {
            Element::Ball(_) if space.has_spacing => radius * radius,
            // The rounded root of a whole number, such as `2f64.sqrt()`, is meant to reach it.
            Element::Ball(_) => {
                let near = (radius * radius).round();
                if near.sqrt() <= radius { near } else { near - 1.0 }
            }
            _ => radius,
        };
        let inside = Space { is_walled: [false; 3], ..space };
        let reach = Reach { space: inside, rim: [0; 3], element, limit: limit.min(f64::MAX) };
        let rim = |axis: usize| {
            reach.extent(axis, 0.0, if space.is_walled[axis] { space.sides[axis] } else { 0 })
        };
        Ok(Reach { rim: [0, 1, 2].map(rim), ..reach })
    }

    pub(super) fn cost(&self, axis: usize, cells: usize) -> f64 {
        let length = cells as f64 * self.space.sizes[axis];
        if matches!(self.element, Element::Ball(_)) { length * length } else { length }
    }

    /// How many cells it goes along `axis`, up to `most`, when the other axes have cost `spent`.
    pub(super) fn extent(&self, axis: usize, spent: f64, most: usize) -> usize {
        let bits = (0..usize::BITS - most.leading_zeros()).rev().map(|bit| 1 << bit);
        bits.fold(0, |known, bit| {
            let cells = known + bit;
            if cells <= most && spent + self.cost(axis, cells) <= self.limit {
                cells
            } else {
                known
            }
        })
    }

    /// How far it goes along each axis, inside the array.
    pub(super) fn extents(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.extent(axis, 0.0, self.space.sides[axis] - 1))
    }
}

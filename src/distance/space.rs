//! How distances are measured: the axes, and the size of a cell.

use crate::base::{GridError, Lattice, Xyz, threshold};
use crate::source::Source;

/// How many times as long one side of a cell may be as another. Squares then stay finite.
const MOST_UNEVEN: f64 = 1e100;
/// A smaller slab is not worth a thread.
const FEWEST_CELLS: usize = 1 << 18;

/// What a user has said about an array's distances.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ruler {
    spacing: Option<Xyz<f64>>,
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
        let ruler = Ruler { spacing: Some(Xyz::from_array(sizes)), ..self };
        sizes.into_iter().all(is_good).then_some(ruler).ok_or(GridError::BadSpacing)
    }

    /// That of an array whose axes are in another order.
    pub(crate) fn turned(self, turn: impl FnOnce(Xyz<f64>) -> Xyz<f64>) -> Ruler {
        Ruler { spacing: self.spacing.map(turn), ..self }
    }

    pub(crate) fn spacing(self) -> Xyz<f64> {
        self.spacing.unwrap_or(Xyz::new(1.0, 1.0, 1.0))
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
    pub(super) has_spacing: bool,
    pub(super) workers: usize,
}

impl Space {
    pub(crate) fn new(lattice: Lattice, source: Source, ruler: Ruler, workers: usize) -> Space {
        let order = match source.is_read_by_rows() {
            true => lattice.order().swapped(1, 2),
            false => lattice.order().in_layers(),
        };
        let sizes = order.to_memory(ruler.spacing());
        let unit = sizes[0].min(sizes[1]).min(sizes[2]);
        Space {
            sides: order.sides,
            sizes: sizes.map(|size| size / unit),
            unit,
            is_walled: order.to_memory(lattice.axes()).map(|is_axis| is_axis && ruler.has_border),
            has_spacing: ruler.spacing.is_some(),
            workers: workers.min(lattice.cell_count() / threshold(FEWEST_CELLS, 1)).max(1),
        }
    }

    pub(super) fn cells_in_layer(&self) -> usize {
        self.sides[0] * self.sides[1]
    }
}

/// An axis of a layer, as one pass of the transform sees it.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) len: usize,
    /// How many cells apart two neighbours lie in the layer.
    pub(super) stride: usize,
    /// The norm of one step.
    pub(super) weight: f64,
    pub(super) is_walled: bool,
    /// A norm above this need only stay above it.
    pub(super) limit: f64,
    /// A norm of at most this need not get any lower.
    pub(super) enough: f64,
}

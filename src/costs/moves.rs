//! The steps that a way may take, and what they cost.

use crate::base::{Lattice, Neighbours, Order, Xyz};

pub(crate) struct Moves {
    /// Its long axes come first.
    pub(super) order: Order,
    /// The straightest come first, in an order that is the same for every layout.
    pub(super) neighbours: Neighbours,
    /// One for each of those.
    pub(super) each: Vec<Move>,
}

/// Its arrays of three are in memory order.
pub(super) struct Move {
    pub(super) step: [isize; 3],
    /// The step costs this times the sum of its two cells' costs.
    pub(super) half_length: f64,
    /// The other cells that must be open, as steps from the same cell.
    pub(super) corners: Vec<[isize; 3]>,
}

impl Moves {
    pub(crate) fn new(lattice: Lattice, spacing: Xyz<f64>, cuts_corners: bool) -> Moves {
        let order = lattice.order().long_axes_first();
        let neighbours = Neighbours::new(order, &lattice.steps());
        let move_of = |&step: &[isize; 3]| {
            let is_corner = |other: &[isize; 3]| {
                *other != step && (0..3).all(|axis| other[axis] == 0 || other[axis] == step[axis])
            };
            let corners = neighbours.steps.iter().copied().filter(is_corner);
            Move {
                step,
                half_length: 0.5 * length(order.to_xyz(step), spacing),
                corners: if cuts_corners { Vec::new() } else { corners.collect() },
            }
        };
        let each = neighbours.steps.iter().map(move_of).collect();
        Moves { order, neighbours, each }
    }
}

/// The squares are added in index order.
fn length(step: Xyz<isize>, spacing: Xyz<f64>) -> f64 {
    // In a unit that is a power of two no digit changes, and no square overflows or vanishes.
    let exponent = spacing.x.to_bits() & f64::INFINITY.to_bits();
    let unit = f64::from_bits(exponent).max(f64::MIN_POSITIVE);
    let x = step.x as f64 * spacing.x / unit;
    let y = step.y as f64 * spacing.y / unit;
    let z = step.z as f64 * spacing.z / unit;
    (z * z + y * y + x * x).sqrt() * unit
}

/// How far a step goes in an array with these strides.
pub(super) fn offset(step: [isize; 3], strides: [usize; 3]) -> isize {
    (0..3).map(|axis| step[axis] * strides[axis] as isize).sum()
}

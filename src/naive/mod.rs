//! The oracles: slow solvers that anyone can see are right. They are the specification.
//!
//! They share no code and no type with the fast solvers. A grid is `open[y][x]`, and `diagonal`
//! says whether a diagonal is a step.

pub mod classes;
pub mod costs;
pub mod distance;
mod grid;
mod image;
mod line;
mod mask;
pub mod objects;
mod octile;
mod peaks;
pub mod shapes;

pub use grid::{MAX_FILL_CELLS, distances, fill};
pub use line::{MAX_POSITIONS, MAX_STEPS, Multiplier, min_cost, min_steps};
pub use mask::{
    clear_border, dilate, erode, fill_from_mask, fill_holes, fill_holes_up_to, keep_largest,
    labels, remove_small,
};
pub use octile::octile_lengths;
pub use peaks::peaks;

/// The question is too large for a naive solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutOfRange(String);

impl std::fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for OutOfRange {}

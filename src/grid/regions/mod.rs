//! Which regions are there? Runs of cells are joined, row after row, by union-find.

mod clean;
mod extent;
mod forest;
mod labels;
mod link;
mod run_labels;
mod runs;
mod sweep;

pub use extent::{Centroid, Extent};
pub use labels::Labels;

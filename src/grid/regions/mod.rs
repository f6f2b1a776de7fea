//! Which regions are there? Labels and the count join runs of cells by union-find. The table floods.

mod count;
mod extent;
mod forest;
mod labels;
mod link;
mod run_labels;
mod runs;
mod sift;
mod table;

pub use extent::{Centroid, Extent};
pub use labels::Labels;

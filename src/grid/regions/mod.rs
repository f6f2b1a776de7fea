//! Which regions are there? Labels and the count come from `runs`. The table floods.

mod extent;
mod labels;
mod table;

pub use extent::{Centroid, Extent};
pub use labels::Labels;

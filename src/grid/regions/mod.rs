//! Which regions are there? A grid's types of answer, and the floods that make its table.

mod extent;
mod labels;
mod table;

pub use extent::{Centroid, Extent};
pub use labels::Labels;

//! Breadth-first levels: distances, and paths by steps.

mod distances;
mod path;
mod search;

pub use distances::Distances;

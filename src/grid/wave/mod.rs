//! Breadth-first levels: distances, paths by steps, and fills that stop after some steps.

mod codes;
mod counters;
mod distances;
mod path;
mod search;
mod searcher;
mod within;

pub use distances::Distances;
pub use searcher::Searcher;

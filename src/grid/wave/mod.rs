//! Breadth-first levels: distances, paths by steps, and fills that stop after some steps.

mod address;
mod codes;
mod counters;
mod dash;
mod distances;
mod ground;
mod path;
mod recorder;
mod search;
mod searcher;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;
mod within;

pub use distances::Distances;
pub use searcher::Searcher;

//! Breadth-first levels: distances, paths by steps, and fills that stop after some steps.

mod address;
mod block_states;
mod dash;
mod distances;
mod field;
mod front;
mod kept_memory;
mod level_counters;
mod levels;
mod path;
mod recorder;
mod residues;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;
mod within;

pub use distances::Distances;
pub use kept_memory::Searcher;

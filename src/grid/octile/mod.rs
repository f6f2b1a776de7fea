//! Paths in eight directions, where a diagonal is √2 long and cuts no corner.

mod contract;
mod corners;
mod cost;
mod frontier;
mod graph;
mod landmarks;
mod lines;
mod pulse;
mod router;
mod unprepared;

pub use router::Router;

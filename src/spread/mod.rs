//! Fronts that spread over a slice.

mod cubes;
mod peaks;
mod queue;
mod steps;
mod watershed;

pub(crate) use peaks::PeakSearch;
pub(crate) use queue::Marked;
pub(crate) use steps::CubeSearch;
pub(crate) use watershed::flood;

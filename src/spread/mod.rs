//! Fronts that spread over a slice.

mod cubes;
mod peaks;
mod steps;
mod watershed;

pub(crate) use peaks::PeakSearch;
pub(crate) use steps::CubeSearch;
pub(crate) use watershed::{Basins, flood};

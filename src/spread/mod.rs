//! Fronts that spread over a slice.

mod cubes;
mod steps;

pub(crate) use steps::Wave;

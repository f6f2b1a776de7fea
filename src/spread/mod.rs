//! Fronts that spread over a slice.

mod steps;

pub(crate) use steps::Wave;

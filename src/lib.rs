#![doc = include_str!("../docs/rust.md")]

mod base;
mod costs;
mod distance;
pub mod format;
pub mod generate;
mod grid;
pub mod label;
pub mod line;
pub mod naive;
mod runs;
mod simd;
mod source;
mod spread;
mod workers;

pub use base::Shade;
#[doc(hidden)]
pub use base::with_low_thresholds;
pub use grid::{
    Centroid, Connectivity, Distances, Extent, Grid, GridError, Integer, Labels, Point, Reached,
    Rect, Region, Router, Searcher,
};
#[cfg(feature = "ndarray")]
pub use label::ndview::{
    NdClasses, NdColours, NdConnectivity, NdCostField, NdCosts, NdError, NdGreys, NdMask,
    NdMeasures, NdView,
};
pub use label::picture::Picture;
pub use simd::Simd;

/// Runs the README's example with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

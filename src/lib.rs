//! Fast answers to two questions, each held to a naive solver that is plainly right.
//!
//! **Which cells of a grid can be reached from here?** Build a [`Grid`], and ask it for a
//! [fill](Grid::fill), its [regions](Grid::regions), a [path](Grid::path) or
//! [distances](Grid::distances).
//!
//! ```
//! use floodline::{Connectivity, Grid, Point};
//!
//! let grid: Grid = "..#
//!                   .##
//!                   #..".parse()?;
//! let region = grid.fill(Point::new(0, 0), Connectivity::Four)?;
//! assert_eq!(region.area(), 3);
//! assert_eq!(grid.count_regions(Connectivity::Four)?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It also [cleans](Grid::fill_holes) a mask, keeps a body [off the walls](Grid::erode), and finds
//! [octile paths](Grid::octile_path), for many of which there is a [`Router`].
//!
//! A grid can be [changed](Grid::set) between questions, and each answer can
//! [copy itself](Labels::copy_to_slice) into a slice. For many small questions on a large map, keep
//! a [`Searcher`]. Any call that fails may leave the slice of its answer partly written.
//!
//! Volumes and class images are labelled and cleaned on plain slices, in [`mod@label`]. That has
//! the [distance transform](label::Mask::distance_transform), [morphology](label::Mask::erode) and the
//! [watershed](label::Terrain) too.
//! A slice can be [filled](label::Mask::fill), or [flooded](Picture::flood) within a tolerance, at a
//! cost that follows the answer.
//!
//! **What are the fewest moves from N to K by -1, +1 and x2?** See [`mod@line`], which also takes
//! other moves and costs.
//!
//! ```
//! assert_eq!(floodline::line::min_steps(5, 17), 4);
//! ```
//!
//! [`mod@format`] reads and writes files, [`generate`] draws seeded maps, and [`naive`] holds the
//! oracles.
//!
//! # Features
//!
//! - `cli`, on by default, builds the `floodline` program. A library user can turn it off.
//! - `png`, which `cli` implies, reads and writes PNG.
//! - `npy`, which `cli` implies, reads NumPy arrays as maps.
//! - `robot`, which `cli` implies, reads a robot map's YAML.

mod base;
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

#[doc(hidden)]
pub use base::with_low_thresholds;
pub use grid::{
    Centroid, Connectivity, Distances, Extent, Grid, GridError, Integer, Labels, Point, Reached,
    Rect, Region, Router, Searcher,
};
pub use label::picture::{Picture, Shade};
pub use simd::Simd;

/// Runs the README's example with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

//! Regions and distances in masks and class images, 2-D or in a volume, on plain slices.
//!
//! A [`Lattice`] says how a slice's cells lie, and which are neighbours. In a [`Mask`], every value
//! but zero is open. In a [`ClassImage`], neighbours join only if their values are equal. Neither
//! copies its slice, and answers are written to slices in the same order.
//!
//! ```
//! use floodline::label::{ClassImage, Lattice, VolumeConnectivity};
//!
//! let lattice = Lattice::from_shape_3d((2, 1, 4), VolumeConnectivity::Six);
//! let organs = [5u8, 5, 7, 5,
//!               5, 0, 7, 0];
//! let image = ClassImage::new(lattice, &organs)?;
//! assert_eq!(image.labels()?.count(), 3);
//!
//! let mut cleaned = [0; 8];
//! image.keep_largest(1, &mut cleaned)?;
//! assert_eq!(cleaned, [5, 5, 7, 0,
//!                      5, 0, 7, 0]);
//! # Ok::<(), floodline::GridError>(())
//! ```
//!
//! Regions are numbered from 1 as their first cells come in *index order*: by `z`, then `y`, then
//! `x`, whatever the order in memory.
//!
//! No answer depends on the order in memory, or on the workers. Only sums of floats may differ, in
//! their last digits: the mean or the deviation of [intensities](LabelImage::intensities), the [mean](Contact::mean) of a contact, and a
//! [transform](View::distance_transform) with a spacing.
//!
//! A call that fails may leave its `out` partly written. So after an error, do not use what is there.
//!
//! Labelling and cleaning take time close to linear in the cells. Beside the slices they take about 3 bits a cell,
//! and at most eight bytes for each run of joined cells in a row; sixteen from 2^32 runs.

mod classes;
mod cost_field;
mod costs;
mod cutout;
mod engines;
mod grid;
mod mask;
mod morphology;
#[cfg(feature = "ndarray")]
pub(crate) mod ndview;
pub(crate) mod picture;
mod searches;
mod steps;
mod terrain;
mod transposer;
mod turning;
mod view;

pub use crate::base::{Float, Lattice, Value, VolumeConnectivity, Xyz};
pub use crate::distance::Element;
#[doc(hidden)]
pub use crate::runs::seam;
pub use crate::runs::{Contact, Ellipse, Intensity, LabelImage, Measures, Shapes};
#[doc(hidden)]
pub use crate::source::ClassSet;
pub use classes::ClassImage;
pub use cost_field::CostField;
pub use costs::{Cost, Costs};
pub use mask::Mask;
pub use steps::Steps;
pub use terrain::Terrain;
pub use view::View;

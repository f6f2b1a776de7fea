//! Regions of masks and class images, flat or in a volume, on plain slices.
//!
//! A [`Lattice`] says how a slice's cells lie, and which are neighbours. In a [`Mask`], every value
//! but zero is open. In a [`ClassImage`], neighbours join only if their values are equal. Neither
//! copies its slice, and answers are written to slices in the same order.
//!
//! ```
//! use floodline::label::{ClassImage, Lattice, VolumeConnectivity, Xyz};
//!
//! let lattice = Lattice::volume(Xyz::new(4, 1, 2), VolumeConnectivity::Six);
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
//! Each call takes time close to linear in the cells. Beside the slices it takes 2.5 bits a cell,
//! and at most eight bytes for each run of joined cells in a row; sixteen from 2^32 runs.

mod axes;
mod bits;
mod choose;
mod classes;
mod contacts;
mod count;
mod forest;
mod intensity;
mod label_image;
mod lattice;
mod link;
mod mask;
mod measures;
mod run_labels;
mod runs;
#[doc(hidden)]
pub mod seam;
mod slabs;
mod spread;
mod strips;
mod values;
mod workers;

pub use crate::base::Xyz;
pub use classes::ClassImage;
pub use intensity::Intensity;
pub use label_image::LabelImage;
pub use lattice::{Lattice, VolumeConnectivity};
pub use mask::Mask;
pub use measures::Measures;
pub use values::Value;

pub(crate) use axes::Axes;
pub(crate) use bits::{WORD, byte_table, ones};
pub(crate) use choose::Choice;
pub(crate) use count::count_regions;
pub(crate) use runs::Source;
pub(crate) use slabs::Plan;
pub(crate) use values::{pack, sealed::Number};

//! Images and arrays.

pub(super) mod netpbm;
#[cfg(feature = "npy")]
mod npy_header;
#[cfg(feature = "npy")]
pub(super) mod npy_in;
mod npy_out;
mod packer;
mod pixels;
#[cfg(feature = "png")]
pub(super) mod png;

pub use netpbm::write_pbm;
pub use npy_out::{write_distances_npy, write_labels_npy, write_npy};
pub use pixels::{Alpha, Open, PixelRule};

use super::Caveat;
use crate::grid::Grid;

/// An image's cells, and what its pixels suggest.
pub(super) struct Image {
    pub(super) grid: Grid,
    pub(super) caveats: Vec<Caveat>,
    pub(super) is_mask: bool,
    pub(super) label_mask: bool,
}

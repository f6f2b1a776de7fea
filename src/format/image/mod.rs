//! Images and arrays.

pub(super) mod netpbm;
mod npy;
mod pixels;
#[cfg(feature = "png")]
pub(super) mod png;

pub use netpbm::write_pbm;
pub use npy::{write_distances_npy, write_labels_npy};
pub(super) use pixels::Image;
pub use pixels::{Open, PixelRule};

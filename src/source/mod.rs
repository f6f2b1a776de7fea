//! Where an engine's cells come from.
//!
//! Another thread may change a borrowed array between two reads, so nothing that finds an index may
//! rest on their agreeing.

mod bitmap;
mod class_set;
mod contracts;
mod slices;

pub use class_set::ClassSet;

pub(crate) use bitmap::{BAND, Bitmap, copy_row, words};
pub(crate) use contracts::{CellSource, ClassSource, RowSource, Source, mask_bits};
pub(crate) use slices::{Changes, Classes, NonZero, pack};

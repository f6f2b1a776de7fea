//! Files: bytes to values, and values to bytes.
//!
//! Every reader takes a stream and buffers it by itself. None allocates on a header's word alone.
//! Text may have any line ends, a byte-order mark, UTF-16 with such a mark, indentation, trailing
//! blanks, no-break spaces, blank lines, no last newline, or a last Ctrl-Z.

mod cow;
mod error;
mod input;
mod map;
mod moves;
mod movingai;
mod netpbm;
mod npy;
mod pixels;
#[cfg(feature = "png")]
mod png;
mod quick_room;
mod rows;
mod scenario;
mod series;
mod text;
mod text_grid;
mod tiles;

#[cfg(feature = "png")]
pub use self::png::write_png;
pub use cow::{CowReader, Pair};
pub use error::Error;
pub use map::{Map, read_map};
pub use netpbm::write_pbm;
pub use npy::{write_distances_npy, write_labels_npy};
pub use pixels::{Open, PixelRule};
pub use scenario::{Trip, read_scenario};
pub use series::Mode;
pub use tiles::{Room, TilesReader};

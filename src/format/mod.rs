//! Files: bytes to values, and values to bytes.
//!
//! Every reader takes a stream and buffers it by itself. None allocates on a header's word alone.
//! Text may have any line ends, a byte-order mark, UTF-16 with such a mark, indentation, trailing
//! blanks, no-break spaces, blank lines, no last newline, or a last Ctrl-Z.

mod caveat;
mod error;
mod image;
mod judge;
mod map;
mod text;
mod variety;

pub use caveat::Caveat;
pub use error::{Error, ErrorKind};
#[cfg(feature = "png")]
pub use image::png::write_png;
pub use image::{
    Alpha, Open, PixelRule, write_distances_npy, write_labels_npy, write_npy, write_pbm,
};
pub use judge::{CowReader, Pair, Room, TilesReader};
pub use map::{Map, MapFormat, MapOptions, Trip, read_map, read_map_with_walls, read_scenario};
#[cfg(feature = "robot")]
pub use map::{Position, ReadFile, RobotMap, World, read_robot_map};
pub use text::Mode;

//! What every engine stands on: points, shapes, errors, types of value, and memory.

mod error;
mod float;
mod geometry;
mod integer;
mod lattice;
mod memory;
mod neighbours;
mod order;
mod shade;
mod thresholds;
mod value;
mod word;

pub use error::GridError;
pub use float::Float;
pub use geometry::{Connectivity, Point, Rect, Xyz};
pub use integer::Integer;
pub use lattice::{Lattice, VolumeConnectivity};
pub use shade::Shade;
pub use thresholds::with_low_thresholds;
pub use value::Value;

pub(crate) use integer::{check_fits, check_length, mean};
pub(crate) use lattice::MAX_CELLS;
pub(crate) use memory::{Zeroed, collected, filled, push, reserve, written, zeros};
pub(crate) use neighbours::Neighbours;
pub(crate) use order::Order;
pub(crate) use thresholds::threshold;
pub(crate) use value::sealed::{Gap, Number};
pub(crate) use word::{
    CHUNK, Chunk, WORD, bits_in_word, byte_table, chunk, has_bit, ones, places, used_words, word_at,
};

//! What `grid` and `label` both stand on: points, errors, integer types and memory.

mod error;
mod geometry;
mod integer;
mod memory;

pub use error::GridError;
pub use geometry::{Connectivity, Point, Rect, Xyz};
pub use integer::Integer;
pub(crate) use integer::{check_fits, check_length, mean};
pub(crate) use memory::{Zeroed, collected, filled, push, reserve, zeros};

//! The judges' files: rooms, pairs and moves.

mod cow;
mod moves;
mod quick_room;
mod room;
mod series;
mod tiles;

pub use cow::{CowReader, Pair};
pub use room::Room;
pub(super) use series::CaseCount;
pub use tiles::TilesReader;
pub(super) use tiles::{TILES, is_closing};

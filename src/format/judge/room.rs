//! One case of Red and Black.

use crate::grid::{Grid, Point};

/// A grid with one start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub(super) grid: Grid,
    pub(super) start: Point,
}

impl Room {
    /// Returns the tiles. The start is open.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns where the `@` is.
    pub fn start(&self) -> Point {
        self.start
    }
}

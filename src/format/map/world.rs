//! Metres to cells, and cells to metres.

use crate::format::Error;
use crate::grid::{Grid, Point};

/// A place in a robot map's frame, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// It runs right, as columns do.
    pub x: f64,
    /// It runs up, against the rows.
    pub y: f64,
}

/// Where a robot map's image lies. See [`RobotMap`](super::RobotMap).
///
/// Every result is rounded to nine decimals, so that 0.15 m at 0.05 m a cell is 3 cells, and not a
/// hair less.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    resolution: f64,
    origin: Position,
}

fn rounded(value: f64) -> f64 {
    format!("{value:.9}").parse().unwrap_or(value) + 0.0
}

impl World {
    /// Takes the side of a cell, and the lower left of the image, both in metres.
    pub fn new(resolution: f64, origin: Position) -> World {
        World { resolution, origin }
    }

    /// Returns the side of a cell, in metres.
    pub fn resolution(self) -> f64 {
        self.resolution
    }

    /// Returns the lower left of the image.
    pub fn origin(self) -> Position {
        self.origin
    }

    /// Returns a length in cells.
    pub fn to_cells(self, metres: f64) -> f64 {
        rounded(metres / self.resolution)
    }

    /// Returns the cell of `grid`, the map's image, that holds `position`.
    ///
    /// # Errors
    /// If it is outside the map. The message gives the map's extent.
    pub fn cell(self, grid: &Grid, position: Position) -> Result<Point, Error> {
        self.cell_in(grid.width(), grid.height(), position)
    }

    /// As [`World::cell`], for an image of this size.
    #[doc(hidden)]
    pub fn cell_in(
        self,
        columns: usize,
        rows: usize,
        Position { x, y }: Position,
    ) -> Result<Point, Error> {
        let across = self.to_cells(x - self.origin.x);
        let up = self.to_cells(y - self.origin.y);
        let width = columns as f64;
        let height = rows as f64;
        if (0.0..width).contains(&across) && (0.0..height).contains(&up) {
            return Ok(Point::new(across as usize, rows - 1 - up as usize));
        }
        let least = self.position(0.0, 0.0);
        let most = self.position(width, height);
        Err(Error::new(format!(
            "{x},{y} is outside the map, which has x from {} to {} m, and y from {} to {} m",
            least.x, most.x, least.y, most.y
        )))
    }

    /// Returns the centre of a cell of `grid`, the map's image.
    pub fn centre(self, grid: &Grid, cell: Point) -> Position {
        self.centre_in(grid.height(), cell)
    }

    /// As [`World::centre`], for an image of so many rows.
    #[doc(hidden)]
    pub fn centre_in(self, rows: usize, cell: Point) -> Position {
        self.position(cell.x as f64 + 0.5, rows as f64 - cell.y as f64 - 0.5)
    }

    fn position(self, across: f64, up: f64) -> Position {
        let metres = |origin: f64, cells: f64| rounded(origin + cells * self.resolution);
        Position { x: metres(self.origin.x, across), y: metres(self.origin.y, up) }
    }
}

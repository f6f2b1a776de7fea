//! The packed grid and the questions that it answers. Only this module knows how bits are laid out.

mod error;
mod fill;
mod geometry;
mod regions;
mod store;
mod wave;

pub use error::GridError;
pub use fill::Region;
pub use geometry::{Connectivity, Point, Rect};
pub use regions::{Extent, Labels};
pub(crate) use store::{BitRow, Builder, Field, SMALL_SIDE, reserve};
pub use wave::Distances;

use crate::simd::Rows;
use std::fmt;
use store::{BLOCK, Layout, Zeroed, holds};

/// A rectangle of open cells and walls, stored as one bit a cell.
///
/// Storage comes in blocks of 16 x 16 cells, so a grid thinner than that takes more bits a cell.
///
/// ```
/// use floodline::{Grid, Point};
///
/// let grid: Grid = "..#\n.##".parse()?;
/// assert_eq!((grid.width(), grid.height(), grid.count_open()), (3, 2, 3));
/// assert_eq!(grid, Grid::from_bytes(3, 2, &[1, 1, 0, 1, 0, 0])?);
/// assert_eq!(grid, Grid::from_fn(3, 2, |Point { x, y }| x + y < 2)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    layout: Layout,
    /// A set bit is an open cell. Everything outside the grid is clear.
    blocks: Zeroed<Rows>,
}

impl Grid {
    /// The most cells that a grid may have: 2^34.
    pub const MAX_CELLS: u64 = 1 << 34;

    /// Builds a grid by asking `is_open` about each cell once, row by row.
    ///
    /// # Errors
    /// If the grid would be empty or too large, or memory is refused.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_open: impl FnMut(Point) -> bool,
    ) -> Result<Grid, GridError> {
        let mut grid = Grid::walls(width, height)?;
        for y in 0..height {
            for (block, left) in grid.band_mut(y).iter_mut().zip((0..).step_by(BLOCK)) {
                for x in left..width.min(left + BLOCK) {
                    block[y % BLOCK] |= u16::from(is_open(Point::new(x, y))) << (x % BLOCK);
                }
            }
        }
        Ok(grid)
    }

    /// Builds a grid from one byte a cell, row by row: 0 is a wall, and any other value is open.
    ///
    /// Time is linear in the cells, which are packed 32 at a time.
    ///
    /// # Errors
    /// If `cells` is not `width * height` long, the grid would be empty or too large, or memory
    /// is refused.
    pub fn from_bytes(width: usize, height: usize, cells: &[u8]) -> Result<Grid, GridError> {
        let expected = Grid::check_size(width, height)?;
        if cells.len() as u64 != expected {
            return Err(GridError::WrongLength { cells: expected, bytes: cells.len() });
        }
        let mut grid = Grid::walls(width, height)?;
        let mut row = BitRow::default();
        for (y, bytes) in cells.chunks(width).enumerate() {
            row.clear();
            row.push_nonzero(bytes)?;
            grid.set_row(y, &row);
        }
        Ok(grid)
    }

    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// Returns whether `point` is an open cell, in constant time. Nothing off the grid is open.
    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.layout.contains(point) && holds(&self.blocks[self.layout.index(point)], point)
    }

    /// Counts the open cells, in time linear in the size of the grid.
    pub fn count_open(&self) -> u64 {
        let words: &[u8] = bytemuck::cast_slice(&self.blocks);
        let words = words.as_chunks().0.iter();
        words.map(|&word| u64::from(u64::from_ne_bytes(word).count_ones())).sum()
    }

    /// Returns the number of cells, if a grid may have this size.
    pub(crate) fn check_size(width: usize, height: usize) -> Result<u64, GridError> {
        match (width as u64).saturating_mul(height as u64) {
            0 => Err(GridError::Empty),
            cells @ ..=Grid::MAX_CELLS => Ok(cells),
            _ => Err(GridError::TooLarge { width, height }),
        }
    }

    /// A grid with no open cell.
    pub(crate) fn walls(width: usize, height: usize) -> Result<Grid, GridError> {
        Grid::check_size(width, height)?;
        let layout = Layout { width, height };
        Ok(Grid { layout, blocks: Zeroed::new(layout.len())? })
    }

    /// Opens a cell of the grid.
    pub(crate) fn open(&mut self, point: Point) {
        debug_assert!(self.layout.contains(point));
        self.blocks[self.layout.index(point)][point.y % BLOCK] |= 1 << (point.x % BLOCK);
    }

    fn band_mut(&mut self, y: usize) -> &mut [Rows] {
        &mut self.blocks[self.layout.band(y)]
    }

    /// Refuses a start or a goal that is not an open cell.
    #[inline]
    fn check_open(&self, point: Point) -> Result<(), GridError> {
        if self.is_open(point) {
            Ok(())
        } else if self.layout.contains(point) {
            Err(GridError::OnWall { point })
        } else {
            Err(GridError::Outside { point, width: self.width(), height: self.height() })
        }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        // Storage may run on past the layout's end.
        let len = self.layout.len();
        self.layout == other.layout && self.blocks[..len] == other.blocks[..len]
    }
}

impl Eq for Grid {}

/// Writes the rows as `.` and `#`, each with its newline.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.height() {
            for x in 0..self.width() {
                f.write_str(if self.is_open(Point::new(x, y)) { "." } else { "#" })?;
            }
            f.write_str("\n")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} x {})", self.width(), self.height())
    }
}

//! The packed grid and the questions that it answers. Only this module knows how bits are laid out.

mod block;
mod builder;
mod distances;
mod error;
mod extent;
mod field;
mod fill;
mod flood;
mod geometry;
mod grow;
mod layout;
mod memory;
mod path;
mod regions;
mod small;
mod wave;
mod window;
mod work_list;

pub(crate) use builder::{BitRow, Builder};
pub use distances::Distances;
pub use error::GridError;
pub use extent::Extent;
pub(crate) use field::Field;
pub use fill::Region;
pub use geometry::{Connectivity, Point, Rect};
pub(crate) use memory::reserve;
pub use regions::Labels;
pub(crate) use small::SMALL_SIDE;

use crate::simd::Rows;
use layout::Layout;
use memory::Zeroed;
use std::fmt;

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
            for (block, left) in grid.band_mut(y).iter_mut().zip((0..).step_by(16)) {
                for x in left..width.min(left + 16) {
                    block[y % 16] |= u16::from(is_open(Point::new(x, y))) << (x % 16);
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
        self.layout.contains(point) && block::holds(&self.blocks[self.layout.index(point)], point)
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
        self.blocks[self.layout.index(point)][point.y % 16] |= 1 << (point.x % 16);
    }

    /// Sets `bytes` to row `y`, with a set bit for an open cell and the leftmost in a high bit.
    pub(crate) fn pack_row(&self, y: usize, bytes: &mut Vec<u8>) {
        let blocks = &self.blocks[self.layout.band(y)];
        bytes.clear();
        bytes.extend(blocks.iter().flat_map(|block| block[y % 16].reverse_bits().to_be_bytes()));
        bytes.truncate(self.width().div_ceil(8));
    }

    fn set_row(&mut self, y: usize, row: &BitRow) {
        debug_assert_eq!(row.len(), self.width());
        for (block, cells) in self.band_mut(y).iter_mut().zip(row.sixteens()) {
            block[y % 16] = cells;
        }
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

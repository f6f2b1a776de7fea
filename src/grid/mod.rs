//! The packed grid and the questions that it answers. Only this module knows how bits are laid out.

mod border;
mod fill;
mod lazy;
mod octile;
mod regions;
mod store;
mod wave;

pub use crate::base::{Connectivity, GridError, Integer, Point, Rect};
pub use fill::Region;
pub use lazy::Reached;
pub use octile::Router;
pub use regions::{Centroid, Extent, Labels};
pub(crate) use store::{BitRow, Builder, SMALL_SIDE};
pub use wave::{Distances, Searcher};

use crate::base::Zeroed;
use crate::simd::Rows;
use std::fmt;
use std::hash::{Hash, Hasher};
use store::{BLOCK, Layout, holds, transpose};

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
    pub const MAX_CELLS: u64 = crate::base::MAX_CELLS;

    /// Makes a grid with no open cell. A large one takes memory only as its cells are opened.
    ///
    /// # Errors
    /// If the grid would be empty or too large, or memory is refused.
    pub fn new(width: usize, height: usize) -> Result<Grid, GridError> {
        Grid::check_size(width, height)?;
        Grid::blank(Layout { width, height })
    }

    /// With the walls between its slices, a volume's grid may pass the limit on cells. It is only
    /// the numbers of its blocks that must fit 32 bits.
    fn blank(layout @ Layout { width, height }: Layout) -> Result<Grid, GridError> {
        u32::try_from(layout.len()).map_err(|_| GridError::TooLarge { width, height })?;
        Ok(Grid { layout, blocks: Zeroed::new(layout.len())? })
    }

    /// Returns a copy, as `clone` does.
    ///
    /// # Errors
    /// If memory is refused, where `clone` would end the process.
    pub fn try_clone(&self) -> Result<Grid, GridError> {
        let mut copy = Grid::blank(self.layout)?;
        copy.blocks.copy_from_slice(&self.blocks[..self.layout.len()]);
        Ok(copy)
    }

    /// Makes a grid in which every cell is open.
    ///
    /// # Errors
    /// As [`Grid::new`].
    pub fn full(width: usize, height: usize) -> Result<Grid, GridError> {
        let mut grid = Grid::new(width, height)?;
        grid.invert();
        Ok(grid)
    }

    /// Builds a grid by asking `is_open` about each cell once, row by row.
    ///
    /// # Errors
    /// If the grid would be empty or too large, or memory is refused.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_open: impl FnMut(Point) -> bool,
    ) -> Result<Grid, GridError> {
        let mut grid = Grid::new(width, height)?;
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
        Grid::check_size(width, height)?;
        Layout { width, height }.check_length(cells.len())?;
        let mut grid = Grid::new(width, height)?;
        grid.set_nonzero(cells);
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

    /// Opens a cell or makes it a wall, in constant time.
    ///
    /// ```
    /// use floodline::{Grid, Point};
    ///
    /// let mut grid = Grid::new(3, 1)?;
    /// grid.set(Point::new(1, 0), true)?;
    /// assert_eq!(grid.to_string(), "#.#\n");
    /// grid.invert();
    /// assert_eq!(grid.to_string(), ".#.\n");
    /// # Ok::<(), floodline::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If `point` is outside the grid.
    #[inline]
    pub fn set(&mut self, point: Point, open: bool) -> Result<(), GridError> {
        self.layout.check_contains(point)?;
        let row = &mut self.blocks[self.layout.index(point)][point.y % BLOCK];
        *row = *row & !(1 << (point.x % BLOCK)) | u16::from(open) << (point.x % BLOCK);
        Ok(())
    }

    /// Opens each wall, and makes a wall of each open cell, in time linear in the size of the grid.
    pub fn invert(&mut self) {
        let Layout { width, height } = self.layout;
        for top in (0..height).step_by(BLOCK) {
            let inside = |columns: u16| -> Rows {
                std::array::from_fn(|y| if top + y < height { columns } else { 0 })
            };
            let flip = |block: &mut Rows, cells: Rows| {
                *block = std::array::from_fn(|y| block[y] ^ cells[y])
            };
            let (whole, last) = self.band_mut(top).split_at_mut(width / BLOCK);
            let all = inside(u16::MAX);
            let some = inside(!(u16::MAX << (width % BLOCK)));
            whole.iter_mut().for_each(|block| flip(block, all));
            last.iter_mut().for_each(|block| flip(block, some));
        }
    }

    /// Returns the grid with its rows as columns, in time linear in its size. With this, cells
    /// that are stored column by column need no copy before [`Grid::from_bytes`].
    ///
    /// # Errors
    /// If memory is refused.
    pub fn transposed(&self) -> Result<Grid, GridError> {
        let mut turned = Grid::new(self.height(), self.width())?;
        let layout = turned.layout;
        let blocks = &mut turned.blocks[..];
        for y in (0..self.height()).step_by(BLOCK) {
            for (&block, x) in self.blocks[self.layout.band(y)].iter().zip((0..).step_by(BLOCK)) {
                blocks[layout.index(Point::new(y, x))] = transpose(block);
            }
        }
        Ok(turned)
    }

    /// Counts the open cells, in time linear in the size of the grid.
    pub fn count_open(&self) -> u64 {
        let words: &[u8] = bytemuck::cast_slice(&self.blocks);
        let words = words.as_chunks().0.iter();
        words.map(|&word| u64::from(u64::from_ne_bytes(word).count_ones())).sum()
    }

    /// Opens each cell that is open in `other`, which has the same size.
    pub(crate) fn open_all(&mut self, other: &Grid) {
        let rows = self.blocks.as_flattened_mut().iter_mut();
        rows.zip(other.blocks.as_flattened()).for_each(|(row, other)| *row |= other);
    }

    /// Returns the number of cells, if a grid may have this size.
    pub(crate) fn check_size(width: usize, height: usize) -> Result<u64, GridError> {
        match (width as u64).saturating_mul(height as u64) {
            0 => Err(GridError::Empty),
            cells @ ..=Grid::MAX_CELLS => Ok(cells),
            _ => Err(GridError::TooLarge { width, height }),
        }
    }

    /// All that tells one grid from another. Storage may run on past the layout's end.
    fn contents(&self) -> (Layout, &[u16]) {
        (self.layout, self.blocks[..self.layout.len()].as_flattened())
    }

    #[inline(always)]
    fn band_mut(&mut self, y: usize) -> &mut [Rows] {
        &mut self.blocks[self.layout.band(y)]
    }

    /// Refuses a start or a goal that is not an open cell.
    #[inline]
    pub(crate) fn check_open(&self, point: Point) -> Result<(), GridError> {
        self.layout.check_contains(point)?;
        if self.is_open(point) { Ok(()) } else { Err(GridError::OnWall { point }) }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        self.contents() == other.contents()
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.contents().hash(state);
    }
}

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

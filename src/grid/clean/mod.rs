//! Cleans a mask: fills its holes, drops its small regions, or keeps a body off its walls.

mod erode;

use super::{Connectivity, Grid, GridError};
use crate::label::{Choice, RunLabels};

impl Grid {
    /// Returns the grid with each region of walls opened that does not touch the edge.
    /// `connectivity` joins the walls.
    ///
    /// Time is linear in the size of the grid. Memory is two more bits a cell.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid};
    ///
    /// let grid: Grid = "#..
    ///                   .#.
    ///                   ...".parse()?;
    /// assert_eq!(grid.fill_holes(Connectivity::Four)?.to_string(), "#..\n...\n...\n");
    /// assert_eq!(grid.fill_holes(Connectivity::Eight)?, grid);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn fill_holes(&self, connectivity: Connectivity) -> Result<Grid, GridError> {
        let mut walls = Grid::new(self.width(), self.height())?;
        walls.blocks.copy_from_slice(&self.blocks[..self.layout.len()]);
        walls.invert();
        let mut outside = walls.fill_from_edge(connectivity)?;
        outside.invert();
        Ok(outside)
    }

    /// Returns the grid with just the regions of at least `min_area` cells.
    ///
    /// The cost is about that of [`Grid::labels`], and nine bytes a region.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn remove_small(
        &self,
        min_area: u64,
        connectivity: Connectivity,
    ) -> Result<Grid, GridError> {
        self.keep(Choice::AtLeast(min_area), connectivity)
    }

    /// Returns the grid with just its `count` largest regions. Of equal ones, the earlier is kept.
    ///
    /// The cost is about that of [`Grid::labels`], and seventeen bytes a region.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid};
    ///
    /// let grid: Grid = ".#..#..".parse()?;
    /// assert_eq!(grid.keep_largest(1, Connectivity::Four)?.to_string(), "##..###\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn keep_largest(&self, count: u64, connectivity: Connectivity) -> Result<Grid, GridError> {
        self.keep(Choice::Largest(count), connectivity)
    }

    fn keep(&self, choice: Choice, connectivity: Connectivity) -> Result<Grid, GridError> {
        let (labels, kept) = RunLabels::of(self.axes(connectivity), self)?.choose(choice, None)?;
        let (cells, mut grid) = (labels.keep(&kept), Grid::new(self.width(), self.height())?);
        (0..self.height()).for_each(|y| grid.write_words(y, cells.row(y)));
        Ok(grid)
    }
}

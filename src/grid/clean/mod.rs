//! Cleans a mask: fills its holes, drops some of its regions, or moves its walls.

mod erode;

use super::{Connectivity, Grid, GridError};
use crate::runs::Choice;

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
        self.on_walls(|walls| walls.fill_from_edge(connectivity))
    }

    /// As [`Grid::fill_holes`], but only for holes of at most `max_area` cells. The cost is about
    /// that of [`Grid::remove_small`].
    ///
    /// # Errors
    /// If memory is refused.
    pub fn fill_holes_up_to(
        &self,
        max_area: u64,
        connectivity: Connectivity,
    ) -> Result<Grid, GridError> {
        self.on_walls(|walls| walls.keep(Choice::NoHole(max_area), connectivity))
    }

    /// Returns the grid without the regions that touch its edge, at the cost of a fill.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn clear_border(&self, connectivity: Connectivity) -> Result<Grid, GridError> {
        let mut cells = self.fill_from_edge(connectivity)?;
        let own = self.blocks.as_flattened();
        cells.blocks.as_flattened_mut().iter_mut().zip(own).for_each(|(row, own)| *row ^= own);
        Ok(cells)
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
        let (width, mut grid) = (self.width(), Grid::new(self.width(), self.height())?);
        self.labeller(connectivity)
            .keep(choice, &mut |row, words| grid.write_words(row.start / width, words))?;
        Ok(grid)
    }

    /// Does to the walls what `clean` does to open cells.
    fn on_walls(
        &self,
        clean: impl FnOnce(&Grid) -> Result<Grid, GridError>,
    ) -> Result<Grid, GridError> {
        let mut walls = self.try_clone()?;
        walls.invert();
        let mut cleaned = clean(&walls)?;
        cleaned.invert();
        Ok(cleaned)
    }
}

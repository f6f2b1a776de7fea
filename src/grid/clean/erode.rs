//! Keeps a body of some radius off the walls.

use crate::base::{Lattice, WORD, zeros};
use crate::distance::{Element, Operation, Reach, Ruler, Space};
use crate::grid::{Connectivity, Grid, GridError};
use crate::source::words;

impl Grid {
    /// Returns the grid with a wall at each cell whose centre is at most `radius` from the centre
    /// of a wall. The grid's edge is no wall. [`Mask::of_grid`](crate::label::Mask::of_grid) has other
    /// shapes.
    ///
    /// Time is linear in the size of the grid, whatever the radius. Memory is up to three more bits a
    /// cell, and a few words for each row and column.
    ///
    /// ```
    /// let grid: floodline::Grid = "#...\n....\n....".parse()?;
    /// assert_eq!(grid.erode(1.5)?.to_string(), "##..\n##..\n....\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `radius` is negative or NaN, or memory is refused.
    pub fn erode(&self, radius: f64) -> Result<Grid, GridError> {
        self.morph(Operation::Erode, radius)
    }

    /// Returns the grid with each cell opened whose centre is at most `radius` from the centre of an
    /// open one. It is [`Grid::erode`] with walls and open cells exchanged.
    ///
    /// # Errors
    /// If `radius` is negative or NaN, or memory is refused.
    pub fn dilate(&self, radius: f64) -> Result<Grid, GridError> {
        self.morph(Operation::Dilate, radius)
    }

    fn morph(&self, operation: Operation, radius: f64) -> Result<Grid, GridError> {
        let (width, height) = (self.width(), self.height());
        let space =
            Space::new(Lattice::flat(width, height, Connectivity::Four), self, Ruler::default(), 1);
        let bits = Reach::new(space, Element::Ball(radius))?.morph(self, &[operation])?;
        let (mut grid, mut row) = (Grid::new(width, height)?, zeros(self.words_in_row())?);
        for (y, bytes) in bits.rows(0).enumerate() {
            row.iter_mut().zip(words(bytes)).for_each(|(place, word)| *place = word);
            row[width / WORD] &= !(u64::MAX << (width % WORD));
            grid.write_words(y, &row);
        }
        Ok(grid)
    }
}

//! Cleans a grid by one flood from its edge.

use super::{Connectivity, Grid, GridError};

impl Grid {
    /// The grid without the regions that touch its edge.
    pub(crate) fn flood_border_away(&self, connectivity: Connectivity) -> Result<Grid, GridError> {
        let mut cells = self.fill_from_edge(connectivity)?;
        for (row, own) in cells.blocks.as_flattened_mut().iter_mut().zip(self.blocks.as_flattened())
        {
            *row ^= own;
        }
        Ok(cells)
    }

    /// The grid with only those walls that are joined to its edge.
    pub(crate) fn flood_holes_open(&self, connectivity: Connectivity) -> Result<Grid, GridError> {
        let mut walls = self.try_clone()?;
        walls.invert();
        let mut outside = walls.fill_from_edge(connectivity)?;
        outside.invert();
        Ok(outside)
    }
}

//! Which cells can be reached from here?

mod flood;
mod grow;
mod region;
mod small;
mod work_list;

pub(super) use flood::{Flood, Ground, Job, Listener, run_job};
pub use region::Region;
pub(super) use work_list::WorkList;

use super::store::{BLOCK, Frame};
use super::{Connectivity, Grid, GridError, Point};
use crate::simd::{Rows, Vector};
use region::Coverage;

impl Grid {
    /// Returns the cells that can be reached from `start`, itself included.
    ///
    /// Time is at most linear in the size of the grid, whatever its shape, and a small region
    /// costs little however large the grid. Memory is at most about one more bit a cell.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point};
    ///
    /// let grid: Grid = "..#
    ///                   ..#
    ///                   .#.".parse()?;
    /// let region = grid.fill(Point::new(0, 0), Connectivity::Four)?;
    /// assert_eq!(region.area(), 5);
    /// assert!(!region.contains(Point::new(2, 2)));
    /// assert_eq!(grid.fill(Point::new(0, 0), Connectivity::Eight)?.area(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `start` is outside the grid or on a wall, or memory is refused.
    pub fn fill(&self, start: Point, connectivity: Connectivity) -> Result<Region, GridError> {
        self.fill_from(&[start], connectivity)
    }

    /// Returns the cells that can be reached from any of `starts`, at the cost of one [`Grid::fill`].
    ///
    /// # Errors
    /// If there is no start, one is outside the grid or on a wall, or memory is refused.
    pub fn fill_from(
        &self,
        starts: &[Point],
        connectivity: Connectivity,
    ) -> Result<Region, GridError> {
        starts.first().ok_or(GridError::NoStart)?;
        starts.iter().try_for_each(|&start| self.check_open(start))?;
        for radius in self.trial_radii(starts) {
            let window = self.window(starts, radius)?;
            let region = window.grid.fill_whole(starts, window.frame, connectivity)?;
            if window.encloses(region.bounds()) {
                return Ok(region);
            }
        }
        self.fill_whole(starts, Frame::of(self.layout), connectivity)
    }

    /// Returns a grid of the regions that hold an open cell of `seeds`. There may be none.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid};
    ///
    /// let [faint, strong]: [Grid; 2] = ["..#..".parse()?, "##..#".parse()?];
    /// assert_eq!(faint.fill_from_mask(&strong, Connectivity::Four)?.to_string(), "###..\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `seeds` has another size, or memory is refused.
    pub fn fill_from_mask(
        &self,
        seeds: &Grid,
        connectivity: Connectivity,
    ) -> Result<Grid, GridError> {
        self.region_of_seeds(seeds, connectivity)?.into_mask()
    }

    /// It may be empty, and then has no bounds.
    pub(crate) fn region_of_seeds(
        &self,
        seeds: &Grid,
        connectivity: Connectivity,
    ) -> Result<Region, GridError> {
        if seeds.layout != self.layout {
            return Err(GridError::OtherSize);
        }
        let mut seeds = seeds.blocks[..self.layout.len()].iter().copied().enumerate();
        let (coverage, cells) = self.flood(connectivity, Seeds(&mut seeds))?;
        Ok(Region { cells, frame: Frame::of(self.layout), coverage })
    }

    /// Returns the area of [`Grid::fill`], at no greater cost. On a grid of up to 32 x 32 it
    /// allocates nothing.
    ///
    /// # Errors
    /// As [`Grid::fill`].
    #[inline]
    pub fn count_reached(
        &self,
        start: Point,
        connectivity: Connectivity,
    ) -> Result<u64, GridError> {
        if !self.is_small() {
            return Ok(self.fill(start, connectivity)?.area());
        }
        self.check_open(start)?;
        Ok(small::fill(self, start, connectivity).0)
    }

    /// Returns the regions that touch the grid's edge.
    pub(super) fn fill_from_edge(&self, connectivity: Connectivity) -> Result<Grid, GridError> {
        let right = self.width() - 1;
        let bottom = self.height() - 1;
        // A whole row or column of a block is seeded at once. What lies past the grid is walls.
        let row = |x, y| {
            let (block, cell) = self.layout.seed(Point::new(x, y));
            (block, cell.map(|cells| if cells == 0 { 0 } else { u16::MAX }))
        };
        let column = |x, y| {
            let (block, cell) = self.layout.seed(Point::new(x, y));
            (block, [cell[0]; BLOCK])
        };
        let across = (0..=right).step_by(BLOCK).flat_map(|x| [row(x, 0), row(x, bottom)]);
        let down = (0..=bottom).step_by(BLOCK).flat_map(|y| [column(0, y), column(right, y)]);
        let mut seeds = across.chain(down);
        Ok(self.flood(connectivity, Seeds(&mut seeds))?.1)
    }

    /// Fills all of this grid, which lies at `frame` in the grid that `starts` are on.
    fn fill_whole(
        &self,
        starts: &[Point],
        frame: Frame,
        connectivity: Connectivity,
    ) -> Result<Region, GridError> {
        let width = self.width();
        let height = self.height();
        let (coverage, cells) = if let (&[start], true) = (starts, self.is_small()) {
            let (area, rows) = small::fill(self, frame.inner(start), connectivity);
            let mut cells = Grid::new(width, height)?;
            cells.set_small(width, height, &rows.in_order())?;
            (Coverage { area, first: 0, last: self.layout.len() - 1 }, cells)
        } else {
            let mut seeds = starts.iter().map(|&start| self.layout.seed(frame.inner(start)));
            self.flood(connectivity, Seeds(&mut seeds))?
        };
        Ok(Region { cells, frame, coverage })
    }

    pub(super) fn flood<'a, J: Job<&'a [Rows]>>(
        &'a self,
        connectivity: Connectivity,
        job: J,
    ) -> Result<(J::Output, Grid), GridError> {
        run_job(self.layout, &self.blocks[..self.layout.len()], connectivity, job)
    }
}

/// Fills from each of these cells of these blocks that is open.
struct Seeds<'a>(&'a mut dyn Iterator<Item = (usize, Rows)>);

impl<G: Ground> Job<G> for Seeds<'_> {
    type Output = Coverage;

    #[inline(always)]
    fn run<V: Vector, const EIGHT: bool>(
        self,
        flood: &mut Flood<'_, G>,
    ) -> Result<Coverage, GridError> {
        let mut coverage = Coverage { area: 0, first: usize::MAX, last: 0 };
        for (block, cells) in self.0 {
            let seeds = V::load(&cells) & flood.unreached(block);
            if seeds.any() {
                flood.fill::<V, EIGHT>(block, seeds, &mut coverage)?;
            }
        }
        Ok(coverage)
    }
}

impl Listener for Coverage {
    #[inline(always)]
    fn gain<V: Vector>(&mut self, block: usize, cells: V) -> Result<(), GridError> {
        self.area += cells.count();
        self.first = self.first.min(block);
        self.last = self.last.max(block);
        Ok(())
    }

    #[inline(always)]
    fn gain_lanes<V: Vector>(
        &mut self,
        first: usize,
        step: isize,
        count: usize,
        cells: V,
    ) -> Result<(), GridError> {
        let last = first.wrapping_add_signed(step * (count as isize - 1));
        self.area += cells.count() * count as u64;
        self.first = self.first.min(first.min(last));
        self.last = self.last.max(first.max(last));
        Ok(())
    }
}

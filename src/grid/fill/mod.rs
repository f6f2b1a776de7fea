//! Which cells can be reached from here?

mod flood;
mod grow;
mod small;
mod work_list;

pub(super) use flood::{Flood, Job, Listener, run_job};

use super::store::{BLOCK, within};
use super::{Connectivity, Extent, Grid, GridError, Point, Rect};
use crate::simd::{Kernel, Vector, dispatch};
use std::fmt;

/// The cells that can be reached from one start. See [`Grid::fill`].
#[derive(Clone)]
pub struct Region {
    /// The region's cells are open here. It covers the grid, or a window on it.
    cells: Grid,
    /// Where the upper left cell of `cells` lies in the grid. It is a block's corner.
    origin: Point,
    /// The width and height of the grid.
    size: [usize; 2],
    coverage: Coverage,
}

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
        self.check_open(start)?;
        for window in self.windows(start) {
            let window = window?;
            let mut region = window.grid.fill_whole(window.inner(start), connectivity)?;
            (region.origin, region.size) = (window.origin, [self.width(), self.height()]);
            if window.encloses(region.bounds()) {
                return Ok(region);
            }
        }
        self.fill_whole(start, connectivity)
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

    fn fill_whole(&self, start: Point, connectivity: Connectivity) -> Result<Region, GridError> {
        let (width, height) = (self.width(), self.height());
        let (coverage, cells) = if self.is_small() {
            let (area, rows) = small::fill(self, start, connectivity);
            let mut cells = Grid::walls(width, height)?;
            cells.set_small(width, height, &rows.in_order())?;
            (Coverage { area, first: 0, last: self.layout.len() - 1 }, cells)
        } else {
            run_job(self, connectivity, OneRegion(start))?
        };
        Ok(Region { cells, origin: Point::new(0, 0), size: [width, height], coverage })
    }
}

struct OneRegion(Point);

impl Job for OneRegion {
    type Output = Coverage;

    #[inline(always)]
    fn run<V: Vector, const EIGHT: bool>(
        self,
        flood: &mut Flood<'_>,
    ) -> Result<Coverage, GridError> {
        let mut coverage = Coverage { area: 0, first: usize::MAX, last: 0 };
        flood.fill::<V, EIGHT>(self.0, &mut coverage)?;
        Ok(coverage)
    }
}

/// The area, and the range of blocks in which the exact box can be found when it is asked for.
#[derive(Clone)]
struct Coverage {
    area: u64,
    first: usize,
    last: usize,
}

impl Listener for Coverage {
    #[inline(always)]
    fn gain<V: Vector>(&mut self, block: usize, cells: V) {
        self.area += cells.count();
        self.first = self.first.min(block);
        self.last = self.last.max(block);
    }
}

impl Region {
    /// Returns the number of cells, in constant time.
    pub fn area(&self) -> u64 {
        self.coverage.area
    }

    /// Returns whether `point` was reached, in constant time.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.cells.is_open(within(self.origin, point))
    }

    /// Returns the smallest box that holds every cell. It reads the rows that the region spans.
    pub fn bounds(&self) -> Rect {
        struct FindBounds<'a>(&'a Region);
        impl Kernel for FindBounds<'_> {
            type Output = Rect;
            #[inline(always)]
            fn run<V: Vector>(self) -> Rect {
                let (Grid { layout, blocks }, mut extent) = (&self.0.cells, Extent::EMPTY);
                for block in self.0.coverage.first..=self.0.coverage.last {
                    extent.add(*layout, block, V::load(&blocks[block]));
                }
                extent.bounds()
            }
        }
        let bounds = dispatch(FindBounds(self));
        Rect { x: bounds.x + self.origin.x, y: bounds.y + self.origin.y, ..bounds }
    }

    /// Returns a grid of the original size in which just the region's cells are open.
    ///
    /// Time is at most linear in the size of the grid.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn into_mask(self) -> Result<Grid, GridError> {
        let [width, height] = self.size;
        if [self.cells.width(), self.cells.height()] == self.size {
            return Ok(self.cells);
        }
        let mut mask = Grid::walls(width, height)?;
        for top in (0..self.cells.height()).step_by(BLOCK) {
            let band = &self.cells.blocks[self.cells.layout.band(top)];
            mask.band_mut(self.origin.y + top)[self.origin.x / BLOCK..][..band.len()]
                .copy_from_slice(band);
        }
        Ok(mask)
    }
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Region").field("area", &self.area()).finish_non_exhaustive()
    }
}

//! The answer of a fill.

use crate::base::written;
use crate::grid::store::{BLOCK, Frame, Layout, used_rows};
use crate::grid::{Grid, GridError, Point, Rect};
use crate::simd::{Kernel, Rows, Vector, dispatch};
use std::fmt;

/// The cells that can be reached from a start, or from several. See [`Grid::fill`].
#[derive(Clone)]
pub struct Region {
    /// The region's cells are open here. It covers the grid, or a part of it.
    pub(in crate::grid) cells: Grid,
    pub(in crate::grid) frame: Frame,
    pub(super) coverage: Coverage,
}

/// The area, and the range of blocks in which the exact box can be found when it is asked for.
#[derive(Clone)]
pub(super) struct Coverage {
    pub(super) area: u64,
    pub(super) first: usize,
    pub(super) last: usize,
}

impl Region {
    /// The region that has these cells in these blocks. It is kept in the box of the blocks.
    pub(in crate::grid) fn gathered(
        whole: Layout,
        blocks: impl Iterator<Item = (usize, Rows)> + Clone,
    ) -> Result<Region, GridError> {
        let mut origin = Point::new(whole.width, whole.height);
        let mut end = Point::new(0, 0);
        for Point { x, y } in blocks.clone().map(|(block, _)| whole.origin(block)) {
            origin = Point::new(origin.x.min(x), origin.y.min(y));
            end = Point::new(end.x.max(x + BLOCK), end.y.max(y + BLOCK));
        }
        let frame = Frame { origin, whole };
        let mut area = 0;
        let size = frame.inner(Point::new(end.x.min(whole.width), end.y.min(whole.height)));
        let mut cells = Grid::new(size.x, size.y)?;
        for (block, rows) in blocks {
            cells.blocks[cells.layout.index(frame.inner(whole.origin(block)))] = rows;
            area += rows.iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
        }
        let coverage = Coverage { area, first: 0, last: cells.layout.len() - 1 };
        Ok(Region { cells, frame, coverage })
    }

    /// A region of a window, as one of the grid that the window was cut from.
    pub(in crate::grid) fn placed(self, window: Frame) -> Region {
        Region { frame: Frame { origin: window.outer(self.frame.origin), ..window }, ..self }
    }

    /// Returns the number of columns of the grid. [`Region::bounds`] has the region's own.
    pub fn width(&self) -> usize {
        self.frame.whole.width
    }

    /// Returns the number of rows of the grid.
    pub fn height(&self) -> usize {
        self.frame.whole.height
    }

    /// Returns the number of cells, in constant time.
    pub fn area(&self) -> u64 {
        self.coverage.area
    }

    /// Returns whether `point` was reached, in constant time.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.cells.is_open(self.frame.inner(point))
    }

    /// Returns the smallest box that holds every cell. It reads the rows that the region spans.
    pub fn bounds(&self) -> Rect {
        struct FindBounds<'a>(&'a Region);
        impl Kernel for FindBounds<'_> {
            type Output = Rect;
            #[inline(always)]
            fn run<V: Vector>(self) -> Rect {
                let Grid { layout, blocks } = &self.0.cells;
                let coverage = &self.0.coverage;
                let mut first = Point::new(usize::MAX, usize::MAX);
                let mut last = Point::new(0, 0);
                for block in coverage.first..=coverage.last {
                    let cells = V::load(&blocks[block]);
                    if cells.any() {
                        let columns = blocks[block].iter().fold(0, |all, row| all | row);
                        let rows = used_rows(cells);
                        let origin = layout.origin(block);
                        first.x = first.x.min(origin.x + columns.trailing_zeros() as usize);
                        first.y = first.y.min(origin.y + rows.trailing_zeros() as usize / 2);
                        last.x = last.x.max(origin.x + columns.ilog2() as usize);
                        last.y = last.y.max(origin.y + rows.ilog2() as usize / 2);
                    }
                }
                let Point { x, y } = self.0.frame.outer(first);
                Rect { x, y, width: last.x - first.x + 1, height: last.y - first.y + 1 }
            }
        }
        dispatch(FindBounds(self))
    }

    /// Returns the cells, row by row. Time is at most linear in the size of the grid, and a small
    /// region costs little however large the grid.
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        self.cells.open_cells().map(|point| self.frame.outer(point))
    }

    /// Writes an item for each cell of the grid into `out`, row by row: `true` or 1 where the cell
    /// was reached, and else `false` or 0. Time is linear in the size of the grid.
    ///
    /// # Errors
    /// If `out` is not `width * height` long.
    pub fn copy_to_slice<T: From<bool> + Copy>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.frame.whole.check_length(out.len())?;
        self.cells.copy_framed(self.frame, 0, out);
        Ok(())
    }

    /// As [`Region::copy_to_slice`], into a new vector. It fails if memory is refused.
    pub fn to_vec<T: From<bool> + Copy>(&self) -> Result<Vec<T>, GridError> {
        written(self.frame.whole.cells(), false.into(), |out| self.copy_to_slice(out))
    }

    /// Returns a grid of the original size in which just the region's cells are open.
    ///
    /// Time is at most linear in the size of the grid.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn into_mask(self) -> Result<Grid, GridError> {
        let Frame { origin, whole } = self.frame;
        if self.cells.layout == whole {
            return Ok(self.cells);
        }
        let mut mask = Grid::new(whole.width, whole.height)?;
        for top in (0..self.cells.height()).step_by(BLOCK) {
            let band = &self.cells.blocks[self.cells.layout.band(top)];
            mask.band_mut(origin.y + top)[origin.x / BLOCK..][..band.len()].copy_from_slice(band);
        }
        Ok(mask)
    }
}

/// Regions are equal if they have the same cells, on grids of the same size.
impl PartialEq for Region {
    fn eq(&self, other: &Region) -> bool {
        self.frame.whole == other.frame.whole && self.cells().eq(other.cells())
    }
}

impl Eq for Region {}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Region").field("area", &self.area()).finish_non_exhaustive()
    }
}

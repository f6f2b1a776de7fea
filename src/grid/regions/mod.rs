//! Which regions are there? One flood after another, each from the first cell not yet reached.

mod extent;

pub use extent::Extent;

use super::fill::{Flood, Job, Listener, run_job};
use super::integer::check_fits;
use super::store::{BLOCK, Field, FieldWriter, Frame, Layout, reserve};
use super::{Connectivity, Grid, GridError, Integer, Point};
use crate::simd::Vector;
use std::fmt;

/// The number of each cell's region. See [`Grid::labels`].
#[derive(Clone)]
pub struct Labels {
    field: Field,
    layout: Layout,
    count: u64,
}

impl Grid {
    /// Counts the regions of open cells.
    ///
    /// Time is linear in the size of the grid. Memory is about one more bit a cell.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn count_regions(&self, connectivity: Connectivity) -> Result<u64, GridError> {
        Ok(run_job(self, connectivity, EachRegion(Count))?.0)
    }

    /// Returns the area and the box of each region, in the order in which their first cells
    /// come when the grid is read row by row.
    ///
    /// The cost is that of [`Grid::count_regions`], and 40 bytes a region.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Rect};
    ///
    /// let grid: Grid = ".#..
    ///                   .##.".parse()?;
    /// let regions = grid.regions(Connectivity::Four)?;
    /// assert_eq!(regions.len(), 2);
    /// assert_eq!(regions[1].area(), 3);
    /// assert_eq!(regions[1].bounds(), Rect { x: 2, y: 0, width: 2, height: 2 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn regions(&self, connectivity: Connectivity) -> Result<Vec<Extent>, GridError> {
        let mut done = Vec::new();
        let measure = Measure { layout: self.layout, current: Extent::EMPTY, done: &mut done };
        run_job(self, connectivity, EachRegion(measure))?;
        Ok(done)
    }

    /// Numbers the regions from 1, in the order of [`Grid::regions`].
    ///
    /// Time is linear in the size of the grid. Memory is a little over four bytes a cell.
    ///
    /// ```
    /// use floodline::{Connectivity, Grid, Point};
    ///
    /// let labels = "..#.".parse::<Grid>()?.labels(Connectivity::Four)?;
    /// assert_eq!([0, 1, 2, 3].map(|x| labels.get(Point::new(x, 0))), [1, 1, 0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If memory is refused.
    pub fn labels(&self, connectivity: Connectivity) -> Result<Labels, GridError> {
        let mut field = Field::new(self.layout)?;
        let paint = Paint { writer: field.writer(), label: 1 };
        let count = run_job(self, connectivity, EachRegion(paint))?.0;
        Ok(Labels { field, layout: self.layout, count })
    }
}

impl Labels {
    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// Copies the labels into `out`, row by row, with 0 on walls. Time is linear in the cells.
    ///
    /// # Errors
    /// If `out` is not `width * height` long, or [`Labels::count`] does not fit its type.
    pub fn copy_to_slice<T: Integer>(&self, out: &mut [T]) -> Result<(), GridError> {
        self.layout.check_length(out.len())?;
        check_fits(self.count, T::GREATEST)?;
        self.copy_rows(0, out);
        Ok(())
    }

    /// Fills `out` with whole rows, from row `first` on.
    pub(crate) fn copy_rows<T: Integer>(&self, first: usize, out: &mut [T]) {
        self.field.copy_rows(Frame::of(self.layout), first, 0, out);
    }

    /// Returns the number of the region that holds `point`, in constant time.
    /// It is 0 on a wall and off the grid.
    #[inline]
    pub fn get(&self, point: Point) -> u64 {
        self.field.get(point)
    }

    /// Returns the number of regions, which is also the greatest label, in constant time.
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Labels").field("count", &self.count).finish_non_exhaustive()
    }
}

/// A listener that is also told where one region ends and the next begins.
trait RegionListener: Listener {
    #[inline(always)]
    fn end_region(&mut self) -> Result<(), GridError> {
        Ok(())
    }
}

/// Floods every region, and counts them.
struct EachRegion<S>(S);

impl<S: RegionListener> Job for EachRegion<S> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector, const EIGHT: bool>(
        mut self,
        flood: &mut Flood<'_>,
    ) -> Result<u64, GridError> {
        let layout = flood.layout;
        let mut count = 0;
        // The blocks of this band that may still hold an unreached cell.
        let mut unfinished = Vec::new();
        reserve(&mut unfinished, layout.stride())?;
        for y in 0..layout.height {
            let band = layout.band(y);
            if y % BLOCK == 0 {
                unfinished.clear();
                unfinished.extend(band.clone());
            }
            let mut kept = 0;
            for index in 0..unfinished.len() {
                let block = unfinished[index];
                while let cells @ 1.. = flood.unreached_row(block, y) {
                    let x = (block - band.start) * BLOCK + cells.trailing_zeros() as usize;
                    flood.fill::<V, EIGHT>(Point::new(x, y), &mut self.0)?;
                    self.0.end_region()?;
                    count += 1;
                }
                unfinished[kept] = block;
                kept += usize::from(flood.unreached::<V>(block).any());
            }
            unfinished.truncate(kept);
        }
        Ok(count)
    }
}

struct Count;

impl Listener for Count {
    #[inline(always)]
    fn gain<V: Vector>(&mut self, _: usize, _: V) {}
}

impl RegionListener for Count {}

struct Measure<'a> {
    layout: Layout,
    current: Extent,
    done: &'a mut Vec<Extent>,
}

impl Listener for Measure<'_> {
    #[inline(always)]
    fn gain<V: Vector>(&mut self, block: usize, cells: V) {
        self.current.add(self.layout, block, cells);
    }
}

impl RegionListener for Measure<'_> {
    #[inline(always)]
    fn end_region(&mut self) -> Result<(), GridError> {
        reserve(self.done, 1)?;
        self.done.push(std::mem::replace(&mut self.current, Extent::EMPTY));
        Ok(())
    }
}

struct Paint<'a> {
    writer: FieldWriter<'a>,
    label: u64,
}

impl Listener for Paint<'_> {
    #[inline(always)]
    fn gain<V: Vector>(&mut self, block: usize, cells: V) {
        self.writer.write(block, cells, self.label, []);
    }
}

impl RegionListener for Paint<'_> {
    #[inline(always)]
    fn end_region(&mut self) -> Result<(), GridError> {
        self.label += 1;
        Ok(())
    }
}

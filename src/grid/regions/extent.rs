//! What is known about one region, gathered block by block.

use crate::base::mean;
use crate::grid::store::{BLOCK, used_rows};
use crate::grid::{Point, Rect};
use crate::runs::Measures;
use crate::simd::Vector;
use std::fmt;

/// How large a region is, and where it lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    area: u64,
    first: Point,
    left: usize,
    /// Just past the box's lower right cell.
    end: Point,
    /// The bits of two `f64`, so that extents can be `Eq`.
    centroid: [u64; 2],
}

/// The mean place of a region's cells. The centre of cell 0,0 is at 0, 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Centroid {
    /// The mean column.
    pub x: f64,
    /// The mean row.
    pub y: f64,
}

impl Extent {
    #[inline(always)]
    pub(super) fn of_cell(cell: Point) -> Extent {
        let end = Point::new(cell.x + 1, cell.y + 1);
        let centroid = [cell.x, cell.y].map(|at| (at as f64).to_bits());
        Extent { area: 1, first: cell, left: cell.x, end, centroid }
    }

    /// Returns the number of cells.
    pub fn area(&self) -> u64 {
        self.area
    }

    /// Returns the smallest box that holds every cell.
    pub fn bounds(&self) -> Rect {
        let x = self.left;
        let y = self.first.y;
        Rect { x, y, width: self.end.x - x, height: self.end.y - y }
    }

    /// Returns the leftmost cell of the top row. Unlike the centroid, it is always in the region.
    pub fn first(&self) -> Point {
        self.first
    }

    /// Returns the mean place of the cells.
    pub fn centroid(&self) -> Centroid {
        let [x, y] = self.centroid.map(f64::from_bits);
        Centroid { x, y }
    }
}

impl From<Extent> for Measures {
    fn from(extent: Extent) -> Measures {
        let Extent { area, first, left, end, centroid: [x, y] } = extent;
        Measures {
            area,
            first: [first.x, first.y, 0],
            start: [left, first.y, 0],
            end: [end.x, end.y, 1],
            centroid: [x, y, 0f64.to_bits()],
        }
    }
}

impl fmt::Debug for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Extent")
            .field("area", &self.area)
            .field("bounds", &self.bounds())
            .field("first", &self.first)
            .field("centroid", &self.centroid())
            .finish()
    }
}

/// An extent that is still growing.
pub(super) struct Sums {
    extent: Extent,
    /// The columns and the rows of all cells. On a very thin grid they pass 64 bits.
    totals: [u128; 2],
}

impl Sums {
    /// `first` is not yet counted.
    #[inline(always)]
    pub(super) fn new(first: Point) -> Sums {
        Sums { extent: Extent { area: 0, ..Extent::of_cell(first) }, totals: [0; 2] }
    }

    /// Takes in `cells`, at least one, of the block whose upper left cell is `origin`.
    #[inline(always)]
    pub(super) fn add<V: Vector>(&mut self, origin: Point, cells: V) {
        let Extent { area, left, end, .. } = &mut self.extent;
        let [count, across, down] = cells.moments();
        *area += count;
        self.totals[0] += u128::from(count * origin.x as u64 + across);
        self.totals[1] += u128::from(count * origin.y as u64 + down);
        // Most blocks of a large region cannot widen its box.
        if origin.x < *left || origin.x + BLOCK > end.x {
            let columns = cells.store().iter().fold(0, |all, row| all | row);
            *left = (*left).min(origin.x + columns.trailing_zeros() as usize);
            end.x = end.x.max(origin.x + columns.ilog2() as usize + 1);
        }
        end.y = end.y.max(origin.y + (used_rows(cells) | 1).ilog2() as usize / 2 + 1);
    }

    #[inline(always)]
    pub(super) fn finish(&self) -> Extent {
        let mean = |total| mean(total, self.extent.area).to_bits();
        Extent { centroid: [mean(self.totals[0]), mean(self.totals[1])], ..self.extent }
    }
}

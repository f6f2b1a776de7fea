//! What is known about one region, gathered run by run.

use crate::grid::{Point, Rect};
use std::fmt;
use std::ops::Range;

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
    /// Returns the number of cells.
    pub fn area(&self) -> u64 {
        self.area
    }

    /// Returns the smallest box that holds every cell.
    pub fn bounds(&self) -> Rect {
        let (x, y) = (self.left, self.first.y);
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
#[derive(Clone, Copy)]
pub(super) struct Sums {
    area: u64,
    first: Point,
    left: usize,
    end: Point,
    /// Over all cells, twice the column, and the row. On a very thin grid they pass 64 bits.
    twice_x: u128,
    y: u128,
}

impl Sums {
    #[inline(always)]
    pub(super) fn of_run(y: usize, Range { start, end }: Range<usize>) -> Sums {
        let area = (end - start) as u64;
        Sums {
            area,
            first: Point::new(start, y),
            left: start,
            end: Point::new(end, y + 1),
            twice_x: u128::from(area) * u128::from(start as u64 + end as u64 - 1),
            y: u128::from(area) * y as u128,
        }
    }

    #[inline(always)]
    pub(super) fn add_run(&mut self, y: usize, columns: Range<usize>) {
        *self = self.merged(&Sums::of_run(y, columns));
    }

    /// `later` has the later first cell.
    #[inline(always)]
    pub(super) fn merged(&self, later: &Sums) -> Sums {
        Sums {
            area: self.area + later.area,
            first: self.first,
            left: self.left.min(later.left),
            end: Point::new(self.end.x.max(later.end.x), self.end.y.max(later.end.y)),
            twice_x: self.twice_x + later.twice_x,
            y: self.y + later.y,
        }
    }

    #[inline]
    pub(super) fn extent(&self) -> Extent {
        let Sums { area, first, left, end, twice_x, y } = *self;
        // Converting all 128 bits at once is a slow library call.
        let float = |sum: u128| {
            (sum >> 52) as i64 as f64 * (1u64 << 52) as f64 + (sum % (1 << 52)) as i64 as f64
        };
        let centroid = [float(twice_x) / 2.0, float(y)].map(|sum| (sum / area as f64).to_bits());
        Extent { area, first, left, end, centroid }
    }
}

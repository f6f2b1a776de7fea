//! The table of regions, added up run by run.

use super::LabelImage;
use super::slabs::Slab;
use crate::base::{GridError, Xyz, mean};
use std::fmt;
use std::ops::Range;

/// How large a region is, and where it lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Measures {
    area: u64,
    first: [usize; 3],
    start: [usize; 3],
    end: [usize; 3],
    /// The places of all cells. In a very thin array they pass 64 bits.
    sums: [u128; 3],
}

impl Measures {
    #[inline(always)]
    fn of_run(first @ [x, y, z]: [usize; 3], len: usize) -> Measures {
        let times = |place: usize| len as u128 * place as u128;
        let sums = [times(2 * x + len - 1) / 2, times(y), times(z)];
        Measures { area: len as u64, first, start: first, end: [x + len, y + 1, z + 1], sums }
    }

    /// Returns the number of cells.
    pub fn area(&self) -> u64 {
        self.area
    }

    /// Returns the smallest box that holds every cell. Its end is just past it along each axis.
    pub fn bounds(&self) -> Range<Xyz> {
        Xyz::from_array(self.start)..Xyz::from_array(self.end)
    }

    /// Returns the first cell in index order. Unlike the centroid, it is always in the region.
    pub fn first(&self) -> Xyz {
        Xyz::from_array(self.first)
    }

    /// Returns the mean place of the cells.
    pub fn centroid(&self) -> Xyz<f64> {
        Xyz::from_array(self.sums.map(|sum| mean(sum, self.area)))
    }
}

impl fmt::Debug for Measures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Measures")
            .field("area", &self.area)
            .field("bounds", &self.bounds())
            .field("first", &self.first())
            .field("centroid", &self.centroid())
            .finish()
    }
}

impl LabelImage {
    /// Measures each region, in the order of their labels. That takes 128 bytes a region. A region's
    /// class is the value at the [index](super::Lattice::index_of) of its [first cell](Measures::first).
    ///
    /// # Errors
    /// If memory is refused.
    pub fn regions(&self) -> Result<Vec<Measures>, GridError> {
        let (axes, rank, is_in_order) =
            (self.axes, self.axes.ranker(), self.axes.is_in_index_order());
        // Runs and pieces come in the order of memory.
        let merge = |region: &mut Measures, more: Measures| {
            if region.area == 0 || (!is_in_order && rank(more.first) < rank(region.first)) {
                region.first = more.first;
            }
            region.area += more.area;
            for axis in 0..3 {
                region.start[axis] = region.start[axis].min(more.start[axis]);
                region.end[axis] = region.end[axis].max(more.end[axis]);
                region.sums[axis] += more.sums[axis];
            }
        };
        let add = |slab: &Slab, pieces: &mut [Measures]| {
            let mut locate = axes.locator(slab.cells.start);
            slab.for_each_run(
                #[inline(always)]
                |piece, cells| {
                    merge(&mut pieces[piece], Measures::of_run(locate(cells.start), cells.len()))
                },
            );
        };
        let empty =
            Measures { area: 0, first: [0; 3], start: [usize::MAX; 3], end: [0; 3], sums: [0; 3] };
        let mut table = self.gather(empty, add, merge)?;
        if axes.names != [0, 1, 2] {
            for Measures { first, start, end, sums, .. } in &mut table {
                [*first, *start, *end] = [*first, *start, *end].map(|at| axes.named(at));
                *sums = axes.named(*sums);
            }
        }
        Ok(table)
    }
}

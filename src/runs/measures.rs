//! The table of regions, added up run by run.

use super::LabelImage;
use super::seam::past_the_seam;
use super::slabs::Slab;
use crate::base::{GridError, Xyz, collected, mean};
use std::fmt;
use std::ops::Range;

/// How large a region is, and where it lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Measures {
    pub(crate) area: u64,
    pub(crate) first: [usize; 3],
    pub(crate) start: [usize; 3],
    pub(crate) end: [usize; 3],
    /// The bits of each `f64`, so that measures can be `Eq`.
    pub(crate) centroid: [u64; 3],
}

/// Measures that are still growing, along the labeller's own axes. It is aligned as they are, so
/// that they can be collected into its memory.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
struct Sums {
    area: u64,
    first: [usize; 3],
    start: [usize; 3],
    end: [usize; 3],
    /// The places of all cells. In a very thin array they pass 64 bits.
    places: [u128; 3],
}

impl Sums {
    #[inline(always)]
    fn of_run(first @ [x, y, z]: [usize; 3], len: usize) -> Sums {
        let times = |place: usize| len as u128 * place as u128;
        let places = [times(2 * x + len - 1) / 2, times(y), times(z)];
        Sums { area: len as u64, first, start: first, end: [x + len, y + 1, z + 1], places }
    }
}

impl Measures {
    /// Returns the number of cells.
    #[inline]
    pub fn area(&self) -> u64 {
        self.area
    }

    /// Returns the smallest box that holds every cell. Its end is just past it along each axis.
    #[inline]
    pub fn bounds(&self) -> Range<Xyz> {
        Xyz::from_array(self.start)..Xyz::from_array(self.end)
    }

    /// Returns the first cell in index order. Unlike the centroid, it is always in the region.
    #[inline]
    pub fn first(&self) -> Xyz {
        Xyz::from_array(self.first)
    }

    /// Returns the mean place of the cells.
    #[inline]
    pub fn centroid(&self) -> Xyz<f64> {
        let [x, y, z] = self.centroid;
        Xyz::new(f64::from_bits(x), f64::from_bits(y), f64::from_bits(z))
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
    /// class is the value at the [index](crate::label::Lattice::index_of) of its [first cell](Measures::first).
    ///
    /// # Errors
    /// If memory is refused.
    pub fn regions(&self) -> Result<Vec<Measures>, GridError> {
        self.each_region(false).map(Iterator::collect)
    }

    /// As [`LabelImage::regions`], but a region that crosses the seam of an axis that
    /// [wraps](crate::label::Mask::with_wrap) is measured as it lies unrolled. Its box starts inside the array
    /// and may end past it, and its centroid is taken back inside. One that has a cell at every index of that
    /// axis is measured as it lies in the array.
    ///
    /// # Errors
    /// If memory is refused.
    pub fn unrolled_regions(&self) -> Result<Vec<Measures>, GridError> {
        self.each_region(true).map(Iterator::collect)
    }

    /// Moves the pieces that lie past the seam of one of the labeller's axes to beyond its end.
    fn unroll(&self, axis: usize, pieces: &mut [Vec<Sums>]) -> Result<(), GridError> {
        let spans = self.slabs.iter().zip(&*pieces).flat_map(|(slab, pieces)| {
            pieces.iter().zip(1..).map(move |(&Sums { start, end, .. }, label)| {
                [slab.number(label) - 1, start[axis], end[axis]]
            })
        });
        let (is_past, side) =
            (past_the_seam(&collected(spans)?, self.count)?, self.axes.sides[axis]);
        for (piece, _) in pieces.iter_mut().flatten().zip(is_past).filter(|&(_, is_past)| is_past) {
            piece.start[axis] += side;
            piece.end[axis] += side;
            piece.places[axis] += u128::from(piece.area) * side as u128;
        }
        Ok(())
    }

    /// Each is finished as it is taken.
    pub(crate) fn each_region(
        &self,
        unrolls: bool,
    ) -> Result<impl ExactSizeIterator<Item = Measures> + use<>, GridError> {
        let (axes, rank, is_in_order) =
            (self.axes, self.axes.ranker(), self.axes.is_in_index_order());
        // Runs and pieces come in the order of memory.
        let merge = |region: &mut Sums, more: Sums| {
            if region.area == 0 || (!is_in_order && rank(more.first) < rank(region.first)) {
                region.first = more.first;
            }
            region.area += more.area;
            for axis in 0..3 {
                region.start[axis] = region.start[axis].min(more.start[axis]);
                region.end[axis] = region.end[axis].max(more.end[axis]);
                region.places[axis] += more.places[axis];
            }
        };
        let add = |slab: &Slab, pieces: &mut [Sums]| {
            let mut locate = axes.locator(slab.cells.start);
            slab.for_each_run(
                #[inline(always)]
                |piece, cells| {
                    merge(&mut pieces[piece], Sums::of_run(locate(cells.start), cells.len()))
                },
            );
        };
        let empty =
            Sums { area: 0, first: [0; 3], start: [usize::MAX; 3], end: [0; 3], places: [0; 3] };
        let mut pieces = self.gather_pieces(empty, add)?;
        let wrapped =
            (0..3).filter(|&axis| unrolls && self.wrap[axes.names[axis]] && axes.sides[axis] > 1);
        wrapped.clone().try_for_each(|axis| self.unroll(axis, &mut pieces))?;
        let mut table = self.merged(pieces, empty, merge)?;
        for axis in wrapped {
            table.iter_mut().for_each(|sums| {
                sums.places[axis] %= u128::from(sums.area) * axes.sides[axis] as u128
            });
        }
        Ok(table.into_iter().map(move |Sums { area, first, start, end, places }| {
            let centroid = places.map(|sum| mean(sum, area).to_bits());
            let found = Measures { area, first, start, end, centroid };
            if axes.names == [0, 1, 2] {
                return found;
            }
            let [first, start, end] = [first, start, end].map(|at| axes.named(at));
            Measures { first, start, end, centroid: axes.named(centroid), ..found }
        }))
    }
}

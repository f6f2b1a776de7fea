//! The table of regions, added up run by run.
//!
//! With millions of regions, fresh memory is most of the time. So a region's numbers are as narrow as
//! the array allows, and all begin at zero.

use super::forest::{Label, is_narrow};
use super::seam::past_the_seam;
use super::{LabelImage, Measures};
use crate::base::{GridError, Xyz, Zeroed, collected, mean};
use crate::workers::share;
use bytemuck::Pod;
use std::ops::{AddAssign, Not};

pub(crate) type EachRegion = Box<dyn ExactSizeIterator<Item = Measures> + Send + Sync>;

/// The type of a place in the array, with one for sums of places.
trait Coordinate: Label + Not<Output = Self> + Send + Sync {
    type Sum: Pod + AddAssign + Into<u128> + Send + Sync;
    fn sum(sum: u128) -> Self::Sum;
}

impl Coordinate for u32 {
    type Sum = u64;
    fn sum(sum: u128) -> u64 {
        sum as u64
    }
}

impl Coordinate for u64 {
    type Sum = u128;
    fn sum(sum: u128) -> u128 {
        sum
    }
}

/// Measures that are still growing, along the labeller's own axes.
struct Tally<P: Coordinate> {
    /// The box's start, the first cell's place in index order, and the box's end. The first four are
    /// inverted, so that each is a greatest.
    bounds: Zeroed<[P; 8]>,
    /// The places of all cells, and their number.
    sums: Zeroed<[P::Sum; 4]>,
}

const FIRST: usize = 3;
const END: usize = 4;
const AREA: usize = 3;

impl<P: Coordinate> Tally<P> {
    fn new(len: usize) -> Result<Self, GridError> {
        Ok(Tally { bounds: Zeroed::new(len)?, sums: Zeroed::new(len)? })
    }

    /// Returns a function that adds to a region.
    #[inline(always)]
    fn adder(&mut self) -> impl FnMut(usize, [P; 8], [P::Sum; 4]) {
        let bounds = &mut self.bounds[..];
        let sums = &mut self.sums[..];
        #[inline(always)]
        move |region, more_bounds, more_sums| {
            bounds[region]
                .iter_mut()
                .zip(more_bounds)
                .for_each(|(own, more)| *own = more.max(*own));
            sums[region].iter_mut().zip(more_sums).for_each(|(own, more)| *own += more);
        }
    }
}

impl LabelImage {
    /// Measures each region, in the order of their labels. That takes 168 bytes a region, or 232 from 2^31
    /// cells on. A region's class is the value at the [index](crate::label::Lattice::index_of) of its
    /// [first cell](Measures::first).
    ///
    /// # Errors
    /// If memory is refused.
    pub fn regions(&self) -> Result<Vec<Measures>, GridError> {
        collected(self.each_region(false)?)
    }

    /// As [`LabelImage::regions`], but a region that crosses the seam of an axis that
    /// [wraps](crate::label::View::with_wrap) is measured as it lies unrolled. Its box starts inside the array
    /// and may end past it, and its centroid is taken back inside. One that has a cell at every index of that
    /// axis is measured as it lies in the array.
    ///
    /// # Errors
    /// If an axis wraps and these are the labels of classes, which may lie in many pieces. Or if memory
    /// is refused.
    pub fn unrolled_regions(&self) -> Result<Vec<Measures>, GridError> {
        if !self.are_connected && self.wrap.contains(&true) {
            return Err(GridError::CannotWrap { call: "a table of classes" });
        }
        collected(self.each_region(true)?)
    }

    /// Each is finished as it is taken.
    pub(crate) fn each_region(&self, unrolls: bool) -> Result<EachRegion, GridError> {
        // An unrolled place may be nearly twice the side.
        match is_narrow(self.axes.cells().saturating_mul(2)) {
            true => self.tallied::<u32>(unrolls),
            false => self.tallied::<u64>(unrolls),
        }
    }

    fn tallied<P: Coordinate>(&self, unrolls: bool) -> Result<EachRegion, GridError> {
        let axes = self.axes;
        let mut pieces = self.tally_pieces::<P>()?;
        let wrapped = (0..3).filter(|&axis| unrolls && self.wrap[axis] && axes.sides[axis] > 1);
        wrapped.clone().try_for_each(|axis| self.unroll(axis, &mut pieces))?;
        let mut regions = self.merge(pieces)?;
        for axis in wrapped {
            for sums in &mut regions.sums[..] {
                sums[axis] =
                    P::sum(sums[axis].into() % (sums[AREA].into() * axes.sides[axis] as u128));
            }
        }
        let [width, height, _] = axes.lattice.sides;
        // Which of the labeller's axes each of the lattice's is.
        let Xyz { x, y, z } = axes.order.to_xyz([0, 1, 2]);
        Ok(Box::new((0..self.count).map(move |region| {
            let bounds = &regions.bounds[region];
            let sums = &regions.sums[region];
            let first = (!bounds[FIRST]).index();
            let area = sums[AREA].into() as u64;
            let start = |axis: usize| (!bounds[axis]).index();
            let end = |axis: usize| bounds[END + axis].index();
            let centre = |axis: usize| mean(sums[axis].into(), area).to_bits();
            Measures {
                area,
                first: [first % width, first / width % height, first / width / height],
                start: [start(x), start(y), start(z)],
                end: [end(x), end(y), end(z)],
                centroid: [centre(x), centre(y), centre(z)],
            }
        })))
    }

    fn tally_pieces<P: Coordinate>(&self) -> Result<Vec<Tally<P>>, GridError> {
        share(self.slabs.len(), &self.slabs, |slab| {
            let mut pieces = Tally::new(slab.pieces.count)?;
            let rank = self.axes.order.ranker();
            let mut add = pieces.adder();
            let mut locate = self.axes.locator(slab.cells.start);
            slab.for_each_run(
                #[inline(always)]
                move |piece, cells| {
                    let at @ [x, y, z] = locate(cells.start);
                    let len = cells.len();
                    let times = |place: usize| len as u128 * place as u128;
                    // No cell of a run comes before its start.
                    let bounds = [!x, !y, !z, !rank(at), x + len, y + 1, z + 1, 0];
                    let sums = [times(2 * x + len - 1) / 2, times(y), times(z), times(1)];
                    add(piece, bounds.map(P::new), sums.map(P::sum));
                },
            );
            Ok(pieces)
        })
    }

    /// Moves the pieces that lie past the seam of one of the labeller's axes to beyond its end.
    fn unroll<P: Coordinate>(&self, axis: usize, pieces: &mut [Tally<P>]) -> Result<(), GridError> {
        let spans = self.slabs.iter().zip(&*pieces).flat_map(|(slab, pieces)| {
            pieces.bounds.iter().zip(1..).map(move |(bounds, label)| {
                [slab.number(label) - 1, (!bounds[axis]).index(), bounds[END + axis].index()]
            })
        });
        let is_past = past_the_seam(&collected(spans)?, self.count)?;
        let side = self.axes.sides[axis];
        let all = pieces
            .iter_mut()
            .flat_map(|Tally { bounds, sums }| bounds.iter_mut().zip(&mut sums[..]));
        for ((bounds, sums), _) in all.zip(is_past).filter(|&(_, is_past)| is_past) {
            bounds[axis] = !P::new((!bounds[axis]).index() + side);
            bounds[END + axis] = P::new(bounds[END + axis].index() + side);
            sums[axis] += P::sum(sums[AREA].into() * side as u128);
        }
        Ok(())
    }

    fn merge<P: Coordinate>(&self, mut pieces: Vec<Tally<P>>) -> Result<Tally<P>, GridError> {
        if self.slabs[0].numbers.is_none() {
            return Ok(pieces.remove(0));
        }
        let mut regions = Tally::new(self.count)?;
        for (slab, Tally { bounds, sums }) in self.slabs.iter().zip(pieces) {
            let mut add = regions.adder();
            for ((&bounds, &sums), label) in bounds.iter().zip(&sums[..]).zip(1..) {
                add(slab.number(label) - 1, bounds, sums);
            }
        }
        Ok(regions)
    }
}

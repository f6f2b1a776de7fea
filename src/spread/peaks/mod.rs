//! Peaks: the cells that have none above them nearby, or within a shallow dip.
//!
//! One cell is *above* another if it is higher, or as high and earlier in index order. A *summit* has no
//! neighbour above it. Only a summit can be a peak, so `flood.rs` weeds those out by their prominence, and
//! `radius.rs` by what lies near them.

mod flood;
mod radius;

use crate::base::{Gap, GridError, Lattice, Neighbours, Order, Value, Xyz, Zeroed, push, zeros};
use crate::distance::Reach;
use crate::runs::Labeller;
use crate::simd::at_level;
use crate::source::{NonZero, Source};
use flood::Flooder;
use std::cmp::Reverse;

#[derive(Clone, Copy)]
struct Summit {
    /// The rank of its height, and its place in index order. The lesser is above the greater.
    standing: (Reverse<u64>, usize),
    cell: usize,
}

pub(crate) struct PeakSearch {
    /// It has a cell.
    pub(crate) lattice: Lattice,
    /// A byte for each cell, which is 1 inside the mask.
    pub(crate) inside: Zeroed<u8>,
    pub(crate) prominence: Gap,
    pub(crate) reach: Reach,
}

impl PeakSearch {
    /// Returns a byte for each cell, which is 1 on a marker. No height inside the mask is NaN.
    pub(crate) fn markers<T: Value>(self, heights: &[T]) -> Result<Zeroed<u8>, GridError> {
        let PeakSearch { lattice, inside: mut states, prominence, reach } = self;
        let order = lattice.order().in_layers();
        let steps = Neighbours::new(order, &lattice.steps()).steps;
        let mut summits = summits(heights, &states, order, &steps)?;
        summits.sort_unstable_by_key(|summit| summit.standing);

        let mut flooder = Flooder::new(heights, &mut states, order, &steps);
        let mut peaks = Vec::new();
        for summit in summits {
            if flooder.is_highest(summit.cell, heights[summit.cell].lowered(prominence))? {
                push(&mut peaks, summit)?;
            }
        }
        flooder.free_all();
        if reach.extents() != [0; 3] {
            let regions = Labeller::new(lattice, Source::of_mask(&NonZero(&states)), 1).labels()?;
            peaks = radius::highest(&peaks, heights, &regions, order, &reach)?;
        }

        let mut flooder = Flooder::new(heights, &mut states, order, &steps);
        for peak in peaks {
            flooder.take_plateau(peak.cell)?;
        }
        flooder.keep_taken();
        Ok(states)
    }
}

/// Each row is laid on its neighbours, one step at a time, so that the compiler makes vectors of it.
fn summits<T: Value>(
    heights: &[T],
    inside: &[u8],
    order: Order,
    steps: &[[isize; 3]],
) -> Result<Vec<Summit>, GridError> {
    let [width, height, depth] = order.sides;
    let rank = order.ranker();
    let mut summits = Vec::new();
    let mut are_summits = zeros::<u8>(width)?;
    at_level(
        #[inline(always)]
        || {
            for (y, z) in (0..depth).flat_map(|z| (0..height).map(move |y| (y, z))) {
                let row = (z * height + y) * width;
                are_summits.copy_from_slice(&inside[row..][..width]);
                for &step @ [dx, dy, dz] in steps {
                    let Some(other_row) = row_beside(order, [y, z], [dy, dz]) else { continue };
                    let own = usize::from(dx < 0);
                    let other = other_row + usize::from(dx > 0);
                    let Xyz { x, y, z } = order.to_xyz(step);
                    let is_earlier = [z, y, x] < [0; 3];
                    let cells = are_summits[own..].iter_mut().zip(&heights[row + own..]);
                    let others = heights[other..other_row + width].iter().zip(&inside[other..]);
                    for ((is_summit, own), (other, &is_inside)) in cells.zip(others) {
                        let is_above = if is_earlier { other >= own } else { other > own };
                        *is_summit &= !(is_inside & u8::from(is_above));
                    }
                }
                for x in (0..width).filter(|&x| are_summits[x] != 0) {
                    let standing = (Reverse(heights[row + x].rank()), rank([x, y, z]));
                    push(&mut summits, Summit { standing, cell: row + x })?;
                }
            }
            Ok(())
        },
    )?;
    Ok(summits)
}

/// The first cell of the row that is a step from the row at `y` and `z`, if there is one.
#[inline(always)]
fn row_beside(order: Order, [y, z]: [usize; 2], [dy, dz]: [isize; 2]) -> Option<usize> {
    let [width, height, depth] = order.sides;
    let y = y.wrapping_add_signed(dy);
    let z = z.wrapping_add_signed(dz);
    (y < height && z < depth).then(|| (z * height + y) * width)
}

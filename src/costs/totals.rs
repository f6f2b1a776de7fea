//! The totals of a whole array, with its costs as `f64`, and how a block of them is copied out and in.
//!
//! They are made ready as the search comes near them. So a short way in a large array touches little memory.

use super::block::Block;
use super::ground::Ground;
use crate::base::{GridError, WORD, Zeroed};
use std::ops::Range;

pub(crate) struct Totals {
    sides: [usize; 3],
    pub(super) totals: Zeroed<f64>,
    pub(super) costs: Zeroed<f64>,
    /// The cells whose total and cost have been written. Each neighbour of a cell whose total is final is among them.
    pub(super) ready: Range<usize>,
}

/// The part of the array that a block covers.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    first: usize,
    /// They are less than the block's at the far edges of the array.
    sides: [usize; 3],
    row_stride: usize,
    layer_stride: usize,
}

impl Footprint {
    #[inline(always)]
    pub(super) fn cells(self) -> Range<usize> {
        let [width, height, depth] = self.sides;
        let last_row = (depth - 1) * self.layer_stride + (height - 1) * self.row_stride;
        self.first..self.first + last_row + width
    }

    /// Calls `visit` with each row's first cell in the array, its first in a block of this `side`, and its length.
    #[inline(always)]
    fn each_row(self, side: usize, mut visit: impl FnMut(usize, usize, usize)) {
        let [width, height, depth] = self.sides;
        for z in 0..depth {
            for y in 0..height {
                let in_array = self.first + z * self.layer_stride + y * self.row_stride;
                let in_block = (z * side + y) * side;
                // With a constant length, a copy is a few moves and no call.
                match width == side {
                    true => visit(in_array, in_block, side),
                    false => visit(in_array, in_block, width),
                }
            }
        }
    }
}

impl Totals {
    pub(super) fn new(sides: [usize; 3]) -> Result<Totals, GridError> {
        let len = sides.iter().product();
        Ok(Totals { sides, totals: Zeroed::new(len)?, costs: Zeroed::new(len)?, ready: 0..0 })
    }

    /// It is infinite if the cell is not reached.
    pub(crate) fn get(&self, cell: usize) -> f64 {
        if self.ready.contains(&cell) { self.totals[cell] } else { f64::INFINITY }
    }

    /// Makes every total infinite that is over `limit`, or was never ready.
    pub(crate) fn finish(&mut self, limit: f64) {
        self.totals[..self.ready.start].fill(f64::INFINITY);
        self.totals[self.ready.end..].fill(f64::INFINITY);
        if limit < f64::INFINITY {
            for total in &mut self.totals[self.ready.clone()] {
                *total = if *total <= limit { *total } else { f64::INFINITY };
            }
        }
    }

    pub(super) fn make_ready(&mut self, ground: &Ground, cells: Range<usize>) {
        let start = cells.start / WORD * WORD;
        let end = cells.end.next_multiple_of(WORD).min(self.totals.len());
        if self.ready.is_empty() {
            self.ready = start..start;
        }
        for more in [start..self.ready.start, self.ready.end..end] {
            if !more.is_empty() {
                ground.read(more.start, &mut self.costs[more.clone()]);
                self.totals[more].fill(f64::INFINITY);
            }
        }
        self.ready = start.min(self.ready.start)..end.max(self.ready.end);
    }

    /// That of the block at this place among the blocks.
    #[inline(always)]
    pub(super) fn footprint<const AXES: usize>(&self, place: [usize; 3]) -> Footprint {
        let [x, y, z] = place.map(|at| at * Block::<AXES>::PITCH);
        let [width, height, depth] = self.sides;
        Footprint {
            first: (z * height + y) * width + x,
            sides: [width - x, height - y, depth - z].map(|left| left.min(Block::<AXES>::SIDE)),
            row_stride: width,
            layer_stride: width * height,
        }
    }

    /// The cells are ready. Those of the block that lie outside the array become walls.
    #[inline(always)]
    pub(super) fn load<const AXES: usize>(&self, footprint: Footprint, block: &mut Block<AXES>) {
        let (totals, costs) = block.totals_and_costs();
        for (array, block) in [(&*self.totals, totals), (&*self.costs, costs)] {
            if footprint.sides.iter().product::<usize>() < block.len() {
                block.fill(f64::INFINITY);
            }
            footprint.each_row(
                Block::<AXES>::SIDE,
                #[inline(always)]
                |in_array, in_block, len| {
                    block[in_block..][..len].copy_from_slice(&array[in_array..][..len]);
                },
            );
        }
    }

    #[inline(always)]
    pub(super) fn store<const AXES: usize>(&mut self, footprint: Footprint, totals: &[f64]) {
        let array = &mut *self.totals;
        footprint.each_row(
            Block::<AXES>::SIDE,
            #[inline(always)]
            |in_array, in_block, len| {
                array[in_array..][..len].copy_from_slice(&totals[in_block..][..len]);
            },
        );
    }
}

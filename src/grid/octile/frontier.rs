//! The state of one A* search over corners, which can be cleared at the cost of what it touched.

use super::corners::Corner;
use super::cost::{Cost, STRAIGHT};
use crate::base::{push, zeros};
use crate::grid::GridError;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The parent of a corner that the search began with.
pub(super) const NO_CORNER: Corner = Corner::MAX;

pub(super) struct Frontier {
    /// The complement of each corner's least cost so far, so that 0 is none. Its low bit is set
    /// once the corner has been taken at that cost.
    costs: Vec<u64>,
    parents: Vec<Corner>,
    /// From the top: the cost with its estimate, the estimate, and the corner. Of equal totals, the
    /// one that is nearest the goal comes first.
    heap: BinaryHeap<Reverse<u128>>,
    pub(super) touched: Vec<Corner>,
}

impl Frontier {
    pub(super) fn new(corners: usize) -> Result<Frontier, GridError> {
        let costs = zeros(corners)?;
        let parents = zeros(corners)?;
        Ok(Frontier { costs, parents, heap: BinaryHeap::new(), touched: Vec::new() })
    }

    pub(super) fn clear(&mut self) {
        let costs = &mut self.costs[..];
        self.touched.drain(..).for_each(|corner| costs[corner as usize] = 0);
        self.heap.clear();
    }

    #[inline(always)]
    pub(super) fn cost(&self, corner: Corner) -> Option<Cost> {
        Some(self.costs[corner as usize]).filter(|&stored| stored != 0).map(|stored| !stored >> 1)
    }

    /// Takes note of a way to `corner`, if it is the cheapest so far. The estimate of what remains
    /// must not be too high.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        corner: Corner,
        parent: Corner,
        cost: Cost,
        estimate: impl FnOnce() -> Cost,
    ) -> Result<(), GridError> {
        let stored = &mut self.costs[corner as usize];
        let new = !(cost << 1 | 1);
        if new <= *stored {
            return Ok(());
        }
        if *stored == 0 {
            push(&mut self.touched, corner)?;
        }
        *stored = new;
        self.parents[corner as usize] = parent;
        let estimate = estimate();
        let bytes = 2 * size_of::<u128>() * self.heap.len();
        let nearness = (estimate / (STRAIGHT.next_power_of_two() / 8)).min(u32::MAX.into());
        self.heap.try_reserve(1).map_err(|_| GridError::OutOfMemory { bytes })?;
        self.heap.push(Reverse(
            u128::from(cost + estimate) << 64 | u128::from(nearness << 32 | u64::from(corner)),
        ));
        Ok(())
    }

    /// Offers each of `ways`, a corner and a cost, from `parent`. Few are cheaper and they are hard to
    /// foresee, so they are first sorted out with no branch, and their reads of memory overlap.
    #[inline(always)]
    pub(super) fn offer_all(
        &mut self,
        parent: Corner,
        mut ways: impl ExactSizeIterator<Item = (Corner, Cost)>,
        estimate: impl Fn(Corner) -> Cost,
    ) -> Result<(), GridError> {
        const BATCH: usize = 8;
        while ways.len() > 0 {
            let mut cheaper = [(0, 0, 0); BATCH];
            let mut count = 0;
            for (corner, cost) in ways.by_ref().take(BATCH) {
                cheaper[count % BATCH] = (corner, cost, 0);
                count += usize::from(!(cost << 1 | 1) > self.costs[corner as usize]);
            }
            cheaper[..count].iter_mut().for_each(|way| way.2 = estimate(way.0));
            for &(corner, cost, estimate) in &cheaper[..count] {
                self.offer(corner, parent, cost, || estimate)?;
            }
        }
        Ok(())
    }

    /// Takes the most promising corner with its cost, if the total that it promises is below `bound`.
    #[inline(always)]
    pub(super) fn take(&mut self, bound: Cost) -> Option<(Corner, Cost)> {
        loop {
            let Reverse(key) = self.heap.pop().filter(|key| ((key.0 >> 64) as Cost) < bound)?;
            let stored = &mut self.costs[key as Corner as usize];
            if *stored & 1 == 0 {
                *stored |= 1;
                return Some((key as Corner, !*stored >> 1));
            }
        }
    }

    #[inline(always)]
    pub(super) fn parent(&self, corner: Corner) -> Corner {
        self.parents[corner as usize]
    }

    /// The corners from `corner` back to where the search began.
    pub(super) fn way_back(&self, corner: Corner) -> impl Iterator<Item = Corner> {
        std::iter::successors(Some(corner), |&at| {
            Some(self.parent(at)).filter(|&up| up != NO_CORNER)
        })
    }
}

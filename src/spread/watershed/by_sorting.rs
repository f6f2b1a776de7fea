//! The watershed where heights nearly all differ. A queue would give one cell at a time there, and each
//! would wait for memory.
//!
//! So the cells are sorted by height once, and walked in that order, and each is fetched long before its
//! turn. At each height:
//!
//! 1. A cell that is still free is *passed*.
//! 2. The others step on, in the order in which they were reached. Only cells whose height is *tied* with
//!    another's need to note that.
//! 3. A passed cell that they reach lies under water, and steps on after them, first come first.
//!
//! That is the rule of the queue, to the letter. Where most heights are tied, the notes make it up to half
//! as slow again as the queue.

use super::notes::Notes;
use super::stepper::Stepper;
use super::{Key, sort};
use crate::base::{GridError, Neighbours, Order, WORD, places, push};
use crate::simd::{Kernel, Vector, dispatch};

/// A cell's neighbours are fetched so many cells before its turn.
const AHEAD: usize = 12;

pub(super) fn flood<K: Key>(
    stepper: &mut Stepper,
    rims: &[u64],
    order: Order,
) -> Result<(), GridError> {
    let cells = order.sides.iter().product();
    let sorted = &mut sort::by_height::<K>([rims, stepper.free], stepper.basins)?[..];
    let mut notes = Notes::new(sorted, cells)?;
    // The rims come before all the rest, in index order.
    for cell in places(rims) {
        notes.set_arrival(cell, || order.rank(cell) as u64);
    }
    let Neighbours { steps, offsets, .. } = &stepper.neighbours;
    let across =
        steps.iter().zip(offsets).filter(|([x, ..], _)| *x == 0).map(|(_, &offset)| offset);
    let rows = across.chain([0]).collect();
    dispatch(Walk {
        sorted,
        stepper,
        notes,
        rows,
        next_arrival: cells as u64,
        under_water: Vec::new(),
    })
}

struct Walk<'a, 'b, K> {
    /// Each is `[rank of its height, cell]`.
    sorted: &'a mut [[K; 2]],
    stepper: &'a mut Stepper<'b>,
    notes: Notes<K>,
    /// From a cell to each row in which it has a neighbour.
    rows: Vec<isize>,
    next_arrival: u64,
    /// The passed cells that have been reached, and have yet to step on.
    under_water: Vec<usize>,
}

impl<K: Key> Kernel for Walk<'_, '_, K> {
    type Output = Result<(), GridError>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        let mut rest = std::mem::take(&mut self.sorted);
        let mut front = Vec::new();
        while let Some(&[rank, _]) = rest.first() {
            let len = rest.iter().take_while(|entry| entry[0] == rank).count();
            let reached = self.line_up(&mut rest[..len]);
            for index in 0..reached {
                if let Some([_, later]) = rest.get(index + AHEAD) {
                    self.prefetch::<V>(later.key() as usize);
                }
                self.step_on(rest[index][1].key() as usize)?;
            }
            while !self.under_water.is_empty() {
                std::mem::swap(&mut front, &mut self.under_water);
                for cell in front.drain(..) {
                    self.step_on(cell)?;
                }
            }
            rest = &mut rest[len..];
        }
        Ok(())
    }
}

impl<K: Key> Walk<'_, '_, K> {
    /// Of the cells of one height, passes those that are free. It puts the rest first, as they arrived, and
    /// returns their number.
    #[inline(always)]
    fn line_up(&mut self, level: &mut [[K; 2]]) -> usize {
        // Neither loop has a branch that is hard to foresee, so their reads overlap.
        let mut reached = 0;
        for index in 0..level.len() {
            let cell = level[index][1].key() as usize;
            let is_free = self.stepper.is_free(cell);
            self.notes.set_passed(cell, is_free);
            level[reached] = level[index];
            reached += usize::from(!is_free);
        }
        if reached > 1 {
            for [key, cell] in &mut level[..reached] {
                *key = self.notes.arrival(cell.key() as usize);
            }
            level[..reached].sort_unstable_by_key(|&[arrival, _]| arrival);
        }
        reached
    }

    #[inline(always)]
    fn prefetch<V: Vector>(&self, cell: usize) {
        let free = &*self.stepper.free;
        for &offset in &self.rows {
            let word = (cell.wrapping_add_signed(offset) / WORD).min(free.len() - 1);
            V::prefetch(&free[word]);
            self.notes.prefetch::<V>(word);
        }
    }

    #[inline(always)]
    fn step_on(&mut self, from: usize) -> Result<(), GridError> {
        for &[_, cell] in self.stepper.step_on(from) {
            if self.notes.is_passed(cell) {
                push(&mut self.under_water, cell)?;
            } else {
                self.notes.set_arrival(cell, || self.next_arrival);
                self.next_arrival += 1;
            }
        }
        Ok(())
    }
}

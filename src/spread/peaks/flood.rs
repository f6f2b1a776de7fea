//! Floods from each summit in turn, the highest first, down to the prominence below it.
//!
//! A flood ends as soon as it meets a higher cell, or one that an earlier flood has taken. That cell is
//! joined to a summit above this one, by ground that is high enough for both. So no cell is taken twice,
//! and the time is linear whatever the prominence.

use super::row_beside;
use crate::base::{GridError, Order, Value, push};
use std::ops::Range;

/// The states of a cell. One outside the mask is 0.
const FREE: u8 = 1;
const BEING_TAKEN: u8 = 2;
const TAKEN: u8 = 3;

pub(super) struct Flooder<'a, T> {
    heights: &'a [T],
    states: &'a mut [u8],
    order: Order,
    /// The steps to the rows that touch a run, its own among them, and how far past its ends they do.
    rows: Vec<([isize; 2], usize)>,
    /// Those of the flood that is under way.
    runs: Vec<Range<usize>>,
}

impl<'a, T: Value> Flooder<'a, T> {
    pub(super) fn new(
        heights: &'a [T],
        states: &'a mut [u8],
        order: Order,
        steps: &[[isize; 3]],
    ) -> Self {
        let across = steps.iter().filter(|&&[dx, ..]| dx == 0);
        let rows = across.map(|&[_, dy, dz]| ([dy, dz], usize::from(steps.contains(&[1, dy, dz]))));
        let rows = [([0, 0], 1)].into_iter().chain(rows).collect();
        Flooder { heights, states, order, rows, runs: Vec::new() }
    }

    /// Takes cells that are joined to `summit` and no lower than `floor`. Returns whether it took them all,
    /// and none was higher, or taken before.
    pub(super) fn is_highest(&mut self, summit: usize, floor: T) -> Result<bool, GridError> {
        if self.states[summit] != FREE {
            return Ok(false);
        }
        let is_highest = self.flood(summit, floor)?;
        for run in self.runs.drain(..) {
            self.states[run].fill(TAKEN);
        }
        Ok(is_highest)
    }

    /// Takes a peak, and the equal cells that are joined to it. None of those has a higher neighbour.
    pub(super) fn take_plateau(&mut self, peak: usize) -> Result<(), GridError> {
        self.is_highest(peak, self.heights[peak]).map(drop)
    }

    /// Leaves 1 in each cell inside the mask, as at first.
    pub(super) fn free_all(self) {
        for state in self.states {
            *state = FREE.min(*state);
        }
    }

    /// Leaves 1 in each cell that was taken, and 0 in the rest.
    pub(super) fn keep_taken(self) {
        for state in self.states {
            *state = u8::from(*state == TAKEN);
        }
    }

    fn flood(&mut self, summit: usize, floor: T) -> Result<bool, GridError> {
        let [width, height, _] = self.order.sides;
        let top = self.heights[summit];
        self.take_run(summit, summit - summit % width, [floor, top])?;
        let mut next = 0;
        while let Some(run) = self.runs.get(next).cloned() {
            next += 1;
            let x = run.start % width;
            let place = [run.start / width % height, run.start / width / height];
            for index in 0..self.rows.len() {
                let (step, past) = self.rows[index];
                let Some(row) = row_beside(self.order, place, step) else { continue };
                for cell in row + x.saturating_sub(past)..row + width.min(x + run.len() + past) {
                    match self.states[cell] {
                        TAKEN => return Ok(false),
                        FREE if self.heights[cell] > top => return Ok(false),
                        FREE if self.heights[cell] >= floor => {
                            self.take_run(cell, row, [floor, top])?;
                        }
                        _ => {}
                    }
                }
            }
        }
        Ok(true)
    }

    /// Takes `cell`, and the free cells on each side of it in its `row` whose heights are in the range.
    fn take_run(&mut self, cell: usize, row: usize, [floor, top]: [T; 2]) -> Result<(), GridError> {
        let is_wanted = |&cell: &usize| {
            self.states[cell] == FREE && (floor..=top).contains(&self.heights[cell])
        };
        let before = (row..cell).rev().take_while(is_wanted).count();
        let after = (cell + 1..row + self.order.sides[0]).take_while(is_wanted).count();
        let run = cell - before..cell + 1 + after;
        self.states[run.clone()].fill(BEING_TAKEN);
        push(&mut self.runs, run)
    }
}

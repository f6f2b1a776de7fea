//! Reads cheapest ways off the finished totals.
//!
//! A step is *tight* if it is just what its two totals differ by. A way goes back by the first tight step
//! to a lower total. A cell that has none is a start, or lies on *level ground*, where steps are free or
//! too small to change a total. There a tight step may lead round in a circle. So level ground is searched
//! breadth first from its edge, once, when a way first needs it.
//!
//! Every choice is by the order of the moves or by index order, so no way depends on the layout.

use super::moves::{Moves, offset};
use super::totals::Totals;
use crate::base::{GridError, WORD, Xyz, Zeroed, ones, push};
use std::sync::OnceLock;

/// A cell of level ground that the search has not come to.
const UNSEEN: u8 = u8::MAX;

pub(crate) struct Ways {
    moves: Moves,
    totals: Totals,
    /// A bit for each start that no other undercuts.
    roots: Zeroed<u64>,
    /// For each cell of level ground, its move back, counted from 1.
    level_moves: OnceLock<Zeroed<u8>>,
}

impl Ways {
    pub(crate) fn new(moves: Moves, totals: Totals, roots: Zeroed<u64>) -> Ways {
        Ways { moves, totals, roots, level_moves: OnceLock::new() }
    }

    /// They have been finished.
    pub(crate) fn totals(&self) -> &[f64] {
        &self.totals.totals
    }

    /// The way from a start to `cell`, which is reached.
    pub(crate) fn path(&self, mut cell: usize) -> Result<Vec<Xyz>, GridError> {
        let mut path = Vec::new();
        loop {
            push(&mut path, self.moves.order.cell_at(cell))?;
            let Some(before) = self.before(cell)? else { break };
            cell = before;
        }
        path.reverse();
        Ok(path)
    }

    /// Writes the place in index order of the start of each cell's way, or -1.
    pub(crate) fn nearest(&self, out: &mut [i64]) -> Result<(), GridError> {
        // Going in the order of memory is quicker than along the ways. So each cell first notes the one
        // before it, as a number below -1.
        out.fill(-1);
        for cell in self.reached() {
            out[cell] = match self.before(cell)? {
                Some(before) => -2 - before as i64,
                None => self.moves.order.rank(cell) as i64,
            };
        }
        let mut trail = Vec::new();
        for mut cell in self.totals.ready.clone() {
            while out[cell] < -1 {
                push(&mut trail, cell)?;
                cell = (-2 - out[cell]) as usize;
            }
            for passed in trail.drain(..) {
                out[passed] = out[cell];
            }
        }
        Ok(())
    }

    fn reached(&self) -> impl Iterator<Item = usize> {
        let totals = &*self.totals.totals;
        self.totals.ready.clone().filter(|&cell| totals[cell] < f64::INFINITY)
    }

    fn is_root(&self, cell: usize) -> bool {
        self.roots[cell / WORD] >> (cell % WORD) & 1 == 1
    }

    fn moved(&self, cell: usize, by: usize) -> usize {
        cell.wrapping_add_signed(self.moves.neighbours.offsets[by])
    }

    /// The cell before this one on its way, unless that begins here.
    fn before(&self, cell: usize) -> Result<Option<usize>, GridError> {
        if self.is_root(cell) {
            return Ok(None);
        }
        if let Some(by) = self.move_down(cell) {
            return Ok(Some(self.moved(cell, by)));
        }
        let level_moves = match self.level_moves.get() {
            Some(level_moves) => level_moves,
            None => {
                let level_moves = self.search_level_ground()?;
                self.level_moves.get_or_init(|| level_moves)
            }
        };
        // It is unseen only if another thread changed the initial totals during the search.
        let by = level_moves[cell];
        Ok((by != UNSEEN).then(|| self.moved(cell, usize::from(by - 1))))
    }

    fn move_down(&self, cell: usize) -> Option<usize> {
        self.tight_moves(cell, |other, own| other < own).next()
    }

    fn level_moves_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.tight_moves(cell, |other, own| other == own)
    }

    /// The moves to each neighbour from which the step to `cell` is tight, and whose total `is_wanted`.
    #[inline(always)]
    fn tight_moves(
        &self,
        cell: usize,
        is_wanted: impl Fn(f64, f64) -> bool,
    ) -> impl Iterator<Item = usize> {
        let moves = &self.moves;
        let totals = &*self.totals.totals;
        let costs = &*self.totals.costs;
        let own_total = totals[cell];
        let own_cost = costs[cell];
        let mut tight = 0;
        for (each, &offset) in moves.each.iter().zip(&moves.neighbours.offsets).rev() {
            // A move that leaves the array reads some other cell, and is dropped below.
            let other = cell.wrapping_add_signed(offset).min(totals.len() - 1);
            let total = totals[other] + each.half_length * (costs[other] + own_cost);
            tight =
                tight << 1 | u64::from((total == own_total) & is_wanted(totals[other], own_total));
        }
        let [width, height, _] = moves.order.sides;
        let strides = [1, width, width * height];
        let is_open = move |&corner: &[isize; 3]| {
            costs[cell.wrapping_add_signed(offset(corner, strides))] < f64::INFINITY
        };
        ones(tight & moves.neighbours.inside(cell))
            .filter(move |&by| moves.each[by].corners.iter().all(is_open))
    }

    fn search_level_ground(&self) -> Result<Zeroed<u8>, GridError> {
        let mut level_moves = Zeroed::new(self.totals.totals.len())?;
        for cell in self.reached() {
            if !self.is_root(cell) && self.move_down(cell).is_none() {
                level_moves[cell] = UNSEEN;
            }
        }
        let mut front = Vec::new();
        for cell in self.reached() {
            if level_moves[cell] == UNSEEN
                && let Some(by) =
                    self.level_moves_of(cell).find(|&by| level_moves[self.moved(cell, by)] == 0)
            {
                level_moves[cell] = by as u8 + 1;
                push(&mut front, cell)?;
            }
        }
        front.sort_unstable_by_key(|&cell| self.moves.order.rank(cell));
        while !front.is_empty() {
            for cell in std::mem::take(&mut front) {
                for by in self.level_moves_of(cell) {
                    let next = self.moved(cell, by);
                    if level_moves[next] == UNSEEN {
                        level_moves[next] = self.moves.opposite(by) as u8 + 1;
                        push(&mut front, next)?;
                    }
                }
            }
        }
        Ok(level_moves)
    }
}

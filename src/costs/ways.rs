//! Reads cheapest ways off the finished totals.
//!
//! A step is *tight* if it is just what its two totals differ by. A way goes back by the first tight step
//! to a lower total. A cell that has none is a start, or lies on *level ground*, where steps are free or
//! too small to change a total. There a tight step may lead round in a circle. So level ground is searched
//! breadth first from its edge, once, when a way first needs it.
//!
//! Every choice is by the order of the moves, so no way depends on the layout.

use super::cell_set::CellSet;
use super::moves::{Moves, offset};
use super::totals::Totals;
use crate::base::{GridError, Xyz, Zeroed, has_bit, ones, push};
use std::sync::OnceLock;

/// A cell of level ground that the search has not come to.
const UNSEEN: u8 = u8::MAX;

pub(crate) struct Ways {
    moves: Moves,
    totals: Totals,
    /// A bit for each start that no other undercuts.
    roots: Zeroed<u64>,
    /// For each cell of level ground, its move back, counted from 1.
    moves_back: OnceLock<Zeroed<u8>>,
}

impl Ways {
    pub(crate) fn new(moves: Moves, totals: Totals, roots: Zeroed<u64>) -> Ways {
        Ways { moves, totals, roots, moves_back: OnceLock::new() }
    }

    /// The totals must have been [finished](Totals::finish).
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
        let noted = |item: i64| (item < -1).then_some((-2 - item) as usize);
        for mut cell in self.totals.ready.clone() {
            let mut known = cell;
            while let Some(before) = noted(out[known]) {
                known = before;
            }
            while let Some(before) = noted(out[cell]) {
                out[cell] = out[known];
                cell = before;
            }
        }
        Ok(())
    }

    fn reached(&self) -> impl Iterator<Item = usize> {
        let totals = &*self.totals.totals;
        self.totals.ready.clone().filter(|&cell| totals[cell] < f64::INFINITY)
    }

    fn is_root(&self, cell: usize) -> bool {
        has_bit(&self.roots, cell)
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
        let moves_back = match self.moves_back.get() {
            Some(moves_back) => moves_back,
            None => {
                let moves_back = self.search_level_ground()?;
                self.moves_back.get_or_init(|| moves_back)
            }
        };
        // It is unseen only if another thread changed the initial totals during the search.
        let by = moves_back[cell];
        Ok((by != UNSEEN).then(|| self.moved(cell, usize::from(by - 1))))
    }

    fn move_down(&self, cell: usize) -> Option<usize> {
        self.tight_moves(cell, |other, own| other < own).next()
    }

    fn level_moves_from(&self, cell: usize) -> impl Iterator<Item = usize> {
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
        let mut moves_back = Zeroed::new(self.totals.totals.len())?;
        for cell in self.reached() {
            if !self.is_root(cell) && self.move_down(cell).is_none() {
                moves_back[cell] = UNSEEN;
            }
        }
        let mut front = CellSet::new(moves_back.len())?;
        for cell in self.reached().filter(|&cell| moves_back[cell] == UNSEEN) {
            if self.level_moves_from(cell).any(|by| moves_back[self.moved(cell, by)] == 0) {
                front.insert(cell)?;
            }
        }
        // Each cell takes its first move to an earlier front, so the order within a front does not matter.
        let mut next = CellSet::new(moves_back.len())?;
        while !front.is_empty() {
            for cell in front.cells() {
                for by in self.level_moves_from(cell) {
                    match self.moved(cell, by) {
                        other if front.contains(other) => {}
                        other if moves_back[other] == UNSEEN => next.insert(other)?,
                        _ if moves_back[cell] == UNSEEN => moves_back[cell] = by as u8 + 1,
                        _ => {}
                    }
                }
            }
            front.clear();
            std::mem::swap(&mut front, &mut next);
        }
        Ok(moves_back)
    }
}

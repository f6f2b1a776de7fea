//! Moves a thin front as a list of plain cells.
//!
//! Which neighbour of a cell is free is a coin toss in a maze, but how many is nearly always one.
//! So the free ones are gathered as bits with no branch, and a table gives the step for each.
//!
//! A cell stays free until its own turn, and so may be listed twice. The place of every store is
//! then known early. Where it depends on a load, the next cell's loads have to wait for it.

use super::address::{Address, Offsets};
use super::dash::dash;
use super::front::{Halt, Search, thin};
use super::recorder::Recorder;
use crate::base::reserve;
use crate::grid::GridError;
use crate::grid::store::SIDES;
use crate::simd::{Kernel, Vector};

/// How often a dash is tried, and the front's breadth is looked at.
const LEVELS_PER_LOOK: u64 = 16;

/// Goes on until the search ends or the front is broad. Every block sleeps throughout.
pub(super) struct Walk<'a, 'b, S, const EIGHT: bool>(pub(super) &'a mut Search<'b, S>);

impl<S: Recorder, const EIGHT: bool> Kernel for Walk<'_, '_, S, EIGHT> {
    type Output = Result<Halt, GridError>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let search = self.0;
        let mut spare = Vec::new();
        let steps = Offsets::new(search.grid.layout);
        loop {
            if let Some(end) = walk::<EIGHT>(search, &steps, &mut spare)? {
                return Ok(end);
            }
            let blocks = search.scratch.on(search.grid).count_blocks(&search.front);
            // The gap keeps the search from changing back and forth.
            if 2 * search.front.len() > 3 * thin::<V>(blocks) {
                return Ok(Halt::Changed);
            }
            dash::<EIGHT>(search, &steps)?;
        }
    }
}

/// Goes on for [`LEVELS_PER_LOOK`] levels, or tells how the search has ended.
#[inline(always)]
fn walk<const EIGHT: bool>(
    search: &mut Search<'_, impl Recorder>,
    steps: &Offsets,
    next: &mut Vec<Address>,
) -> Result<Option<Halt>, GridError> {
    let Search { scratch, grid, goal, limit, recorder, front, distance: first } = search;
    let mut states = scratch.on(grid);
    // No cell has the default address, which lies in the margin.
    let goal = goal.map_or(Address::default(), |goal| Address::of(goal, grid.layout));
    // Only the first `len` cells count. The rest is room.
    let mut len = front.len();
    for distance in *first..*first + LEVELS_PER_LOOK {
        if next.len() < SIDES.len() * len {
            reserve(next, SIDES.len() * len)?;
            next.resize(SIDES.len() * len, Address::default());
        }
        let cells = &front[..len];
        let room = &mut next[..];
        let mut is_any_reached = false;
        len = 0;
        for &cell in cells {
            if !states.take(cell) {
                continue;
            }
            is_any_reached = true;
            recorder.cell(cell, distance);
            if cell == goal {
                return Ok(Some(Halt::Goal(distance)));
            }
            let mut ways = states.ways::<EIGHT>(cell, steps)?;
            while ways != 0 {
                room[len] = steps.toward(cell, ways.trailing_zeros() as usize);
                len += 1;
                ways &= ways - 1;
            }
        }
        if !is_any_reached || distance == *limit {
            return Ok(Some(Halt::End(distance - u64::from(!is_any_reached))));
        }
        std::mem::swap(front, next);
    }
    front.truncate(len);
    *first += LEVELS_PER_LOOK;
    Ok(None)
}

//! Runs a front of a few cells down straight corridors, many levels at once.
//!
//! A cell with just one free neighbour has no choice. If the free cells beyond that one have none
//! to either side, it has no choice there either, and one word tests a block's length of them.
//!
//! ```text
//!     #########.##
//!     o123456.....      six levels are certain
//!     #######.####
//! ```
//!
//! All the cells of the front go equally far, and at most half way to each other or to the
//! goal. So none takes a cell that another would have reached first.

use super::address::{ASLEEP, Address, Offsets};
use super::block_states::BlockStates;
use super::front::Search;
use super::recorder::Recorder;
use crate::grid::GridError;
use crate::grid::store::{BLOCK, SIDES, Side, for_each_side};

/// The most cells that a front may have. Any one of them that cannot dash stops them all.
const MOST_CELLS: usize = 4;
/// The most levels at once. It bounds what is measured for one cell, only for another to stop short.
const LONGEST: usize = 16 * BLOCK;

/// Runs `$body` with a straight side as a constant, so that each heading gets its own code.
macro_rules! toward {
    ($side:expr, |$heading:ident| $body:block) => {
        for_each_side!(false, |$heading| {
            if $heading == $side $body
        })
    };
}

/// Moves the front for as long as its way is certain.
#[inline(never)]
pub(super) fn dash<const EIGHT: bool>(
    search: &mut Search<'_, impl Recorder>,
    steps: &Offsets,
) -> Result<(), GridError> {
    let Search { scratch, grid, goal, limit, recorder, front, distance } = search;
    let mut dasher = Dasher::<EIGHT> { states: scratch.on(grid), steps };
    let mut headings = [Side(0, 0); MOST_CELLS];
    while (1..=MOST_CELLS).contains(&front.len()) {
        let mut levels = (*limit - *distance).min(LONGEST as u64) as usize;
        for (index, &cell) in front.iter().enumerate() {
            let Some(way) = dasher.only_way(cell)? else { return Ok(()) };
            let at = cell.point(grid.layout);
            for other in front[..index].iter().map(|other| other.point(grid.layout)).chain(*goal) {
                let apart = at.x.abs_diff(other.x).max(at.y.abs_diff(other.y));
                levels = levels.min(apart / 2);
            }
            headings[index] = way;
            toward!(way, |heading| { levels = dasher.clear_ahead(cell, heading, levels)? });
        }
        for (cell, way) in front.iter_mut().zip(headings) {
            toward!(way, |heading| {
                *cell = dasher.run(*cell, heading, levels, *distance, recorder)
            });
        }
        *distance += levels as u64;
        if levels < BLOCK {
            break;
        }
    }
    Ok(())
}

struct Dasher<'a, const EIGHT: bool> {
    states: BlockStates<'a>,
    steps: &'a Offsets,
}

impl<const EIGHT: bool> Dasher<'_, EIGHT> {
    /// The side of a free cell's free neighbour, if it has just one and that is on no diagonal.
    fn only_way(&mut self, cell: Address) -> Result<Option<Side>, GridError> {
        let ways = self.states.ways::<EIGHT>(cell, self.steps)?;
        let has_one = self.states.is_free(cell) && matches!(ways, 1 | 2 | 4 | 8);
        Ok(has_one.then(|| SIDES[ways.trailing_zeros() as usize]))
    }

    /// How many cells beyond `cell`, up to `most`, are free and have no free cell to either side.
    #[inline(always)]
    fn clear_ahead(
        &mut self,
        mut cell: Address,
        heading: Side,
        most: usize,
    ) -> Result<usize, GridError> {
        let mut total = 0;
        while total < most {
            let first = self.steps.beside(cell, heading);
            // A wall may be in the margin, whose blocks have no neighbours.
            if !self.states.is_free(first) {
                break;
            }
            self.states.surround::<EIGHT>(first.block())?;
            let [left, right] = heading.flanks().map(|side| self.steps.beside(first, side));
            let [ahead, left, right] =
                [first, left, right].map(|cell| self.free_along(cell, heading));
            let clear = ahead & !left & !right;
            let room = left_in_block(first, heading);
            let count = match heading.0 + heading.1 {
                1 => (clear >> (BLOCK - room)).trailing_ones(),
                _ => (clear << (BLOCK - room)).leading_ones(),
            } as usize;
            total += count;
            if count < room {
                break;
            }
            cell = first.ahead(heading, room - 1);
        }
        Ok(total.min(most))
    }

    /// The free cells of the block's row or column that runs through `cell` along `heading`.
    #[inline(always)]
    fn free_along(&self, cell: Address, heading: Side) -> u16 {
        let rows = &self.states.slots[cell.block()][ASLEEP];
        if heading.1 == 0 {
            return rows[cell.y()];
        }
        (0..BLOCK).fold(0, |column, y| column | (rows[y] >> cell.x() & 1) << y)
    }

    /// Reaches `levels` cells from `cell` on, the first at `distance`, and returns the next.
    #[inline(always)]
    fn run(
        &mut self,
        mut cell: Address,
        heading: Side,
        levels: usize,
        distance: u64,
        recorder: &mut impl Recorder,
    ) -> Address {
        let mut done = 0;
        while done < levels {
            let count = left_in_block(cell, heading).min(levels - done);
            // With a constant count, a whole line is written without a loop.
            if count == BLOCK {
                recorder.line(cell, heading, BLOCK, distance + done as u64);
            } else {
                recorder.line(cell, heading, count, distance + done as u64);
            }
            let last = cell.ahead(heading, count - 1);
            let x = cell.x().min(last.x());
            let y = cell.y().min(last.y());
            let rows = &mut self.states.slots[cell.block()][ASLEEP];
            if heading.1 == 0 {
                rows[y] ^= u16::MAX >> (BLOCK - count) << x;
            } else {
                rows[y..y + count].iter_mut().for_each(|row| *row ^= 1 << x);
            }
            cell = self.steps.beside(last, heading);
            done += count;
        }
        cell
    }
}

/// How many cells of its block lie from `first` on, itself included.
#[inline(always)]
fn left_in_block(first: Address, heading: Side) -> usize {
    let along = if heading.1 == 0 { first.x() } else { first.y() };
    if heading.0 + heading.1 > 0 { BLOCK - along } else { along + 1 }
}

//! Moves a broad front, one level at a time, on blocks of 16 x 16 cells.
//!
//! A flood fill may run down a corridor in one go, but a distance needs every cell to move exactly
//! one step a level. Four shifts move all of a block's front at once, and cells on an edge spill
//! into the next block's inbox:
//!
//! ```text
//!     . . o .|.        . o . o|.
//!     . . . o|.   ->   . . o .|o
//!     . . . .|.        . . . o|.
//! ```
//!
//! A block is *awake* while the front passes through it. Its free cells then move out of the
//! grid-wide array into a compact list, and leave zeros behind. So one test of the spills against
//! that array tells whether any sleeping neighbour must wake, and the answer is nearly always no.

use super::address::{ASLEEP, Address};
use super::block_states::BlockStates;
use super::front::{Halt, Search, thin};
use super::recorder::Recorder;
use crate::base::{push, reserve};
use crate::grid::GridError;
use crate::grid::store::{BLOCK, around, for_each_side, only};
use crate::simd::{Kernel, Vector};

/// How often the front's breadth is looked at. A short search never is.
const LEVELS_PER_LOOK: u64 = 32;

#[inline(always)]
fn inbox(distance: u64) -> usize {
    (distance % 2) as usize
}

/// Goes on until the search ends or the front is thin. Every block then sleeps.
pub(super) struct Sweep<'a, 'b, S, const EIGHT: bool>(pub(super) &'a mut Search<'b, S>);

struct Awake<V: Vector, S: Recorder> {
    block: usize,
    /// Open and not yet reached.
    free: V,
    /// Reached at the last distance.
    front: V,
    /// Beside an open cell of another block. Only these have anything to spill.
    doors: V,
    notes: S::Notes<V>,
}

struct Wave<'a, V: Vector, S: Recorder> {
    states: BlockStates<'a>,
    awake: Vec<Awake<V, S>>,
    recorder: &'a mut S,
}

impl<S: Recorder, const EIGHT: bool> Kernel for Sweep<'_, '_, S, EIGHT> {
    type Output = Result<Halt, GridError>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Search { scratch, grid, goal, limit, recorder, front, distance: first } = self.0;
        let limit = *limit;
        let mut distance = *first;
        let mut wave = Wave::<V, S> { states: scratch.on(grid), awake: Vec::new(), recorder };
        for cell in front.drain(..) {
            let block = cell.block();
            let cell = only(cell.in_block());
            wave.states.surround::<EIGHT>(block)?;
            let inbox = &mut wave.states.slots[block][inbox(distance)];
            *inbox = (V::load(inbox) | cell).store();
            wave.wake::<EIGHT>(block, cell, distance)?;
        }
        let (goal_block, goal_cell) = match *goal {
            Some(goal) => (grid.layout.index(goal), only(goal)),
            None => (0, V::zero()),
        };

        loop {
            // Backward, so that blocks which wake or move during the pass are not met in it.
            for index in (0..wave.awake.len()).rev() {
                let Awake { block, free, front, doors, notes } = &mut wave.awake[index];
                let (block, slot) = (*block, &mut wave.states.slots[*block]);
                let reached =
                    (around::<V, EIGHT>(*front) | V::load(&slot[inbox(distance)])) & *free;
                if !reached.any() && !free.meets(V::load(&slot[inbox(distance + 1)])) {
                    wave.recorder.sleep(notes, block, *free);
                    slot[ASLEEP] = free.store();
                    wave.awake.swap_remove(index);
                    continue;
                }
                *front = reached;
                *free = *free ^ reached;
                wave.recorder.step(notes, block, reached, *free, distance);
                if block == goal_block && reached.meets(goal_cell) {
                    return Ok(Halt::Goal(distance));
                }
                if reached.meets(*doors) {
                    wave.spill::<EIGHT>(block, reached, distance + 1)?;
                }
            }
            if wave.awake.is_empty() {
                return Ok(Halt::End(distance - 1));
            }
            if distance == limit {
                wave.sleep_all();
                return Ok(Halt::End(limit));
            }
            if distance % LEVELS_PER_LOOK == LEVELS_PER_LOOK - 1 && wave.is_thin() {
                wave.list_next::<EIGHT>(distance + 1, front)?;
                wave.sleep_all();
                *first = distance + 1;
                return Ok(Halt::Changed);
            }
            distance += 1;
        }
    }
}

impl<V: Vector, S: Recorder> Wave<'_, V, S> {
    #[inline(always)]
    fn is_thin(&self) -> bool {
        let mut count = 0;
        let most = thin::<V>(self.awake.len());
        for awake in &self.awake {
            count += awake.front.count() as usize;
            if count > most {
                return false;
            }
        }
        true
    }

    /// Lists the cells that the next level, at `distance`, would reach.
    #[inline(always)]
    fn list_next<const EIGHT: bool>(
        &self,
        distance: u64,
        cells: &mut Vec<Address>,
    ) -> Result<(), GridError> {
        for &Awake { block, free, front, .. } in &self.awake {
            let arrivals = V::load(&self.states.slots[block][inbox(distance)]);
            let next = (around::<V, EIGHT>(front) | arrivals) & free;
            for (y, mut row) in next.store().into_iter().enumerate() {
                while row != 0 {
                    push(cells, Address::new(block, row.trailing_zeros() as usize, y))?;
                    row &= row - 1;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn sleep_all(&mut self) {
        for Awake { block, free, notes, .. } in &self.awake {
            self.recorder.sleep(notes, *block, *free);
            self.states.slots[*block][ASLEEP] = free.store();
        }
    }

    #[inline(always)]
    fn spill<const EIGHT: bool>(
        &mut self,
        block: usize,
        reached: V,
        distance: u64,
    ) -> Result<(), GridError> {
        let mut woken = V::zero();
        for_each_side!(EIGHT, |side| {
            let neighbour = side.of(block, self.states.stride);
            let cells = side.outward::<V, EIGHT>(reached);
            let slot = &mut self.states.slots[neighbour];
            slot[inbox(distance)] = (V::load(&slot[inbox(distance)]) | cells).store();
            woken = woken | (cells & V::load(&slot[ASLEEP]));
        });
        if woken.any() {
            for_each_side!(EIGHT, |side| {
                self.wake::<EIGHT>(
                    side.of(block, self.states.stride),
                    side.outward::<V, EIGHT>(reached),
                    distance,
                )?;
            });
        }
        Ok(())
    }

    /// Wakes `block` if it sleeps and any of `arrivals` is free.
    #[inline(always)]
    fn wake<const EIGHT: bool>(
        &mut self,
        block: usize,
        arrivals: V,
        distance: u64,
    ) -> Result<(), GridError> {
        V::large_step(
            #[inline(always)]
            || {
                let free = V::load(&self.states.slots[block][ASLEEP]);
                if free.meets(arrivals) {
                    self.states.slots[block][ASLEEP] = [0; BLOCK];
                    self.states.surround::<EIGHT>(block)?;
                    let mut doors = V::zero();
                    for_each_side!(EIGHT, |side| {
                        let neighbour = side.of(block, self.states.stride);
                        doors =
                            doors | side.inward::<V, EIGHT>(V::load(&self.states.open[neighbour]));
                    });
                    reserve(&mut self.awake, 1)?;
                    self.awake.push(Awake {
                        block,
                        free,
                        front: V::zero(),
                        doors,
                        notes: self.recorder.wake(block, free, distance),
                    });
                }
                Ok(())
            },
        )
    }
}

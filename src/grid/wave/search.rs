//! Breadth-first search, one level at a time, on blocks of 16 x 16 cells.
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

use crate::grid::store::{BLOCK, Side, Zeroed, dilate, for_each_side, only, reserve};
use crate::grid::{Connectivity, Grid, GridError, Point};
use crate::simd::{Kernel, Rows, Vector, dispatch};

/// Keeps what a search finds.
pub(super) trait Recorder {
    /// What is kept about a block while it is awake.
    type Notes<V: Vector>;

    /// A block wakes, with `free` unreached. Its first step is at `distance`.
    fn wake<V: Vector>(&self, block: usize, free: V, distance: u64) -> Self::Notes<V>;

    /// Called for each distance while a block is awake. `free` is what is left after `reached`.
    #[inline(always)]
    fn step<V: Vector>(
        &mut self,
        _notes: &mut Self::Notes<V>,
        _block: usize,
        _reached: V,
        _free: V,
        _distance: u64,
    ) {
    }

    /// The block sleeps again. A search that meets its goal ends without this.
    #[inline(always)]
    fn sleep<V: Vector>(&mut self, _notes: &Self::Notes<V>, _block: usize, _free: V) {}
}

impl Recorder for () {
    type Notes<V: Vector> = ();

    #[inline(always)]
    fn wake<V: Vector>(&self, _: usize, _: V, _: u64) {}
}

/// Searches from `starts` until `goal` is reached, or all that can be. Returns the distance of
/// the goal or `None`; with no goal, the greatest distance. Every point must be an open cell.
pub(super) fn search(
    grid: &Grid,
    starts: &[Point],
    goal: Option<Point>,
    connectivity: Connectivity,
    recorder: impl Recorder,
) -> Result<Option<u64>, GridError> {
    match connectivity {
        Connectivity::Four => dispatch(Search::<_, false> { grid, starts, goal, recorder }),
        Connectivity::Eight => dispatch(Search::<_, true> { grid, starts, goal, recorder }),
    }
}

struct Search<'a, S, const EIGHT: bool> {
    grid: &'a Grid,
    starts: &'a [Point],
    goal: Option<Point>,
    recorder: S,
}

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
    stride: usize,
    open: &'a [Rows],
    /// The free cells of each sleeping block.
    asleep: &'a mut [Rows],
    awake: Vec<Awake<V, S>>,
    recorder: S,
}

impl<S: Recorder, const EIGHT: bool> Kernel for Search<'_, S, EIGHT> {
    type Output = Result<Option<u64>, GridError>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Search { grid, starts, goal, recorder } = self;
        let (layout, len) = (grid.layout, grid.layout.len());
        let (open, stride) = (&grid.blocks[..len], layout.stride());
        let mut planes = Zeroed::<Rows>::new(3 * len)?;
        // An inbox for this distance and one for the next. Neither is ever cleared: what arrived
        // earlier is a wall or already reached.
        let (asleep, inboxes) = planes.split_at_mut(len);
        let (mut inbox, outbox) = inboxes.split_at_mut(len);
        let mut outbox = &mut outbox[..len];
        asleep.copy_from_slice(open);
        let mut wave = Wave::<V, S> { stride, open, asleep, awake: Vec::new(), recorder };

        for &start in starts {
            let block = layout.index(start);
            inbox[block] = (V::load(&inbox[block]) | only(start)).store();
            wave.wake::<EIGHT>(block, only(start), 0)?;
        }
        let (goal_block, goal_cell) = match goal {
            Some(goal) => (layout.index(goal), only(goal)),
            None => (0, V::zero()),
        };

        let mut distance = 0;
        loop {
            // Backward, so that blocks which wake or move during the pass are not met in it.
            for index in (0..wave.awake.len()).rev() {
                let Awake { block, free, front, doors, notes } = &mut wave.awake[index];
                let block = *block;
                let reached = (dilate::<V, EIGHT>(*front) | V::load(&inbox[block])) & *free;
                if !reached.any() && !free.meets(V::load(&outbox[block])) {
                    wave.recorder.sleep(notes, block, *free);
                    wave.asleep[block] = free.store();
                    wave.awake.swap_remove(index);
                    continue;
                }
                (*front, *free) = (reached, *free ^ reached);
                wave.recorder.step(notes, block, reached, *free, distance);
                if block == goal_block && reached.meets(goal_cell) {
                    return Ok(Some(distance));
                }
                if reached.meets(*doors) {
                    wave.spill::<EIGHT>(block, reached, outbox, distance + 1)?;
                }
            }
            if wave.awake.is_empty() {
                return Ok(goal.is_none().then(|| distance - 1));
            }
            (inbox, outbox) = (outbox, inbox);
            distance += 1;
        }
    }
}

impl<V: Vector, S: Recorder> Wave<'_, V, S> {
    #[inline(always)]
    fn spill<const EIGHT: bool>(
        &mut self,
        block: usize,
        reached: V,
        outbox: &mut [Rows],
        distance: u64,
    ) -> Result<(), GridError> {
        let mut woken = V::zero();
        for_each_side!(EIGHT, |side| {
            let (neighbour, cells) =
                (side.of(block, self.stride), side.outward::<V, EIGHT>(reached));
            outbox[neighbour] = (V::load(&outbox[neighbour]) | cells).store();
            woken = woken | (cells & V::load(&self.asleep[neighbour]));
        });
        if woken.any() {
            for_each_side!(EIGHT, |side| {
                self.wake::<EIGHT>(
                    side.of(block, self.stride),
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
        let free = V::load(&self.asleep[block]);
        if free.meets(arrivals) {
            self.asleep[block] = [0; BLOCK];
            let mut doors = V::zero();
            for_each_side!(EIGHT, |side| {
                doors = doors
                    | side.inward::<V, EIGHT>(V::load(&self.open[side.of(block, self.stride)]));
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
    }
}

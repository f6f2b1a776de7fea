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
//! A block is *awake* while the front passes through it. Its free cells then move into a compact
//! list, and all its cells are marked as taken. So one test of the spills against the cells that
//! are not taken tells whether any sleeping neighbour must wake, and the answer is nearly always no.
//!
//! Nothing is set up for a block before it wakes, so a search costs what it touches.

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

/// What to search for. Every point must be an open cell.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) starts: &'a [Point],
    pub(super) goal: Option<Point>,
    /// No cell farther than this is reached.
    pub(super) limit: u64,
    pub(super) connectivity: Connectivity,
}

/// The memory of a search, which can serve the next one on any grid.
#[derive(Default)]
pub(super) struct Planes {
    /// Three planes of equal length: the taken cells, and two inboxes. No cell is taken outside the
    /// touched blocks, and an inbox may hold anything until its block wakes.
    planes: Zeroed<Rows>,
    touched: Vec<u32>,
}

impl Planes {
    /// The blocks that the last search woke.
    pub(super) fn touched(&self) -> &[u32] {
        &self.touched
    }

    /// The cells that the last search reached, if it did not end at its goal.
    pub(super) fn reached(&self) -> &[Rows] {
        &self.planes
    }

    /// Searches until the goal is reached, or all that can be. Returns the distance of the goal
    /// or `None`; with no goal, the greatest distance.
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        query: Query<'_>,
        recorder: impl Recorder,
    ) -> Result<Option<u64>, GridError> {
        let taken = &mut self.planes[..];
        self.touched.drain(..).for_each(|block| taken[block as usize] = [0; BLOCK]);
        self.planes.renew_if_shorter(3 * grid.layout.len())?;
        match query.connectivity {
            Connectivity::Four => dispatch(Search::<_, false>(self, grid, query, recorder)),
            Connectivity::Eight => dispatch(Search::<_, true>(self, grid, query, recorder)),
        }
    }
}

struct Search<'a, S, const EIGHT: bool>(&'a mut Planes, &'a Grid, Query<'a>, S);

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
    /// The cells that were reached, and all the open cells of each block that is awake.
    taken: &'a mut [Rows],
    touched: &'a mut Vec<u32>,
    /// What has spilled into each block, for this distance and for the next. While a block is
    /// awake neither is cleared: what arrived earlier is a wall or already reached.
    inbox: &'a mut [Rows],
    outbox: &'a mut [Rows],
    awake: Vec<Awake<V, S>>,
    recorder: S,
}

impl<S: Recorder, const EIGHT: bool> Kernel for Search<'_, S, EIGHT> {
    type Output = Result<Option<u64>, GridError>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Search(Planes { planes, touched }, grid, Query { starts, goal, limit, .. }, recorder) =
            self;
        let (layout, len, plane) = (grid.layout, grid.layout.len(), planes.len() / 3);
        let (taken, inboxes) = planes.split_at_mut(plane);
        let (inbox, outbox) = inboxes.split_at_mut(plane);
        // With equal lengths, one bounds check serves all four.
        let mut wave = Wave::<V, S> {
            stride: layout.stride(),
            open: &grid.blocks[..len],
            taken: &mut taken[..len],
            touched,
            inbox: &mut inbox[..len],
            outbox: &mut outbox[..len],
            awake: Vec::new(),
            recorder,
        };
        for &start in starts {
            let block = layout.index(start);
            wave.outbox[block] = (V::load(&wave.outbox[block]) | only(start)).store();
            wave.wake::<EIGHT>(block, only(start), 0)?;
        }
        let (goal_block, goal_cell) = match goal {
            Some(goal) => (layout.index(goal), only(goal)),
            None => (0, V::zero()),
        };

        let mut distance = 0;
        loop {
            (wave.inbox, wave.outbox) = (&mut wave.outbox[..len], &mut wave.inbox[..len]);
            // Backward, so that blocks which wake or move during the pass are not met in it.
            for index in (0..wave.awake.len()).rev() {
                let Awake { block, free, front, doors, notes } = &mut wave.awake[index];
                let block = *block;
                let reached = (dilate::<V, EIGHT>(*front) | V::load(&wave.inbox[block])) & *free;
                if !reached.any() && !free.meets(V::load(&wave.outbox[block])) {
                    wave.recorder.sleep(notes, block, *free);
                    wave.taken[block] = (V::load(&wave.open[block]) ^ *free).store();
                    wave.awake.swap_remove(index);
                    continue;
                }
                (*front, *free) = (reached, *free ^ reached);
                wave.recorder.step(notes, block, reached, *free, distance);
                if block == goal_block && reached.meets(goal_cell) {
                    return Ok(Some(distance));
                }
                if reached.meets(*doors) {
                    wave.spill::<EIGHT>(block, reached, distance + 1)?;
                }
            }
            if wave.awake.is_empty() {
                return Ok(goal.is_none().then(|| distance - 1));
            }
            if distance == limit {
                for Awake { block, free, notes, .. } in &wave.awake {
                    wave.recorder.sleep(notes, *block, *free);
                    wave.taken[*block] = (V::load(&wave.open[*block]) ^ *free).store();
                }
                return Ok(goal.is_none().then_some(limit));
            }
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
        distance: u64,
    ) -> Result<(), GridError> {
        let mut woken = V::zero();
        for_each_side!(EIGHT, |side| {
            let (neighbour, cells) =
                (side.of(block, self.stride), side.outward::<V, EIGHT>(reached));
            self.outbox[neighbour] = (V::load(&self.outbox[neighbour]) | cells).store();
            woken = woken | (cells & self.untaken(neighbour));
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

    /// The free cells of a block that sleeps, and none of one that is awake.
    #[inline(always)]
    fn untaken(&self, block: usize) -> V {
        V::load(&self.open[block]).without(V::load(&self.taken[block]))
    }

    /// Wakes `block` if it sleeps and any of `arrivals` is free.
    #[inline(always)]
    fn wake<const EIGHT: bool>(
        &mut self,
        block: usize,
        arrivals: V,
        distance: u64,
    ) -> Result<(), GridError> {
        let free = self.untaken(block);
        if free.meets(arrivals) {
            if !V::load(&self.taken[block]).any() {
                reserve(self.touched, 1)?;
                self.touched.push(block as u32);
            }
            self.taken[block] = self.open[block];
            (self.inbox[block], self.outbox[block]) = ([0; BLOCK], arrivals.store());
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

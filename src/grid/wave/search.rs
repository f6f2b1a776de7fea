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
//!
//! A block's entries are set up when it or a neighbour first wakes, so a search costs what it
//! touches. Testing the spills against the grid itself needs no set-up, but is up to 45% slower.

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

/// What a search holds about one block: two inboxes, and at [`ASLEEP`] its free cells while it sleeps.
///
/// The inboxes take turns, for even and for odd distances. Neither is ever cleared: what arrived
/// earlier is a wall or already reached.
type Slot = [Rows; 3];
const ASLEEP: usize = 2;

#[inline(always)]
fn inbox(distance: u64) -> usize {
    (distance % 2) as usize
}

/// The memory of a search, which can serve the next one on any grid.
#[derive(Default)]
pub(super) struct Scratch {
    /// One for each block. They may hold anything but for the touched blocks.
    slots: Zeroed<Slot>,
    touched: Vec<u32>,
    /// 1 for each block in `touched`.
    is_touched: Zeroed<u8>,
}

impl Scratch {
    /// The blocks that the last search woke, and their neighbours.
    pub(super) fn touched(&self) -> impl Iterator<Item = usize> + Clone {
        self.touched.iter().map(|&block| block as usize)
    }

    /// The cells that the last search reached on `grid`, block by block, if it had no goal.
    pub(super) fn reached(&self, grid: &Grid) -> impl Iterator<Item = (usize, Rows)> + Clone {
        let (open, slots) = (&grid.blocks[..], &self.slots[..]);
        let cells =
            move |block: usize| std::array::from_fn(|y| open[block][y] ^ slots[block][ASLEEP][y]);
        self.touched()
            .map(move |block| (block, cells(block)))
            .filter(|(_, cells)| *cells != [0; BLOCK])
    }

    /// Searches until the goal is reached, or all that can be. Returns the distance of the goal
    /// or `None`; with no goal, the greatest distance.
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        query: Query<'_>,
        recorder: impl Recorder,
    ) -> Result<Option<u64>, GridError> {
        let is_touched = &mut self.is_touched[..];
        self.touched.drain(..).for_each(|block| is_touched[block as usize] = 0);
        self.is_touched.renew_if_shorter(grid.layout.len())?;
        self.slots.renew_if_shorter(grid.layout.len())?;
        match query.connectivity {
            Connectivity::Four => dispatch(Search::<_, false>(self, grid, query, recorder)),
            Connectivity::Eight => dispatch(Search::<_, true>(self, grid, query, recorder)),
        }
    }
}

struct Search<'a, S, const EIGHT: bool>(&'a mut Scratch, &'a Grid, Query<'a>, S);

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
    slots: &'a mut [Slot],
    touched: &'a mut Vec<u32>,
    is_touched: &'a mut [u8],
    awake: Vec<Awake<V, S>>,
    recorder: S,
}

impl<S: Recorder, const EIGHT: bool> Kernel for Search<'_, S, EIGHT> {
    type Output = Result<Option<u64>, GridError>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Search(Scratch { slots, touched, is_touched }, grid, query, recorder) = self;
        let Query { starts, goal, limit, .. } = query;
        let (layout, len) = (grid.layout, grid.layout.len());
        // With equal lengths, one bounds check serves them all.
        let mut wave = Wave::<V, S> {
            stride: layout.stride(),
            open: &grid.blocks[..len],
            slots: &mut slots[..len],
            touched,
            is_touched: &mut is_touched[..len],
            awake: Vec::new(),
            recorder,
        };
        for &start in starts {
            let block = layout.index(start);
            wave.touch(block)?;
            wave.slots[block][inbox(0)] =
                (V::load(&wave.slots[block][inbox(0)]) | only(start)).store();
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
                let (block, slot) = (*block, &mut wave.slots[*block]);
                let reached =
                    (dilate::<V, EIGHT>(*front) | V::load(&slot[inbox(distance)])) & *free;
                if !reached.any() && !free.meets(V::load(&slot[inbox(distance + 1)])) {
                    wave.recorder.sleep(notes, block, *free);
                    slot[ASLEEP] = free.store();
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
                    wave.slots[*block][ASLEEP] = free.store();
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
            let slot = &mut self.slots[neighbour];
            slot[inbox(distance)] = (V::load(&slot[inbox(distance)]) | cells).store();
            woken = woken | (cells & V::load(&slot[ASLEEP]));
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

    /// Sets up a block's entries, if this search has not yet.
    #[inline(always)]
    fn touch(&mut self, block: usize) -> Result<(), GridError> {
        if self.is_touched[block] == 0 {
            reserve(self.touched, 1)?;
            self.touched.push(block as u32);
            self.is_touched[block] = 1;
            self.slots[block] = [[0; BLOCK], [0; BLOCK], self.open[block]];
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
        let free = V::load(&self.slots[block][ASLEEP]);
        if free.meets(arrivals) {
            self.slots[block][ASLEEP] = [0; BLOCK];
            let mut doors = V::zero();
            for_each_side!(EIGHT, |side| {
                let neighbour = side.of(block, self.stride);
                self.touch(neighbour)?;
                doors = doors | side.inward::<V, EIGHT>(V::load(&self.open[neighbour]));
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

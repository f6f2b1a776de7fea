//! The flood fill: a breadth-first search whose nodes are blocks of 16 x 16 cells.
//!
//! A visit to a block takes seeds from the reached edges of its neighbours, grows them as far as
//! they go inside the block, and offers each neighbour that has an unreached open cell beside a
//! reached one. So every offer stands for a cell that will be reached, and the time is linear on
//! every shape.
//!
//! A long straight corridor would cost a whole visit for every 16 cells. So when a block gains
//! only whole rows or whole columns, those lanes are stamped into the next block, and the next,
//! for as long as they are free and have no side opening. Open ground is the widest such corridor.
//!
//! ```text
//!       visited     stamped    stamped    visited
//!     |########|  |########| |########| |###.####|
//!     |oooooooo|->|oooooooo|>|oooooooo|>|........|
//!     |########|  |########| |########| |########|
//! ```
//!
//! On a wide grid, each block of a column lies on a memory page of its own, and two corridors that
//! took turns would push each other's pages out of the TLB. So the end of a long lane north or south
//! waits until the work list is empty, and then the latest one goes on alone.
//!
//! A *door* is a cell on a block's edge, beside an open cell of the next block that is not known to
//! be reached. A *lane* is a row or a column of a block that is reached from end to end.
//!
//! Sweeping the whole grid until nothing changes would be quadratic on corridors. Long corridors are
//! run one at a time: two that take turns down a grid of 13,000 rows overflow the TLB, and take twice
//! as long.
//!
//! Blocks are grown four at a time. One block's steps wait for each other, so more are cheap, but
//! four beat two only when they are fetched ahead. In a maze they gain little: each block is entered
//! seven times, only about eight wait at once, and a batch waits for its longest corridor. Refilling
//! each slot as it finishes gains under a tenth there, and loses more in rooms. Dropping every bounds
//! check, lane and count also gains under a tenth.

use super::grow::grow;
use super::work_list::WorkList;
use crate::base::{Zeroed, push};
use crate::grid::store::{BLOCK, Layout, Side, around, for_each_side};
use crate::grid::{Connectivity, Grid, GridError};
use crate::simd::{Kernel, Rows, Vector, dispatch};

/// How many blocks are visited together.
const BATCH: usize = 4;
/// The fewest blocks in a long lane.
const LONG: usize = 4;

/// Hears of every cell that a flood reaches, exactly once.
pub(crate) trait Listener {
    /// `cells` may be empty.
    fn gain<V: Vector>(&mut self, block: usize, cells: V) -> Result<(), GridError>;

    /// The same cells, in each of `count` blocks that lie `step` apart from `first` on.
    #[inline(always)]
    fn gain_lanes<V: Vector>(
        &mut self,
        first: usize,
        step: isize,
        count: usize,
        cells: V,
    ) -> Result<(), GridError> {
        for index in 0..count {
            self.gain(first.wrapping_add_signed(step * index as isize), cells)?;
        }
        Ok(())
    }
}

/// The open cells. They may be found only as the flood comes to them.
pub(crate) trait Ground {
    fn blocks(&self) -> &[Rows];

    /// Whether a block and its eight neighbours are known. No cell of it is reached until they are.
    #[inline(always)]
    fn is_ready(&self, _block: usize) -> bool {
        true
    }

    /// Makes a block ready.
    #[inline(always)]
    fn prepare(&mut self, _block: usize) {}
}

impl Ground for &[Rows] {
    #[inline(always)]
    fn blocks(&self) -> &[Rows] {
        self
    }
}

/// What to do with a flood: fill from one start, or from many in turn.
pub(crate) trait Job<G> {
    type Output;
    fn run<V: Vector, const EIGHT: bool>(
        self,
        flood: &mut Flood<'_, G>,
    ) -> Result<Self::Output, GridError>;
}

/// Runs `job` on a ground. Returns its result, and the cells that it reached as a grid.
pub(crate) fn run_job<G: Ground, J: Job<G>>(
    layout: Layout,
    ground: G,
    connectivity: Connectivity,
    job: J,
) -> Result<(J::Output, Grid), GridError> {
    struct Entry<'a, G, J, const EIGHT: bool>(Layout, G, &'a mut [Rows], &'a mut [u8], J);
    impl<G: Ground, J: Job<G>, const EIGHT: bool> Kernel for Entry<'_, G, J, EIGHT> {
        type Output = Result<J::Output, GridError>;
        #[inline(always)]
        fn run<V: Vector>(self) -> Self::Output {
            let Entry(layout, ground, reached, waiting, job) = self;
            // With equal lengths, one bounds check serves all three.
            let len = ground.blocks().len();
            job.run::<V, EIGHT>(&mut Flood {
                layout,
                stride: layout.stride(),
                ground,
                reached: &mut reached[..len],
                list: WorkList::new(&mut waiting[..len]),
                lane_ends: &mut Vec::new(),
            })
        }
    }
    let mut reached = Grid::blank(layout)?;
    let mut waiting = Zeroed::new(layout.len())?;
    let output = match connectivity {
        Connectivity::Four => {
            dispatch(Entry::<G, J, false>(layout, ground, &mut reached.blocks, &mut waiting, job))
        }
        Connectivity::Eight => {
            dispatch(Entry::<G, J, true>(layout, ground, &mut reached.blocks, &mut waiting, job))
        }
    }?;
    Ok((output, reached))
}

pub(crate) struct Flood<'a, G> {
    pub(crate) layout: Layout,
    stride: usize,
    pub(crate) ground: G,
    pub(crate) reached: &'a mut [Rows],
    list: WorkList<'a>,
    /// The last blocks of long lanes, whose neighbours are yet to be offered. It is borrowed, since
    /// a call that took the address of one field would keep them all out of registers.
    lane_ends: &'a mut Vec<usize>,
}

impl<G: Ground> Flood<'_, G> {
    /// The open cells of a block that no fill has reached.
    #[inline(always)]
    pub(crate) fn unreached<V: Vector>(&self, block: usize) -> V {
        V::load(&self.ground.blocks()[block]).without(V::load(&self.reached[block]))
    }

    /// Row `y` of [`Flood::unreached`].
    #[inline(always)]
    pub(crate) fn unreached_row(&self, block: usize, y: usize) -> u16 {
        self.ground.blocks()[block][y % BLOCK] & !self.reached[block][y % BLOCK]
    }

    /// Reaches the whole regions of `seeds`: some open cells of the block `first`, not yet reached.
    #[inline(always)]
    pub(crate) fn fill<V: Vector, const EIGHT: bool>(
        &mut self,
        first: usize,
        seeds: V,
        listener: &mut impl Listener,
    ) -> Result<(), GridError> {
        let mut blocks = [first; BATCH];
        let mut gains = [V::zero(); BATCH];
        let mut count = 1;
        let free = [self.unreached(first), V::zero()];
        [[gains[0], _]] = grow::<V, EIGHT, 1>([[seeds, V::zero()]], [free]);
        loop {
            for (&block, &gain) in blocks.iter().zip(&gains).take(count) {
                // A lane from an earlier block of the batch may have run through this one.
                self.settle::<V, EIGHT>(block, gain & self.unreached(block), listener)?;
            }
            count = 0;
            while count < BATCH
                && let Some(block) = self.next::<V>()
            {
                blocks[count] = block;
                count += 1;
            }
            match count {
                0 => {
                    let Some(end) = self.lane_ends.pop() else { return Ok(()) };
                    self.offer_neighbours::<V, EIGHT>(end, V::load(&self.reached[end]))?;
                }
                1 | 2 => self.grow_pairs::<V, EIGHT, 1>(&blocks[..count], &mut gains),
                _ => self.grow_pairs::<V, EIGHT, 2>(&blocks[..count], &mut gains),
            }
        }
    }

    /// Finds what each of `blocks` gains. If they are odd in number, the last is its own partner.
    #[inline(always)]
    fn grow_pairs<V: Vector, const EIGHT: bool, const PAIRS: usize>(
        &self,
        blocks: &[usize],
        gains: &mut [V; BATCH],
    ) {
        let mut seeds = [[V::zero(); 2]; PAIRS];
        let mut free = [[V::zero(); 2]; PAIRS];
        for pair in 0..PAIRS {
            let second = blocks[(2 * pair + 1).min(blocks.len() - 1)];
            (seeds[pair][0], free[pair][0]) = self.seeds::<V, EIGHT>(blocks[2 * pair]);
            (seeds[pair][1], free[pair][1]) = self.seeds::<V, EIGHT>(second);
        }
        gains[..2 * PAIRS].copy_from_slice(grow::<V, EIGHT, PAIRS>(seeds, free).as_flattened());
    }

    /// The next block of the work list that lanes have not filled while it waited.
    #[inline(always)]
    fn next<V: Vector>(&mut self) -> Option<usize> {
        loop {
            let block = self.list.take()?;
            if self.unreached::<V>(block).any() {
                self.prefetch::<V>(self.list.soon());
                return Some(block);
            }
        }
    }

    /// Hints that a block will be visited. Its neighbours east and west mostly share its lines.
    #[inline(always)]
    fn prefetch<V: Vector>(&self, block: usize) {
        for near in [block.wrapping_sub(self.stride), block, block + self.stride] {
            if let (Some(open), Some(reached)) =
                (self.ground.blocks().get(near), self.reached.get(near))
            {
                V::prefetch(open);
                V::prefetch(reached);
            }
        }
    }

    /// A block's free cells that are beside a reached cell of a neighbour, and all its free cells.
    #[inline(always)]
    fn seeds<V: Vector, const EIGHT: bool>(&self, block: usize) -> (V, V) {
        V::large_step(
            #[inline(always)]
            || {
                let mut seeds = V::zero();
                for_each_side!(EIGHT, |side| {
                    let reached = V::load(&self.reached[self.beside(block, side)]);
                    seeds = seeds | side.inward::<V, EIGHT>(reached);
                });
                let free = self.unreached(block);
                (seeds & free, free)
            },
        )
    }

    /// Records what a block has gained, and passes it on.
    #[inline(always)]
    fn settle<V: Vector, const EIGHT: bool>(
        &mut self,
        block: usize,
        gain: V,
        listener: &mut impl Listener,
    ) -> Result<(), GridError> {
        self.ground.prepare(block);
        self.reach(block, gain);
        listener.gain(block, gain)?;
        // A whole row and an empty one are the only rows that are 0 or 1 when 1 is added.
        let ones = V::load(&[1; BLOCK]);
        if !gain.add(ones).without(ones).any() {
            if gain.any() {
                self.follow::<V, EIGHT>(block, Side(1, 0), gain, listener)?;
                self.follow::<V, EIGHT>(block, Side(-1, 0), gain, listener)?;
            }
        } else if !gain.south(1).without(gain).any() && !gain.north(1).without(gain).any() {
            self.follow::<V, EIGHT>(block, Side(0, 1), gain, listener)?;
            self.follow::<V, EIGHT>(block, Side(0, -1), gain, listener)?;
        }
        self.offer_neighbours::<V, EIGHT>(block, gain)
    }

    /// Offers each neighbour that has a free cell beside `gain`.
    #[inline(always)]
    fn offer_neighbours<V: Vector, const EIGHT: bool>(
        &mut self,
        block: usize,
        gain: V,
    ) -> Result<(), GridError> {
        V::large_step(
            #[inline(always)]
            || {
                self.list.make_room()?;
                let mut offers = [(0, false); 8];
                let mut count = 0;
                for_each_side!(EIGHT, |side| {
                    let neighbour = self.beside(block, side);
                    let doors = side.inward::<V, EIGHT>(self.unreached(neighbour));
                    offers[count] = (neighbour, gain.meets(doors));
                    count += 1;
                });
                self.list.offer(&mut offers[..count]);
                Ok(())
            },
        )
    }

    /// Stamps `lanes` into the blocks beyond `from`, while they are free and lead nowhere else
    /// inside the block.
    #[inline(always)]
    fn follow<V: Vector, const EIGHT: bool>(
        &mut self,
        from: usize,
        heading: Side,
        lanes: V,
        listener: &mut impl Listener,
    ) -> Result<(), GridError> {
        V::large_step(
            #[inline(always)]
            || {
                let lanes_and_walls = around::<V, false>(lanes);
                // A lane along the block's edge touches the block to that side.
                let [left, right] = heading.flanks();
                let to_left = left.outward::<V, false>(lanes);
                let to_right = right.outward::<V, false>(lanes);
                let on_edge = (to_left | to_right).any();
                let mut last = from;
                let mut count = 0;
                let mut were_whole = [false; 2];
                if on_edge {
                    while self.stamp(self.beside(last, heading), lanes, lanes_and_walls) {
                        last = self.beside(last, heading);
                        count += 1;
                        self.offer_flank(self.beside(last, left), to_left, &mut were_whole[0])?;
                        self.offer_flank(self.beside(last, right), to_right, &mut were_whole[1])?;
                    }
                } else {
                    while self.stamp(self.beside(last, heading), lanes, lanes_and_walls) {
                        last = self.beside(last, heading);
                        count += 1;
                    }
                }
                if count == 0 {
                    return Ok(());
                }
                let first = self.beside(from, heading);
                listener.gain_lanes(first, first.wrapping_sub(from) as isize, count, lanes)?;
                if heading.0 == 0 && count >= LONG {
                    return push(self.lane_ends, last);
                }
                self.offer_neighbours::<V, EIGHT>(last, lanes)
            },
        )
    }

    /// Reaches `lanes` in a block, if of `lanes_and_walls` just they are free. A block that is not
    /// ready is left to a visit, since a call here would double the time of every lane.
    #[inline(always)]
    fn stamp<V: Vector>(&mut self, block: usize, lanes: V, lanes_and_walls: V) -> bool {
        let fits = !((self.unreached::<V>(block) & lanes_and_walls) ^ lanes).any()
            && self.ground.is_ready(block);
        if fits {
            self.reach(block, lanes);
        }
        fits
    }

    /// Offers a block beside a lane, if any of `line` is free there. Whole lines in a row of blocks
    /// join each other, so the first one serves for all.
    ///
    /// Along a lane the answer stays the same, so here a branch is cheap.
    #[inline(always)]
    fn offer_flank<V: Vector>(
        &mut self,
        block: usize,
        line: V,
        was_whole: &mut bool,
    ) -> Result<(), GridError> {
        let free = self.unreached(block);
        if !line.meets(free) {
            *was_whole = false;
            return Ok(());
        }
        let is_whole = !line.without(free).any();
        if !(std::mem::replace(was_whole, is_whole) && is_whole) {
            self.list.make_room()?;
            self.list.offer(&mut [(block, true)]);
        }
        Ok(())
    }

    #[inline(always)]
    fn reach<V: Vector>(&mut self, block: usize, gain: V) {
        self.reached[block] = (V::load(&self.reached[block]) | gain).store();
    }

    #[inline(always)]
    fn beside(&self, block: usize, side: Side) -> usize {
        side.of(block, self.stride)
    }
}

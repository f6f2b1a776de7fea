//! The flood fill: a breadth-first search whose nodes are blocks of 16 x 16 cells.
//!
//! A visit to a block takes seeds from the reached edges of its neighbours, grows them as far as
//! they go inside the block, and offers each neighbour that has an unreached open cell beside a
//! reached one. So a block is visited only when it will gain a cell, and the time is linear on
//! every shape.
//!
//! A long straight corridor would cost a whole visit for every 16 cells. So when a block gains
//! only whole rows or whole columns, those lanes are stamped into the next block, and the next,
//! for as long as they are open and have no side opening:
//!
//! ```text
//!       visited     stamped    stamped    visited
//!     |########|  |########| |########| |###.####|
//!     |oooooooo|->|oooooooo|>|oooooooo|>|........|
//!     |########|  |########| |########| |########|
//! ```

use super::block::{Side, for_each_side, only};
use super::grow::grow;
use super::layout::Layout;
use super::memory::Zeroed;
use super::work_list::WorkList;
use super::{Connectivity, Grid, GridError, Point};
use crate::simd::{Kernel, Rows, Vector, dispatch};

/// Hears of every cell that a flood reaches, exactly once.
pub(super) trait Sink {
    /// `cells` may be empty.
    fn gain<V: Vector>(&mut self, block: usize, cells: V);
}

/// What to do with a flood: fill from one start, or from many in turn.
pub(super) trait Job {
    type Output;
    fn run<V: Vector, const EIGHT: bool>(
        self,
        flood: &mut Flood<'_>,
    ) -> Result<Self::Output, GridError>;
}

/// Runs `job` on `grid`. Returns its result, and the cells that it reached as a grid.
pub(super) fn run<J: Job>(
    grid: &Grid,
    connectivity: Connectivity,
    job: J,
) -> Result<(J::Output, Grid), GridError> {
    struct Entry<'a, J, const EIGHT: bool>(&'a Grid, &'a mut [Rows], &'a mut [u8], J);
    impl<J: Job, const EIGHT: bool> Kernel for Entry<'_, J, EIGHT> {
        type Output = Result<J::Output, GridError>;
        #[inline(always)]
        fn run<V: Vector>(self) -> Self::Output {
            let Entry(grid, reached, waiting, job) = self;
            // With equal lengths, one bounds check serves all three.
            let len = reached.len();
            job.run::<V, EIGHT>(&mut Flood {
                layout: grid.layout,
                stride: grid.layout.stride(),
                open: &grid.blocks[..len],
                reached,
                list: WorkList::new(&mut waiting[..len]),
            })
        }
    }
    let mut reached = Grid::walls(grid.width(), grid.height())?;
    let mut waiting = Zeroed::new(grid.layout.len())?;
    let output = match connectivity {
        Connectivity::Four => {
            dispatch(Entry::<J, false>(grid, &mut reached.blocks, &mut waiting, job))
        }
        Connectivity::Eight => {
            dispatch(Entry::<J, true>(grid, &mut reached.blocks, &mut waiting, job))
        }
    }?;
    Ok((output, reached))
}

pub(super) struct Flood<'a> {
    pub(super) layout: Layout,
    stride: usize,
    open: &'a [Rows],
    reached: &'a mut [Rows],
    list: WorkList<'a>,
}

impl Flood<'_> {
    /// The open cells of a block that no fill has reached.
    #[inline(always)]
    pub(super) fn unreached<V: Vector>(&self, block: usize) -> V {
        V::load(&self.open[block]).without(V::load(&self.reached[block]))
    }

    /// Row `y` of [`Flood::unreached`].
    #[inline(always)]
    pub(super) fn unreached_row(&self, block: usize, y: usize) -> u16 {
        self.open[block][y % 16] & !self.reached[block][y % 16]
    }

    /// Reaches the whole region of `start`, an open cell that no earlier fill has reached.
    #[inline(always)]
    pub(super) fn fill<V: Vector, const EIGHT: bool>(
        &mut self,
        start: Point,
        sink: &mut impl Sink,
    ) -> Result<(), GridError> {
        let block = self.layout.index(start);
        let [gain] = grow::<V, EIGHT, 1>([only(start)], [self.unreached(block)]);
        self.settle::<V, EIGHT>(block, gain, sink);
        while let Some(first) = self.list.take()? {
            let (seeds, free) = self.seeds::<V, EIGHT>(first);
            if let Some(second) = self.list.take()? {
                let (more_seeds, more_free) = self.seeds::<V, EIGHT>(second);
                let gains = grow::<V, EIGHT, 2>([seeds, more_seeds], [free, more_free]);
                self.settle::<V, EIGHT>(first, gains[0], sink);
                // A corridor followed from the first block may have run through the second.
                self.settle::<V, EIGHT>(second, gains[1] & self.unreached(second), sink);
            } else {
                let [gain] = grow::<V, EIGHT, 1>([seeds], [free]);
                self.settle::<V, EIGHT>(first, gain, sink);
            }
        }
        Ok(())
    }

    /// A block's free cells that are beside a reached cell of a neighbour, and all its free cells.
    #[inline(always)]
    fn seeds<V: Vector, const EIGHT: bool>(&self, block: usize) -> (V, V) {
        let mut seeds = V::zero();
        for_each_side!(EIGHT, |side| {
            let reached = V::load(&self.reached[self.beside(block, side)]);
            seeds = seeds | side.inward::<V, EIGHT>(reached);
        });
        let free = self.unreached(block);
        (seeds & free, free)
    }

    /// Records what a block has gained, and offers the neighbours that it leads to.
    #[inline(always)]
    fn settle<V: Vector, const EIGHT: bool>(
        &mut self,
        block: usize,
        gain: V,
        sink: &mut impl Sink,
    ) {
        let reached = self.mark(block, gain, sink);

        // Whole rows are the same when turned sideways, and whole columns when turned upward.
        let whole_rows = !(gain ^ (gain.east(1) | gain.west(15))).any();
        let whole_columns = !(gain ^ (gain.south(1) | gain.north(15))).any();
        if whole_rows != whole_columns {
            if whole_rows {
                let beside = gain | gain.north(1) | gain.south(1);
                self.follow(block, Side(1, 0), gain, beside, sink);
                self.follow(block, Side(-1, 0), gain, beside, sink);
            } else {
                let beside = gain | gain.east(1) | gain.west(1);
                self.follow(block, Side(0, 1), gain, beside, sink);
                self.follow(block, Side(0, -1), gain, beside, sink);
            }
        }

        for_each_side!(EIGHT, |side| {
            let neighbour = self.beside(block, side);
            let doors = side.inward::<V, EIGHT>(self.unreached(neighbour));
            self.list.offer(neighbour, reached.meets(doors));
        });
    }

    /// Stamps `lanes` into the blocks beyond `from`, while `lanes` is all that they have free
    /// within `lanes_and_walls`. The last of them is left to a visit, which wakes what lies ahead.
    #[inline(always)]
    fn follow<V: Vector>(
        &mut self,
        from: usize,
        heading: Side,
        lanes: V,
        lanes_and_walls: V,
        sink: &mut impl Sink,
    ) {
        // A lane along the block's edge has its wall in the block to that side.
        let (left, right) = (Side(heading.1, heading.0), Side(-heading.1, -heading.0));
        let (left_wall, right_wall) =
            (left.outward::<V, false>(lanes), right.outward::<V, false>(lanes));
        let on_edge = (left_wall | right_wall).any();
        let mut last = from;
        loop {
            let next = self.beside(last, heading);
            if ((self.unreached::<V>(next) & lanes_and_walls) ^ lanes).any()
                || on_edge
                    && (left_wall.meets(self.unreached(self.beside(next, left)))
                        || right_wall.meets(self.unreached(self.beside(next, right))))
            {
                break;
            }
            self.mark(next, lanes, sink);
            last = next;
        }
        self.list.offer(last, last != from);
    }

    /// Returns all that the block has reached.
    #[inline(always)]
    fn mark<V: Vector>(&mut self, block: usize, gain: V, sink: &mut impl Sink) -> V {
        let reached = V::load(&self.reached[block]) | gain;
        self.reached[block] = reached.store();
        sink.gain(block, gain);
        reached
    }

    #[inline(always)]
    fn beside(&self, block: usize, side: Side) -> usize {
        side.of(block, self.stride)
    }
}

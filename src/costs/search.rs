//! Takes the blocks one at a time, the one with the cheapest news first.
//!
//! Blocks overlap by one cell. So every step lies inside some block, with the corners that it passes,
//! and a block needs nothing from outside. When a shared cell falls, the blocks that share it are woken.
//!
//! The cheapest news of all is final, as in Dijkstra's search. So whatever the costs, a block is visited
//! at most once for each cell of its rim, and once for its starts.

use super::block::{Block, News};
use super::ground::Ground;
use super::moves::Moves;
use super::totals::Totals;
use super::work_list::WorkList;
use crate::base::GridError;
use crate::simd::at_level;

pub(crate) struct CostSearch<'a> {
    pub(crate) ground: &'a Ground<'a>,
    pub(crate) moves: &'a Moves,
    /// Each is an open cell, with the total that it begins with.
    pub(crate) starts: &'a mut dyn Iterator<Item = (usize, f64)>,
    pub(crate) limit: f64,
    pub(crate) goal: Option<usize>,
}

impl CostSearch<'_> {
    /// Finds each total that is at most the limit, and at most the goal's. The others may be left too high.
    pub(crate) fn totals(self) -> Result<Totals, GridError> {
        at_level(
            #[inline(always)]
            || match self.moves.order.sides {
                [_, _, 1] => self.by_blocks::<2>(),
                _ => self.by_blocks::<3>(),
            },
        )
    }

    #[inline(always)]
    fn by_blocks<const AXES: usize>(mut self) -> Result<Totals, GridError> {
        let (mut totals, mut work) = self.start(Block::<AXES>::PITCH)?;
        let mut block = Block::<AXES>::new(&self.moves.each);
        let overlaps = self.moves.each.iter().map(|each| Overlap::new::<AXES>(each.step));
        let overlaps = Vec::from_iter(overlaps);
        let mut limit = self.limit;
        while let Some((place, news)) = work.take(limit) {
            let footprint = totals.footprint::<AXES>(place);
            totals.make_ready(self.ground, footprint.cells());
            totals.load(footprint, &mut block);
            if !block.settle(news) {
                continue;
            }
            totals.store::<AXES>(footprint, block.totals_and_costs().0);
            for overlap in &overlaps {
                if let Some(cheapest) = block.cheapest_fallen(&overlap.cells) {
                    let next =
                        [0, 1, 2].map(|axis| place[axis].wrapping_add_signed(overlap.step[axis]));
                    work.wake(next, cheapest, overlap.news)?;
                }
            }
            if let Some(goal) = self.goal {
                limit = limit.min(totals.get(goal));
            }
        }
        Ok(totals)
    }

    /// Gives each start its total, and wakes the blocks that hold it. Those are `pitch` cells apart.
    fn start(&mut self, pitch: usize) -> Result<(Totals, WorkList), GridError> {
        let order = self.moves.order;
        let counts = order.sides.map(|side| side.saturating_sub(1).div_ceil(pitch).max(1));
        let mut totals = Totals::new(order.sides)?;
        let mut work = WorkList::new(counts)?;
        for (cell, total) in &mut *self.starts {
            totals.make_ready(self.ground, cell..cell + 1);
            totals.totals[cell] = total;
            let at = order.to_memory(order.cell_at(cell));
            let [xs, ys, zs] = at.map(|at| at.saturating_sub(1) / pitch..at / pitch + 1);
            for z in zs {
                for y in ys.clone() {
                    for x in xs.clone() {
                        work.wake([x, y, z], total, [[u16::MAX; 2]; 3])?;
                    }
                }
            }
        }
        Ok((totals, work))
    }
}

/// What a block shares with the block that is one step away.
struct Overlap {
    step: [isize; 3],
    cells: Vec<usize>,
    /// What the other is told if one of them falls: to sweep inward from that side.
    news: News,
}

impl Overlap {
    fn new<const AXES: usize>(step: [isize; 3]) -> Overlap {
        let side = Block::<AXES>::SIDE;
        let mut shared = [0..1, 0..1, 0..1];
        let mut news = News::default();
        for axis in 0..AXES {
            (shared[axis], news[axis]) = match step[axis] {
                0 => (0..side, [0, 0]),
                1 => (side - 1..side, [1, 0]),
                _ => (0..1, [0, 1 << (side - 1)]),
            };
        }
        let mut cells = Vec::new();
        for z in shared[2].clone() {
            for y in shared[1].clone() {
                cells.extend(shared[0].clone().map(|x| (z * side + y) * side + x));
            }
        }
        Overlap { step, cells, news }
    }
}

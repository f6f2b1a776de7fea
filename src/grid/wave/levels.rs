//! Breadth-first search by levels.
//!
//! A broad front is moved by vectors, a block at a time: see `sweep.rs`. A front that has only a
//! cell or two in each block gains nothing from them, and is walked as plain cells: see `walk.rs`.
//! Each way hands over to the other when the front no longer suits it.
//!
//! A front is *thin* if it has few cells for the blocks that it lies in. In a maze a cell costs more
//! than an AVX2 step of its block, and much less than a portable one. So `Vector::CELLS_PER_STEP`
//! sets what is thin, and with vectors only a front of one or two cells is walked, for its dashes.

use super::address::Address;
use super::block_states::Scratch;
use super::front::{Halt, Search};
use super::recorder::Recorder;
use super::sweep::Sweep;
use super::walk::Walk;
use crate::base::collected;
use crate::grid::{Connectivity, Grid, GridError, Point};
use crate::simd::dispatch;

/// What to search for. Every point must be an open cell.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) starts: &'a [Point],
    pub(super) goal: Option<Point>,
    /// No cell farther than this is reached.
    pub(super) limit: u64,
    pub(super) connectivity: Connectivity,
}

impl Scratch {
    /// Searches until the goal is reached, or all that can be. Returns the distance of the goal
    /// or `None`; with no goal, the greatest distance.
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        Query { starts, goal, limit, connectivity }: Query<'_>,
        recorder: impl Recorder,
    ) -> Result<Option<u64>, GridError> {
        self.reset(grid)?;
        let front = collected(starts.iter().map(|&start| Address::of(start, grid.layout)))?;
        let search = Search { scratch: self, grid, goal, limit, recorder, front, distance: 0 };
        match connectivity {
            Connectivity::Four => search.run::<false>(),
            Connectivity::Eight => search.run::<true>(),
        }
    }
}

impl<S: Recorder> Search<'_, S> {
    fn run<const EIGHT: bool>(mut self) -> Result<Option<u64>, GridError> {
        let mut is_broad = true;
        loop {
            let halt = match is_broad {
                true => dispatch(Sweep::<_, EIGHT>(&mut self)),
                false => dispatch(Walk::<_, EIGHT>(&mut self)),
            };
            match halt? {
                Halt::Goal(distance) => return Ok(Some(distance)),
                Halt::End(distance) => return Ok(self.goal.is_none().then_some(distance)),
                Halt::Changed => is_broad = !is_broad,
            }
        }
    }
}

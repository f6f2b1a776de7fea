//! A search under way, as the ways of moving its front hand it to each other.

use super::address::Address;
use super::block_states::Scratch;
use crate::grid::{Grid, Point};
use crate::simd::Vector;

pub(super) struct Search<'a, S> {
    pub(super) scratch: &'a mut Scratch,
    pub(super) grid: &'a Grid,
    pub(super) goal: Option<Point>,
    pub(super) limit: u64,
    pub(super) recorder: S,
    /// The cells that the search comes to at `distance`. Those that are still free are reached.
    pub(super) front: Vec<Address>,
    pub(super) distance: u64,
}

/// Why a sweep or a walk has stopped.
pub(super) enum Halt {
    /// The goal is at this distance.
    Goal(u64),
    /// All within the limit is reached, and this is the greatest distance.
    End(u64),
    /// The front now suits the other way.
    Changed,
}

/// The most cells that a front in so many blocks has, if it is thin. Beside those that are quicker
/// as plain cells, two are worth walking for the chance of a dash.
#[inline(always)]
pub(super) fn thin<V: Vector>(blocks: usize) -> usize {
    (V::CELLS_PER_STEP * blocks).max(2)
}

//! The oracles for the number line.

use super::OutOfRange;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// The greatest answer that [`min_steps`] finds.
pub const MAX_STEPS: u64 = 14;

/// The most positions that [`min_cost`] settles.
pub const MAX_POSITIONS: usize = 1 << 20;

/// Finds the fewest moves from `from` to `to` by -1, +1 and x2. It tries every sequence of no
/// moves, then of one, then of two, and so on, so time grows as 3 to the power of the answer.
///
/// # Errors
/// If the answer is more than [`MAX_STEPS`].
pub fn min_steps(from: u64, to: u64) -> Result<u64, OutOfRange> {
    for moves in 0..=MAX_STEPS {
        if arrives(from.into(), to.into(), moves) {
            return Ok(moves);
        }
    }
    Err(OutOfRange(format!("the naive search stops at {MAX_STEPS} moves")))
}

fn arrives(at: u128, goal: u128, moves: u64) -> bool {
    if moves == 0 {
        return at == goal;
    }
    (at > 0 && arrives(at - 1, goal, moves - 1))
        || arrives(at + 1, goal, moves - 1)
        || arrives(at * 2, goal, moves - 1)
}

/// A move that multiplies the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Multiplier {
    /// What the position is multiplied by: 2 or more.
    pub factor: u64,
    /// What the move costs.
    pub cost: u64,
}

/// Finds the least cost from `from` to `to` by Dijkstra's algorithm, or `None` if there is no way.
/// `up` and `down` are the costs of +1 and -1, where those moves exist.
///
/// Time is `n log n` in the number of positions that are cheaper to reach than `to`.
///
/// # Errors
/// If those are more than [`MAX_POSITIONS`].
pub fn min_cost(
    from: u64,
    to: u64,
    up: Option<u64>,
    down: Option<u64>,
    multipliers: &[Multiplier],
) -> Result<Option<u128>, OutOfRange> {
    let goal = u128::from(to);
    let mut settled = HashSet::new();
    let mut heap = BinaryHeap::from([Reverse((0, u128::from(from)))]);
    while let Some(Reverse((total, at))) = heap.pop() {
        if at == goal {
            return Ok(Some(total));
        }
        if !settled.insert(at) {
            continue;
        }
        if settled.len() > MAX_POSITIONS {
            return Err(OutOfRange(format!("the naive search stops at {MAX_POSITIONS} positions")));
        }
        let mut go = |next, cost| heap.push(Reverse((total + u128::from(cost), next)));
        if let Some(cost) = down
            && at > 0
        {
            go(at - 1, cost);
        }
        // Only -1 leads down. So a route that rises from above the goal comes back the same way.
        if at < goal {
            if let Some(cost) = up {
                go(at + 1, cost);
            }
            for multiplier in multipliers {
                go(at * u128::from(multiplier.factor), multiplier.cost);
            }
        }
    }
    Ok(None)
}

//! The fewest moves by -1, +1 and x2, found by breadth-first search with a bit for each position.
//!
//! The search runs backward, from K. Forward, every position has a double, and the front soon
//! covers the line. Backward, the halves of a run of positions are again a run, so the front is
//! just the ends of a few runs:
//!
//! ```text
//!     0 ----<=>------<===>------------------<===K
//!           K/4       K/2
//! ```
//!
//! It stays at or below the larger of N and K + 1. A route that doubles past K + 1 must then step
//! down twice, and one step down before the doubling does the same.

use super::LineError;

/// The greatest number that [`min_steps_bfs`] takes: 2^26.
pub const MAX_BFS_POSITION: u64 = 1 << 26;

/// Returns what [`min_steps`](super::min_steps) does, by a search that needs no argument about
/// halves. Time and memory are linear in the larger number.
///
/// # Errors
/// If either number is more than [`MAX_BFS_POSITION`].
pub fn min_steps_bfs(from: u64, to: u64) -> Result<u64, LineError> {
    if from.max(to) > MAX_BFS_POSITION {
        return Err(LineError::OutOfRange);
    }
    let from = from as usize;
    let to = to as usize;
    let top = from.max(to + 1);
    let mut seen = vec![0u64; top / 64 + 1];
    let mut front = vec![to];
    let mut next = Vec::new();
    let mut steps = 0;
    loop {
        for &at in &front {
            if at == from {
                return Ok(steps);
            }
            let mut visit = |position: usize| {
                let word = &mut seen[position / 64];
                let bit = 1 << (position % 64);
                if *word & bit == 0 {
                    *word |= bit;
                    next.push(position);
                }
            };
            if at < top {
                visit(at + 1);
            }
            // Below N, the only best way here is straight down from N.
            if at > from {
                visit(at - 1);
                if at % 2 == 0 {
                    visit(at / 2);
                }
            }
        }
        assert!(!next.is_empty(), "steps of 1 connect every pair");
        front.clear();
        std::mem::swap(&mut front, &mut next);
        steps += 1;
    }
}

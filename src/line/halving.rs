//! The fewest moves by -1, +1 and x2, found by halving back from the goal.
//!
//! # Why it is right
//!
//! Let `f(v)` be the fewest moves from N to `v`.
//!
//! 1. If `v <= N`, then `f(v) = N - v`: only -1 leads down, and by one at a time.
//! 2. Otherwise a best route either never doubles, and takes `v - N` moves, or has a last doubling.
//!    After that it walks one way only, since +1 and -1 together cancel. It takes at most one such
//!    step, since "x2, +1, +1" ends where the shorter "+1, x2" does, and likewise for -1.
//! 3. So an even `v` comes from `v / 2` in one move, and an odd `v` comes from `(v - 1) / 2` or
//!    `(v + 1) / 2` in two.
//!
//! The halves of two neighbours are again at most two neighbours. So after `j` halvings only
//! `K >> j` and `(K >> j) + 1` matter, and one pass over the bits of K tries every candidate:
//!
//! ```text
//!     K = 17    17 (0)    8 (2)    4 (3)       moves from there to K
//!               18 (1)    9 (2)    5 (4)       from N = 5, the answer is 4
//! ```

/// Returns the fewest moves from `from` to `to`, where a move takes X to X-1, X+1 or 2X.
///
/// It takes any pair, in at most 64 rounds. [`Rule::route`](super::Rule::route) gives the moves.
///
/// ```
/// use floodline::line::min_steps;
///
/// assert_eq!(min_steps(5, 17), 4);
/// assert_eq!(min_steps(0, u64::MAX), 66);
/// ```
#[inline]
pub fn min_steps(from: u64, to: u64) -> u64 {
    let mut best = from.abs_diff(to);
    // The moves to the goal from `low`, and from `low + 1`.
    let mut low = to;
    let mut from_low = 0;
    let mut from_high = 1;
    while low > from {
        (from_low, from_high) = if low.is_multiple_of(2) {
            ((from_low + 1).min(from_high + 2), from_high + 2)
        } else {
            (from_low + 2, (from_high + 1).min(from_low + 2))
        };
        low /= 2;
        best = best.min(from.abs_diff(low) + from_low).min(from.abs_diff(low + 1) + from_high);
    }
    best
}

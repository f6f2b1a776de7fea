//! The number line: the fewest moves, or the least cost, from one number to another.
//!
//! A position is never negative. It may pass the goal, and even `u64::MAX`.
//!
//! ```
//! use floodline::line::{self, Rule};
//!
//! assert_eq!(line::min_steps(5, 17), 4);
//!
//! let rule: Rule = "+1:8,-1:8,x2:1,x3:2,x5:4".parse()?;
//! assert_eq!(rule.min_cost(0, 11)?, Some(20));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bfs;
mod cheapest;
mod halving;
mod route;
mod rule;

pub use bfs::{MAX_BFS_POSITION, min_steps_bfs};
pub use halving::min_steps;
pub use route::{Leg, Route};
pub use rule::{Move, Rule};

/// Why a rule could not be made, or a question answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// A rule has no move.
    #[error("a rule needs at least one move")]
    NoMove,
    /// A rule has this move twice.
    #[error("the move {0} is repeated")]
    RepeatedMove(Move),
    /// A rule multiplies by this, which is 0 or 1.
    #[error("x{0} is not a move: a multiplier must be at least 2")]
    SmallMultiplier(u64),
    /// A rule has a fifth multiplier.
    #[error("a rule may have at most four multipliers")]
    TooManyMultipliers,
    /// The least cost is too large for a `u128`.
    #[error("the least cost is 2^128 - 2 or more, which is too large to give exactly")]
    CostOverflow,
    /// A number is past [`MAX_BFS_POSITION`].
    #[error("the breadth-first search takes numbers up to {MAX_BFS_POSITION}")]
    OutOfRange,
}

//! Runs a learner's program on case after case, and shrinks the first that it fails.

mod program;
mod search;
mod summary;
#[cfg(unix)]
mod unix;

pub use program::{Limits, Program};
pub use search::{Outcome, search, try_each};

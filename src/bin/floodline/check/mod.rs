//! Runs a learner's program on case after case, and shrinks the first that it fails.

mod program;
mod run;
mod search;
mod summary;
#[cfg(unix)]
mod unix;

pub use program::Program;
pub use run::Limits;
pub use search::{Outcome, search, try_each};

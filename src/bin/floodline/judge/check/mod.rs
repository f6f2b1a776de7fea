//! Runs a learner's program on case after case, and shrinks the first that it fails.

#[cfg(unix)]
mod memory;
mod own;
#[cfg(unix)]
mod pipes;
mod program;
mod run;
mod search;
mod shrink;
mod summary;
mod trial;
#[cfg(unix)]
mod unix;

pub use own::OwnFile;
pub use program::Program;
pub use run::Limits;
pub use search::search;
pub use trial::Tester;

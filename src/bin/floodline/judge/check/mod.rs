//! Builds a learner's program, runs it on case after case, and shrinks the first that it fails.

mod alone;
mod causes;
mod examine;
mod folder;
mod java;
mod json;
mod language;
mod own;
mod program;
mod run;
mod sanitizers;
mod screen;
mod search;
mod shrink;
mod summary;
mod system;
mod trial;
mod watch;
mod workshop;

pub use examine::{Cases, Solution, examine};
pub use own::OwnFile;
pub use run::{Limits, Verdict};

//! The process's own streams and signals: input, answers, notes and progress.

pub mod output;
pub mod progress;
pub mod report;
pub mod signals;
pub mod source;

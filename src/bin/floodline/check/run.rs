//! What one run of a program may use, and how it ended.

use std::process::ExitStatus;
use std::time::Duration;

/// A right answer is a few kilobytes at most.
pub const OUTPUT_LIMIT: usize = 1 << 22;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "no program is run"))]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError(ExitStatus),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

pub struct Run {
    pub verdict: Verdict,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

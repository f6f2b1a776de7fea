//! What one run of a program may use, and how it ended.

use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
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
    pub time: Duration,
    /// The most resident bytes that were seen.
    pub memory: u64,
    pub stdout: Vec<u8>,
    pub stderr: Ends,
}

/// The two ends of a stream. A sanitizer names the fault first, and a traceback last.
#[derive(Default)]
pub struct Ends {
    pub start: Vec<u8>,
    pub end: Vec<u8>,
    /// The length of the whole.
    pub len: usize,
}

impl Ends {
    /// How many bytes are kept of each.
    const KEPT: usize = 2000;

    #[cfg_attr(not(unix), allow(dead_code, reason = "no program is run"))]
    pub fn extend(&mut self, bytes: &[u8]) {
        self.start.extend(bytes.iter().take(Ends::KEPT - self.start.len()));
        self.end.extend(bytes);
        self.end.drain(..self.end.len().saturating_sub(Ends::KEPT));
        self.len += bytes.len();
    }

    /// The whole stream, if the two ends meet.
    pub fn whole(&self) -> Option<Vec<u8>> {
        Some([self.start.get(..self.len - self.end.len())?, &self.end].concat())
    }
}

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

impl Limits {
    /// Bytes of stack. Java takes no more than 1 GB, and every thread reserves as much.
    pub fn stack(self) -> u64 {
        self.memory.min(1 << 30)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    CompileError,
    WrongAnswer,
    RuntimeError(ExitStatus),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::CompileError => "CE",
            Verdict::WrongAnswer => "WA",
            Verdict::RuntimeError(_) => "RE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
        }
    }
}

pub struct Run {
    pub verdict: Verdict,
    pub time: Duration,
    /// The most resident bytes that were seen.
    pub memory: u64,
    pub stdout: Vec<u8>,
    pub stderr: Ends,
}

#[derive(Clone, Copy)]
pub enum Stream {
    Out,
    Err,
}

/// What a program has printed so far.
#[derive(Default)]
pub struct Printed {
    pub stdout: Vec<u8>,
    pub stderr: Ends,
}

impl Printed {
    pub fn extend(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Out => self.stdout.extend(bytes),
            Stream::Err => self.stderr.extend(bytes),
        }
    }
}

/// The most of an output that a report holds.
const KEPT: usize = 1 << 16;

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(KEPT)]).into_owned()
}

/// The two ends of a stream. A compiler names the fault first, and a traceback last.
#[derive(Default)]
pub struct Ends {
    pub start: Vec<u8>,
    pub end: Vec<u8>,
}

impl Ends {
    /// How many bytes are shown of each end of a program's standard error.
    const SHOWN: usize = 2000;

    fn extend(&mut self, bytes: &[u8]) {
        self.start.extend(bytes.iter().take(KEPT - self.start.len()));
        self.end.extend(bytes);
        self.end.drain(..self.end.len().saturating_sub(KEPT));
    }

    pub fn first(&self) -> &[u8] {
        &self.start[..self.start.len().min(Ends::SHOWN)]
    }

    pub fn last(&self) -> &[u8] {
        &self.end[self.end.len().saturating_sub(Ends::SHOWN)..]
    }

    /// The whole stream, if those two meet.
    pub fn whole(&self) -> Option<&[u8]> {
        (self.start.len() <= 2 * Ends::SHOWN).then_some(&self.start)
    }
}

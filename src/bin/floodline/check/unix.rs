//! Runs a program in its own process group, holds it to its limits, and ends the whole group.
//!
//! It needs `unsafe`: the standard library has no way to poll two pipes, to signal a group, or to
//! learn a child's peak memory.
#![allow(unsafe_code)]

use super::run::{Limits, OUTPUT_LIMIT, Run, Verdict};
use crate::signals::Held;
use libc::{c_int, pid_t};
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// How often memory is measured, and the longest that the program goes unwatched.
const TICK: Duration = Duration::from_millis(10);
/// How much of the end of standard error is kept.
const STDERR_TAIL: usize = 2000;

pub struct Watcher;

impl Watcher {
    pub fn new() -> io::Result<Watcher> {
        // Orphans of the program become our children, so that we can wait until they are gone.
        #[cfg(target_os = "linux")]
        // SAFETY: this option takes an integer, and touches no memory.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong)
        };
        Ok(Watcher)
    }

    /// `command` must pipe both of its outputs. A run that ends well is `Accepted`.
    pub fn run(&self, mut command: Command, limits: Limits) -> io::Result<Run> {
        // The terminal signals our group, which the program will have left.
        let held = Held::new()?;
        let mut child = command.process_group(0).spawn()?;
        let group = child.id() as pid_t;
        let mut pipes = Pipes::new([
            child.stdout.take().map(OwnedFd::from),
            child.stderr.take().map(OwnedFd::from),
        ]);
        let verdict = self.watch(group, &mut pipes, limits, &held);
        // SAFETY: `kill` touches no memory.
        unsafe { libc::kill(-group, libc::SIGKILL) };
        while wait(-group, 0).is_some() {}
        drop(held);
        // A process that has left the group may write for ever, so the last reads are counted.
        let _ = (0..64).all(|_| pipes.read(Duration::ZERO));
        let [stdout, stderr] = pipes.kept;
        Ok(Run {
            verdict: if stdout.len() > OUTPUT_LIMIT { Verdict::OutputLimit } else { verdict },
            stdout,
            stderr,
        })
    }

    /// Returns when the program has ended or must be stopped.
    fn watch(&self, group: pid_t, pipes: &mut Pipes, limits: Limits, held: &Held) -> Verdict {
        let started = Instant::now();
        let mut measured = started;
        loop {
            if let Some((status, peak)) = wait(group, libc::WNOHANG) {
                // A child's peak starts at ours, so one that is no higher says nothing about it.
                return match status.success() {
                    _ if peak > limits.memory.max(own_peak()) => Verdict::MemoryLimit,
                    true => Verdict::Accepted,
                    false => Verdict::RuntimeError(status),
                };
            }
            if pipes.kept[0].len() > OUTPUT_LIMIT {
                return Verdict::OutputLimit;
            }
            if started.elapsed() > limits.time || held.has_arrived() {
                return Verdict::TimeLimit;
            }
            if measured.elapsed() >= TICK {
                if resident(group) > limits.memory {
                    return Verdict::MemoryLimit;
                }
                measured = Instant::now();
            }
            if pipes.open.iter().any(Option::is_some) {
                pipes.read(TICK);
            } else {
                // Both pipes close just before the program can be waited for.
                std::thread::sleep((started.elapsed() / 50).min(TICK));
            }
        }
    }
}

/// The program's standard output and standard error.
struct Pipes {
    open: [Option<File>; 2],
    kept: [Vec<u8>; 2],
}

impl Pipes {
    fn new(pipes: [Option<OwnedFd>; 2]) -> Pipes {
        Pipes { open: pipes.map(|pipe| pipe.map(File::from)), kept: Default::default() }
    }

    /// Reads once from each pipe that is ready within `patience`, and tells whether any was.
    fn read(&mut self, patience: Duration) -> bool {
        let request = |pipe: &Option<File>| libc::pollfd {
            fd: pipe.as_ref().map_or(-1, File::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        };
        let mut requests = self.open.each_ref().map(request);
        // SAFETY: the pointer is to two requests, and `poll` skips one whose descriptor is -1.
        let ready = unsafe { libc::poll(requests.as_mut_ptr(), 2, patience.as_millis() as c_int) };
        let mut room = [0; 1 << 16];
        for index in (0..2).filter(|&index| requests[index].revents != 0) {
            match self.open[index].as_mut().map(|pipe| pipe.read(&mut room)) {
                Some(Ok(count @ 1..)) => self.kept[index].extend(&room[..count]),
                _ => self.open[index] = None,
            }
        }
        let stderr = &mut self.kept[1];
        stderr.drain(..stderr.len().saturating_sub(STDERR_TAIL));
        ready > 0
    }
}

/// Reaps a child, and returns how it ended and its peak resident bytes.
fn wait(which: pid_t, options: c_int) -> Option<(ExitStatus, u64)> {
    let (mut status, mut usage) = (0, no_usage());
    // SAFETY: both pointers are to values of the types that `wait4` writes.
    let reaped = unsafe { libc::wait4(which, &mut status, options, &mut usage) };
    (reaped > 0).then(|| (ExitStatus::from_raw(status), peak_bytes(&usage)))
}

fn own_peak() -> u64 {
    let mut usage = no_usage();
    // SAFETY: the pointer is to a value of the type that `getrusage` writes.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    peak_bytes(&usage)
}

fn no_usage() -> libc::rusage {
    // SAFETY: `rusage` holds only integers, so all zeros is a value of it.
    unsafe { std::mem::zeroed() }
}

fn peak_bytes(usage: &libc::rusage) -> u64 {
    usage.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 }
}

/// The resident bytes of a whole group now, or 0 where `/proc` does not tell.
fn resident(group: pid_t) -> u64 {
    let pages = |process: fs::DirEntry| {
        process.file_name().to_str()?.parse::<pid_t>().ok()?;
        let stat = fs::read_to_string(process.path().join("stat")).ok()?;
        // After the name, which may hold anything, come the state, the parent and the group.
        let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
        (fields.nth(2)?.parse() == Ok(group)).then(|| fields.nth(18)?.parse::<u64>().ok())?
    };
    // SAFETY: `sysconf` touches no memory.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64;
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(pages).sum::<u64>() * page
}

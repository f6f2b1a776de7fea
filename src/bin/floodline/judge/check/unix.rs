//! Runs a program in its own process group, holds it to its limits, and ends the whole group.

use super::memory::Gauge;
use super::pipes::Pipes;
use super::run::{Limits, Run, Verdict};
use crate::terminal::signals::Held;
use nix::libc::{self, c_int, c_long, pid_t};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How often memory is measured, and the longest that the program goes unwatched.
const TICK: Duration = Duration::from_millis(10);

pub struct Watcher;

impl Watcher {
    pub fn new() -> io::Result<Watcher> {
        // Were we started with SIGCHLD ignored, children would end and leave nothing to wait for.
        // Any handler undoes that, for the program too.
        signal_hook::flag::register(libc::SIGCHLD, Arc::default())?;
        // Orphans of the program become our children, so that we can wait until they are gone.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        Ok(Watcher)
    }

    /// `command` must pipe both of its outputs. A run that ends well is `Accepted`.
    pub fn run(&self, mut command: Command, limits: Limits) -> io::Result<Run> {
        // The terminal signals our group, which the program will have left.
        let held = Held::new()?;
        let mut child = command.process_group(0).spawn()?;
        let group = Pid::from_raw(child.id() as pid_t);
        let (mut pipes, mut gauge) = (Pipes::of(&mut child), Gauge::new(group));
        let started = Instant::now();
        let verdict = watch(group, &mut pipes, &mut gauge, limits, &held);
        let time = started.elapsed();
        // It fails if the group has no process left.
        let _ = killpg(group, Signal::SIGKILL);
        while wait(-group.as_raw(), 0).is_some() {}
        drop(held);
        // A process that has left the group may write for ever, so the last reads are counted.
        let _ = (0..64).all(|_| pipes.read(Duration::ZERO));
        let Pipes { stdout, stderr, .. } = pipes;
        let verdict = if stdout.len() > limits.output { Verdict::OutputLimit } else { verdict };
        Ok(Run { verdict, time, memory: gauge.peak, stdout, stderr })
    }
}

/// Returns when the program has ended or must be stopped.
fn watch(group: Pid, pipes: &mut Pipes, gauge: &mut Gauge, limits: Limits, held: &Held) -> Verdict {
    let started = Instant::now();
    let mut measured = started;
    loop {
        if let Some((status, peak)) = wait(group.as_raw(), libc::WNOHANG) {
            gauge.peak = gauge.peak.max(peak);
            // A child's peak starts at ours, so one that is no higher says nothing about it.
            return match status.success() {
                _ if peak > limits.memory.max(own_peak()) => Verdict::MemoryLimit,
                true => Verdict::Accepted,
                false => Verdict::RuntimeError(status),
            };
        }
        if pipes.stdout.len() > limits.output {
            return Verdict::OutputLimit;
        }
        if started.elapsed() > limits.time || held.has_arrived() {
            return Verdict::TimeLimit;
        }
        if measured.elapsed() >= TICK {
            gauge.measure();
            if gauge.peak > limits.memory {
                return Verdict::MemoryLimit;
            }
            measured = Instant::now();
        }
        if pipes.are_closed() {
            // Both pipes close just before the program can be waited for.
            std::thread::sleep((started.elapsed() / 50).min(TICK));
        } else {
            pipes.read(TICK);
        }
    }
}

/// Reaps a child, and returns how it ended and its peak resident bytes.
#[allow(unsafe_code, reason = "only `wait4` tells one child's peak, and `nix` does not wrap it")]
fn wait(which: pid_t, options: c_int) -> Option<(ExitStatus, u64)> {
    let mut status = 0;
    // SAFETY: all zeros is a `rusage`, and both pointers are to values that `wait4` writes.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(which, &mut status, options, &mut usage), usage)
    };
    (reaped > 0).then(|| (ExitStatus::from_raw(status), bytes(usage.ru_maxrss)))
}

fn own_peak() -> u64 {
    getrusage(UsageWho::RUSAGE_SELF).map_or(0, |usage| bytes(usage.max_rss()))
}

fn bytes(max_rss: c_long) -> u64 {
    max_rss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 }
}

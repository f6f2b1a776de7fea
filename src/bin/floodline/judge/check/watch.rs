//! Runs a program, holds it to its limits, and ends all that it has started.

use super::run::{Limits, Printed, Run, Verdict};
use super::system::Group;
use crate::terminal::signals::Held;
use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// How often memory is measured, and the longest that the program goes unwatched.
const TICK: Duration = Duration::from_millis(10);

/// While this lives, Ctrl-C only fails the run at hand, and it ends us when this is dropped. So
/// whatever is made after it is cleaned up first.
pub struct Watcher(Held);

impl Watcher {
    /// Programs get `stack` bytes of stack, where the system lets their parent choose.
    pub fn new(stack: u64) -> io::Result<Watcher> {
        Group::prepare(stack)?;
        Held::new().map(Watcher)
    }

    /// A run that ends well is `Accepted`.
    pub fn run(&self, mut command: Command, limits: Limits) -> io::Result<Run> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::start(command)?;
        let mut printed = Printed::default();
        let started = Instant::now();
        let verdict = self.watch(&mut group, &mut printed, limits);
        let time = started.elapsed();
        let memory = group.peak();
        group.end(&mut printed);
        if self.0.has_arrived() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let Printed { stdout, stderr } = printed;
        let verdict = if stdout.len() > limits.output { Verdict::OutputLimit } else { verdict };
        Ok(Run { verdict, time, memory, stdout, stderr })
    }

    /// Returns when the program has ended or must be stopped.
    fn watch(&self, group: &mut Group, printed: &mut Printed, limits: Limits) -> Verdict {
        let started = Instant::now();
        let mut measured = started;
        loop {
            if let Some(status) = group.status() {
                return match status.success() {
                    _ if group.peak() > limits.memory.max(Group::least_peak()) => {
                        Verdict::MemoryLimit
                    }
                    true => Verdict::Accepted,
                    false => Verdict::RuntimeError(status),
                };
            }
            if printed.stdout.len() > limits.output {
                return Verdict::OutputLimit;
            }
            if started.elapsed() > limits.time || self.0.has_arrived() {
                return Verdict::TimeLimit;
            }
            if measured.elapsed() >= TICK {
                group.measure();
                if group.peak() > limits.memory {
                    return Verdict::MemoryLimit;
                }
                measured = Instant::now();
            }
            if !group.read(TICK, printed) {
                // Both pipes close just before the program can be waited for.
                std::thread::sleep((started.elapsed() / 50).min(TICK));
            }
        }
    }
}

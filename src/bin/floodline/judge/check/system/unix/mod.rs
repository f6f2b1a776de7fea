//! A program in a process group of its own.

mod memory;
mod pipes;

use crate::judge::check::run::Printed;
use memory::Gauge;
use nix::libc::{self, c_int, c_long, pid_t, rlim_t};
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use pipes::Pipes;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

pub struct Group {
    leader: Pid,
    pipes: Pipes,
    gauge: Gauge,
}

impl Group {
    pub fn prepare(stack: u64) -> io::Result<()> {
        // Were we started with SIGCHLD ignored, children would end and leave nothing to wait for.
        // Any handler undoes that, for the program too.
        signal_hook::flag::register(libc::SIGCHLD, Arc::default())?;
        // Orphans of the program become our children, so that we can wait until they are gone.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        // Older sanitizers hang at their start if addresses are too random. A container may refuse.
        #[cfg(target_os = "linux")]
        {
            use nix::sys::personality::{self, Persona};
            let _ = personality::get()
                .and_then(|persona| personality::set(persona | Persona::ADDR_NO_RANDOMIZE));
        }
        // It is never lowered, since compilers inherit it too. A sandbox may refuse to raise it.
        let (soft, hard) = getrlimit(Resource::RLIMIT_STACK)?;
        let _ = setrlimit(Resource::RLIMIT_STACK, (stack as rlim_t).max(soft).min(hard), hard);
        Ok(())
    }

    pub fn start(mut command: Command) -> io::Result<Group> {
        let mut child = command.process_group(0).spawn()?;
        let leader = Pid::from_raw(child.id() as pid_t);
        Ok(Group { leader, pipes: Pipes::of(&mut child), gauge: Gauge::new(leader) })
    }

    pub fn read(&mut self, patience: Duration, printed: &mut Printed) -> bool {
        let is_open = !self.pipes.are_closed();
        if is_open {
            self.pipes.read(patience, printed);
        }
        is_open
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        let (status, peak) = wait(self.leader.as_raw(), libc::WNOHANG)?;
        self.gauge.peak = self.gauge.peak.max(peak);
        Some(status)
    }

    pub fn measure(&mut self) {
        self.gauge.measure();
    }

    pub fn peak(&self) -> u64 {
        self.gauge.peak
    }

    /// The system starts a child's peak at its parent's.
    pub fn least_peak() -> u64 {
        getrusage(UsageWho::RUSAGE_SELF).map_or(0, |usage| bytes(usage.max_rss()))
    }

    pub fn end(mut self, printed: &mut Printed) {
        // It fails if the group has no process left.
        let _ = killpg(self.leader, Signal::SIGKILL);
        while wait(-self.leader.as_raw(), 0).is_some() {}
        // A process that has left the group may write for ever, so the last reads are counted.
        let _ = (0..64).all(|_| self.pipes.read(Duration::ZERO, printed));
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

fn bytes(max_rss: c_long) -> u64 {
    max_rss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 }
}

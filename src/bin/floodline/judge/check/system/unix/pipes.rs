//! Reads a program's two outputs, without waiting on either.

use crate::judge::check::run::{Printed, Stream};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use std::fs::File;
use std::io::Read;
use std::os::fd::{AsFd, OwnedFd};
use std::process::Child;
use std::time::Duration;

pub struct Pipes {
    open: Vec<(Stream, File)>,
}

impl Pipes {
    pub fn of(child: &mut Child) -> Pipes {
        let stdout = child.stdout.take().map(|pipe| (Stream::Out, OwnedFd::from(pipe).into()));
        let stderr = child.stderr.take().map(|pipe| (Stream::Err, OwnedFd::from(pipe).into()));
        Pipes { open: stdout.into_iter().chain(stderr).collect() }
    }

    pub fn are_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// Reads once from each pipe that is ready within `patience`, and tells whether any was.
    pub fn read(&mut self, patience: Duration, printed: &mut Printed) -> bool {
        let mut requests: Vec<_> = self
            .open
            .iter()
            .map(|(_, pipe)| PollFd::new(pipe.as_fd(), PollFlags::POLLIN))
            .collect();
        let patience = PollTimeout::try_from(patience).unwrap_or(PollTimeout::MAX);
        if !matches!(poll(&mut requests, patience), Ok(1..)) {
            return false;
        }
        let ready: Vec<_> = requests.iter().map(|request| request.any() != Some(false)).collect();
        let mut ready = ready.into_iter();
        let mut room = [0; 1 << 16];
        self.open.retain_mut(|(stream, pipe)| {
            if ready.next() == Some(true) {
                let Ok(count @ 1..) = pipe.read(&mut room) else { return false };
                printed.extend(*stream, &room[..count]);
            }
            true
        });
        true
    }
}

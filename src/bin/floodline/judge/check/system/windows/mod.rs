//! A program in a Job Object of its own, which no process can leave.

mod calls;

use crate::judge::check::run::{Printed, Stream};
use process_wrap::std::{
    ChildWrapper, CommandWrap, CreationFlags, JobObject, JobObjectChild, KillOnDrop,
};
use std::any::Any;
use std::io::{self, Read};
use std::os::windows::io::AsHandle;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

pub struct Group {
    job: Box<JobObjectChild>,
    /// Pipes cannot be polled here, so a thread reads each.
    reads: Receiver<(Stream, Vec<u8>)>,
    peak: u64,
}

impl Group {
    /// The size of a stack is in the program's file here, so its build sets it.
    pub fn prepare(_stack: u64) -> io::Result<()> {
        calls::crash_without_a_dialog();
        Ok(())
    }

    pub fn start(command: Command) -> io::Result<Group> {
        // The flag keeps Ctrl-C for us. The job ends with its handle, even if we are killed.
        let job: Box<dyn Any> = CommandWrap::from(command)
            .wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP))
            .wrap(KillOnDrop)
            .wrap(JobObject)
            .spawn()?;
        let mut job = job.downcast::<JobObjectChild>().expect("the last wrapper is the job");
        let (sender, reads) = mpsc::sync_channel(4);
        forward(job.stdout().take(), Stream::Out, sender.clone())?;
        forward(job.stderr().take(), Stream::Err, sender)?;
        Ok(Group { job, reads, peak: 0 })
    }

    pub fn read(&mut self, patience: Duration, printed: &mut Printed) -> bool {
        let read = self.reads.recv_timeout(patience);
        read.map(|(stream, bytes)| printed.extend(stream, &bytes))
            != Err(RecvTimeoutError::Disconnected)
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        // The job itself would wait for the program's children too.
        let status = self.job.inner_mut().try_wait().ok()??;
        let last = self.job.process_handle().and_then(calls::memory_of);
        self.peak = self.peak.max(last.map_or(0, |memory| memory.peak));
        Some(status)
    }

    /// The job's own peak counts what is committed, which for Java is far more than it touches.
    pub fn measure(&mut self) {
        let members = calls::members(self.job.job_handle().as_handle());
        let mut sum = 0;
        for memory in members.filter_map(|process| calls::memory_of(process.as_handle())) {
            sum += memory.resident;
            self.peak = self.peak.max(memory.peak).max(sum);
        }
    }

    pub fn peak(&self) -> u64 {
        self.peak
    }

    pub fn least_peak() -> u64 {
        0
    }

    pub fn end(mut self, printed: &mut Printed) {
        let _ = self.job.kill();
        self.reads.iter().for_each(|(stream, bytes)| printed.extend(stream, &bytes));
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    to: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let mut pipe = pipe.expect("both outputs are piped");
    let mut room = vec![0; 1 << 16];
    let reader = thread::Builder::new().spawn(move || {
        while let Ok(count @ 1..) = pipe.read(&mut room)
            && to.send((stream, room[..count].to_vec())).is_ok()
        {}
    });
    reader.map(drop)
}

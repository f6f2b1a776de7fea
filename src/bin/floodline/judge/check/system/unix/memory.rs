//! The memory of a running process group, as far as `/proc` tells.

use nix::unistd::Pid;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Gauge {
    group: Pid,
    /// What the shares added up to last time.
    last_sum: u64,
    /// The most bytes so far.
    pub peak: u64,
}

impl Gauge {
    pub fn new(group: Pid) -> Gauge {
        Gauge { group, last_sum: 0, peak: 0 }
    }

    /// A page that several processes share counts once: each is charged its share.
    pub fn measure(&mut self) {
        let members = self.members();
        let resident = |process: &Path| size(&process.join("status"), "VmRSS:");
        let share = |process: &Path| size(&process.join("smaps_rollup"), "Pss:");
        let largest = members.iter().filter_map(|process| resident(process)).max().unwrap_or(0);
        // Reading shares walks a process's pages, and one process needs none.
        let sum = match members.len() {
            ..=1 => largest,
            _ => members.iter().filter_map(|process| share(process)).sum(),
        };
        // Shares shift while they are read, as processes come and go. So a sum must be seen twice.
        self.peak = self.peak.max(largest).max(sum.min(self.last_sum));
        self.last_sum = sum;
    }

    fn members(&self) -> Vec<PathBuf> {
        let member = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?);
            (nix::unistd::getpgid(Some(pid)) == Ok(self.group)).then(|| entry.path())
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(member).collect()
    }
}

/// The bytes that a line `KEY 123 kB` gives. The file may hold a process's name, in any bytes.
fn size(file: &Path, key: &str) -> Option<u64> {
    let bytes = fs::read(file).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let value = text.lines().find_map(|line| line.strip_prefix(key))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

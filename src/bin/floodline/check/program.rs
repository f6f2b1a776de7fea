//! Runs the program on one case, and judges what it printed.

use super::run::{Limits, Run, Verdict};
use crate::cases::Case;
use crate::report::{helped, shown};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

#[cfg(unix)]
use super::unix::Watcher;

pub struct Program<'a> {
    words: &'a [OsString],
    pub limits: Limits,
    watcher: Watcher,
}

impl<'a> Program<'a> {
    /// `words` is not empty.
    pub fn new(words: &'a [OsString], limits: Limits) -> Result<Program<'a>> {
        Ok(Program { words, limits, watcher: Watcher::new()? })
    }

    pub fn run(&self, case: &impl Case, limits: Limits) -> Result<Run> {
        // A file, as on a judge. It also cannot block us if the program never reads.
        let mut input = tempfile::tempfile().context("cannot make a temporary file")?;
        input.write_all(case.text().as_bytes())?;
        input.rewind()?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut run =
            self.watcher.run(command, limits).map_err(|error| self.cannot_start(&error))?;
        if run.verdict == Verdict::Accepted && !same_tokens(&run.stdout, case.answer().as_bytes()) {
            run.verdict = Verdict::WrongAnswer;
        }
        Ok(run)
    }

    fn cannot_start(&self, error: &std::io::Error) -> anyhow::Error {
        let name = Path::new(&self.words[0]);
        let help = match name.extension().and_then(|ending| ending.to_str()) {
            Some("py") => format!("give the interpreter too: -- python3 {}", shown(name)),
            Some("c" | "cc" | "cpp" | "rs") => "compile it first, and give the program that this makes".to_string(),
            _ => "give the program and each argument as its own word after \"--\"; one in this folder needs \"./\"".to_string(),
        };
        helped(format!("cannot start {}: {error}", shown(name)), help)
    }
}

fn same_tokens(left: &[u8], right: &[u8]) -> bool {
    let [left, right] = [left, right]
        .map(|text| text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()));
    left.eq(right)
}

/// Where there are no process groups, there is no watcher.
#[cfg(not(unix))]
enum Watcher {}

#[cfg(not(unix))]
impl Watcher {
    fn new() -> Result<Watcher> {
        Err(helped("`check` needs Unix", "on Windows, run it under WSL"))
    }

    fn run(&self, _: Command, _: Limits) -> std::io::Result<Run> {
        match *self {}
    }
}

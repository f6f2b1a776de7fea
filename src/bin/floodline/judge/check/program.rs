//! The learner's program: how it is started, and what its command says about it.

use super::run::{Limits, Run};
use crate::terminal::report::{helped, shown};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

#[cfg(unix)]
use super::unix::Watcher;

/// No judge minds a leak, and undefined behaviour must fail the run. The user's own options win.
const SANITIZER_OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0"), ("UBSAN_OPTIONS", "halt_on_error=1")];

pub struct Program<'a> {
    words: &'a [OsString],
    watcher: Watcher,
}

impl<'a> Program<'a> {
    /// `words` is not empty.
    pub fn new(words: &'a [OsString]) -> Result<Program<'a>> {
        Ok(Program { words, watcher: Watcher::new()? })
    }

    pub fn run(&self, text: &str, limits: Limits) -> Result<Run> {
        // A file, as on a judge. It also cannot block us if the program never reads.
        let mut input = tempfile::tempfile().context("cannot make a temporary file")?;
        input.write_all(text.as_bytes())?;
        input.rewind()?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.envs(
            SANITIZER_OPTIONS.into_iter().filter(|(name, _)| std::env::var_os(name).is_none()),
        );
        self.watcher.run(command, limits).map_err(|error| self.cannot_start(&error))
    }

    /// Whether this is the learner's own machine code, built without AddressSanitizer. An
    /// interpreter is machine code too, but is found on the PATH, or is given a flag or a file.
    pub fn could_be_sanitized(&self) -> bool {
        const ELF_AND_MACH_O: [&[u8]; 2] = [b"\x7FELF", b"\xCF\xFA\xED\xFE"];
        const SANITIZED: &[u8] = b"__asan_init";
        let is_for_an_interpreter = |word: &OsString| {
            word.as_encoded_bytes().starts_with(b"-") || Path::new(word).is_file()
        };
        self.words[0].as_encoded_bytes().contains(&b'/')
            && !self.words[1..].iter().any(is_for_an_interpreter)
            && std::fs::read(&self.words[0]).is_ok_and(|bytes| {
                ELF_AND_MACH_O.iter().any(|magic| bytes.starts_with(magic))
                    && !bytes.windows(SANITIZED.len()).any(|window| window == SANITIZED)
            })
    }

    fn cannot_start(&self, error: &std::io::Error) -> anyhow::Error {
        let path = Path::new(&self.words[0]);
        let name = shown(path);
        let help = match path.extension().and_then(|ending| ending.to_str()) {
            _ if name.contains(' ') && !path.exists() => {
                format!("drop the quotes, so that each word stands alone: -- {name}")
            }
            Some("py") => format!("give the interpreter too: -- python3 {name}"),
            Some("java") => format!("give the interpreter too: -- java {name}"),
            Some("js") => format!("give the interpreter too: -- node {name}"),
            Some("c" | "cc" | "cpp" | "rs") => "compile it first, and give the program that this makes".to_string(),
            _ => "give the program and each argument as its own word after \"--\"; one in this folder needs \"./\"".to_string(),
        };
        helped(format!("cannot start {name}: {error}"), help)
    }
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

//! The learner's program: how it is started, and what its command says about it.

use super::language::{LANGUAGES, Language};
use super::run::{Limits, Run, Verdict};
use super::sanitizers;
use super::watch::Watcher;
use crate::terminal::report::{helped, shown};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Program {
    /// There is at least one.
    words: Vec<OsString>,
    origin: Origin,
}

enum Origin {
    Command,
    File,
    /// It runs in the folder of its build, where it finds no local file, as on a judge.
    Built {
        language: &'static Language,
        folder: PathBuf,
        is_sanitized: bool,
    },
}

impl Program {
    pub fn command(words: &[OsString]) -> Program {
        Program { words: words.to_vec(), origin: Origin::Command }
    }

    pub fn file(path: &Path) -> Program {
        Program { words: vec![Path::new(".").join(path).into()], origin: Origin::File }
    }

    pub fn built(
        words: Vec<OsString>,
        language: &'static Language,
        folder: &Path,
        is_sanitized: bool,
    ) -> Program {
        Program { words, origin: Origin::Built { language, folder: folder.into(), is_sanitized } }
    }

    pub fn is_sanitized(&self) -> bool {
        matches!(self.origin, Origin::Built { is_sanitized: true, .. })
    }

    pub fn run(&self, watcher: &Watcher, text: &str, limits: Limits) -> Result<Run> {
        // A file, as on a judge. It also cannot block us if the program never reads.
        let mut input = tempfile::tempfile().context("cannot make a temporary file")?;
        input.write_all(text.as_bytes()).context("cannot write a temporary file")?;
        input.rewind()?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(input);
        // In a build of the user's own, the user's own options win.
        let is_ours = |name| self.is_sanitized() || std::env::var_os(name).is_none();
        command.envs(sanitizers::OPTIONS.into_iter().filter(|(name, _)| is_ours(*name)));
        if let Origin::Built { folder, .. } = &self.origin {
            command.current_dir(folder).env("ONLINE_JUDGE", "1");
        }
        let mut run = watcher.run(command, limits).map_err(|error| self.cannot_start(&error))?;
        if let (Origin::Built { language, .. }, Verdict::RuntimeError(_)) =
            (&self.origin, run.verdict)
            && let Some(words) = language.out_of_memory
            && String::from_utf8_lossy(&run.stderr.end).contains(words)
        {
            run.verdict = Verdict::MemoryLimit;
        }
        Ok(run)
    }

    /// Whether this is the learner's own machine code, built without AddressSanitizer. An
    /// interpreter is machine code too, but is found on the PATH, or is given a flag or a file.
    pub fn could_be_sanitized(&self) -> bool {
        const ELF_AND_MACH_O: [&[u8]; 2] = [b"\x7FELF", b"\xCF\xFA\xED\xFE"];
        const SANITIZED: &[u8] = b"__asan_init";
        let is_for_an_interpreter = |word: &OsString| {
            word.as_encoded_bytes().starts_with(b"-") || Path::new(word).is_file()
        };
        !matches!(self.origin, Origin::Built { .. })
            && self.words[0].as_encoded_bytes().contains(&b'/')
            && !self.words[1..].iter().any(is_for_an_interpreter)
            && std::fs::read(&self.words[0]).is_ok_and(|bytes| {
                ELF_AND_MACH_O.iter().any(|magic| bytes.starts_with(magic))
                    && !bytes.windows(SANITIZED.len()).any(|window| window == SANITIZED)
            })
    }

    /// A source that the command names, and that is not there.
    pub fn missing_source(&self) -> Option<&Path> {
        let Origin::Command = self.origin else { return None };
        self.words.iter().map(Path::new).find(|path| {
            Language::of(path).is_some() && !shown(path).contains(' ') && !path.exists()
        })
    }

    fn cannot_start(&self, error: &std::io::Error) -> anyhow::Error {
        let path = Path::new(&self.words[0]);
        let name = shown(path);
        let help = match (&self.origin, Language::of(path)) {
            (Origin::Built { .. }, _) if path.is_absolute() => {
                "set TMPDIR to a folder in which programs may run".to_string()
            }
            (Origin::Built { .. }, _) => "install it, and put it on the PATH".to_string(),
            (Origin::File, _) => {
                let endings = Vec::from_iter(LANGUAGES.iter().map(|row| row.endings[0])).join(", .");
                format!("give a program that can be run, a source that ends in .{endings}, or any command after \"--\"")
            }
            _ if name.contains(' ') && !path.exists() => {
                format!("drop the quotes, so that each word stands alone: -- {name}")
            }
            (_, Some(language)) if language.is_interpreted() => {
                format!("drop the \"--\", or give the interpreter too: -- {} {name}", language.tools[0])
            }
            (_, Some(_)) => "drop the \"--\", and the file is built for you".to_string(),
            _ => "give the program and each argument as its own word after \"--\"; one in this folder needs \"./\"".to_string(),
        };
        helped(format!("cannot start {name}: {error}"), help)
    }
}

//! Builds a source file as judges do, in a temporary folder.

use super::language::{Language, Word};
use super::program::Program;
use super::run::{Limits, Run, Verdict};
use super::watch::Watcher;
use super::{java, sanitizers};
use crate::terminal::progress::during;
use crate::terminal::report::{helped, shown};
use anyhow::{Context, Result, anyhow};
use std::ffi::OsString;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

pub const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 4 << 30, output: 1 << 22 };

/// How a shell, a shim or the Windows Store's stub says that there is no such program.
const NOT_FOUND: [i32; 2] = [127, 9009];

pub struct Workshop {
    pub language: &'static Language,
    /// Absolute, so that no tool takes it for a flag.
    pub source: PathBuf,
    folder: TempDir,
}

pub struct Build {
    /// As a shell would take it.
    pub command: String,
    /// Or else the compiler's failed run.
    pub program: Result<Program, Run>,
}

impl Workshop {
    pub fn new(language: &'static Language, source: &Path) -> Result<Workshop> {
        let folder =
            TempDir::with_prefix("floodline-").context("cannot make a temporary folder")?;
        Ok(Workshop { language, source: path::absolute(source)?, folder })
    }

    pub fn build(&self, watcher: &Watcher, is_sanitized: bool) -> Result<Build> {
        let flags = [Word::Plain(if is_sanitized { sanitizers::FLAGS } else { "" })];
        let chosen = self.language.variable.and_then(chosen_tool);
        let usual = || self.language.tools.iter().map(|&tool| vec![tool.into()]).collect();
        for tool in chosen.clone().map_or_else(usual, |tool| vec![tool]) {
            let words =
                self.spell([Word::Tool].iter().chain(self.language.build).chain(&flags), &tool)?;
            let Some(run) = during("building", || self.run_tool(watcher, &words))? else {
                continue;
            };
            let program = match run.verdict {
                Verdict::Accepted => {
                    let words = self.spell(self.language.run, &tool)?;
                    Ok(Program::built(words, self.folder.path(), is_sanitized))
                }
                _ => Err(run),
            };
            return Ok(Build { command: for_a_shell(&words), program });
        }
        Err(self.no_tool(chosen))
    }

    /// There is no run if the tool is not installed.
    fn run_tool(&self, watcher: &Watcher, words: &[OsString]) -> Result<Option<Run>> {
        let mut command = Command::new(&words[0]);
        // A compiler that is stopped leaves its own files behind.
        command.args(&words[1..]).current_dir(&self.folder).env("TMPDIR", self.folder.path());
        command.env("ONLINE_JUDGE", "1").stdin(Stdio::null());
        match watcher.run(command, BUILD_LIMITS) {
            Ok(Run { verdict: Verdict::RuntimeError(status), .. })
                if status.code().is_some_and(|code| NOT_FOUND.contains(&code)) =>
            {
                Ok(None)
            }
            Ok(run) => Ok(Some(run)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(anyhow!("cannot start {}: {error}", shown(words[0].as_ref()))),
        }
    }

    fn spell<'a>(
        &self,
        words: impl IntoIterator<Item = &'a Word>,
        tool: &[OsString],
    ) -> Result<Vec<OsString>> {
        let (folder, mut spelled) = (self.folder.path(), Vec::new());
        let binary = folder.join("main").with_extension(std::env::consts::EXE_EXTENSION);
        for word in words {
            match word {
                Word::Plain(words) => spelled.extend(words.split_whitespace().map(OsString::from)),
                Word::Tool => spelled.extend_from_slice(tool),
                Word::Source => spelled.push(self.source.clone().into()),
                Word::Binary => spelled.push(binary.clone().into()),
                Word::JavaCopy => spelled.push(java::copy(&self.source, folder)?.into()),
                Word::JavaClass => spelled.push(java::main_class(folder).into()),
            }
        }
        Ok(spelled)
    }

    fn no_tool(&self, chosen: Option<Vec<OsString>>) -> anyhow::Error {
        let Language { name, tools, variable, install, .. } = self.language;
        let missing = match chosen.zip(*variable) {
            Some((tool, variable)) => {
                format!("{}, which {variable} names", shown(tool[0].as_ref()))
            }
            None => tools.join(" or "),
        };
        let or_name = variable.map(|variable| format!(", or name your compiler in {variable}"));
        let help =
            format!("install {install} and put it on the PATH{}", or_name.unwrap_or_default());
        helped(format!("cannot build {name}: there is no {missing}"), help)
    }
}

/// A path, or words as `make` takes them, such as `ccache g++ -std=c++98`.
fn chosen_tool(variable: &str) -> Option<Vec<OsString>> {
    let value = std::env::var_os(variable)?;
    let mut words: Vec<OsString> = match Path::new(&value).is_file() {
        true => vec![value],
        false => value.to_string_lossy().split_whitespace().map(OsString::from).collect(),
    };
    // The tool runs in another folder.
    let tool = words.first_mut()?;
    if Path::new(tool).components().count() > 1 {
        *tool = path::absolute(&tool).ok()?.into();
    }
    Some(words)
}

fn for_a_shell(words: &[OsString]) -> String {
    let quoted = words.iter().map(|word| shell_escape::escape(word.to_string_lossy()));
    Vec::from_iter(quoted).join(" ")
}

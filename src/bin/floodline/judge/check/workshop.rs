//! Builds a source file as judges do, in a temporary folder.

use super::folder::Folder;
use super::language::{BINARY, Language, Layout, NO_VARIANTS, Word};
use super::program::Program;
use super::run::{Limits, Run, Verdict};
use super::watch::Watcher;
use super::{java, sanitizers};
use crate::terminal::progress::during;
use crate::terminal::report::{helped, shown};
use anyhow::{Result, anyhow};
use std::ffi::OsString;
use std::io;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;

pub const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 4 << 30, output: 1 << 22 };

/// How a shell, a shim or the Windows Store's stub says that there is no such program.
const NOT_FOUND: [i32; 2] = [127, 9009];

pub struct Workshop<'a> {
    pub language: &'static Language,
    pub folder: Folder,
    /// Those of the program, which its stack and heap are sized from.
    pub limits: Limits,
    pub watcher: &'a Watcher,
}

pub struct Build {
    tool: Vec<OsString>,
    /// The whole command.
    words: Vec<OsString>,
    /// The flags that it was built with, if the first choice failed.
    pub fallback: Option<String>,
    /// The compiler's run, if it failed.
    pub failure: Option<Run>,
}

impl Build {
    /// As a shell would take it.
    pub fn command(&self) -> String {
        for_a_shell(&self.words)
    }

    /// Whether the compiler ended by itself, with an error.
    fn is_refused(&self) -> bool {
        matches!(self.failure, Some(Run { verdict: Verdict::RuntimeError(_), .. }))
    }
}

impl Workshop<'_> {
    pub fn build(&mut self) -> Result<Build> {
        let chosen = self.language.variable.and_then(chosen_tool);
        let usual = || self.language.tools.iter().map(|&tool| vec![tool.into()]).collect();
        for tool in chosen.clone().map_or_else(usual, |tool| vec![tool]) {
            let Some(build) = self.build_with(&tool)? else { continue };
            if build.failure.is_some() {
                self.folder.ensure_room()?;
            }
            return Ok(build);
        }
        Err(self.no_tool(chosen))
    }

    /// The program of a build that has not failed.
    pub fn program(&self, build: &Build, is_sanitized: bool) -> Program {
        let words = self.spell(self.language.run, &build.tool);
        Program::built(words, self.language, self.folder.path(), is_sanitized)
    }

    /// Repeats a build with sanitizers, if the compiler has them.
    pub fn sanitized(&self, build: &Build) -> Result<Option<Program>> {
        let flags = self.spell([&Word::Plain(sanitizers::FLAGS)], &[]);
        let run = self.run_tool(&[&build.words[..], &flags].concat())?;
        Ok(run.filter(|run| run.verdict == Verdict::Accepted).map(|_| self.program(build, true)))
    }

    /// The first variant that builds, or else the first of all.
    fn build_with(&mut self, tool: &[OsString]) -> Result<Option<Build>> {
        let variants = if names_a_standard(tool) { NO_VARIANTS } else { self.language.variants };
        let first = self.attempt(tool, &variants[0])?;
        if !first.as_ref().is_some_and(Build::is_refused) {
            return Ok(first);
        }
        if self.language.layout == Layout::Java
            && let Some(raw) = self.attempt(tool, &Word::Plain(java::RAW_MESSAGES))?
            && let Some(name) = raw.failure.as_ref().and_then(java::demanded_name)
            && self.folder.rename_copy(&name).is_ok()
        {
            return self.attempt(tool, &variants[0]);
        }
        for variant in &variants[1..] {
            if let Some(build @ Build { failure: None, .. }) = self.attempt(tool, variant)? {
                let fallback = Some(for_a_shell(&self.spell([variant], tool)));
                return Ok(Some(Build { fallback, ..build }));
            }
        }
        Ok(first)
    }

    fn attempt(&self, tool: &[OsString], flags: &Word) -> Result<Option<Build>> {
        let words = self.spell([Word::Tool].iter().chain(self.language.build).chain([flags]), tool);
        Ok(self.run_tool(&words)?.map(|run| {
            let failure = (run.verdict != Verdict::Accepted).then_some(run);
            Build { tool: tool.to_vec(), words, fallback: None, failure }
        }))
    }

    /// There is no run if the tool is not installed.
    fn run_tool(&self, words: &[OsString]) -> Result<Option<Run>> {
        let mut command = Command::new(&words[0]);
        let folder = self.folder.path();
        // A compiler that is stopped leaves its own files behind.
        command.args(&words[1..]).current_dir(folder).env("TMPDIR", folder);
        command.env("ONLINE_JUDGE", "1").stdin(Stdio::null());
        match during("building", || self.watcher.run(command, BUILD_LIMITS)) {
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
    ) -> Vec<OsString> {
        let folder = self.folder.path();
        let split = |words: &str| words.split_whitespace().map(OsString::from).collect();
        let spell = |word: &Word| match word {
            Word::Plain(words) => split(words),
            Word::Sized(words) => split(&words(self.limits)),
            Word::Tool => tool.to_vec(),
            Word::Source => vec![self.folder.copy.clone().into()],
            Word::Binary => vec![folder.join(BINARY).into()],
            Word::JavaClass => vec![java::main_class(folder).into()],
        };
        words.into_iter().flat_map(spell).collect()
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

fn names_a_standard(tool: &[OsString]) -> bool {
    let begins = |word: &OsString, flag: &str| word.as_encoded_bytes().starts_with(flag.as_bytes());
    tool.iter().any(|word| ["-std=", "--std", "-ansi"].iter().any(|flag| begins(word, flag)))
}

fn for_a_shell(words: &[OsString]) -> String {
    let quoted = words.iter().map(|word| shell_escape::escape(word.to_string_lossy()));
    Vec::from_iter(quoted).join(" ")
}

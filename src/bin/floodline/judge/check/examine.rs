//! A whole check: the build, the cases, and for C and C++ a second build with sanitizers.

use super::folder::Folder;
use super::language::Language;
use super::own::OwnFile;
use super::program::Program;
use super::run::{Limits, Run, Verdict, text};
use super::sanitizers::Fault;
use super::search::{Pace, search};
use super::trial::{Outcome, Tester};
use super::watch::Watcher;
use super::workshop::{Build, Workshop};
use crate::judge::cases::{PlanArgs, Problem};
use crate::terminal::report::shown;
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

pub enum Solution<'a> {
    File(&'a Path),
    /// A program and its arguments.
    Command(&'a [OsString]),
}

pub enum Cases<'a, P: Problem> {
    Planned(&'a PlanArgs),
    Own(OwnFile<P>),
}

/// All that a check has found.
pub struct Report<P: Problem> {
    pub limits: Limits,
    pub source: Option<SourceFile>,
    pub outcome: Outcome<P>,
    pub sanitized: Sanitized,
    /// With the file's name, for a message.
    pub fault: Option<(String, Fault)>,
}

/// A source file, and its first build. If that has failed, no case is run.
pub struct SourceFile {
    pub language: &'static Language,
    pub is_utf8: bool,
    pub build: Build,
}

#[derive(PartialEq)]
pub enum Sanitized {
    No,
    /// It is the learner's own build, and could have them.
    Advised,
    /// The compiler has none, or they cannot run here.
    Lacking,
    /// The second build passed so many cases.
    Passed(usize),
    /// The failure is the second build's alone.
    Failed,
}

/// Only to stop a second build that hangs. A run that comes so far is not judged.
const SANITIZED_TIME: Duration = Duration::from_secs(10);
const SANITIZED_MEMORY: u64 = 4 << 30;
const SANITIZERS_OWN_MEMORY: u64 = 128 << 20;

pub fn examine<P: Problem>(
    problem: &P,
    solution: Solution<'_>,
    cases: &Cases<'_, P>,
    limits: Limits,
) -> Result<Report<P>> {
    let watcher = &Watcher::new(limits.stack())?;
    let mut report = Report {
        limits,
        source: None,
        outcome: Outcome::new(),
        sanitized: Sanitized::No,
        fault: None,
    };
    let program = match solution {
        Solution::Command(words) => Program::command(words),
        Solution::File(path) => {
            can_read(path).with_context(|| format!("cannot open {}", shown(path)))?;
            if let Some(language) = Language::of(path) {
                report.examine_source(problem, watcher, language, path, cases)?;
                return Ok(report);
            }
            Program::file(path)
        }
    };
    if program.could_be_sanitized() {
        report.sanitized = Sanitized::Advised;
    }
    report.outcome = cases.run(&Tester { problem, watcher, program, limits }, Pace::USUAL)?;
    Ok(report)
}

fn can_read(path: &Path) -> Result<()> {
    ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
    Ok(File::open(path).map(drop)?)
}

impl<P: Problem> Report<P> {
    fn examine_source(
        &mut self,
        problem: &P,
        watcher: &Watcher,
        language: &'static Language,
        path: &Path,
        cases: &Cases<'_, P>,
    ) -> Result<()> {
        let text = fs::read(path).with_context(|| format!("cannot read {}", shown(path)))?;
        let name = path.file_name().unwrap_or_default();
        let limits = self.limits;
        let folder = Folder::new(&language.layout, name, &text)?;
        let mut workshop = Workshop { language, folder, limits, watcher };
        let is_utf8 = str::from_utf8(&text).is_ok();
        let build = workshop.build()?;
        let build = &self.source.insert(SourceFile { language, is_utf8, build }).build;
        if build.failure.is_some() {
            return Ok(());
        }
        let program = workshop.program(build, false);
        let pace = if language.has_sanitizers { Pace::FIRST_BUILD } else { Pace::USUAL };
        self.outcome = cases.run(&Tester { problem, watcher, program, limits }, pace)?;

        if !language.has_sanitizers {
            return Ok(());
        }
        let memory = match self.outcome.failure.as_ref().map(|failure| failure.trial.run.verdict) {
            // An overrun may lie behind a crash, a wrong answer, or no failure at all.
            None | Some(Verdict::RuntimeError(_) | Verdict::WrongAnswer) => SANITIZED_MEMORY,
            // Enough for endless recursion to reach the end of the stack, where its line is named.
            Some(Verdict::MemoryLimit) => 2 * limits.stack() + SANITIZERS_OWN_MEMORY,
            Some(_) => return Ok(()),
        };
        self.sanitized = Sanitized::Lacking;
        let Some(program) = workshop.sanitized(build)? else { return Ok(()) };
        let time = limits.time.max(SANITIZED_TIME);
        let memory = limits.memory.max(memory);
        let tester =
            Tester { problem, watcher, program, limits: Limits { time, memory, ..limits } };
        let fault = match &self.outcome.failure {
            Some(failure) => {
                self.sanitized = Sanitized::No;
                let again =
                    tester.run(failure.trial.case.clone(), failure.trial.input.clone(), time)?;
                Fault::of(&again.run, name, &text)
            }
            None => {
                let second = cases.run(&tester, Pace::SECOND_BUILD)?;
                self.sanitized = match (&second.failure, second.total_passed() - second.unjudged) {
                    (Some(_), _) => Sanitized::Failed,
                    (None, 0) => Sanitized::Lacking,
                    (None, passed) => Sanitized::Passed(passed),
                };
                self.outcome.failure = second.failure;
                let failure = self.outcome.failure.as_ref();
                failure.and_then(|failure| Fault::of(&failure.trial.run, name, &text))
            }
        };
        self.fault = fault.map(|fault| (shown(path), fault));
        Ok(())
    }

    pub fn failed_build(&self) -> Option<&Run> {
        self.source.as_ref()?.build.failure.as_ref()
    }

    pub fn verdict(&self) -> Verdict {
        match (self.failed_build(), &self.outcome.failure) {
            (Some(_), _) => Verdict::CompileError,
            (None, Some(failure)) => failure.trial.run.verdict,
            (None, None) => Verdict::Accepted,
        }
    }

    pub fn compiler_words(&self) -> Option<String> {
        self.failed_build().map(|run| text(&[&run.stdout[..], &run.stderr.start].concat()))
    }

    pub fn failing_input(&self) -> Option<&str> {
        self.outcome.failure.as_ref().map(|failure| &*failure.trial.input)
    }
}

impl<P: Problem> Cases<'_, P> {
    fn run(&self, tester: &Tester<'_, P>, pace: Pace) -> Result<Outcome<P>> {
        match self {
            Cases::Planned(args) => search(tester, args, pace),
            Cases::Own(file) => file.test(tester),
        }
    }
}

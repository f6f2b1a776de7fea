//! An outcome, told to a person or as JSON.

use super::run::{Limits, OUTPUT_LIMIT, Verdict};
use super::search::{Failure, Outcome};
use crate::cases::Case;
use crate::report::escaped;
use serde::Serialize;
use std::io::{self, Write};

/// The most of the program's output that is kept in a report.
const SHOWN_BYTES: usize = 1 << 16;
/// The most lines of a section, and characters of a line, that a person is shown.
const SHOWN_LINES: usize = 70;
const SHOWN_WIDTH: usize = 200;

#[derive(Serialize)]
pub struct Json {
    verdict: &'static str,
    passed: usize,
    #[serde(flatten)]
    failure: Option<JsonFailure>,
}

#[derive(Serialize)]
struct JsonFailure {
    input: String,
    expected: String,
    actual: String,
    stderr: String,
}

impl<C: Case> Outcome<C> {
    fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.run.verdict)
    }

    pub fn json(&self) -> Json {
        let failure = self.failure.as_ref().map(|Failure { case, run, .. }| JsonFailure {
            input: case.text(),
            expected: case.answer(),
            actual: text(&run.stdout),
            stderr: text(&run.stderr),
        });
        Json { verdict: code(self.verdict()), passed: self.passed, failure }
    }

    pub fn write(&self, limits: Limits, mut out: impl Write) -> io::Result<()> {
        let cases = format!("{} {}", self.passed, if self.passed == 1 { "case" } else { "cases" });
        let Some(Failure { case, run, origin }) = &self.failure else {
            return writeln!(out, "AC: accepted. It passed {cases}.");
        };
        writeln!(
            out,
            "{}: {}. It passed {cases} first.",
            code(run.verdict),
            meaning(run.verdict, limits)
        )?;
        writeln!(out, "{origin}")?;
        let mut explanation = Vec::new();
        case.explain(&mut explanation)?;
        section("Input", &case.text(), &mut out)?;
        section("Right answer", &text(&explanation), &mut out)?;
        section("Your program printed", &text(&run.stdout), &mut out)?;
        if run.stderr.is_empty() {
            return Ok(());
        }
        let stderr = text(&run.stderr);
        let last: Vec<_> =
            stderr.lines().skip(stderr.lines().count().saturating_sub(SHOWN_LINES)).collect();
        section("The end of its standard error", &last.join("\n"), &mut out)
    }
}

fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::WrongAnswer => "WA",
        Verdict::RuntimeError(_) => "RE",
        Verdict::TimeLimit => "TLE",
        Verdict::MemoryLimit => "MLE",
        Verdict::OutputLimit => "OLE",
    }
}

fn meaning(verdict: Verdict, limits: Limits) -> String {
    match verdict {
        Verdict::Accepted => "accepted".to_string(),
        Verdict::WrongAnswer => "wrong answer".to_string(),
        Verdict::RuntimeError(status) => format!("runtime error ({status})"),
        Verdict::TimeLimit => format!("time limit exceeded (over {} s)", limits.time.as_secs_f64()),
        Verdict::MemoryLimit => format!("memory limit exceeded (over {} MB)", limits.memory >> 20),
        Verdict::OutputLimit => format!("output limit exceeded (over {} MB)", OUTPUT_LIMIT >> 20),
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(SHOWN_BYTES)]).into_owned()
}

fn section(title: &str, body: &str, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "\n{title}:")?;
    for line in body.lines().take(SHOWN_LINES) {
        let cut = if line.chars().count() > SHOWN_WIDTH { " ..." } else { "" };
        writeln!(out, "{}{cut}", escaped(&line.chars().take(SHOWN_WIDTH).collect::<String>()))?;
    }
    match body.lines().count() {
        0 => writeln!(out, "(nothing)"),
        1..=SHOWN_LINES => Ok(()),
        _ => writeln!(out, "(and more lines)"),
    }
}

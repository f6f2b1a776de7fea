//! An outcome, told to a person or as JSON.

use super::run::{Ends, Limits, Verdict};
use super::trial::{Failure, Outcome, Tester, Trial};
use crate::judge::cases::Problem;
use crate::terminal::report::escaped;
use serde::Serialize;
use std::io::{self, Write};

/// The most of the program's output that is kept in a report.
const SHOWN_BYTES: usize = 1 << 16;
/// The most lines of a section, and characters of a line, that a person is shown.
const SHOWN_LINES: usize = 70;
const SHOWN_WIDTH: usize = 200;

const SANITIZERS: &str = "An overrun can pass unseen: build C or C++ with \
    -g -fsanitize=address,undefined and check again.";

#[derive(Serialize)]
pub struct Json {
    verdict: &'static str,
    passed: usize,
    #[serde(flatten)]
    failure: Option<JsonFailure>,
    cases: JsonCases,
    cut_short: bool,
    max_seconds: f64,
    max_memory_mb: f64,
}

#[derive(Serialize)]
struct JsonCases {
    smallest: usize,
    edges: usize,
    random: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    own: Option<usize>,
}

#[derive(Serialize)]
struct JsonFailure {
    input: String,
    expected: String,
    actual: String,
    stderr: String,
    stderr_start: String,
    difference: Option<String>,
    smaller_input: Option<String>,
}

impl<P: Problem> Outcome<P> {
    fn total_passed(&self) -> usize {
        self.passed.iter().chain(&self.own_passed).sum()
    }

    /// The slowest run in seconds and the largest memory in MB, both rounded up.
    fn maxima(&self) -> [f64; 2] {
        let tenths = (self.max_memory * 10).div_ceil(1 << 20);
        [self.max_time.as_micros().div_ceil(1000) as f64 / 1000.0, tenths as f64 / 10.0]
    }

    pub fn json(&self, problem: &P) -> Json {
        let failure =
            self.failure.as_ref().map(|Failure { trial, parts_before, smaller, .. }| JsonFailure {
                input: trial.input.clone(),
                expected: problem.answers(&trial.case),
                actual: text(&trial.run.stdout),
                stderr: text(&trial.run.stderr.end),
                stderr_start: text(&trial.run.stderr.start),
                difference: trial.difference(*parts_before),
                smaller_input: smaller.as_ref().map(|smaller| smaller.input.clone()),
            });
        let verdict = self.failure.as_ref().map(|failure| failure.trial.run.verdict);
        let ([smallest, edges, random], [max_seconds, max_memory_mb]) =
            (self.passed, self.maxima());
        Json {
            verdict: code(verdict.unwrap_or(Verdict::Accepted)),
            passed: self.total_passed(),
            failure,
            cases: JsonCases { smallest, edges, random, own: self.own_passed },
            cut_short: self.cut_short_of.is_some(),
            max_seconds,
            max_memory_mb,
        }
    }

    pub fn write(&self, tester: &Tester<'_, P>, mut out: impl Write) -> io::Result<()> {
        let passed = self.total_passed();
        let cases = format!("{passed} {}", if passed == 1 { "case" } else { "cases" });
        let Some(Failure { trial, origin, parts_before, smaller }) = &self.failure else {
            writeln!(out, "AC: accepted. It passed {cases}.")?;
            return self.write_what_was_run(tester, out);
        };
        writeln!(out, "{}. It passed {cases} first.", headline(trial.run.verdict, tester.limits))?;
        writeln!(out, "{origin}")?;
        trial.write(tester.problem, self.own_passed.map(|_| *parts_before), &mut out)?;
        let Some(smaller) = smaller else { return Ok(()) };
        let verdict = headline(smaller.run.verdict, tester.limits);
        writeln!(out, "\nA smaller input fails too, with {verdict}.")?;
        smaller.write(tester.problem, None, out)
    }

    fn write_what_was_run(&self, tester: &Tester<'_, P>, mut out: impl Write) -> io::Result<()> {
        let ([smallest, edges, random], [seconds, megabytes]) = (self.passed, self.maxima());
        let steps = format!("Cases by step: {smallest} smallest, {edges} edge, {random} random.");
        match (self.own_passed, self.cut_short_of) {
            (Some(_), _) => writeln!(out, "Only your own input was run.")?,
            (None, None) => writeln!(out, "{steps} None was left out for time.")?,
            (None, Some(all)) => {
                writeln!(out, "{steps} Time cut them short: --cases {all} runs all.")?;
            }
        }
        writeln!(
            out,
            "The slowest run took {seconds} s, and memory stayed within {megabytes} MB."
        )?;
        if tester.program.could_be_sanitized() {
            writeln!(out, "{SANITIZERS}")?;
        }
        Ok(())
    }
}

impl<P: Problem> Trial<P> {
    /// A sentence on where a wrong answer first goes wrong.
    fn difference(&self, parts_before: usize) -> Option<String> {
        let mistake = self.mistake.as_ref()?;
        let place = match mistake.part {
            Some(index) => format!("in {} {}", P::PART, parts_before + index + 1),
            None => "after the last answer".to_string(),
        };
        Some(format!("The first difference is {place}: {}.", mistake.cause))
    }

    /// `parts_before` is given for the learner's own case.
    fn write(
        &self,
        problem: &P,
        parts_before: Option<usize>,
        mut out: impl Write,
    ) -> io::Result<()> {
        // One number beside another needs no words.
        let is_plain =
            parts_before.is_none() && self.case.len() == 1 && !problem.has_many_answers();
        if let Some(difference) = self.difference(parts_before.unwrap_or(0)).filter(|_| !is_plain) {
            writeln!(out, "{difference}")?;
        }
        let mut answers = Vec::new();
        for part in self.case.iter().take(SHOWN_LINES) {
            answers.extend(problem.answer(part).bytes());
            problem.explain(part, &mut answers)?;
        }
        let title = if problem.has_many_answers() { "A right answer" } else { "Right answer" };
        section("Input", &self.input, &mut out)?;
        section(title, &String::from_utf8_lossy(&answers), &mut out)?;
        section("Your program printed", &text(&self.run.stdout), &mut out)?;
        write_stderr(&self.run.stderr, out)
    }
}

fn write_stderr(stderr: &Ends, mut out: impl Write) -> io::Result<()> {
    if stderr.len == 0 {
        return Ok(());
    }
    let whole = stderr.whole();
    let end = text(whole.as_ref().unwrap_or(&stderr.end));
    let lines: Vec<_> = end.lines().collect();
    let (earlier, last) = lines.split_at(lines.len().saturating_sub(SHOWN_LINES));
    let start = if whole.is_some() { earlier.join("\n") } else { text(&stderr.start) };
    if !start.is_empty() {
        section("The start of its standard error", &start, &mut out)?;
    }
    section("The end of its standard error", &last.join("\n"), &mut out)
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

fn headline(verdict: Verdict, limits: Limits) -> String {
    let meaning = match verdict {
        Verdict::Accepted => "accepted".to_string(),
        Verdict::WrongAnswer => "wrong answer".to_string(),
        Verdict::RuntimeError(status) => format!("runtime error ({status})"),
        Verdict::TimeLimit => format!("time limit exceeded (over {} s)", limits.time.as_secs_f64()),
        Verdict::MemoryLimit => format!("memory limit exceeded (over {} MB)", limits.memory >> 20),
        Verdict::OutputLimit => format!("output limit exceeded (over {} MB)", limits.output >> 20),
    };
    format!("{}: {meaning}", code(verdict))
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

//! A report, told to a person.

use super::examine::{Report, Sanitized, SourceFile};
use super::run::{Ends, Limits, Verdict, text};
use super::trial::{Failure, Trial};
use super::workshop::BUILD_LIMITS;
use crate::judge::cases::Problem;
use crate::terminal::report::escaped;
use std::io::{self, Write};

/// The most lines of a section, and characters of a line, that a person is shown.
const SHOWN_LINES: usize = 70;
const SHOWN_WIDTH: usize = 200;

impl<P: Problem> Report<P> {
    pub fn write(&self, problem: &P, mut out: impl Write) -> io::Result<()> {
        let (verdict, cases) =
            (headline(self.verdict(), self.limits), cases(self.outcome.total_passed()));
        if let Some(run) = self.failed_build() {
            writeln!(out, "{verdict}.")?;
            if !matches!(run.verdict, Verdict::RuntimeError(_)) {
                writeln!(out, "The compiler was stopped: {}.", meaning(run.verdict, BUILD_LIMITS))?;
            }
            self.write_causes(problem, &mut out)?;
            self.write_build(&mut out)?;
            return section("The compiler said", &self.compiler_words().unwrap_or_default(), out);
        }
        let Some(Failure { trial, origin, parts_before, smaller, .. }) = &self.outcome.failure
        else {
            writeln!(out, "{verdict}. It passed {cases}.")?;
            self.write_what_was_run(&mut out)?;
            return self.write_build(out);
        };
        writeln!(out, "{verdict}. It passed {cases} first.\n{origin}")?;
        self.write_causes(problem, &mut out)?;
        self.write_build(&mut out)?;
        trial.write(problem, self.outcome.own_passed.map(|_| *parts_before), &mut out)?;
        let Some(smaller) = smaller else { return Ok(()) };
        let verdict = headline(smaller.run.verdict, self.limits);
        writeln!(out, "\nA smaller input fails too, with {verdict}.")?;
        smaller.write(problem, None, out)
    }

    fn write_causes(&self, problem: &P, mut out: impl Write) -> io::Result<()> {
        self.causes(problem).iter().try_for_each(|cause| writeln!(out, "{cause}"))
    }

    fn write_what_was_run(&self, mut out: impl Write) -> io::Result<()> {
        let outcome = &self.outcome;
        let ([smallest, edges, random], [seconds, megabytes]) = (outcome.passed, outcome.maxima());
        let steps = format!("Cases by step: {smallest} smallest, {edges} edge, {random} random.");
        match (outcome.own_passed, outcome.cut_short_of) {
            (Some(_), _) => writeln!(out, "Only your own input was run.")?,
            (None, None) => writeln!(out, "{steps} None was left out for time.")?,
            (None, Some(all)) => {
                writeln!(out, "{steps} Time cut them short: --cases {all} runs all.")?;
            }
        }
        writeln!(out, "The slowest run took {seconds} s, and memory stayed within {megabytes} MB.")
    }

    /// How the program was built, and what sanitizers have found or could find.
    fn write_build(&self, mut out: impl Write) -> io::Result<()> {
        const UNSEEN: &str = "An overrun can pass unseen";
        if let Some(SourceFile { build, .. }) = &self.source {
            writeln!(out, "Built with: {}", escaped(&build.command()))?;
            if let Some(flags) = &build.fallback {
                writeln!(out, "It did not build in the usual way, but it did with {flags}.")?;
            }
        }
        match self.sanitized {
            Sanitized::Advised if self.verdict() == Verdict::Accepted => writeln!(
                out,
                "{UNSEEN}: check the C or C++ source itself, or build it with -g -fsanitize=address,undefined."
            )?,
            Sanitized::Lacking if self.verdict() == Verdict::Accepted => {
                writeln!(out, "{UNSEEN}: it could not be built or run with sanitizers here.")?;
            }
            Sanitized::Passed(count) => {
                writeln!(out, "Built again with sanitizers, it passed {}.", cases(count))?;
            }
            Sanitized::Failed => writeln!(
                out,
                "It fails only when built again with sanitizers. The judge may not notice it, but it is a bug."
            )?,
            _ => {}
        }
        let Some((file, fault)) = &self.fault else { return Ok(()) };
        let found = match &fault.line {
            Some((line, code)) => format!("{file}:{line}: {}\n    {code}", fault.cause),
            None => fault.cause.clone(),
        };
        section("The sanitizers found", &found, out)
    }
}

fn cases(count: usize) -> String {
    format!("{count} {}", if count == 1 { "case" } else { "cases" })
}

impl<P: Problem> Trial<P> {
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
    if stderr.start.is_empty() {
        return Ok(());
    }
    let whole = stderr.whole();
    let end = text(whole.unwrap_or(stderr.last()));
    let lines: Vec<_> = end.lines().collect();
    let (earlier, last) = lines.split_at(lines.len().saturating_sub(SHOWN_LINES));
    let start = if whole.is_some() { earlier.join("\n") } else { text(stderr.first()) };
    if !start.is_empty() {
        section("The start of its standard error", &start, &mut out)?;
    }
    section("The end of its standard error", &last.join("\n"), &mut out)
}

fn headline(verdict: Verdict, limits: Limits) -> String {
    format!("{}: {}", verdict.code(), meaning(verdict, limits))
}

fn meaning(verdict: Verdict, limits: Limits) -> String {
    match verdict {
        Verdict::Accepted => "accepted".to_string(),
        Verdict::CompileError => "compile error".to_string(),
        Verdict::WrongAnswer => "wrong answer".to_string(),
        Verdict::RuntimeError(status) => format!("runtime error ({status})"),
        Verdict::TimeLimit => format!("time limit exceeded (over {} s)", limits.time.as_secs_f64()),
        Verdict::MemoryLimit => format!("memory limit exceeded (over {} MB)", limits.memory >> 20),
        Verdict::OutputLimit => format!("output limit exceeded (over {} MB)", limits.output >> 20),
    }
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

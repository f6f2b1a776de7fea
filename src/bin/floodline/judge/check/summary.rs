//! A report, told to a person.

use super::examine::{Report, Sanitized, SourceFile};
use super::run::{Ends, Limits, Verdict, text};
use super::screen::Screen;
use super::trial::{Failure, Trial};
use super::workshop::BUILD_LIMITS;
use crate::judge::cases::Problem;
use crate::terminal::report::escaped;
use std::io::{self, Write};

/// Of a standard error that has more lines than this, the start is shown apart from the end.
const SHORT_STDERR: usize = 16;

impl<P: Problem> Report<P> {
    pub fn write(&self, problem: &P, out: impl Write) -> io::Result<()> {
        let verdict = headline(self.verdict(), self.limits);
        let cases = cases(self.outcome.total_passed());
        let mut screen = Screen::default();
        match (self.failed_build(), &self.outcome.failure) {
            (Some(run), _) => {
                screen.say(format!("{verdict}."));
                if !matches!(run.verdict, Verdict::RuntimeError(_)) {
                    screen.say(format!(
                        "The compiler was stopped: {}.",
                        meaning(run.verdict, BUILD_LIMITS)
                    ));
                }
                screen.show("The compiler said", &self.compiler_words().unwrap_or_default());
            }
            (None, Some(failure)) => {
                screen.say(format!("{verdict}. It passed {cases} first.\n{}", failure.origin));
                self.tell_failure(problem, failure, &mut screen)?;
            }
            (None, None) => {
                screen.say(format!("{verdict}. It passed {cases}."));
                self.tell_what_was_run(&mut screen);
            }
        }
        if self.verdict() != Verdict::Accepted {
            self.advice(problem).into_iter().for_each(|advice| screen.say(advice));
        }
        self.tell_build(&mut screen);
        screen.write(out)
    }

    /// The learner has their own file already. So if a smaller one fails too, only that is shown.
    fn tell_failure(
        &self,
        problem: &P,
        failure: &Failure<P>,
        screen: &mut Screen,
    ) -> io::Result<()> {
        let Failure { trial, parts_before, smaller, .. } = failure;
        // One number beside another needs no words.
        let is_plain = self.outcome.own_passed.is_none()
            && trial.case.len() == 1
            && !problem.has_many_answers();
        let goes_on = trial.mistake.as_ref().is_some_and(|mistake| mistake.part.is_none());
        if let Some(difference) = trial.difference(*parts_before).filter(|_| !is_plain || goes_on) {
            screen.say(difference);
        }
        if let Some(smaller) = smaller {
            screen.say(format!(
                "The smaller input below fails too, with {}.",
                headline(smaller.run.verdict, self.limits)
            ));
        }
        let shown = smaller.as_ref().unwrap_or(trial);
        screen.show("Input", &shown.input);
        if let Some((file, fault)) = &self.fault {
            let found = match &fault.line {
                Some((line, code)) => format!("{file}:{line}: {}\n    {code}", fault.cause),
                None => fault.cause.clone(),
            };
            screen.show("The sanitizers found", &found);
        }
        let title = if problem.has_many_answers() { "A right answer" } else { "Right answer" };
        screen.show(title, &shown.right_answer(problem)?);
        screen.show("Your program printed", &text(&shown.run.stdout));
        // There the sanitizers' own dump would only say again what they found.
        if self.fault.is_none() || self.sanitized != Sanitized::Failed {
            show_stderr(&shown.run.stderr, screen);
        }
        Ok(())
    }

    fn tell_what_was_run(&self, screen: &mut Screen) {
        let outcome = &self.outcome;
        let [smallest, edges, random] = outcome.passed;
        let [seconds, megabytes] = outcome.maxima();
        let steps = format!("Cases by step: {smallest} smallest, {edges} edge, {random} random.");
        screen.say(match (outcome.own_passed, outcome.cut_short_of) {
            (Some(_), _) => "Only your own input was run.".to_string(),
            (None, None) => format!("{steps} None was left out for time."),
            (None, Some(all)) => format!("{steps} Time cut them short: --cases {all} runs all."),
        });
        screen.say(format!(
            "The slowest run took {seconds} s, and memory stayed within {megabytes} MB."
        ));
    }

    /// How the program was built, and what sanitizers could find.
    fn tell_build(&self, screen: &mut Screen) {
        const UNSEEN: &str = "An overrun can pass unseen";
        if let Some(SourceFile { build, .. }) = &self.source {
            screen.say(format!("Built with: {}", escaped(&build.command())));
            if let Some(flags) = &build.fallback {
                screen.say(format!("It did not build in the usual way, but it did with {flags}."));
            }
        }
        let is_accepted = self.verdict() == Verdict::Accepted;
        match self.sanitized {
            Sanitized::Advised if is_accepted => screen.say(format!(
                "{UNSEEN}: check the C or C++ source itself, or build it with -g -fsanitize=address,undefined."
            )),
            Sanitized::Lacking if is_accepted => screen.say(format!("{UNSEEN}: it could not be built or run with sanitizers here.")),
            Sanitized::Passed(count) => screen.say(format!("Built again with sanitizers, it passed {}.", cases(count))),
            Sanitized::Failed => screen.say(
                "It fails only when built again with sanitizers. The judge may not notice it, but it is a bug.",
            ),
            _ => {}
        }
    }
}

fn cases(count: usize) -> String {
    format!("{count} {}", if count == 1 { "case" } else { "cases" })
}

impl<P: Problem> Trial<P> {
    /// Only the part that was answered wrongly gets its reason.
    fn right_answer(&self, problem: &P) -> io::Result<String> {
        let mut answers = Vec::new();
        let wrong = self.mistake.as_ref().and_then(|mistake| mistake.part);
        for (index, part) in self.case.iter().enumerate().take(100) {
            answers.extend(problem.answer(part).bytes());
            if wrong == Some(index) {
                problem.explain(part, &mut answers)?;
            }
        }
        Ok(text(&answers))
    }
}

fn show_stderr(stderr: &Ends, screen: &mut Screen) {
    if stderr.start.is_empty() {
        return;
    }
    let end = text(stderr.whole().unwrap_or(stderr.last()));
    if stderr.whole().is_none() || end.lines().count() > SHORT_STDERR {
        let start = text(stderr.first());
        screen.show(
            "The start of its standard error",
            &Vec::from_iter(start.lines().take(3)).join("\n"),
        );
    }
    screen.show_end("The end of its standard error", &end);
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

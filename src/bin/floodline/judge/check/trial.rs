//! Runs the program on one case, judges it, and keeps the tally.

use super::program::Program;
use super::run::{Limits, Run, Verdict};
use super::sanitizers;
use super::watch::Watcher;
use crate::judge::cases::{Case, Mistake, Problem};
use anyhow::Result;
use std::time::Duration;

pub struct Tester<'a, P> {
    pub problem: &'a P,
    pub watcher: &'a Watcher,
    pub program: Program,
    pub limits: Limits,
}

/// One run on one case.
pub struct Trial<P: Problem> {
    pub case: Case<P>,
    /// The case, as the program got it.
    pub input: String,
    pub run: Run,
    /// Why the verdict is a wrong answer.
    pub mistake: Option<Mistake>,
    /// If not, the run says nothing about the program, and is no failure.
    is_judged: bool,
}

/// What a whole check has run and found. Runs that shrink a failure are not tallied.
pub struct Outcome<P: Problem> {
    /// The cases that passed, for each step.
    pub passed: [usize; 3],
    /// The same, if the cases are the learner's own.
    pub own_passed: Option<usize>,
    /// How many of either passed only because they could not be judged.
    pub unjudged: usize,
    /// How many cases the plan has, if there was no time for them all.
    pub cut_short_of: Option<usize>,
    pub max_time: Duration,
    pub max_memory: u64,
    pub failure: Option<Failure<P>>,
}

pub struct Failure<P: Problem> {
    pub trial: Trial<P>,
    /// How the case was found.
    pub origin: String,
    /// What else is known, if it is the very first case.
    pub first_case: Option<FirstCase>,
    /// Whether the part that fails passes in a file of its own.
    pub passes_alone: bool,
    /// How many parts of the learner's own file come before the case.
    pub parts_before: usize,
    /// What the learner's own case shrinks to.
    pub smaller: Option<Trial<P>>,
}

/// What is known when the very first case fails. It is the smallest, so it may be a true bug.
pub enum FirstCase {
    /// The command names this source, which is not there.
    NoFile(String),
    SampleFails,
    SamplePasses,
}

impl<P: Problem> Tester<'_, P> {
    pub fn run(&self, case: Case<P>, input: String, time: Duration) -> Result<Trial<P>> {
        // However long the learner's own file is, there is room for its answers.
        let output = self.limits.output.max(2 * input.len());
        let mut run =
            self.program.run(self.watcher, &input, Limits { time, output, ..self.limits })?;
        let has_ended_well = run.verdict == Verdict::Accepted;
        let mistake = has_ended_well.then(|| self.problem.mistake(&case, &run.stdout)).flatten();
        if mistake.is_some() {
            run.verdict = Verdict::WrongAnswer;
        }
        let is_judged = !self.program.is_sanitized() || sanitizers::can_judge(&run);
        Ok(Trial { case, input, run, mistake, is_judged })
    }

    /// Runs a case that counts, and returns it if it fails.
    pub fn test(
        &self,
        case: Case<P>,
        input: String,
        outcome: &mut Outcome<P>,
    ) -> Result<Option<Trial<P>>> {
        let mut trial = self.run(case, input, self.limits.time)?;
        // A busy machine can stall a right program once.
        if trial.run.verdict == Verdict::TimeLimit && trial.is_judged {
            trial = self.run(trial.case, trial.input, self.limits.time)?;
        }
        outcome.max_time = outcome.max_time.max(trial.run.time);
        outcome.max_memory = outcome.max_memory.max(trial.run.memory);
        outcome.unjudged += usize::from(!trial.is_judged);
        Ok(trial.if_failed())
    }
}

impl<P: Problem> Trial<P> {
    pub fn if_failed(self) -> Option<Trial<P>> {
        (self.run.verdict != Verdict::Accepted && self.is_judged).then_some(self)
    }

    /// A sentence on where a wrong answer first goes wrong.
    pub fn difference(&self, parts_before: usize) -> Option<String> {
        let mistake = self.mistake.as_ref()?;
        let place = match mistake.part {
            Some(index) => format!("in {} {}", P::PART, parts_before + index + 1),
            None => "after the last answer".to_string(),
        };
        Some(format!("The first difference is {place}: {}.", mistake.cause))
    }
}

impl<P: Problem> Outcome<P> {
    pub fn new() -> Outcome<P> {
        Outcome {
            passed: [0; 3],
            own_passed: None,
            unjudged: 0,
            cut_short_of: None,
            max_time: Duration::ZERO,
            max_memory: 0,
            failure: None,
        }
    }

    pub fn total_passed(&self) -> usize {
        self.passed.iter().chain(&self.own_passed).sum()
    }

    /// The slowest run in seconds and the largest memory in MB, both rounded up.
    pub fn maxima(&self) -> [f64; 2] {
        let tenths = (self.max_memory * 10).div_ceil(1 << 20);
        [self.max_time.as_micros().div_ceil(1000) as f64 / 1000.0, tenths as f64 / 10.0]
    }
}

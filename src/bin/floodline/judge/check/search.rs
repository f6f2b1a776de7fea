//! Runs the plan's cases until one fails, in a time that suits a slow program too.

use super::shrink::shrink;
use super::trial::{Failure, FirstCase, Outcome, Tester, Trial};
use crate::judge::cases::{PlanArgs, Planned, Problem, Step};
use crate::terminal::progress::Progress;
use crate::terminal::report::shown;
use anyhow::Result;
use std::time::Instant;

/// How far each step goes, unless the number of cases is given.
#[derive(Clone, Copy)]
pub struct Pace {
    /// For the smallest, the edges and the random cases.
    seconds: [f64; 3],
    /// Whether the first of the smallest, some random cases and the marathon are run, however slow.
    is_thorough: bool,
}

impl Pace {
    /// A right program passes in about a minute.
    pub const USUAL: Pace = Pace { seconds: [15.0, f64::INFINITY, 20.0], is_thorough: true };
    /// A right program in C or C++ passes these two within half a minute.
    pub const FIRST_BUILD: Pace = Pace { seconds: [4.0, f64::INFINITY, 4.0], is_thorough: true };
    pub const SECOND_BUILD: Pace = Pace { seconds: [1.0, 6.0, 1.5], is_thorough: false };
}

const ALWAYS_RANDOM: usize = 20;

pub fn search<P: Problem>(
    tester: &Tester<'_, P>,
    args: &PlanArgs,
    pace: Pace,
) -> Result<Outcome<P>> {
    let plan = args.plan(tester.problem);
    let mut outcome = Outcome::new();
    let doing = if tester.program.is_sanitized() { "sanitizing" } else { "checking" };
    let progress = Progress::new(doing, Some(plan.len as u64));
    let always = if pace.is_thorough { [plan.always_smallest, 0, ALWAYS_RANDOM] } else { [1; 3] };
    let mut starts = [None; 3];
    let mut failed = None;
    for planned in plan.cases() {
        progress.advance(1);
        let step = planned.step as usize;
        let spent = starts[step].get_or_insert_with(Instant::now).elapsed().as_secs_f64();
        if args.cases.is_none()
            && outcome.passed[step] >= always[step]
            && spent > pace.seconds[step]
        {
            outcome.cut_short_of = Some(plan.len);
            continue;
        }
        failed = run(tester, planned, &mut outcome)?;
        if failed.is_some() {
            break;
        }
    }
    if failed.is_none()
        && args.cases.is_none()
        && pace.is_thorough
        && let Some(planned) = marathon(tester, &outcome)
    {
        failed = run(tester, planned, &mut outcome)?;
    }
    drop(progress);
    if let Some(failed) = failed {
        outcome.failure = Some(smallest_failure(tester, failed, &outcome, args.seed)?);
    }
    Ok(outcome)
}

/// A case of the plan, and how the program failed on it.
struct Failed<P: Problem> {
    step: Step,
    name: &'static str,
    trial: Trial<P>,
}

fn run<P: Problem>(
    tester: &Tester<'_, P>,
    Planned { step, name, case }: Planned<P>,
    outcome: &mut Outcome<P>,
) -> Result<Option<Failed<P>>> {
    let input = tester.problem.text(&case);
    let trial = tester.test(case, input, outcome)?;
    outcome.passed[step as usize] += usize::from(trial.is_none());
    Ok(trial.map(|trial| Failed { step, name, trial }))
}

fn smallest_failure<P: Problem>(
    tester: &Tester<'_, P>,
    Failed { step, name, mut trial }: Failed<P>,
    outcome: &Outcome<P>,
    seed: u64,
) -> Result<Failure<P>> {
    let found_by = match step {
        Step::Smallest if tester.problem.follows_all_smaller(&trial.case) => None,
        Step::Smallest => Some("a small case".to_string()),
        Step::Edge => Some(format!("the edge case \"{name}\"")),
        Step::Random => Some(format!("a random case with seed {seed}")),
    };
    let mut origin = "No smaller input fails.".to_string();
    if let Some(found_by) = found_by {
        origin = format!("It was found by {found_by}, and then shrunk.");
        let smallest_passed = outcome.passed[Step::Smallest as usize];
        let smaller = shrink(tester, &trial, smallest_passed, |case| tester.problem.text(case))?;
        trial = smaller.unwrap_or(trial);
    }
    let mut first_case = None;
    if outcome.total_passed() == 0 && !tester.program.is_sanitized() {
        origin = "The very first case fails.".to_string();
        first_case = Some(look_into_first_case(tester)?);
    }
    let passes_alone = tester.passes_alone(&trial)?;
    Ok(Failure { trial, origin, first_case, passes_alone, parts_before: 0, smaller: None })
}

fn look_into_first_case<P: Problem>(tester: &Tester<'_, P>) -> Result<FirstCase> {
    if let Some(path) = tester.program.missing_source() {
        return Ok(FirstCase::NoFile(shown(path)));
    }
    let sample = tester.problem.sample();
    let input = tester.problem.text(&sample);
    Ok(match tester.run(sample, input, tester.limits.time)?.if_failed() {
        Some(_) => FirstCase::SampleFails,
        None => FirstCase::SamplePasses,
    })
}

/// One more edge, as long as this program has time for. Its slowest run had two large parts, so
/// this one takes about half of the limit.
fn marathon<P: Problem>(tester: &Tester<'_, P>, outcome: &Outcome<P>) -> Option<Planned<P>> {
    let case =
        tester.problem.marathon(tester.limits.time.div_duration_f64(outcome.max_time) as usize)?;
    Some(Planned { step: Step::Edge, name: "many-large-pairs", case })
}

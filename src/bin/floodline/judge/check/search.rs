//! Runs the plan's cases until one fails, in a time that suits a slow program too.

use super::shrink::shrink;
use super::trial::{Failure, Outcome, Tester, Trial};
use crate::judge::cases::{PlanArgs, Planned, Problem, Step};
use crate::terminal::progress::Progress;
use anyhow::Result;
use std::time::{Duration, Instant};

/// Unless the number of cases is given, the smallest and the random ones each get this long, so
/// that a right program passes in about a minute.
const SMALLEST_FOR: Duration = Duration::from_secs(15);
const RANDOM_FOR: Duration = Duration::from_secs(20);
/// How many random cases are run however slow the program is.
const ALWAYS_RANDOM: usize = 20;

pub fn search<P: Problem>(tester: &Tester<'_, P>, args: &PlanArgs) -> Result<Outcome<P>> {
    let (plan, mut outcome) = (args.plan(tester.problem), Outcome::new());
    let progress = Progress::new("checking", Some(plan.len as u64));
    let (mut starts, mut failed) = ([None; 3], None);
    for planned in plan.cases() {
        progress.advance(1);
        let step = planned.step as usize;
        let (passed, spent) =
            (outcome.passed[step], starts[step].get_or_insert_with(Instant::now).elapsed());
        let too_late = match planned.step {
            Step::Smallest => passed >= plan.always_smallest && spent > SMALLEST_FOR,
            Step::Edge => false,
            Step::Random => passed >= ALWAYS_RANDOM && spent > RANDOM_FOR,
        };
        if too_late && args.cases.is_none() {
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
    Ok(Failure { trial, origin, parts_before: 0, smaller: None })
}

/// One more edge, as long as this program has time for. Its slowest run had two large parts, so
/// this one takes about half of the limit.
fn marathon<P: Problem>(tester: &Tester<'_, P>, outcome: &Outcome<P>) -> Option<Planned<P>> {
    let case =
        tester.problem.marathon(tester.limits.time.div_duration_f64(outcome.max_time) as usize)?;
    Some(Planned { step: Step::Edge, name: "many-large-pairs", case })
}

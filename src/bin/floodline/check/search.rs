//! Which cases are run, for how long, and how a failure is made smaller.

use super::program::Program;
use super::run::{Limits, Run, Verdict};
use crate::cases::{Case, PlanArgs, Step};
use crate::progress::{Progress, during};
use anyhow::Result;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

/// Unless the number of cases is given, the smallest ones that are optional stop at this time,
const SMALLEST_UNTIL: Duration = Duration::from_secs(15);
/// and the random ones at this, so that a right program passes in about a minute.
const RANDOM_UNTIL: Duration = Duration::from_secs(45);
const SHRINK_FOR: Duration = Duration::from_secs(15);

pub struct Outcome<C> {
    /// How many cases passed before the failure, or in all.
    pub passed: usize,
    pub failure: Option<Failure<C>>,
}

pub struct Failure<C> {
    pub case: C,
    pub run: Run,
    /// A sentence on how the case was found.
    pub origin: String,
}

/// Runs the learner's own cases, as they are.
pub fn try_each<C: Case>(program: &Program<'_>, cases: Vec<C>) -> Result<Outcome<C>> {
    let count = cases.len();
    for (passed, case) in cases.into_iter().enumerate() {
        if let Some(run) = during("checking", || failed_run(program, &case))? {
            return Ok(Outcome {
                passed,
                failure: Some(Failure { case, run, origin: "This is your own case.".into() }),
            });
        }
    }
    Ok(Outcome { passed: count, failure: None })
}

pub fn search<C: Case>(program: &Program<'_>, args: &PlanArgs) -> Result<Outcome<C>> {
    let (plan, started) = (args.plan::<C>(), Instant::now());
    let progress = Progress::new("checking", Some(plan.len() as u64));
    let (mut passed, mut smallest_passed) = (0, 0);
    for planned in plan.cases() {
        progress.advance(1);
        let too_late = match planned.step {
            Step::Smallest => passed >= C::ALWAYS && started.elapsed() > SMALLEST_UNTIL,
            Step::Edge => false,
            Step::Random => started.elapsed() > RANDOM_UNTIL,
        };
        if too_late && args.cases.is_none() {
            continue;
        }
        let Some(run) = failed_run(program, &planned.case)? else {
            passed += 1;
            smallest_passed += usize::from(planned.step == Step::Smallest);
            continue;
        };
        drop(progress);
        let origin = match planned.step {
            Step::Smallest => "No smaller input fails.".to_string(),
            Step::Edge => {
                format!("It was found by the edge case \"{}\", and then shrunk.", planned.name)
            }
            Step::Random => {
                format!("It was found by a random case with seed {}, and then shrunk.", args.seed)
            }
        };
        let mut failure = Failure { case: planned.case, run, origin };
        if planned.step != Step::Smallest {
            during("shrinking", || shrink(program, &mut failure, smallest_passed))?;
        }
        return Ok(Outcome { passed, failure: Some(failure) });
    }
    Ok(Outcome { passed, failure: None })
}

fn failed_run(program: &Program<'_>, case: &impl Case) -> Result<Option<Run>> {
    let mut run = program.run(case, program.limits)?;
    // A busy machine can stall a right program once.
    if run.verdict == Verdict::TimeLimit {
        run = program.run(case, program.limits)?;
    }
    Ok((run.verdict != Verdict::Accepted).then_some(run))
}

/// Cuts the case down for as long as it fails. That can end far from the smallest failure, so the
/// time that is left goes to the smallest cases that have not yet been run.
fn shrink<C: Case>(
    program: &Program<'_>,
    failure: &mut Failure<C>,
    smallest_passed: usize,
) -> Result<()> {
    let (started, hasher, mut tried) = (Instant::now(), RandomState::new(), HashSet::new());
    // With the plain limit, a slow case would shrink until it only just fails, and not every time.
    let limits = Limits { time: program.limits.time.mul_f64(1.25), ..program.limits };
    let mut first_failing = |candidates: &mut dyn Iterator<Item = (usize, C)>, than: &C| {
        let size = than.size();
        for (index, case) in candidates.take_while(|_| started.elapsed() < SHRINK_FOR) {
            if case.size() < size && tried.insert(hasher.hash_one(case.text())) {
                let run = program.run(&case, limits)?;
                if run.verdict != Verdict::Accepted {
                    return Ok(Some((index, case, run)));
                }
            }
        }
        anyhow::Ok(None)
    };

    // After a cut that works, go on from there: the bolder ones before it have just failed to.
    let mut resume = 0;
    loop {
        let numbered = || failure.case.simpler().enumerate();
        let found = first_failing(
            &mut numbered().skip(resume).chain(numbered().take(resume)),
            &failure.case,
        )?;
        let Some(found) = found else { break };
        (resume, failure.case, failure.run) = found;
    }
    if let Some((_, case, run)) =
        first_failing(&mut C::smallest().enumerate().skip(smallest_passed), &failure.case)?
    {
        (failure.case, failure.run) = (case, run);
    }
    Ok(())
}

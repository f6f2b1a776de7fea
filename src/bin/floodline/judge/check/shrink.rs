//! Makes a failure smaller.

use super::trial::{Tester, Trial};
use crate::judge::cases::{Case, Problem};
use crate::terminal::progress::Progress;
use anyhow::Result;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

const SHRINK_FOR: Duration = Duration::from_secs(15);

/// Returns a smaller case that fails too, if it finds one. `text` writes a case as a file.
///
/// It cuts the case down for as long as it fails. That can end far from the smallest failure, so
/// the time that is left goes to the small cases after the `smallest_passed` that have been run.
pub fn shrink<P: Problem>(
    tester: &Tester<'_, P>,
    failure: &Trial<P>,
    smallest_passed: usize,
    text: impl Fn(&[P::Part]) -> String,
) -> Result<Option<Trial<P>>> {
    let _spinner = Progress::new("shrinking", None);
    let started = Instant::now();
    let hasher = RandomState::new();
    let mut tried = HashSet::new();
    // With the plain limit, a slow case would shrink until it only just fails, and not every time.
    let problem = tester.problem;
    let time = tester.limits.time.mul_f64(1.25);
    type Numbered<'a, P> = &'a mut dyn Iterator<Item = (usize, Case<P>)>;
    let mut first_failing = |candidates: Numbered<'_, P>, than: &[P::Part]| {
        let size = problem.size(than);
        let in_time = candidates.take_while(|_| started.elapsed() < SHRINK_FOR);
        for (index, case) in in_time.filter(|(_, case)| problem.size(case) < size) {
            let input = text(&case);
            if tried.insert(hasher.hash_one(&input))
                && let Some(trial) = tester.run(case, input, time)?.if_failed()
            {
                return Ok(Some((index, trial)));
            }
        }
        anyhow::Ok(None)
    };

    // After a cut that works, go on from there: the bolder ones before it have just failed to.
    let mut best = None;
    let mut resume = 0;
    loop {
        let case = &best.as_ref().unwrap_or(failure).case;
        let cuts = || problem.simpler(case).enumerate();
        let found = first_failing(&mut cuts().skip(resume).chain(cuts().take(resume)), case)?;
        let Some((index, trial)) = found else { break };
        resume = index;
        best = Some(trial);
    }
    let mut small = problem.smallest().enumerate().skip(smallest_passed);
    while let Some((_, trial)) = first_failing(&mut small, &best.as_ref().unwrap_or(failure).case)?
    {
        best = Some(trial);
    }
    Ok(best)
}

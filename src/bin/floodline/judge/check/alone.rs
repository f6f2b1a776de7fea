//! Runs a part of a failing file by itself, to see whether it fails only after the others.

use super::run::Verdict;
use super::trial::{Tester, Trial};
use crate::judge::cases::Problem;
use anyhow::Result;

/// After a crash, each part of a file of up to so many is run alone.
const MOST_RUN_ALONE: usize = 10;

impl<P: Problem> Tester<'_, P> {
    /// Whether a part that has failed after another passes in a file of its own.
    pub fn passes_alone(&self, Trial { case, input, run, mistake, .. }: &Trial<P>) -> Result<bool> {
        let suspects = match (run.verdict, mistake) {
            // A program that printed no number for it has stopped reading.
            (_, Some(mistake)) => {
                match mistake.part.filter(|&part| part > 0 && mistake.number.is_some()) {
                    Some(part) => &case[part..=part],
                    None => return Ok(false),
                }
            }
            (Verdict::RuntimeError(_), _) if (2..=MOST_RUN_ALONE).contains(&case.len()) => case,
            _ => return Ok(false),
        };
        let passes = |case: &[P::Part]| {
            anyhow::Ok(
                self.run(case.to_vec(), self.problem.text(case), self.limits.time)?.run.verdict
                    == Verdict::Accepted,
            )
        };
        // The learner's own file may fail by its line ends.
        if *input != self.problem.text(case) && passes(case)? {
            return Ok(false);
        }
        suspects.chunks(1).try_fold(true, |all, part| Ok(all && passes(part)?))
    }
}

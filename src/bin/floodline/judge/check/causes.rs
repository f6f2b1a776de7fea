//! What may lie behind a failure. One cause is named where the evidence supports it, and else none.

use super::examine::{Report, Sanitized};
use super::run::Verdict;
use super::trial::{Failure, FirstCase, Trial};
use crate::judge::cases::Problem;

const UNMARKED: &str = "Cells are not marked as seen, or only when they leave the queue, or a mark is slow to look up.";
const NOT_UTF8: &str =
    "The source is not UTF-8. If its compiler or interpreter complains, save it as UTF-8.";
const SAMPLE_FAILS: &str = "The statement's sample fails too. Look for:\n\
    - The wrong judge. Compare the input below with what your program reads.\n\
    - freopen, or other use of a local file. Read standard input, and write standard output.";
const SAMPLE_PASSES: &str =
    "The statement's sample passes, so look for a bug that only so small an input shows.";

impl<P: Problem> Report<P> {
    /// One sentence.
    pub fn cause(&self, problem: &P) -> Option<String> {
        let Failure { trial, first_case, passes_alone, smaller, .. } =
            self.outcome.failure.as_ref()?;
        if let Some(FirstCase::NoFile(name)) = first_case {
            return Some(format!("There is no file {name}."));
        }
        let alone = || {
            format!(
                "State is left from the {0} before, since the {0} that fails passes alone.",
                P::PART
            )
        };
        // In a file of several parts, one number may be two answers that have run together.
        let from_answer = || match smaller.as_ref().unwrap_or(trial) {
            Trial { case, mistake: Some(mistake), .. } if case.len() == 1 => {
                problem.cause_of(&case[0], mistake.number?)
            }
            _ => None,
        };
        let is_unmarked = self.outcome.total_passed() > 0
            && matches!(trial.run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && matches!(&trial.case[..], [part] if problem.needs_marks(part));
        let found = self.bad_ending(problem, trial).or(passes_alone.then(alone));
        found.or_else(from_answer).or(is_unmarked.then(|| UNMARKED.to_string()))
    }

    /// What a person is told of a check that has failed: the cause, or else what to look for.
    pub fn advice(&self, problem: &P) -> Vec<String> {
        let is_foreign = self.source.as_ref().is_some_and(|source| !source.is_utf8);
        let hint = self.outcome.failure.as_ref().and_then(|failure| {
            // An interpreter that refuses the encoding says so itself.
            let may_be_encoding = is_foreign && !failure.trial.run.stderr.start.is_empty();
            let Trial { case, run, .. } = &failure.trial;
            let has_answered =
                problem.mistake(case, &run.stdout).is_none_or(|mistake| mistake.part.is_none());
            match failure
                .first_case
                .as_ref()
                .filter(|_| !may_be_encoding && !has_answered && self.fault.is_none())?
            {
                FirstCase::SamplePasses => Some(SAMPLE_PASSES.to_string()),
                _ => Some(SAMPLE_FAILS.to_string()),
            }
        });
        let cause = self.cause(problem).map(|cause| format!("Likely cause: {cause}"));
        is_foreign.then(|| NOT_UTF8.to_string()).into_iter().chain(cause.or(hint)).collect()
    }

    /// For a run whose only fault is how it ended.
    fn bad_ending(&self, problem: &P, Trial { case, run, .. }: &Trial<P>) -> Option<String> {
        let Verdict::RuntimeError(status) = run.verdict else { return None };
        let is_right = !run.stdout.is_empty() && problem.mistake(case, &run.stdout).is_none();
        if !is_right || self.sanitized == Sanitized::Failed {
            return None;
        }
        let may_be_c = self.source.as_ref().is_none_or(|source| source.language.has_sanitizers);
        // A crash has no code, or on Windows one below 0.
        let advice = if may_be_c && status.code() > Some(0) {
            " (in C or C++, return 0 from int main)"
        } else {
            ""
        };
        Some(format!(
            "The output was right, so look at what follows the printing: a judge needs the exit status 0{advice}."
        ))
    }
}

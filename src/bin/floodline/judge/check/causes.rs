//! The sentences that tell a person what may lie behind a failure.

use super::examine::{Report, Sanitized};
use super::run::Verdict;
use super::trial::Trial;
use crate::judge::cases::Problem;

/// What is known when the very first case fails. It is the smallest, so it may be a true bug.
pub enum FirstCase {
    /// The command names this source, which is not there.
    NoFile(String),
    SampleFails,
    SamplePasses,
}

impl<P: Problem> Report<P> {
    /// Of a check that has failed.
    pub fn causes(&self, problem: &P) -> Vec<String> {
        let mut causes = Vec::new();
        let is_foreign = self.source.as_ref().is_some_and(|source| !source.is_utf8);
        if is_foreign {
            causes.push(NOT_UTF8.to_string());
        }
        let Some(failure) = &self.outcome.failure else { return causes };
        // An interpreter that refuses the encoding says so itself.
        let may_be_encoding = is_foreign && !failure.trial.run.stderr.start.is_empty();
        let first_case = failure.first_case.as_ref().filter(|_| !may_be_encoding);
        causes
            .extend(self.bad_ending(problem, &failure.trial).or(first_case.map(FirstCase::cause)));
        causes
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
        let advice = if may_be_c && status.code() > Some(0) { RETURN_ZERO } else { "" };
        Some(format!("The output was right, but a judge also needs the exit status 0.{advice}"))
    }
}

const NOT_UTF8: &str =
    "The source is not UTF-8. If its compiler or interpreter complains, save it as UTF-8.";
const RETURN_ZERO: &str = " In C or C++, return 0 from int main.";

impl FirstCase {
    fn cause(&self) -> String {
        match self {
            FirstCase::NoFile(name) => format!("There is no file {name}."),
            FirstCase::SampleFails => "The statement's sample fails too. Likely causes:\n\
                - The wrong judge. Compare the input below with what your program reads.\n\
                - freopen, or other use of a local file. Read standard input, and write standard output."
                .to_string(),
            FirstCase::SamplePasses => "The statement's sample passes, so a wrong judge or freopen\n\
                is less likely than a bug that only so small an input shows."
                .to_string(),
        }
    }
}

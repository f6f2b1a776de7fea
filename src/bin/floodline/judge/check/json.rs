//! A report, as JSON.

use super::examine::{Report, Sanitized};
use super::run::text;
use super::trial::Failure;
use crate::judge::cases::Problem;
use serde::Serialize;

#[derive(Serialize)]
pub struct Json {
    verdict: &'static str,
    passed: usize,
    cause: Option<String>,
    #[serde(flatten)]
    failure: Option<JsonFailure>,
    cases: JsonCases,
    cut_short: bool,
    max_seconds: f64,
    max_memory_mb: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    build: Option<JsonBuild>,
}

#[derive(Serialize)]
struct JsonCases {
    smallest: usize,
    edges: usize,
    random: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    own: Option<usize>,
}

#[derive(Serialize)]
struct JsonFailure {
    input: String,
    expected: String,
    actual: String,
    stderr: String,
    stderr_start: String,
    difference: Option<String>,
    smaller_input: Option<String>,
}

#[derive(Serialize)]
struct JsonBuild {
    command: String,
    errors: Option<String>,
    sanitized_passed: Option<usize>,
    only_sanitized_fails: bool,
    fault: Option<String>,
    line: Option<usize>,
}

impl<P: Problem> Report<P> {
    pub fn json(&self, problem: &P) -> Json {
        let outcome = &self.outcome;
        let fault = self.fault.as_ref().map(|(_, fault)| fault);
        let failure =
            outcome.failure.as_ref().map(|Failure { trial, parts_before, smaller, .. }| {
                JsonFailure {
                    input: trial.input.clone(),
                    expected: problem.answers(&trial.case),
                    actual: text(&trial.run.stdout),
                    stderr: text(trial.run.stderr.last()),
                    stderr_start: text(trial.run.stderr.first()),
                    difference: trial.difference(*parts_before),
                    smaller_input: smaller.as_ref().map(|smaller| smaller.input.clone()),
                }
            });
        let build = self.source.as_ref().map(|source| JsonBuild {
            command: source.build.command(),
            errors: self.compiler_words(),
            sanitized_passed: match self.sanitized {
                Sanitized::Passed(count) => Some(count),
                _ => None,
            },
            only_sanitized_fails: self.sanitized == Sanitized::Failed,
            fault: fault.map(|fault| fault.cause.clone()),
            line: fault.and_then(|fault| Some(fault.line.as_ref()?.0)),
        });
        let [smallest, edges, random] = outcome.passed;
        let [max_seconds, max_memory_mb] = outcome.maxima();
        Json {
            verdict: self.verdict().code(),
            passed: outcome.total_passed(),
            cause: self.cause(problem),
            failure,
            cases: JsonCases { smallest, edges, random, own: outcome.own_passed },
            cut_short: outcome.cut_short_of.is_some(),
            max_seconds,
            max_memory_mb,
            build,
        }
    }
}

//! The learner's own file, from `--input`.

use super::shrink::shrink;
use super::trial::{Failure, Outcome, Tester, Trial};
use crate::judge::cases::Problem;
use crate::terminal::progress::during;
use crate::terminal::report::{helped, note};
use crate::terminal::source::Source;
use anyhow::Result;
use std::io::{self, Read};
use std::path::Path;

/// What may follow the last word of a line, or of the file.
const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

pub struct OwnFile<P: Problem> {
    parts: Vec<P::Part>,
    /// The file itself, if it is in the judge's format.
    exact: Option<String>,
}

impl<P: Problem> OwnFile<P> {
    pub fn read(problem: &P, path: &Path) -> Result<OwnFile<P>> {
        let mut bytes = Vec::new();
        let (name, parts) = Source::read(path, |source| {
            Ok((source.name.clone(), problem.read(Copying(source, &mut bytes))?))
        })?;
        if let Some(index) = parts.iter().position(Option::is_none) {
            let part = P::PART;
            let number = index + 1;
            let cause = format!(
                "{name}: {part} {number} is outside the judge's limits, so a right program may fail on it"
            );
            return Err(helped(cause, problem.limits()));
        }
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        let most = problem.most_parts();
        let text = String::from_utf8_lossy(&bytes);
        let fault = match parts.len().div_ceil(most) {
            ..=1 => first_fault(&text, &problem.text(&parts)),
            files => Some(format!("its {} {}s need {files} files", parts.len(), P::PART)),
        };
        if let Some(fault) = &fault {
            note(format!(
                "{name} is not in the judge's format, so your program gets it rewritten: {fault}"
            ));
        }
        Ok(OwnFile { parts, exact: fault.is_none().then(|| text.into_owned()) })
    }

    pub fn test(&self, tester: &Tester<'_, P>) -> Result<Outcome<P>> {
        let problem = tester.problem;
        let mut outcome = Outcome::new();
        let most = problem.most_parts();
        // A file of no rooms is a case too.
        let cases = self.parts.chunks(most).chain(self.parts.is_empty().then_some(&[][..]));
        for (passed, case) in cases.enumerate() {
            let input = self.exact.clone().unwrap_or_else(|| problem.text(case));
            let failed = during("checking", || tester.test(case.to_vec(), input, &mut outcome))?;
            outcome.own_passed = Some(passed + usize::from(failed.is_none()));
            if let Some(trial) = failed {
                outcome.failure = Some(look_into(tester, trial, passed * most)?);
                break;
            }
        }
        Ok(outcome)
    }
}

/// Finds a smaller input. If the file's line ends are what breaks the program, that has them too.
fn look_into<P: Problem>(
    tester: &Tester<'_, P>,
    trial: Trial<P>,
    parts_before: usize,
) -> Result<Failure<P>> {
    let clean = tester.problem.text(&trial.case);
    let passes_clean = clean != trial.input
        && tester.run(trial.case.clone(), clean, tester.limits.time)?.if_failed().is_none();
    let mut origin = "This is your own case.".to_string();
    let mut line_end = "\n";
    let mut file_end = "\n";
    if passes_clean {
        let ends = trial.input.trim_end_matches(BLANKS).split_inclusive('\n').map(blank_end);
        line_end = ends.max_by_key(|end| end.len()).filter(|end| !end.is_empty()).unwrap_or("\n");
        file_end = blank_end(&trial.input);
        origin += &format!(
            " It passes with plain line ends. Its lines end in {line_end:?} and the last in {file_end:?}, as do those of any smaller input below."
        );
    }
    let smaller = shrink(tester, &trial, 0, |case| {
        tester.problem.text(case).trim_end().replace('\n', line_end) + file_end
    })?;
    let passes_alone = tester.passes_alone(&trial)?;
    Ok(Failure { trial, origin, first_case: None, passes_alone, parts_before, smaller })
}

/// The first line where `text` differs from `clean`, by more than blanks at the end.
fn first_fault(text: &str, clean: &str) -> Option<String> {
    let mut found = text.trim_end_matches(BLANKS).lines().map(|line| line.trim_end_matches(BLANKS));
    let mut wanted = clean.lines();
    let shown = |line: Option<&str>| {
        line.map_or("the end".to_string(), |line| {
            format!(
                "\"{}\"",
                line.chars().take(30).flat_map(char::escape_default).collect::<String>()
            )
        })
    };
    let lines = (1..).map(|number| (number, found.next(), wanted.next()));
    let (number, found, wanted) =
        { lines }.find(|(_, found, wanted)| found != wanted || found.is_none())?;
    (found != wanted)
        .then(|| format!("line {number} is {}, in place of {}", shown(found), shown(wanted)))
}

fn blank_end(text: &str) -> &str {
    &text[text.trim_end_matches(BLANKS).len()..]
}

/// Keeps what is read. Bad input is then refused where it begins, even if it never ends.
struct Copying<'a, R>(R, &'a mut Vec<u8>);

impl<R: Read> Read for Copying<'_, R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.0.read(room).inspect(|&count| self.1.extend(&room[..count]))
    }
}

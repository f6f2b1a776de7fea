//! The second build of C and C++, and what its report says.

use super::run::{Run, Verdict};
use std::ffi::OsStr;

/// With the last, an index past a vector's size fails, even within its capacity.
pub const FLAGS: &str =
    "-O1 -g -fsanitize=address,undefined -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS";

/// No judge minds a leak, and undefined behaviour must fail the run. Every fault gets a trace.
pub const OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:allow_addr2line=1:print_legend=0",
    ),
    ("UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1"),
];

const ADDRESS: &str = "ERROR: AddressSanitizer: ";
const UNDEFINED: &str = ": runtime error: ";

/// What a sanitizer found.
pub struct Fault {
    pub cause: String,
    /// The innermost line of the learner's own file, and its text.
    pub line: Option<(usize, String)>,
}

impl Fault {
    pub fn of(run: &Run, name: &OsStr, source: &[u8]) -> Option<Fault> {
        let (report, cause) = report(run)?;
        let name = format!("{}:", name.to_string_lossy());
        let mut places = report.match_indices(&name);
        let line = places.find_map(|(at, _)| {
            let before = report[..at].chars().next_back();
            before.is_none_or(|c| c.is_whitespace() || std::path::is_separator(c)).then_some(())?;
            report[at + name.len()..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        });
        let text = String::from_utf8_lossy(source);
        let with_text =
            |line: usize| Some((line, text.lines().nth(line.checked_sub(1)?)?.trim().into()));
        Some(Fault { cause, line: line.and_then(with_text) })
    }
}

/// Whether a run of the second build says anything about the program. That build needs more time,
/// memory and stack than the plain one, and on some systems it cannot start.
pub fn can_judge(run: &Run) -> bool {
    match run.verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit => false,
        Verdict::RuntimeError(_) => report(run).is_some_and(|(_, cause)| cause != "stack-overflow"),
        _ => true,
    }
}

/// The report from its first line on, and the cause that it gives.
fn report(run: &Run) -> Option<(String, String)> {
    let Verdict::RuntimeError(_) = run.verdict else { return None };
    let stderr = String::from_utf8_lossy(&run.stderr.end);
    let found = [(ADDRESS, " on "), (UNDEFINED, "\n")].into_iter();
    let (at, mark, end) =
        found.filter_map(|(mark, end)| Some((stderr.rfind(mark)?, mark, end))).max()?;
    let cause = stderr[at + mark.len()..].lines().next()?.split(end).next()?;
    let start = stderr[..at].rfind('\n').map_or(0, |at| at + 1);
    Some((stderr[start..].to_string(), cause.to_string()))
}

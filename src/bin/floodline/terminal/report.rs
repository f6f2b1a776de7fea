//! Errors and notes, on standard error.

use floodline::format;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// A file's name, for a message.
pub fn shown(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

/// A control character could garble the terminal, forge a line, or hide a mistake.
pub fn escaped(text: &str) -> String {
    let visible = |char: char| {
        if char.is_control() { char.escape_default().to_string() } else { char.to_string() }
    };
    text.chars().map(visible).collect()
}

/// An error with a way to fix it.
pub fn helped(cause: impl Display, help: impl Display) -> anyhow::Error {
    anyhow::anyhow!("{cause}\n  help: {help}")
}

/// A fault in the input called `name`, as `name:line:column: cause`.
pub fn bad_input(name: &str, error: &format::Error) -> anyhow::Error {
    let text = escaped(&error.to_string());
    let cause = match (std::error::Error::source(error), error.line()) {
        (Some(source), _) => format!("{name}: {text}: {source}"),
        (None, Some(_)) => format!("{name}:{text}"),
        (None, None) => format!("{name}: {text}"),
    };
    match error.help() {
        Some(help) => helped(cause, help),
        None => anyhow::Error::msg(cause),
    }
}

pub fn error(error: &anyhow::Error) {
    labelled("error", "1;31", format_args!("{error:#}"));
}

pub fn note(message: impl Display) {
    labelled("note", "1;36", message);
}

fn labelled(label: &str, style: &str, message: impl Display) {
    let mut stderr = io::stderr().lock();
    // Windows consoles need setting up for colour, and get none.
    let colour = cfg!(unix)
        && stderr.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let label = if colour { format!("\x1B[{style}m{label}:\x1B[0m") } else { format!("{label}:") };
    // If standard error is closed, there is no one to tell.
    let _ = writeln!(stderr, "{label} {message}");
}

//! The `floodline` program. It uses the library's public API alone.

mod cli;
mod commands;
mod judge;
mod map;
mod save;
mod terminal;

use std::io::Write;
use std::process::ExitCode;
use terminal::{output, report, signals};

/// How a command ended, if its input was good.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    /// The answer is no: `path` found none, or `check` found a bug.
    No = 1,
}

/// The exit status for bad usage or input, and for whatever the system refuses.
const FAILED: u8 = 2;

fn main() -> ExitCode {
    signals::exit_on_abort(FAILED);
    let command = cli::parse();
    let out = output::Output::new();
    let result = command.run(&out);
    // Answers that came before an error stay printed.
    let result = match (result, output::unless_closed((&out).flush())) {
        (Ok(_), Err(error)) => Err(error.into()),
        (result, _) => result,
    };
    match result {
        Ok(status) => ExitCode::from(status as u8),
        // A command whose answer may be no keeps its status, and does not end this way.
        Err(error) if error.downcast_ref().is_some_and(output::is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            report::error(&error);
            ExitCode::from(FAILED)
        }
    }
}

//! Tests of the `floodline` program, run as a user runs it.

#[cfg(unix)]
mod as_on_a_judge;
#[cfg(unix)]
mod cases;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod docs;
mod field_cases;
#[cfg(unix)]
mod files;
mod judge;
mod maps;
#[cfg(unix)]
mod processes;
mod program;
mod robots;
mod run;
#[cfg(unix)]
mod sources;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod wrong_solutions;

//! `floodline check`

use crate::Status;
use crate::cases::{Case, CowCase, PlanArgs, TilesCase};
use crate::check::{self, Limits, Outcome, Program};
use crate::output::{Output, unless_closed};
use crate::report::{helped, shown};
use crate::save::{Content, Guard, save};
use crate::source::Source;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Find the smallest input that breaks your own solution
#[derive(clap::Args)]
#[command(
    after_help = "The program reads one judge file from standard input, and is run once for each case. The verdict
is AC, WA, RE, TLE, MLE or OLE, and any but AC exits with 1. This is no sandbox: the program runs
with all of your rights. It needs Unix.

Examples:
  floodline check cow -- python3 mine.py
  floodline check tiles --save failing.in -- ./a.out"
)]
pub struct Args {
    /// The problem that the program solves
    problem: Problem,
    /// Wall-clock time for each run
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    time_limit: Duration,
    /// Resident memory for each run
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    #[command(flatten)]
    plan: PlanArgs,
    /// Try only your own case
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Write the failing input
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The program, and its arguments
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Problem {
    #[value(alias = "poj1979")]
    Tiles,
    #[value(alias = "poj3278")]
    Cow,
}

impl Args {
    pub fn run(&self, out: &Output) -> Result<Status> {
        match self.problem {
            Problem::Tiles => self.check::<TilesCase>(out),
            Problem::Cow => self.check::<CowCase>(out),
        }
    }

    fn check<C: Case>(&self, out: &Output) -> Result<Status> {
        if let Some(path) = &self.save {
            let mut guard = Guard::default();
            self.input.iter().for_each(|input| guard.reads("--input", input, Content::Text));
            for word in &self.program {
                guard.reads("the program's", word.as_ref(), Content::Text);
            }
            guard.writes("--save", path, Content::Text)?;
        }
        let own = self.input.as_deref().map(own_cases::<C>).transpose()?;
        let limits = Limits { time: self.time_limit, memory: u64::from(self.memory_limit) << 20 };
        let program = Program::new(&self.program, limits)?;
        let outcome: Outcome<C> = match own {
            Some(cases) => check::try_each(&program, cases)?,
            None => check::search(&program, &self.plan)?,
        };
        // Neither the file nor the report is lost when the other cannot be written.
        let saved = self.save.as_deref().zip(outcome.failure.as_ref()).map(|(path, failure)| {
            save(path, |file| file.write_all(failure.case.text().as_bytes()))
        });
        unless_closed(if self.json {
            out.json(&outcome.json())
        } else {
            outcome.write(limits, out)
        })?;
        saved.transpose()?;
        Ok(if outcome.failure.is_some() { Status::No } else { Status::Done })
    }
}

fn own_cases<C: Case>(path: &Path) -> Result<Vec<C>> {
    Source::read(path, |source| C::read(source))?.into_iter().collect::<Option<_>>().ok_or_else(
        || {
            let cause = format!(
                "{} is outside the judge's limits, so a right program may fail on it",
                shown(path)
            );
            helped(cause, "rooms are at most 20 x 20, and N and K at most 100000")
        },
    )
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 1e-3..=1e6) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds from 0.001 to 1000000"),
    }
}

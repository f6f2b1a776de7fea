//! `floodline check`

use crate::Status;
use crate::judge::cases::{Judge, Kind, PlanArgs, Problem};
use crate::judge::check::{self, Limits, OwnFile, Program, Tester};
use crate::save::{Content, Guard, save};
use crate::terminal::output::{Output, unless_closed};
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// The longest right answer, a route of 100,000 steps, is a seventh of this.
const OUTPUT_LIMIT: usize = 1 << 22;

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
    /// The judge that the program is written for
    judge: Judge,
    /// Wall-clock time for each run
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    time_limit: Duration,
    /// Resident memory for each run
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    #[command(flatten)]
    plan: PlanArgs,
    /// Try only your own file, and shrink it if it fails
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

impl Args {
    pub fn run(&self, out: &Output) -> Result<Status> {
        match &self.judge.kind {
            Kind::Rooms(rooms) => self.check(rooms, out),
            Kind::Pairs(pairs) => self.check(pairs, out),
        }
    }

    fn check(&self, problem: &impl Problem, out: &Output) -> Result<Status> {
        if let Some(path) = &self.save {
            let mut guard = Guard::default();
            self.input.iter().for_each(|input| guard.reads("--input", input, Content::Text));
            for word in &self.program {
                guard.reads("the program's", word.as_ref(), Content::Text);
            }
            guard.writes("--save", path, Content::Text)?;
        }
        let own = self.input.as_deref().map(|path| OwnFile::read(problem, path)).transpose()?;
        let memory = u64::from(self.memory_limit) << 20;
        let limits = Limits { time: self.time_limit, memory, output: OUTPUT_LIMIT };
        let tester = Tester { problem, program: Program::new(&self.program)?, limits };
        let outcome = match own {
            Some(file) => file.test(&tester)?,
            None => check::search(&tester, &self.plan)?,
        };
        // Neither the file nor the report is lost when the other cannot be written.
        let saved = self.save.as_deref().zip(outcome.failure.as_ref()).map(|(path, failure)| {
            save(path, |file| file.write_all(failure.trial.input.as_bytes()))
        });
        unless_closed(if self.json {
            out.json(&outcome.json(problem))
        } else {
            outcome.write(&tester, out)
        })?;
        saved.transpose()?;
        Ok(if outcome.failure.is_some() { Status::No } else { Status::Done })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 1e-3..=1e6) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds from 0.001 to 1000000"),
    }
}

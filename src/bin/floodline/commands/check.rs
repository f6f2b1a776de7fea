//! `floodline check`

use crate::Status;
use crate::judge::cases::{Judge, Kind, PlanArgs, Problem};
use crate::judge::check::{Cases, Limits, OwnFile, Solution, Verdict, examine};
use crate::save::{Content, Guard, save};
use crate::terminal::output::{Output, unless_closed};
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The longest right answer, a route of 100,000 steps, is a seventh of this.
const OUTPUT_LIMIT: usize = 1 << 22;

/// Find the smallest input that breaks your own solution
#[derive(clap::Args)]
#[command(
    override_usage = "floodline check [OPTIONS] <JUDGE> <FILE>
       floodline check [OPTIONS] <JUDGE> -- <PROGRAM>...",
    after_help = "The program reads one judge file from standard input, and is run once for each case. A source is
built as judges do, and C or C++ once more with sanitizers; CC and CXX name other compilers. The
verdict is AC, CE, WA, RE, TLE, MLE or OLE, and any but AC exits with 1. This is no sandbox: the
program runs with all of your rights.

Examples:
  floodline check poj1979 mine.c
  floodline check cow -- python3 mine.py
  floodline check tiles --save failing.in -- ./a.out"
)]
pub struct Args {
    /// The judge that the program is written for
    #[arg(value_parser = Judge::parser())]
    judge: Judge,
    /// Your source in C, C++, Python, Java, JavaScript or Rust, or a file that can be run
    #[arg(required_unless_present = "program", conflicts_with = "program")]
    file: Option<PathBuf>,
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
    /// In place of FILE: any program, and its arguments
    #[arg(last = true)]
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
            for word in self.program.iter().map(Path::new).chain(self.file.as_deref()) {
                guard.reads("the program's", word, Content::Text);
            }
            guard.writes("--save", path, Content::Text)?;
        }
        let cases = match &self.input {
            Some(path) => Cases::Own(OwnFile::read(problem, path)?),
            None => Cases::Planned(&self.plan),
        };
        let solution =
            self.file.as_deref().map_or(Solution::Command(&self.program), Solution::File);
        let memory = u64::from(self.memory_limit) << 20;
        let limits = Limits { time: self.time_limit, memory, output: OUTPUT_LIMIT };
        let report = examine(problem, solution, &cases, limits)?;
        // Neither the file nor the report is lost when the other cannot be written.
        let to_save = self.save.as_deref().zip(report.failing_input());
        let saved =
            to_save.map(|(path, input)| save(path, |file| file.write_all(input.as_bytes())));
        unless_closed(if self.json {
            out.json(&report.json(problem))
        } else {
            report.write(problem, out)
        })?;
        saved.transpose()?;
        Ok(if report.verdict() == Verdict::Accepted { Status::Done } else { Status::No })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 1e-3..=1e6) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds from 0.001 to 1000000"),
    }
}

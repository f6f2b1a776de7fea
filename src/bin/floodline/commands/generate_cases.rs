//! `floodline gen JUDGE`: a subcommand for each row of the table of judges.

use crate::judge::cases::{JUDGES, Judge, Kind, PlanArgs, Problem};
use crate::save::save;
use crate::terminal::report::{note, shown};
use anyhow::{Context, Result};
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};
use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

pub struct JudgeCases {
    judge: Judge,
    flags: Flags,
}

#[derive(Args)]
struct Flags {
    /// The folder, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    plan: PlanArgs,
}

impl JudgeCases {
    pub fn write(&self) -> Result<()> {
        match &self.judge.kind {
            Kind::Rooms(rooms) => self.flags.write(rooms),
            Kind::Pairs(pairs) => self.flags.write(pairs),
        }
    }
}

impl Flags {
    fn write(&self, problem: &impl Problem) -> Result<()> {
        let folder = shown(&self.out);
        fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot make the folder {folder}"))?;
        let plan = self.plan.plan(problem);
        let sample = problem.sample();
        let sample_text = problem.text(&sample);
        let others = plan.cases().filter(|planned| problem.text(&planned.case) != sample_text);
        let others = others.map(|planned| (planned.name, planned.case));

        let digits = plan.len.to_string().len();
        let mut written = HashSet::new();
        for ((name, case), number) in [("sample", sample)].into_iter().chain(others).zip(1u64..) {
            let input = self.out.join(format!("{number:0digits$}-{name}.in"));
            let answer = input.with_extension("out");
            save(&input, |file| file.write_all(problem.text(&case).as_bytes()))?;
            save(&answer, |file| file.write_all(problem.answers(&case).as_bytes()))?;
            written.insert(input);
        }
        let plural = if written.len() == 1 { "" } else { "s" };
        note(format!("wrote {} case{plural} to {folder}", written.len()));
        self.note_other_inputs(&written);
        Ok(())
    }

    /// A script that takes every `.in` file of the folder would run these too.
    fn note_other_inputs(&self, written: &HashSet<PathBuf>) {
        const NAMED: usize = 5;
        let files = fs::read_dir(&self.out).into_iter().flatten().flatten().map(|file| file.path());
        let mut others: Vec<_> = files
            .filter(|path| path.extension().is_some_and(|ending| ending == "in"))
            .filter(|path| !written.contains(path))
            .map(|path| shown(&path))
            .collect();
        others.sort();
        if others.len() > NAMED {
            let rest = others.split_off(NAMED).len();
            others.push(format!("and {rest} more"));
        }
        if !others.is_empty() {
            note(format!("this run did not write {}", others.join(", ")));
        }
    }
}

impl Subcommand for JudgeCases {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(JUDGES.iter().map(|judge| {
            let name = judge.name;
            Flags::augment_args(Command::new(name))
                .aliases(judge.aliases)
                .about(format!("Write .in and .out files for {}", judge.description()))
                .after_help(format!(
                    "Example:\n  floodline gen {name} --cases 30 --out {name}-cases"
                ))
        }))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        JudgeCases::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        Judge::named(name).is_ok()
    }
}

impl FromArgMatches for JudgeCases {
    fn from_arg_matches(matches: &ArgMatches) -> Result<JudgeCases, clap::Error> {
        let missing = || clap::Error::new(clap::error::ErrorKind::MissingSubcommand);
        let (name, flags) = matches.subcommand().ok_or_else(missing)?;
        let judge = Judge::named(name).map_err(|_| missing())?;
        Ok(JudgeCases { judge, flags: Flags::from_arg_matches(flags)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        JudgeCases::from_arg_matches(matches).map(|cases| *self = cases)
    }
}

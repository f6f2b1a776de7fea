//! The list of commands. Each command's own arguments are in its file.

use crate::Status;
use crate::commands::{check, clean, cow, distances, fill, generate, manual, path, regions, tiles};
use crate::judge::cases::Judge;
use crate::map::spot::Spot;
use crate::terminal::output::Output;
use crate::terminal::report::escaped;
use clap::error::ContextKind;
use clap::{CommandFactory, Parser};
use std::ffi::OsString;

/// Flood fill on grids, and fewest moves on a number line
#[derive(Parser)]
#[command(
    name = "floodline",
    version,
    after_help = "X is the column and Y the row; 0,0 is the upper left. \"-\" is standard input.
Exit status: 0 done; 1 the answer is no; 2 bad usage or input.

Example:
  echo 5 17 | floodline cow --explain"
)]
pub enum Command {
    #[command(visible_alias = "poj1979", aliases = ["hdu1312", "aoj1130"])]
    Tiles(tiles::Args),
    #[command(visible_alias = "poj3278")]
    Cow(cow::Args),
    Fill(fill::Args),
    Regions(regions::Args),
    Clean(clean::Args),
    Path(path::Args),
    Distances(distances::Args),
    Check(check::Args),
    Gen(generate::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(self, out: &Output) -> anyhow::Result<Status> {
        match self {
            Command::Tiles(args) => args.run(out)?,
            Command::Cow(args) => args.run(out)?,
            Command::Fill(args) => args.run(out)?,
            Command::Regions(args) => args.run(out)?,
            Command::Clean(args) => args.run(out)?,
            Command::Path(args) => return args.run(out),
            Command::Distances(args) => args.run(out)?,
            Command::Check(args) => return args.run(out),
            Command::Gen(args) => args.run(out)?,
            Command::Completions(args) => args.run(Command::command(), out)?,
            Command::Man(args) => args.run(Command::command(), out)?,
        }
        Ok(Status::Done)
    }
}

pub fn parse() -> Command {
    let args = || with_one_point_a_flag(with_the_judge_in_lower_case());
    Command::try_parse_from(args()).unwrap_or_else(|error| {
        // The parser quotes arguments as they are, so it is given the same ones made harmless.
        let harmless = args().into_iter().map(|arg| escaped(&arg.to_string_lossy()));
        without_a_wrong_judge(Command::try_parse_from(harmless).err().unwrap_or(error)).exit()
    })
}

/// The parser suggests the command that is spelled most alike. For a judge, that is another problem.
fn without_a_wrong_judge(mut error: clap::Error) -> clap::Error {
    let name = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
    match name.map(|name| (Judge::named(&name), name)) {
        Some((Err(names), name)) if is_gen() => {
            return clap::Error::raw(error.kind(), format!("'{name}' is not 'map', and {names}\n"));
        }
        Some((_, name)) if name.contains(char::is_numeric) => {
            error.remove(ContextKind::SuggestedSubcommand);
        }
        _ => {}
    }
    error
}

fn is_gen() -> bool {
    std::env::args_os().nth(1).is_some_and(|command| command == "gen")
}

/// A judge's name is a command too, and the parser minds the case of those.
fn with_the_judge_in_lower_case() -> impl Iterator<Item = OsString> {
    let place = 1 + usize::from(is_gen());
    std::env::args_os().enumerate().map(move |(index, arg)| {
        let is_judge = index == place && Judge::named(&arg.to_string_lossy()).is_ok();
        if is_judge { arg.to_ascii_lowercase() } else { arg }
    })
}

/// Rewrites `--from A B` as `--from A --from B`, where B is a point. A list that the parser
/// gathered by itself would also swallow the MAP or a flag that follows it.
fn with_one_point_a_flag(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut rewritten: Vec<OsString> = Vec::new();
    let mut in_flags = true;
    for arg in args {
        let follows_a_start = match &rewritten[..] {
            [.., flag, _] if flag == "--from" => true,
            [.., last] => last.as_encoded_bytes().starts_with(b"--from="),
            [] => false,
        };
        let is_point = arg.to_str().is_some_and(|arg| matches!(arg.parse(), Ok(Spot::At(..))));
        if follows_a_start && is_point && in_flags {
            rewritten.push("--from".into());
        }
        in_flags &= arg != "--";
        rewritten.push(arg);
    }
    rewritten
}

//! `floodline cow`

use crate::judge::args::JudgeArgs;
use crate::judge::explain;
use crate::terminal::output::Output;
use crate::terminal::report::{bad_input, helped};
use anyhow::{Context, Result, ensure};
use floodline::format::{CowReader, Pair};
use floodline::line::{self, Leg, Move, Route, Rule};
use floodline::naive;
use serde::Serialize;
use std::io::Write;

/// Find the fewest moves from N to K by -1, +1 and x2 (POJ 3278, Catch That Cow)
#[derive(clap::Args)]
#[command(
    after_help = r#"The input is one or more pairs "N K", up to 18446744073709551615. A position is never negative.
A goal that the moves cannot reach prints "unreachable".

Examples:
  echo 5 17 | floodline cow --explain
  echo 0 11 | floodline cow --moves=+1:8,-1:8,x2:1,x3:2,x5:4"#
)]
pub struct Args {
    /// Any of +1, -1 and up to four multipliers xM, each with an optional :COST
    #[arg(long, value_name = "RULE", default_value = "+1,-1,x2", allow_hyphen_values = true)]
    moves: String,
    /// How to solve them
    #[arg(long, value_name = "NAME", default_value = "log")]
    solver: Solver,
    /// Show each route, one line to a leg
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    common: JudgeArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Solver {
    /// Divides back from K, for any pair and any moves
    Log,
    /// Breadth-first search, for numbers up to 2^26 and the default moves
    Bfs,
    /// Tries every sequence of up to 14 moves; with other moves, Dijkstra over 2^20 positions
    Naive,
}

#[derive(Serialize)]
struct Json {
    case: u64,
    from: u64,
    to: u64,
    cost: Option<u128>,
    legs: Vec<JsonLeg>,
}

#[derive(Serialize)]
struct JsonLeg {
    r#move: String,
    count: u64,
    from: u128,
    to: u128,
    cost: u128,
}

const USE_LOG: &str = "use --solver log, which takes any pair and any moves";

impl Args {
    pub fn run(&self, out: &Output) -> Result<()> {
        let rule: Rule = self.moves.parse().map_err(|error| bad_input("--moves", &error))?;
        let other_moves = (rule != Rule::default()).then_some(&rule);
        if self.solver == Solver::Bfs && other_moves.is_some() {
            return Err(helped(
                "the bfs solver knows only the moves +1,-1,x2 at a cost of 1",
                USE_LOG,
            ));
        }
        let (source, mode) = self.common.open(out)?;
        let name = source.name.clone();
        let mut pairs = CowReader::new(source, mode);
        let mut case = 0;
        while let Some(pair @ Pair { from, to }) =
            pairs.next_pair().map_err(|error| bad_input(&name, &error))?
        {
            case += 1;
            let which = || format!("{name}: pair {case} ({from} {to})");
            if !self.explain && !self.common.json {
                out.answer(self.solve(pair, other_moves).with_context(which)?)?;
                continue;
            }
            // Only `log` keeps routes. Its route must cost what any other solver has found.
            let other = (self.solver != Solver::Log).then(|| self.solve(pair, other_moves));
            let other = other.transpose().with_context(which)?;
            let route = rule.route(from, to).with_context(which)?;
            ensure!(
                other.is_none_or(|cost| cost == route.as_ref().map(Route::cost)),
                "the solvers disagree on {from} {to}: this is a bug"
            );
            self.print_route(case, pair, route.as_ref(), out)?;
        }
        Ok(())
    }

    fn solve(&self, Pair { from, to }: Pair, other_moves: Option<&Rule>) -> Result<Option<u128>> {
        let steps = match (self.solver, other_moves) {
            (Solver::Log, Some(rule)) => return Ok(rule.min_cost(from, to)?),
            (Solver::Naive, Some(rule)) => {
                return dijkstra(rule, from, to).map_err(|error| helped(error, USE_LOG));
            }
            (Solver::Log, None) => line::min_steps(from, to),
            (Solver::Naive, None) => {
                naive::min_steps(from, to).map_err(|error| helped(error, USE_LOG))?
            }
            (Solver::Bfs, _) => {
                line::min_steps_bfs(from, to).map_err(|error| helped(error, USE_LOG))?
            }
        };
        Ok(Some(steps.into()))
    }

    fn print_route(
        &self,
        case: u64,
        Pair { from, to }: Pair,
        route: Option<&Route>,
        mut out: &Output,
    ) -> std::io::Result<()> {
        let cost = route.map(Route::cost);
        if self.common.json {
            let leg = |&Leg { step, count, from, to, cost, .. }| JsonLeg {
                r#move: step.to_string(),
                count,
                from,
                to,
                cost,
            };
            let legs = route.map(Route::legs).unwrap_or_default().iter().map(leg).collect();
            return out.json(&Json { case, from, to, cost, legs });
        }
        out.answer(cost)?;
        match route {
            Some(route) => explain::route(route, out),
            None => writeln!(out, "  these moves have no route from {from} to {to}"),
        }
    }
}

fn dijkstra(rule: &Rule, from: u64, to: u64) -> Result<Option<u128>, naive::OutOfRange> {
    let multipliers = rule.moves().filter_map(|(step, cost)| match step {
        Move::Times(factor) => Some(naive::Multiplier { factor, cost }),
        _ => None,
    });
    naive::min_cost(
        from,
        to,
        rule.cost(Move::Up),
        rule.cost(Move::Down),
        &multipliers.collect::<Vec<_>>(),
    )
}

//! `floodline path`

use crate::map_args::MapArgs;
use crate::output::{Output, Streamed, unless_closed, xy};
use crate::progress::{Progress, during};
use crate::source::{Source, is_standard};
use crate::spot::{Spot, start};
use crate::{Status, picture};
use anyhow::{Result, ensure};
use floodline::{Grid, GridError, Point, Searcher, format};
use serde::Serialize;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Count the steps of a shortest path between two cells of a map
#[derive(clap::Args)]
#[command(after_help = r#"If there is no path, it prints "unreachable" and exits with 1.

Every step counts 1, a diagonal too. So these are not Moving AI's octile lengths, which count a
diagonal as the square root of 2 and cut no corners.

Example:
  floodline gen map maze --size 41 | floodline path - --from 0,0 --to 40,40 --picture path.png"#)]
pub struct Args {
    /// The start; with --walls, a letter will do [default: the "@" of a text grid]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Spot>,
    /// The goal; with --walls, a letter will do
    #[arg(
        long,
        value_name = "X,Y",
        allow_hyphen_values = true,
        required_unless_present = "scenario"
    )]
    to: Option<Spot>,
    /// Answer each row of a Moving AI scenario on its own line, and exit with 0
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "picture"])]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    common: MapArgs,
}

#[derive(Serialize)]
struct Json<Points> {
    from: [usize; 2],
    to: [usize; 2],
    steps: Option<u64>,
    path: Points,
}

/// The answer for one pair of ends. The path is empty if there is none, or nothing needs it.
#[derive(Default)]
struct Found {
    steps: Option<u64>,
    path: Vec<Point>,
}

impl Args {
    pub fn run(&self, out: &Output) -> Result<Status> {
        match (&self.scenario, self.to) {
            (Some(scenario), _) => self.run_scenario(scenario, out).map(|()| Status::Done),
            (None, Some(to)) => self.run_one(to, out),
            (None, None) => unreachable!("the parser requires one of the two"),
        }
    }

    fn run_one(&self, to: Spot, out: &Output) -> Result<Status> {
        let map = self.common.load(None)?;
        let (grid, from, to) = (map.grid(), start(self.from, &map)?, to.on(&map, "goal")?);
        let found = during("searching", || self.find(&mut Searcher::new(), grid, from, to))?;
        self.common.draw(|| match found.steps {
            Some(_) => picture::path(grid, &found.path),
            None => picture::no_path(grid, &grid.fill(from, self.common.connectivity())?, from, to),
        })?;
        unless_closed(self.print(from, to, &found, out))?;
        Ok(if found.steps.is_some() { Status::Done } else { Status::No })
    }

    fn run_scenario(&self, scenario: &Path, mut out: &Output) -> Result<()> {
        ensure!(
            !(is_standard(scenario) && is_standard(&self.common.map)),
            "the map and the scenario cannot both be standard input"
        );
        let map = self.common.load(None)?;
        let trips = Source::read(scenario, |source| format::read_scenario(source, map.grid()))?;
        // Answers on the terminal are their own sign of progress.
        let watched = std::io::stdout().is_terminal();
        let progress = if watched {
            Progress::NONE
        } else {
            Progress::new("searching", Some(trips.len() as u64))
        };
        let mut searcher = Searcher::new();
        for trip in trips {
            let grid = map.water().filter(|water| water.is_open(trip.from)).unwrap_or(map.grid());
            let found = match self.find(&mut searcher, grid, trip.from, trip.to) {
                Err(GridError::OnWall { .. }) => Found::default(),
                found => found?,
            };
            self.print(trip.from, trip.to, &found, out)?;
            progress.advance(1);
            if watched {
                out.flush()?;
            }
        }
        Ok(())
    }

    fn find(
        &self,
        searcher: &mut Searcher,
        grid: &Grid,
        from: Point,
        to: Point,
    ) -> Result<Found, GridError> {
        let connectivity = self.common.connectivity();
        if self.common.json || self.common.wants_picture() {
            let path = searcher.path(grid, from, to, connectivity)?.unwrap_or_default();
            Ok(Found { steps: (path.len() as u64).checked_sub(1), path })
        } else {
            Ok(Found {
                steps: searcher.count_steps(grid, from, to, connectivity)?,
                path: Vec::new(),
            })
        }
    }

    fn print(&self, from: Point, to: Point, found: &Found, out: &Output) -> std::io::Result<()> {
        if !self.common.json {
            return out.answer(found.steps);
        }
        let path = Streamed(found.path.iter().copied().map(xy));
        out.json(&Json { from: xy(from), to: xy(to), steps: found.steps, path })
    }
}

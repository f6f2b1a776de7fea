//! `floodline path`

use crate::Status;
use crate::map::args::MapArgs;
use crate::map::picture;
use crate::map::site::Site;
use crate::map::spot::{Spot, start};
use crate::terminal::output::{Output, Streamed, unless_closed, xy};
use crate::terminal::progress::{Progress, during};
use crate::terminal::source::{Source, is_standard};
use anyhow::{Result, ensure};
use floodline::{Grid, GridError, Point, Router, Searcher, format};
use serde::Serialize;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Find the steps or the length of a shortest path between two cells of a map
#[derive(clap::Args)]
#[command(after_help = r#"If there is no path, it prints "unreachable" and exits with 1.

Every step counts 1, and with --connectivity 8 a diagonal may cut a corner. For a path that a body
can walk, and for Moving AI's published lengths, use --octile.

Examples:
  floodline gen map rooms --size 63 | floodline path - --from 3,3 --to 59,59 --octile
  floodline gen map maze --size 41 | floodline path - --from 0,0 --to 40,40 --picture path.png"#)]
pub struct Args {
    /// The start: a cell, or metres on a robot map; with --walls, a letter will do [default: the "@" of a text grid]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Spot>,
    /// The goal, given in the same way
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
    /// Move in eight directions and cut no corner; print the length, in which a diagonal is √2
    #[arg(long, conflicts_with = "connectivity")]
    octile: bool,
    #[command(flatten)]
    common: MapArgs,
}

#[derive(Serialize)]
struct Json<Points, Places> {
    from: [usize; 2],
    to: [usize; 2],
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<Option<f64>>,
    path: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Places>,
}

/// The answer for one pair of ends, as far as it is needed.
enum Found {
    Nothing,
    Steps(u64),
    /// An octile length, in cells.
    Length(f64),
    Path(Vec<Point>),
}

/// What answers the trips on one grid.
enum Finder {
    Steps(Searcher),
    Octile,
    Prepared(Box<Router>),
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
        let site = self.common.load(None)?;
        let grid = site.grid();
        let from = start(self.from, &site)?;
        let to = to.on(&site, "goal")?;
        let mut finder = if self.octile { Finder::Octile } else { Finder::Steps(Searcher::new()) };
        let found = during("searching", || self.find(&mut finder, grid, from, to))?;
        self.common.draw(|| match &found {
            Found::Path(path) => picture::path(&site, path),
            _ => picture::no_path(&site, &grid.fill(from, self.common.connectivity())?, from, to),
        })?;
        unless_closed(self.print(&site, from, to, &found, out))?;
        Ok(if matches!(found, Found::Nothing) { Status::No } else { Status::Done })
    }

    fn run_scenario(&self, scenario: &Path, mut out: &Output) -> Result<()> {
        ensure!(
            !(is_standard(scenario) && is_standard(&self.common.map)),
            "the map and the scenario cannot both be standard input"
        );
        let site = self.common.load(None)?;
        let trips = Source::read(scenario, |source| format::read_scenario(source, site.grid()))?;
        let water = site.water()?;
        let mut grounds = Vec::new();
        for grid in [site.grid()].into_iter().chain(water.as_deref()) {
            let finder = match self.octile {
                true => Finder::Prepared(during("preparing", || Router::new(grid))?.into()),
                false => Finder::Steps(Searcher::new()),
            };
            grounds.push((grid, finder));
        }
        // Answers on the terminal are their own sign of progress.
        let watched = std::io::stdout().is_terminal();
        let progress = if watched {
            Progress::NONE
        } else {
            Progress::new("searching", Some(trips.len() as u64))
        };
        for format::Trip { from, to, .. } in trips {
            let found =
                match grounds.iter_mut().find(|(grid, _)| grid.is_open(from) && grid.is_open(to)) {
                    Some((grid, finder)) => self.find(finder, grid, from, to)?,
                    None => Found::Nothing,
                };
            self.print(&site, from, to, &found, out)?;
            progress.advance(1);
            if watched {
                out.flush()?;
            }
        }
        Ok(())
    }

    fn find(
        &self,
        finder: &mut Finder,
        grid: &Grid,
        from: Point,
        to: Point,
    ) -> Result<Found, GridError> {
        let way = self.common.connectivity();
        let found = match (finder, self.common.json || self.common.wants_picture()) {
            (Finder::Steps(searcher), true) => searcher.path(grid, from, to, way)?.map(Found::Path),
            (Finder::Steps(searcher), false) => {
                searcher.count_steps(grid, from, to, way)?.map(Found::Steps)
            }
            (Finder::Octile, true) => grid.octile_path(from, to)?.map(Found::Path),
            (Finder::Octile, false) => grid.octile_length(from, to)?.map(Found::Length),
            (Finder::Prepared(router), true) => router.path(from, to)?.map(Found::Path),
            (Finder::Prepared(router), false) => router.length(from, to)?.map(Found::Length),
        };
        Ok(found.unwrap_or(Found::Nothing))
    }

    fn print(
        &self,
        site: &Site,
        from: Point,
        to: Point,
        found: &Found,
        mut out: &Output,
    ) -> std::io::Result<()> {
        let (steps, length, path) = match found {
            Found::Nothing => (None, None, &[][..]),
            &Found::Steps(steps) => (Some(steps), None, &[][..]),
            &Found::Length(length) => (None, Some(length), &[][..]),
            Found::Path(path) => {
                (Some(path.len() as u64 - 1), self.octile.then(|| octile_length(path)), &path[..])
            }
        };
        let length = length.map(|cells| cells * site.world.map_or(1.0, |world| world.resolution()));
        if !self.common.json {
            return match length {
                Some(length) => writeln!(out, "{length:.5}"),
                None => out.answer(steps),
            };
        }
        let centres = |world: format::World| {
            let centres = path.iter().map(move |&cell| world.centre(site.grid(), cell));
            Streamed(centres.map(|centre| [centre.x, centre.y]))
        };
        out.json(&Json {
            from: xy(from),
            to: xy(to),
            steps,
            length: self.octile.then_some(length),
            path: Streamed(path.iter().copied().map(xy)),
            waypoints: site.world.map(centres),
        })
    }
}

fn octile_length(path: &[Point]) -> f64 {
    let diagonals =
        path.windows(2).filter(|pair| pair[0].x != pair[1].x && pair[0].y != pair[1].y).count();
    (path.len() - 1 - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2
}

//! `floodline distances`

use crate::map::args::MapArgs;
use crate::map::picture;
use crate::map::spot::{Spot, start};
use crate::save::{Content, save};
use crate::terminal::output::{Output, xy};
use crate::terminal::progress::during;
use anyhow::Result;
use floodline::format;
use serde::Serialize;
use std::path::PathBuf;

/// Find how far the farthest reachable cell of a map is from its nearest start
#[derive(clap::Args)]
#[command(after_help = "Example:
  floodline gen map rooms --size 96 | floodline distances - --from 0,0 90,90 --out steps.npy")]
pub struct Args {
    /// One or more starts: cells, or metres on a robot map; with --walls, a letter will do, each
    /// after its own --from [default: the "@" of a text grid]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<Spot>,
    /// Reach only the cells that are at most N steps from a start
    #[arg(long, value_name = "N")]
    within: Option<u64>,
    /// Write each cell's distance as a NumPy array of shape (height, width), with -1 where not reached
    #[arg(long, value_name = "FILE.npy")]
    out: Option<PathBuf>,
    #[command(flatten)]
    common: MapArgs,
}

#[derive(Serialize)]
struct Json {
    from: Vec<[usize; 2]>,
    max: u64,
}

impl Args {
    pub fn run(&self, out: &Output) -> Result<()> {
        let site =
            self.common.load(self.out.as_deref().map(|path| ("--out", path, Content::Array)))?;
        let grid = site.grid();
        let connectivity = self.common.connectivity();
        let starts = match &self.from[..] {
            [] => vec![start(None, &site)?],
            given => given.iter().map(|&from| start(Some(from), &site)).collect::<Result<_>>()?,
        };
        let steps = self.within.unwrap_or(u64::MAX);
        let max = if self.out.is_some() || self.common.wants_picture() {
            let distances =
                during("searching", || grid.distances_within(&starts, steps, connectivity))?;
            if let Some(path) = &self.out {
                save(path, |file| format::write_distances_npy(&distances, file))?;
            }
            self.common.draw(|| picture::heat_map(&site, &distances, &starts))?;
            distances.max()
        } else {
            during("searching", || grid.max_distance_within(&starts, steps, connectivity))?
        };
        if self.common.json {
            out.json(&Json { from: starts.into_iter().map(xy).collect(), max })?;
        } else {
            out.answer(Some(max))?;
        }
        Ok(())
    }
}

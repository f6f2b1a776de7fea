//! `floodline fill`

use crate::map::args::MapArgs;
use crate::map::picture;
use crate::map::spot::{Spot, start};
use crate::save::{Content, GridFile};
use crate::terminal::output::{Bounds, Output, xy};
use crate::terminal::progress::during;
use anyhow::Result;
use floodline::Rect;
use serde::Serialize;

/// Count the cells of a map that can be reached from a start
#[derive(clap::Args)]
#[command(after_help = "Example:
  floodline gen map rooms --size 96 | floodline fill - --from 0,0 --mask reached.png")]
pub struct Args {
    /// The start: a cell, or metres on a robot map; with --walls, a letter will do [default: the "@" of a text grid]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Spot>,
    /// Reach only the cells that are at most N steps from the start
    #[arg(long, value_name = "N")]
    within: Option<u64>,
    /// Write a map in which just the reached cells are open (white): .pbm, .png, .npy or .txt
    #[arg(long, value_name = "FILE", value_parser = GridFile::parser())]
    mask: Option<GridFile>,
    #[command(flatten)]
    common: MapArgs,
}

#[derive(Serialize)]
struct Json {
    from: [usize; 2],
    area: u64,
    #[serde(with = "Bounds")]
    bounds: Rect,
}

impl Args {
    pub fn run(&self, out: &Output) -> Result<()> {
        let site = self
            .common
            .load(self.mask.as_ref().map(|mask| ("--mask", &*mask.path, Content::Map)))?;
        let from = start(self.from, &site)?;
        let region = during("filling", || match self.within {
            Some(steps) => site.grid().fill_within(from, steps, self.common.connectivity()),
            None => site.grid().fill(from, self.common.connectivity()),
        })?;
        let area = region.area();
        let json = self.common.json.then(|| Json { from: xy(from), area, bounds: region.bounds() });
        self.common.draw(|| picture::region(&site, &region, from))?;
        if let Some(mask) = &self.mask {
            mask.save(&region.into_mask()?)?;
        }
        Ok(json.map_or_else(|| out.answer(Some(area)), |json| out.json(&json))?)
    }
}

//! `floodline clean`

use crate::map::args::MapArgs;
use crate::map::picture;
use crate::save::{Content, GridFile};
use crate::terminal::output::Output;
use crate::terminal::progress::during;
use anyhow::Result;
use floodline::{Grid, GridError};
use serde::Serialize;
use std::borrow::Cow;

/// Fill the holes of a mask or drop some of its regions, and count the open cells that are left
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("steps").required(true).multiple(true),
    after_help = "The steps apply in the order above. For holes, --connectivity joins the walls.

Example:
  floodline gen map random40 --size 64 | floodline clean - --fill-holes --min-area 50 --out clean.png"
)]
pub struct Args {
    /// Open each region of walls that does not touch the edge
    #[arg(long, group = "steps")]
    fill_holes: bool,
    /// Open only the holes of at most N cells; implies --fill-holes
    #[arg(long, value_name = "N", group = "steps")]
    max_hole: Option<u64>,
    /// Drop the regions that touch the edge
    #[arg(long, group = "steps")]
    clear_border: bool,
    /// Keep the regions of at least N cells
    #[arg(long, value_name = "N", group = "steps")]
    min_area: Option<u64>,
    /// Keep the N largest regions; of equal ones, the earlier
    #[arg(long, value_name = "N", group = "steps")]
    largest: Option<u64>,
    /// Write the cleaned mask: .pbm, .png, .npy or .txt
    #[arg(long, value_name = "FILE", value_parser = GridFile::parser())]
    out: Option<GridFile>,
    #[command(flatten)]
    common: MapArgs,
}

#[derive(Serialize)]
struct Json {
    area: u64,
    added: u64,
    removed: u64,
}

impl Args {
    pub fn run(&self, out: &Output) -> Result<()> {
        let site =
            self.common.load(self.out.as_ref().map(|out| ("--out", &*out.path, Content::Map)))?;
        let before = site.grid();
        let after = during("cleaning", || self.clean(site.grid()))?;
        self.common.draw(|| picture::changes(&site, &after))?;
        if let Some(file) = &self.out {
            file.save(&after)?;
        }
        let area = after.count_open();
        if !self.common.json {
            return Ok(out.answer(Some(area))?);
        }
        let added = after.open_cells().filter(|&cell| !before.is_open(cell)).count() as u64;
        Ok(out.json(&Json { area, added, removed: before.count_open() + added - area })?)
    }

    fn clean<'a>(&self, grid: &'a Grid) -> Result<Cow<'a, Grid>, GridError> {
        let mut grid = Cow::Borrowed(grid);
        let connectivity = self.common.connectivity();
        if let Some(max_area) = self.max_hole {
            grid = Cow::Owned(grid.fill_holes_up_to(max_area, connectivity)?);
        } else if self.fill_holes {
            grid = Cow::Owned(grid.fill_holes(connectivity)?);
        }
        if self.clear_border {
            grid = Cow::Owned(grid.clear_border(connectivity)?);
        }
        if let Some(min_area) = self.min_area {
            grid = Cow::Owned(grid.remove_small(min_area, connectivity)?);
        }
        if let Some(count) = self.largest {
            grid = Cow::Owned(grid.keep_largest(count, connectivity)?);
        }
        Ok(grid)
    }
}

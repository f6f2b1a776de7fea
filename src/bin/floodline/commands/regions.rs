//! `floodline regions`

use crate::map::args::MapArgs;
use crate::map::picture;
use crate::map::site::Site;
use crate::save::{Content, save};
use crate::terminal::output::{Bounds, Output, Streamed, xy};
use crate::terminal::progress::during;
use anyhow::Result;
use floodline::{Extent, Rect, format};
use serde::Serialize;
use std::path::PathBuf;

/// Count the regions of open cells in a map
#[derive(clap::Args)]
#[command(
    after_help = "Regions are numbered from 1, in the order in which their first cells come row by row.

Example:
  floodline gen map random40 --size 64 | floodline regions - --picture regions.png"
)]
pub struct Args {
    /// Write each cell's region as a NumPy array of shape (height, width), with 0 on walls
    #[arg(long, value_name = "FILE.npy")]
    labels: Option<PathBuf>,
    #[command(flatten)]
    common: MapArgs,
}

#[derive(Serialize)]
struct Json<Regions> {
    count: usize,
    regions: Regions,
}

#[derive(Serialize)]
struct JsonRegion {
    label: u64,
    area: u64,
    #[serde(with = "Bounds")]
    bounds: Rect,
    first: [usize; 2],
    centroid: [f64; 2],
}

impl Args {
    pub fn run(&self, out: &Output) -> Result<()> {
        let labels = self.labels.as_deref().map(|path| ("--labels", path, Content::Array));
        let site = self.common.load(labels)?;
        let grid = site.grid();
        let connectivity = self.common.connectivity();
        let counted = self.write_files(&site)?;
        if self.common.json {
            let regions = during("measuring", || grid.regions(connectivity))?;
            let json = |(region, label): (&Extent, u64)| JsonRegion {
                label,
                area: region.area(),
                bounds: region.bounds(),
                first: xy(region.first()),
                centroid: [region.centroid().x, region.centroid().y],
            };
            out.json(&Json {
                count: regions.len(),
                regions: Streamed(regions.iter().zip(1..).map(json)),
            })?;
        } else {
            let count = counted
                .map_or_else(|| during("counting", || grid.count_regions(connectivity)), Ok)?;
            out.answer(Some(count))?;
        }
        Ok(())
    }

    /// Labels the cells only if a file needs that, and then returns the count.
    fn write_files(&self, site: &Site) -> Result<Option<u64>> {
        if self.labels.is_none() && !self.common.wants_picture() {
            return Ok(None);
        }
        let labels = during("labelling", || site.grid().labels(self.common.connectivity()))?;
        if let Some(path) = &self.labels {
            save(path, |file| format::write_labels_npy(&labels, file))?;
        }
        self.common.draw(|| picture::regions(site, &labels))?;
        Ok(Some(labels.count()))
    }
}

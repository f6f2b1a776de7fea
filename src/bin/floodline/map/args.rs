//! What the commands on maps share: their flags, and loading the map.

use crate::map::picture::Canvas;
use crate::map::site::Site;
use crate::save::{Content, Guard};
use crate::terminal::progress::during;
use crate::terminal::report::{note, shown};
use crate::terminal::source::Source;
use anyhow::{Context, Result};
use clap::ValueEnum;
use clap::builder::{
    NonEmptyStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser,
};
use floodline::Connectivity;
use floodline::format::{MapOptions, Open, RobotMap};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_display_order = 100)]
pub struct MapArgs {
    /// A text grid of "." and "#", a Moving AI .map, a PBM, a PGM, a PNG, a .npy array or a robot map's .yaml; "-" is standard input
    pub map: PathBuf,
    /// With 8, a diagonal is one step, and may pass between two walls
    #[arg(long, value_name = "4|8", default_value = "4", hide_possible_values = true, value_parser = connectivity())]
    connectivity: Connectivity,
    /// Make a wall of each cell whose centre is at most R from a wall's: in cells, or metres on a .yaml
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = radius)]
    radius: Option<f64>,
    /// Read any text grid, whose walls are these characters, or a matrix, whose walls are these numbers, such as 0 or -1,255
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    walls: Option<String>,
    /// Which pixels of an image are open [default: light]
    #[arg(long, value_name = "RULE")]
    open: Option<OpenPixels>,
    /// The least lightness that is light, or alpha that is opaque, from 0 to 255 [default: 128]
    #[arg(long, value_name = "T")]
    threshold: Option<u8>,
    /// Draw the result
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// Print JSON, one object to a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OpenPixels {
    Light,
    Dark,
    Nonzero,
    Opaque,
}

impl MapArgs {
    pub fn connectivity(&self) -> Connectivity {
        self.connectivity
    }

    /// Reads the map, once the picture and the command's own `output` are known to be safe.
    pub fn load(&self, output: Option<(&str, &Path, Content)>) -> Result<Site> {
        let picture = self.picture.as_deref().map(|path| ("--picture", path, Content::Picture));
        let mut guard = Guard::default();
        let mut is_image = false;
        let (map, world) = self.options().load(&self.map, |path, read| {
            let is_yaml = !is_image && RobotMap::is_named(path);
            match (is_yaml, is_image) {
                (true, _) => guard.reads("the map", path, Content::Text),
                (_, true) => guard.reads("the map's image", path, Content::Picture),
                _ => guard.reads("the map", path, Content::Map),
            }
            for (flag, path, content) in output.into_iter().chain(picture).filter(|_| !is_yaml) {
                guard.writes(flag, path, content)?;
            }
            let notes = Source::read(path, |source| Ok((read(source)?, source.name.clone())));
            let (notes, name) =
                if is_image { notes.with_context(|| shown(&self.map)) } else { notes }?;
            notes.iter().for_each(|text| note(format!("{name}: {text}")));
            is_image = is_yaml;
            anyhow::Ok(())
        })?;
        guard.has_read(&map)?;
        Ok(Site::new(map, world, self.radius)?)
    }

    fn options(&self) -> MapOptions {
        let mut options = MapOptions::default();
        options.walls = self.walls.clone();
        options.threshold = self.threshold;
        options.open = self.open.map(|open| match open {
            OpenPixels::Light => Open::Light,
            OpenPixels::Dark => Open::Dark,
            OpenPixels::Nonzero => Open::Nonzero,
            OpenPixels::Opaque => Open::Opaque,
        });
        options
    }

    pub fn wants_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// Draws and saves the picture, if one was asked for.
    pub fn draw(&self, draw: impl FnOnce() -> Result<Canvas>) -> Result<()> {
        self.picture.as_ref().map_or(Ok(()), |path| during("drawing", draw)?.save(path))
    }
}

fn connectivity() -> impl TypedValueParser<Value = Connectivity> {
    let volumes = ["6", "18", "26"].map(|way| PossibleValue::new(way).hide(true));
    let ways =
        PossibleValuesParser::new(["4", "8"].map(PossibleValue::new).into_iter().chain(volumes));
    ways.try_map(|way| match &*way {
        "4" => Ok(Connectivity::Four),
        "8" => Ok(Connectivity::Eight),
        _ => Err("a map is 2-D, and takes 4 or 8; a volume is for the Python package or the Rust library"),
    })
}

fn radius(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|radius| (0.0..f64::INFINITY).contains(radius))
        .ok_or("a radius is a number of 0 or more")
}

//! What the four commands on maps share: their flags, loading the map, and points on it.

use crate::picture::Picture;
use crate::progress::during;
use crate::report::{helped, note};
use crate::source::Source;
use anyhow::{Result, anyhow};
use clap::ValueEnum;
use floodline::format::{self, Map, Open, PixelRule};
use floodline::{Connectivity, Point};
use std::path::PathBuf;
use std::str::FromStr;

#[derive(clap::Args)]
#[command(next_display_order = 100)]
pub struct MapArgs {
    /// A text grid of "." and "#", a Moving AI .map, a PBM, a PGM or a PNG; "-" is standard input
    pub map: PathBuf,
    /// With 8, a diagonal is one step, and may pass between two walls
    #[arg(long, value_name = "4|8", default_value = "4", hide_possible_values = true)]
    connectivity: Neighbours,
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

#[derive(Clone, Copy, ValueEnum)]
enum Neighbours {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

#[derive(Clone, Copy, ValueEnum)]
enum OpenPixels {
    Light,
    Dark,
    Nonzero,
    Opaque,
}

impl MapArgs {
    pub fn connectivity(&self) -> Connectivity {
        match self.connectivity {
            Neighbours::Four => Connectivity::Four,
            Neighbours::Eight => Connectivity::Eight,
        }
    }

    /// Reads the map, and speaks up where the default rule would misread it.
    pub fn load(&self) -> Result<Map> {
        let rule = PixelRule::default().with_open(match self.open {
            None | Some(OpenPixels::Light) => Open::Light,
            Some(OpenPixels::Dark) => Open::Dark,
            Some(OpenPixels::Nonzero) => Open::Nonzero,
            Some(OpenPixels::Opaque) => Open::Opaque,
        });
        let rule = self.threshold.map_or(rule, |threshold| rule.with_threshold(threshold));
        let (map, name) = Source::read(&self.map, |source| {
            Ok((format::read_map(&mut *source, rule)?, source.name.clone()))
        })?;
        if self.open.is_some() || self.threshold.is_some() {
            if !map.is_image() {
                note(format!("{name} is not an image, so --open and --threshold have no effect"));
            }
        } else if map.looks_like_label_mask() {
            let cause = format!(
                "{name}: no pixel is light, but some are not 0: this looks like a label mask"
            );
            return Err(helped(
                cause,
                "use --open nonzero, or --open light to read it as all walls",
            ));
        } else if map.looks_like_robot_map() {
            note(format!(
                "{name} looks like a robot map, and its unknown cells (grey 205) count as open; --threshold 250 makes them walls"
            ));
        }
        Ok(map)
    }

    pub fn wants_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// Draws and saves the picture, if one was asked for.
    pub fn draw(&self, draw: impl FnOnce() -> Result<Picture>) -> Result<()> {
        self.picture.as_ref().map_or(Ok(()), |path| during("drawing", draw)?.save(path))
    }
}

/// `X,Y` as it was typed. It may be negative, so that the error can give the map's size.
#[derive(Clone, Copy)]
pub struct Coordinates(i128, i128);

impl FromStr for Coordinates {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Coordinates, Self::Err> {
        let parse = |(x, y): (&str, &str)| {
            Some(Coordinates(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        text.split_once(',').and_then(parse).ok_or("a point is X,Y in whole numbers, such as 3,0")
    }
}

impl Coordinates {
    /// The open cell that this names. `role` is what the user meant it for.
    pub fn on(self, map: &Map, role: &str) -> Result<Point> {
        const AXES: &str = "X is the column and Y the row, from 0,0 at the upper left";
        let (Coordinates(x, y), width, height) = (self, map.grid().width(), map.grid().height());
        if !(0..width as i128).contains(&x) || !(0..height as i128).contains(&y) {
            let cause = format!(
                "the {role} {x},{y} is outside the map, which is {width} x {height} (width x height)"
            );
            return Err(helped(cause, AXES));
        }
        let point = Point::new(x as usize, y as usize);
        if map.grid().is_open(point) {
            return Ok(point);
        }
        let rule = if map.is_image() { "; --open chooses which pixels are open" } else { "" };
        Err(helped(format!("the {role} {point} is on a wall"), format!("{AXES}{rule}")))
    }
}

/// The start that was given, or else the map's own.
pub fn start(given: Option<Coordinates>, map: &Map) -> Result<Point> {
    match given {
        Some(given) => given.on(map, "start"),
        None => map
            .start()
            .ok_or_else(|| anyhow!("no start: give --from X,Y, or put an '@' in a text grid")),
    }
}

//! A robot map's YAML, as ROS's `nav2_map_server` reads it, and the metres that it gives a grid.

use crate::report::{escaped, helped, note, shown};
use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use floodline::format::{Alpha, Open, PixelRule};
use floodline::{Grid, Point};
use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A real one has a few hundred bytes.
const MAX_BYTES: u64 = 1 << 16;
/// The grey of a cell that the robot has not seen.
const UNKNOWN: u8 = 205;

pub fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
    })
}

#[derive(Deserialize)]
#[serde(expecting = "the keys of a robot map")]
struct Keys {
    image: String,
    resolution: Decimal,
    origin: [Decimal; 3],
    #[serde(deserialize_with = "negate")]
    negate: bool,
    free_thresh: Decimal,
    occupied_thresh: Decimal,
    #[serde(default, rename = "mode", deserialize_with = "is_raw")]
    is_raw: bool,
}

/// Reads a value from its text, so that quotes change nothing. A refusal gets its key and its place.
struct FromText<T>(&'static str, fn(&str) -> Option<T>);

impl<T> Visitor<'_> for FromText<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.1(&text.trim().to_lowercase())
            .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

#[derive(Clone, Copy)]
struct Decimal(f64);

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Decimal, D::Error> {
        let number =
            |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite()).map(Decimal);
        value.deserialize_str(FromText("a number such as 0.05", number))
    }
}

fn negate<'de, D: Deserializer<'de>>(value: D) -> Result<bool, D::Error> {
    value.deserialize_str(FromText("0, 1, false or true", |text| match text {
        "0" | "false" => Some(false),
        "1" | "true" => Some(true),
        _ => None,
    }))
}

fn is_raw<'de, D: Deserializer<'de>>(value: D) -> Result<bool, D::Error> {
    value.deserialize_str(FromText("trinary, scale or raw", |text| {
        matches!(text, "trinary" | "scale" | "raw").then_some(text == "raw")
    }))
}

pub struct RobotMap {
    pub image: PathBuf,
    /// Opens just the free cells.
    pub rule: PixelRule,
    pub world: World,
}

/// Where an image lies in the map's frame. There, y runs up.
#[derive(Clone, Copy)]
pub struct World {
    /// Metres to a cell.
    pub resolution: f64,
    /// The image's lower left corner.
    origin: [f64; 2],
}

impl RobotMap {
    pub fn read(path: &Path) -> Result<RobotMap> {
        let (name, mut text) = (shown(path), String::new());
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        let mut file =
            DecodeReaderBytesBuilder::new().strip_bom(true).build(file).take(MAX_BYTES + 1);
        let length =
            file.read_to_string(&mut text).with_context(|| format!("cannot read {name}"))?;
        ensure!(
            length as u64 <= MAX_BYTES,
            "{name} is more than 64 KiB, which is the limit for a robot map's YAML"
        );
        // Text that is pasted from a web page has no-break spaces, which YAML takes for letters.
        let text = text.replace(":\u{A0}", ": ");
        let keys: Keys = yaml_serde::from_str(&text).map_err(|error| {
            helped(
                format!("{name}: {}", escaped(&error.to_string())),
                "a robot map has the keys image, resolution, origin: [x, y, yaw], negate, free_thresh and occupied_thresh",
            )
        })?;
        let (Decimal(resolution), [x, y, yaw]) =
            (keys.resolution, keys.origin.map(|number| number.0));
        ensure!(resolution > 0.0, "{name}: resolution must be more than 0, not {resolution}");
        ensure!(!keys.image.is_empty(), "{name}: image names no file");
        for (key, Decimal(value)) in
            [("free_thresh", keys.free_thresh), ("occupied_thresh", keys.occupied_thresh)]
        {
            ensure!((0.0..=1.0).contains(&value), "{name}: {key} must be from 0 to 1, not {value}");
        }
        if yaw != 0.0 {
            note(format!(
                "{name}: the origin's yaw of {yaw} is ignored, as Nav2's planners ignore it"
            ));
        }
        // With "." before it, an image named "-" is not standard input.
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        Ok(RobotMap {
            image: folder.join(&keys.image),
            rule: keys.rule(&name),
            world: World { resolution, origin: [x, y] },
        })
    }
}

impl Keys {
    fn rule(&self, name: &str) -> PixelRule {
        let darker_than = |grey| PixelRule::default().with_open(Open::Dark).with_threshold(grey);
        if self.is_raw {
            return darker_than(1).with_alpha(Alpha::Ignored);
        }
        let (negate, Decimal(free_thresh)) = (self.negate, self.free_thresh);
        let is_free =
            |grey: u8| f64::from(if negate { grey } else { 255 - grey }) / 255.0 <= free_thresh;
        if !negate && is_free(UNKNOWN) {
            note(format!(
                "{name}: its free_thresh of {free_thresh} makes grey {UNKNOWN} free, which usually means unknown; 0.196 makes it a wall"
            ));
        }
        let rule = match (0..=255).find(|&grey| is_free(grey) != is_free(0)) {
            None => PixelRule::default().with_threshold(0),
            Some(grey) if negate => darker_than(grey),
            Some(grey) => PixelRule::default().with_threshold(grey),
        };
        rule.with_alpha(Alpha::Wall)
    }
}

/// To nine decimals, so that 0.15 m at 0.05 m a cell is 3 cells, and not a hair less.
fn rounded(value: f64) -> f64 {
    format!("{value:.9}").parse().unwrap_or(value) + 0.0
}

impl World {
    pub fn cells(self, metres: f64) -> f64 {
        rounded(metres / self.resolution)
    }

    /// The cell that holds a place, or else the map's extent in words.
    pub fn cell(self, grid: &Grid, [x, y]: [f64; 2]) -> Result<Point, String> {
        let [across, up] =
            [x - self.origin[0], y - self.origin[1]].map(|metres| self.cells(metres));
        let (width, height) = (grid.width() as f64, grid.height() as f64);
        if (0.0..width).contains(&across) && (0.0..height).contains(&up) {
            return Ok(Point::new(across as usize, grid.height() - 1 - up as usize));
        }
        let ([left, bottom], [right, top]) = (self.place([0.0, 0.0]), self.place([width, height]));
        Err(format!("x from {left} to {right} m, and y from {bottom} to {top} m"))
    }

    pub fn centre(self, grid: &Grid, cell: Point) -> [f64; 2] {
        self.place([cell.x as f64 + 0.5, (grid.height() - cell.y) as f64 - 0.5])
    }

    fn place(self, cells: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| rounded(self.origin[axis] + cells[axis] * self.resolution))
    }
}

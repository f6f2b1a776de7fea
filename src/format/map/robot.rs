//! A robot map's YAML, as ROS's `nav2_map_server` reads it.

use super::world::{Position, World};
use super::{Map, read_map};
use crate::format::{Alpha, Caveat, Error, Open, PixelRule};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A real one has a few hundred bytes.
const MAX_BYTES: u64 = 1 << 16;
/// The grey of a cell that the robot has not seen.
const UNKNOWN: u8 = 205;

#[derive(Deserialize)]
#[serde(expecting = "the keys of a robot map")]
struct Keys {
    image: String,
    resolution: Decimal,
    origin: (Decimal, Decimal, Yaw),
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

/// Some mappers save a yaw that is not a number.
#[derive(Clone, Copy)]
struct Yaw(f64);

impl<'de> Deserialize<'de> for Yaw {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Yaw, D::Error> {
        let number = |text: &str| text.replace(".nan", "nan").parse().ok().map(Yaw);
        value.deserialize_str(FromText("a number such as 0.05", number))
    }
}

fn negate<'de, D: Deserializer<'de>>(value: D) -> Result<bool, D::Error> {
    value.deserialize_str(FromText("0, 1, false or true", |text| match text {
        "false" | "no" | "n" | "off" => Some(false),
        "true" | "yes" | "y" | "on" => Some(true),
        _ => text.parse::<i128>().ok().map(|number| number != 0),
    }))
}

fn is_raw<'de, D: Deserializer<'de>>(value: D) -> Result<bool, D::Error> {
    value.deserialize_str(FromText("trinary, scale or raw", |text| {
        matches!(text, "trinary" | "scale" | "raw").then_some(text == "raw")
    }))
}

/// What a robot map's YAML says: where its image is, which pixels are free, and where they lie.
///
/// ```
/// use floodline::format::{read_map, read_robot_map};
///
/// let yaml = "{image: room.pgm, resolution: 0.5, origin: [-1, 0, 0], negate: 0,
///              free_thresh: 0.196, occupied_thresh: 0.65}";
/// let robot = read_robot_map(yaml.as_bytes())?;
/// assert_eq!(robot.image("maps/room.yaml".as_ref()), std::path::Path::new("maps/room.pgm"));
/// let grid = read_map(&b"P2 3 1 255 254 205 0"[..], robot.rule())?.into_grid();
/// assert_eq!(grid.to_string(), ".##\n");
/// assert_eq!(robot.world().centre(&grid, floodline::Point::new(0, 0)).x, -0.75);
/// # Ok::<(), floodline::format::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RobotMap {
    image: String,
    rule: PixelRule,
    world: World,
    caveats: Vec<Caveat>,
}

/// Reads a robot map's YAML, of at most 64 KiB.
///
/// # Errors
/// If the stream fails, a key is missing, or a value is not of its kind or out of its range.
pub fn read_robot_map(reader: impl Read) -> Result<RobotMap, Error> {
    let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(reader);
    let mut text = String::new();
    if decoder.take(MAX_BYTES + 1).read_to_string(&mut text).map_err(Error::io)? as u64 > MAX_BYTES
    {
        return Err(Error::new(
            "it is more than 64 KiB, which is the limit for a robot map's YAML",
        ));
    }
    // Text that is pasted from a web page has no-break spaces, which YAML takes for letters.
    let keys: Keys = yaml_serde::from_str(&text.replace(":\u{A0}", ": ")).map_err(|error| {
        Error::new(error).with_help(
            "a robot map has the keys image, resolution, origin: [x, y, yaw], negate, free_thresh and occupied_thresh",
        )
    })?;
    keys.check().map_err(Error::new)?;
    let (Decimal(x), Decimal(y), Yaw(yaw)) = keys.origin;
    let Decimal(free_thresh) = keys.free_thresh;
    let is_unknown_free = !keys.is_raw && !keys.negate && keys.is_free(UNKNOWN);
    let caveats = [
        (yaw != 0.0).then_some(Caveat::IgnoredYaw { yaw }),
        is_unknown_free.then_some(Caveat::UnknownIsFree { free_thresh }),
    ];
    Ok(RobotMap {
        rule: keys.rule().rounding_down(),
        world: World::new(keys.resolution.0, Position { x, y }),
        caveats: caveats.into_iter().flatten().collect(),
        image: keys.image,
    })
}

impl RobotMap {
    /// Returns whether a file's name says that it is a robot map's YAML.
    pub fn is_named(path: &Path) -> bool {
        path.extension().is_some_and(|ending| {
            ["yaml", "yml"].iter().any(|own| ending.eq_ignore_ascii_case(own))
        })
    }

    /// Reads its image, in which just the free cells are open.
    ///
    /// # Errors
    /// As [`read_map`], or if it is not an image.
    pub fn read_image(&self, reader: impl Read) -> Result<Map, Error> {
        let mut map = read_map(reader, self.rule)?;
        map.caveats.retain(|caveat| !matches!(caveat, Caveat::MixedTones { .. }));
        map.is_image().then_some(map).ok_or_else(|| {
            Error::new("it is not a PBM, a PGM or a PNG, as a robot map's image must be")
        })
    }

    /// Returns the image's path, given that of the YAML. A relative one starts at the YAML's folder.
    pub fn image(&self, yaml: &Path) -> PathBuf {
        // With "." before it, no program takes an image named "-" for standard input.
        let folder = yaml.parent().filter(|folder| *folder != Path::new(""));
        folder.unwrap_or(Path::new(".")).join(&self.image)
    }

    /// Returns the rule that opens just the image's free cells.
    pub fn rule(&self) -> PixelRule {
        self.rule
    }

    /// Returns where the image lies, in metres.
    pub fn world(&self) -> World {
        self.world
    }

    /// Returns the ways in which the YAML may not mean what its maker did. A program should show them.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }
}

impl Keys {
    fn check(&self) -> Result<(), String> {
        let Decimal(resolution) = self.resolution;
        if resolution <= 0.0 {
            return Err(format!("resolution must be more than 0, not {resolution}"));
        }
        if self.image.is_empty() {
            return Err("image names no file".to_string());
        }
        for (key, Decimal(value)) in
            [("free_thresh", self.free_thresh), ("occupied_thresh", self.occupied_thresh)]
        {
            if !(0.0..=1.0).contains(&value) {
                return Err(format!("{key} must be from 0 to 1, not {value}"));
            }
        }
        Ok(())
    }

    fn is_free(&self, grey: u8) -> bool {
        f64::from(if self.negate { grey } else { 255 - grey }) / 255.0 <= self.free_thresh.0
    }

    fn rule(&self) -> PixelRule {
        let darker_than = |grey| PixelRule::default().with_open(Open::Dark).with_threshold(grey);
        if self.is_raw {
            return darker_than(1).with_alpha(Alpha::Ignored);
        }
        let rule = match (0..=255).find(|&grey| self.is_free(grey) != self.is_free(0)) {
            None => PixelRule::default().with_threshold(0),
            Some(grey) if self.negate => darker_than(grey),
            Some(grey) => PixelRule::default().with_threshold(grey),
        };
        rule.with_alpha(Alpha::Wall)
    }
}

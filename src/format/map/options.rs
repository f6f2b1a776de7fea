//! What a user may say about how a map is read, and what to tell them in return.

use super::detect::ANY_GRID;
use super::{Map, MapFormat, read_map, read_map_with_walls};
use crate::format::{Caveat, Error, Open, PixelRule};
use std::io::Read;

/// The program's `--walls`, `--open` and `--threshold`. Messages name them as those flags, or as Python's keywords.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapOptions {
    /// The walls of any text grid or matrix. See [`read_map_with_walls`].
    pub walls: Option<String>,
    /// Which pixels of an image are open.
    pub open: Option<Open>,
    /// The least lightness that is light, or alpha that is opaque.
    pub threshold: Option<u8>,
    /// Whether messages say `open="light"`, and not `--open light`.
    #[doc(hidden)]
    pub as_keywords: bool,
}

impl MapOptions {
    /// Reads a map. Returns it with notes for the user, a line each: where it may have been misread,
    /// and which options did nothing. Their wording may change between releases.
    ///
    /// With neither `open` nor `threshold`, light pixels are open. But where all are light, the
    /// opaque ones are open, and where there are only a robot map's greys, 205 is a wall.
    ///
    /// # Errors
    /// As [`read_map_with_walls`], or if no option says how to read an image that
    /// [looks like a label mask](Map::looks_like_label_mask).
    pub fn read(&self, reader: impl Read) -> Result<(Map, Vec<String>), Error> {
        let rule = match self.has_rule() {
            true => PixelRule::default().with_open(self.open.unwrap_or_default()),
            false => PixelRule::default().adapting(),
        };
        let rule = self.threshold.map_or(rule, |threshold| rule.with_threshold(threshold));
        let map = match &self.walls {
            Some(walls) => read_map_with_walls(reader, rule, walls),
            None => read_map(reader, rule).map_err(|error| match error.help() {
                Some(help) if help.ends_with(ANY_GRID) => {
                    let help = format!("{help}: {}", self.option("walls", "CHARS"));
                    error.with_help(help)
                }
                _ => error,
            }),
        }?;
        if !self.has_rule() && map.looks_like_label_mask() {
            let error =
                Error::new("no pixel is light, but some are not 0: this looks like a label mask");
            let [nonzero, light] = ["nonzero", "light"].map(|rule| self.option("open", rule));
            return Err(
                error.with_help(format!("use {nonzero}, or {light} to read it as all walls"))
            );
        }
        let notes = self.notes(&map);
        Ok((map, notes))
    }

    /// Reads a [robot map's YAML](super::read_robot_map).
    ///
    /// # Errors
    /// As that does, or if any option is given, since the YAML says which cells are free.
    #[cfg(feature = "robot")]
    pub fn read_robot_map(&self, reader: impl Read) -> Result<super::RobotMap, Error> {
        if self.has_rule() || self.walls.is_some() {
            let [open, threshold, walls] = self.names();
            let cause = format!(
                "a robot map's YAML says which cells are free, so {open}, {threshold} and {walls} cannot"
            );
            return Err(
                Error::new(cause).with_help("change its free_thresh, or give its image as the map")
            );
        }
        super::read_robot_map(reader)
    }

    /// An option as the user would write it.
    fn option(&self, name: &str, value: &str) -> String {
        match (self.as_keywords, value.contains(char::is_alphabetic)) {
            (true, true) => format!("{name}=\"{value}\""),
            (true, false) => format!("{name}={value}"),
            (false, _) => format!("--{name} {value}").trim_end().to_string(),
        }
    }

    fn names(&self) -> [String; 3] {
        ["open", "threshold", "walls"].map(|name| self.option(name, ""))
    }

    fn has_rule(&self) -> bool {
        self.open.is_some() || self.threshold.is_some()
    }

    fn notes(&self, map: &Map) -> Vec<String> {
        let is_nonzero = self.open == Some(Open::Nonzero);
        let mut notes = Vec::new();
        let [open, threshold, walls] = self.names();
        let [nonzero, light] = ["nonzero", "light"].map(|rule| self.option("open", rule));
        let confirms_array =
            map.format == MapFormat::Array && is_nonzero && self.threshold.is_none();
        if self.has_rule() && !map.is_image() && !confirms_array {
            notes.push(format!("it is not an image, so {open} and {threshold} have no effect"));
        }
        if self.walls.is_some() && map.format != MapFormat::Text {
            notes.push(format!("it is not a plain text grid, so {walls} has no effect"));
        }
        for caveat in map.caveats() {
            let advice = match caveat {
                Caveat::MixedTones { .. } if self.has_rule() => continue,
                Caveat::MixedTones { .. } => {
                    let example = self.option("threshold", "250");
                    format!(
                        "; choose with {nonzero} for numbered objects, or with a threshold, such as {example} for a robot map"
                    )
                }
                Caveat::OpaqueIsOpen | Caveat::UnknownIsWall => format!("; {light} overrides that"),
                Caveat::MixedValues if is_nonzero => continue,
                Caveat::MixedValues => format!("; {nonzero} confirms that"),
                _ => String::new(),
            };
            notes.push(format!("{caveat}{advice}"));
        }
        notes
    }
}

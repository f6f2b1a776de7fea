//! Tells a map's format from its first bytes.

mod movingai;
mod scenario;
mod text_grid;

pub use scenario::{Trip, read_scenario};

use super::image::{Image, netpbm};
use super::text::{Text, Token};
use super::{Error, PixelRule};
use crate::grid::{Grid, Point};
use std::io::Read;

/// A grid, and what its file said besides. See [`read_map`].
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid,
    start: Option<Point>,
    is_image: bool,
    label_mask: bool,
    robot_map: bool,
}

impl Map {
    fn from_text(grid: Grid, start: Option<Point>) -> Map {
        Map { grid, start, is_image: false, label_mask: false, robot_map: false }
    }

    fn from_image(Image { grid, label_mask, robot_map }: Image) -> Map {
        Map { grid, start: None, is_image: true, label_mask, robot_map }
    }

    /// Returns the cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the cells, and drops the rest.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// Returns where a text grid has its `@`.
    pub fn start(&self) -> Option<Point> {
        self.start
    }

    /// Returns whether the file was an image, so that the [`PixelRule`] played a part.
    pub fn is_image(&self) -> bool {
        self.is_image
    }

    /// Returns whether a PGM or PNG has no open cell, yet has a nonzero sample.
    /// It was probably meant for [`Open::Nonzero`](super::Open::Nonzero).
    pub fn looks_like_label_mask(&self) -> bool {
        self.label_mask
    }

    /// Returns whether an image holds the grey 205, and otherwise only 0 and 254. In a robot map
    /// 205 means unknown, and a threshold of 250 makes it a wall.
    pub fn looks_like_robot_map(&self) -> bool {
        self.robot_map
    }
}

/// Reads a text grid, a Moving AI map, a PBM, a PGM or, with the `png` feature, a PNG.
/// The format is told by content. `rule` says which pixels of an image are open.
///
/// Time is linear in the cells, and memory is about one bit a cell.
///
/// ```
/// use floodline::format::{PixelRule, read_map};
///
/// let map = read_map("P2 3 1 255  0 127 128".as_bytes(), PixelRule::default())?;
/// assert_eq!(map.grid().to_string(), "##.\n");
/// # Ok::<(), floodline::format::Error>(())
/// ```
///
/// # Errors
/// If the format is unknown, the input is malformed or cannot be read, the map is too large, or
/// memory is refused.
pub fn read_map(reader: impl Read, rule: PixelRule) -> Result<Map, Error> {
    Text::read(reader, |text| {
        let head = text.input.want(8)?;
        if head.starts_with(b"\x89PNG") {
            #[cfg(feature = "png")]
            return super::image::png::read(&mut text.input, rule).map(Map::from_image);
            #[cfg(not(feature = "png"))]
            return Err(Error::new(
                "this is a PNG, and floodline was built without its `png` feature",
            ));
        }
        if let Some(&(magic, kind)) =
            netpbm::MAGIC.iter().find(|(magic, _)| head.starts_with(magic))
        {
            magic.iter().try_for_each(|_| text.advance())?;
            return netpbm::read(text, kind, rule).map(Map::from_image);
        }
        if head.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"type")) {
            return Ok(Map::from_text(movingai::read(text)?, None));
        }
        let help = help_for(head);
        if let Token::Char('.' | '#' | '@' | '0'..='9' | '-' | '+') = text.peek()? {
            return text_grid::read(text).map(|(grid, start)| Map::from_text(grid, start));
        }
        Err(text.place.error("unknown format").with_help(help))
    })
}

/// Advice for files that people give by mistake.
fn help_for(head: &[u8]) -> &'static str {
    let is = |magics: &[&[u8]]| magics.iter().any(|magic| head.starts_with(magic));
    if is(&[b"\xFF\xD8", b"GIF8", b"BM", b"II*\0", b"MM\0*", b"RIFF", b"P3", b"P6", b"P7"]) {
        "this looks like another kind of image; convert it to PNG"
    } else if is(&[b"version"]) {
        "this looks like a Moving AI scenario, which goes with a .map file"
    } else if is(&[b"image:"]) {
        "this looks like a robot map's YAML; give the image that it names"
    } else {
        "a map is a text grid of '.' and '#', a Moving AI map, a PBM, a PGM or a PNG"
    }
}

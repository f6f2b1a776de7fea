//! Maps: text grids, Moving AI files, and telling a format.

mod any_grid;
mod detect;
mod letters;
#[cfg(feature = "robot")]
mod load;
mod matrix;
mod movingai;
mod options;
#[cfg(feature = "robot")]
mod robot;
mod scenario;
mod text_grid;
#[cfg(feature = "robot")]
mod world;

pub use detect::{read_map, read_map_with_walls};
pub use options::MapOptions;
pub use scenario::{Trip, read_scenario};
#[cfg(feature = "robot")]
pub use {
    load::ReadFile,
    robot::{RobotMap, read_robot_map},
    world::{Position, World},
};

use super::image::Image;
use super::text::Drawing;
use super::{Caveat, Error};
use crate::grid::{Grid, Point};
use letters::Letters;

/// A grid, and what its file said besides. See [`read_map`].
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid,
    format: MapFormat,
    start: Option<Point>,
    water: Option<Grid>,
    letters: Letters,
    caveats: Vec<Caveat>,
    is_mask: bool,
    label_mask: bool,
}

/// The kind of file that a map came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapFormat {
    /// A text grid or a matrix.
    Text,
    /// A Moving AI map.
    MovingAi,
    /// A PBM, a PGM or a PNG.
    Image,
    /// A NumPy array.
    Array,
}

impl Map {
    fn new(grid: Grid, format: MapFormat) -> Map {
        Map {
            grid,
            format,
            start: None,
            water: None,
            letters: Letters::default(),
            caveats: Vec::new(),
            is_mask: format == MapFormat::Text,
            label_mask: false,
        }
    }

    fn from_drawing(Drawing { grid, start, water }: Drawing, format: MapFormat) -> Map {
        Map { start, water: water.filter(|water| water.count_open() > 0), ..Map::new(grid, format) }
    }

    fn from_image(Image { grid, caveats, is_mask, label_mask }: Image) -> Map {
        Map { caveats, is_mask, label_mask, ..Map::new(grid, MapFormat::Image) }
    }

    /// Returns the cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the cells, and drops the rest.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// Returns the kind of file that it was.
    pub fn format(&self) -> MapFormat {
        self.format
    }

    /// Returns the ways in which the file may have been misread. A program should show them.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }

    /// Returns where a text grid has its `@`, if it has just one and that is open.
    pub fn start(&self) -> Option<Point> {
        self.start
    }

    /// Returns where `letter` stands in a text grid from [`read_map_with_walls`].
    ///
    /// # Errors
    /// If it stands nowhere, or more than once. No letter stands in any other map.
    pub fn find_letter(&self, letter: char) -> Result<Point, Error> {
        self.letters.find(letter)
    }

    /// Returns a grid in which just the water of a Moving AI map is open, if it has any. In
    /// [`Map::grid`] water is a wall, but a scenario's trip that starts on water stays on it.
    pub fn water(&self) -> Option<&Grid> {
        self.water.as_ref()
    }

    /// Returns whether the file was an image, so that the [`PixelRule`](super::PixelRule) played a part.
    pub fn is_image(&self) -> bool {
        self.format == MapFormat::Image
    }

    /// Returns whether the file holds one grid of two values at most, and no more than a start's `@`
    /// or a size besides, so that a mask can stand for it. A Moving AI map never does.
    pub fn is_mask(&self) -> bool {
        use Caveat::{CountsUp, MoreImages, ReadAsNames, SkippedLines};
        let is_more = |caveat| {
            matches!(caveat, &(MoreImages | SkippedLines { .. } | ReadAsNames | CountsUp { .. }))
        };
        self.is_mask && !self.caveats.iter().any(is_more)
    }

    /// Returns whether a PGM or PNG has no open cell, yet has a nonzero sample.
    /// It was probably meant for [`Open::Nonzero`](super::Open::Nonzero).
    pub fn looks_like_label_mask(&self) -> bool {
        self.label_mask
    }
}

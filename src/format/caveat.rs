//! What a reader of a map should tell its user.

use std::fmt;
use std::ops::RangeInclusive;

/// A way in which a map may not have been read as its maker meant. It displays as one line, whose
/// wording may change between releases. See [`Map::caveats`](super::Map::caveats).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Caveat {
    /// Pixels of different lightness fall on the same side.
    #[non_exhaustive]
    MixedTones {
        /// The walls' lightness, from 0 to 255 and not rounded, if there are walls.
        walls: Option<RangeInclusive<f64>>,
        /// The same for the open pixels.
        open: Option<RangeInclusive<f64>>,
    },
    /// An array has more than one value besides 0, and all of them are open.
    MixedValues,
    /// The file holds further images or arrays, and only the first was read.
    MoreImages,
    /// A text grid begins with two numbers that do not match its rows, so they are a row too.
    NotAHeader,
    /// No cell has a value that was named as a wall, or in a text grid any of those characters.
    #[non_exhaustive]
    NoSuchWall {
        /// That value.
        wall: String,
    },
    /// Every pixel is light, so the opaque ones are open.
    OpaqueIsOpen,
    /// An image has only the greys of a robot map, so 205, which means unknown there, is a wall.
    UnknownIsWall,
    /// A robot map's origin is turned, which Nav2's planners ignore too.
    #[non_exhaustive]
    IgnoredYaw {
        /// The turn, in radians.
        yaw: f64,
    },
    /// A robot map's threshold makes free the grey that usually means unknown.
    #[non_exhaustive]
    UnknownIsFree {
        /// That threshold.
        free_thresh: f64,
    },
    /// Lines of text around a matrix, or comments in it, were skipped.
    #[non_exhaustive]
    SkippedLines {
        /// The first of them, from 1.
        first: u64,
        /// The last of them.
        last: u64,
        /// How many there are.
        count: usize,
    },
    /// Every row of a matrix begins with empty fields, which were left out.
    BlankColumns,
    /// The commas in a matrix were read as decimal commas.
    DecimalCommas,
    /// A matrix's first row or column goes in equal steps, as names would, and was read as cells.
    MayBeNames,
    /// A matrix's first row or column goes in more equal steps than its cells have values, and was read as names.
    #[non_exhaustive]
    CountsUp {
        /// Whether it is the column.
        is_column: bool,
    },
    /// A matrix's header has a corner that is empty, missing or a word, so it and the first column were read as names.
    ReadAsNames,
    /// A matrix's first line was read as its size, though it is as long as the rows.
    MayBeARow,
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Caveat::MixedTones { walls, open } => write!(
                f,
                "pixels of different lightness are read alike (walls: {}; open: {})",
                span(walls),
                span(open)
            ),
            Caveat::MixedValues => f.write_str("it has several values besides 0, and all are open"),
            Caveat::MoreImages => f.write_str("it holds several images, and only the first is read"),
            Caveat::NotAHeader => f.write_str(
                "the two numbers at its top are not the size of the rows below, so they are read as a row",
            ),
            Caveat::NoSuchWall { wall } => {
                write!(f, "no cell is {}, which was named as a wall", wall.escape_debug())
            }
            Caveat::OpaqueIsOpen => f.write_str("every pixel is light, so the opaque ones are open"),
            Caveat::UnknownIsWall => f.write_str(
                "it has only the greys of a robot map, so 205, which means unknown there, is a wall",
            ),
            Caveat::IgnoredYaw { yaw } => {
                write!(f, "the origin's yaw of {yaw} is ignored, as Nav2's planners ignore it")
            }
            Caveat::UnknownIsFree { free_thresh } => write!(
                f,
                "its free_thresh of {free_thresh} makes grey 205 free, which usually means unknown; 0.196 makes it a wall"
            ),
            Caveat::SkippedLines { first, count: 1, .. } => {
                write!(f, "line {first} is not a row of numbers, and was skipped")
            }
            Caveat::SkippedLines { first, last, count } => {
                write!(f, "{count} of lines {first} to {last} are not rows of numbers, and were skipped")
            }
            Caveat::BlankColumns => f.write_str("the blank columns at its left are left out"),
            Caveat::DecimalCommas => f.write_str("its commas are read as decimal commas, so 1,0 is one number"),
            Caveat::MayBeNames => f.write_str(
                "its first row or column goes in equal steps, and may be names, but is read as cells",
            ),
            Caveat::CountsUp { is_column } => {
                let part = if *is_column { "column" } else { "row" };
                write!(f, "its first {part} goes in equal steps, so it is read as names, and not as cells")
            }
            Caveat::ReadAsNames => f.write_str(
                "its corner is no number, so its first row and column are read as names, and not as cells",
            ),
            Caveat::MayBeARow => f.write_str(
                "the two numbers at its top are read as its size, but are as many as a row has, and may be one",
            ),
        }
    }
}

/// Whole numbers, unless the ends would then look the same.
fn span(range: &Option<RangeInclusive<f64>>) -> String {
    match range.clone().map(RangeInclusive::into_inner) {
        None => "none".to_string(),
        Some((least, most)) if least == most => least.round().to_string(),
        Some((least, most)) if least.round() == most.round() => format!("{least:.3} to {most:.3}"),
        Some((least, most)) => format!("{} to {}", least.round(), most.round()),
    }
}

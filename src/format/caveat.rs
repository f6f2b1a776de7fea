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
    /// The text is a matrix, but the walls are given as other characters, or as a longer number.
    WallsAreDigits,
    /// The walls are digits and the text has separators, but it is not a matrix. So each
    /// character is a cell.
    #[non_exhaustive]
    NotAMatrix {
        /// The first line, from 1, with a character that no matrix has.
        line: u64,
        /// That character.
        stray: char,
    },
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
    /// Lines of text above a matrix were skipped.
    #[non_exhaustive]
    SkippedLines {
        /// The last of them, from 1.
        last: u64,
    },
    /// The commas in a matrix were read as decimal commas.
    DecimalCommas,
    /// A matrix's first row or column counts up from 0, as names would, and was read as cells.
    MayBeNames,
    /// A matrix's corner is empty, so its first row and column were read as names, though they are numbers.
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
            Caveat::WallsAreDigits => f.write_str(
                "it is a matrix, in which a wall is a number of one digit, so the walls given may not be those meant",
            ),
            Caveat::NotAMatrix { line, stray } => write!(
                f,
                "it is not a matrix, since line {line} has {stray:?}, so each character is a cell, separators too"
            ),
            Caveat::IgnoredYaw { yaw } => {
                write!(f, "the origin's yaw of {yaw} is ignored, as Nav2's planners ignore it")
            }
            Caveat::UnknownIsFree { free_thresh } => write!(
                f,
                "its free_thresh of {free_thresh} makes grey 205 free, which usually means unknown; 0.196 makes it a wall"
            ),
            Caveat::SkippedLines { last: 1 } => f.write_str("line 1 is not a row of numbers, and was skipped"),
            Caveat::SkippedLines { last } => write!(f, "lines 1 to {last} are not rows of numbers, and were skipped"),
            Caveat::DecimalCommas => f.write_str("its commas are read as decimal commas, so 1,0 is one number"),
            Caveat::MayBeNames => f.write_str(
                "its first row or column is 0, 1, 2 and so on, and may be names, but is read as cells",
            ),
            Caveat::ReadAsNames => f.write_str(
                "its first field is empty, so its first row and column are read as names, and not as cells",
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

//! Moving AI scenarios: a `version` line, which older ones lack, then one trip to a row.

use crate::base::push;
use crate::format::error::{Error, Place, counted};
use crate::format::text::{Text, number_in};
use crate::grid::{Grid, GridError, Point};
use std::io::Read;

/// One row of a scenario. Both ends are on the map, but either may be a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// The published length. It counts a diagonal as √2 and cuts no corners, so it is not a
    /// number of steps.
    pub octile_length: f64,
}

/// Reads a Moving AI scenario for `grid`, in time and memory linear in its rows.
///
/// # Errors
/// If the input is malformed or cannot be read, or a row is for a map of another size or has an
/// end off the map.
pub fn read_scenario(reader: impl Read, grid: &Grid) -> Result<Vec<Trip>, Error> {
    Text::read(reader, |text| {
        let mut words = Vec::new();
        let place = text.place;
        text.line(&mut words, Text::word)?;
        let has_version = matches!(&words[..], [(key, _), (number, _)] if key.eq_ignore_ascii_case("version") && number.parse() == Ok(1.0));
        if has_version {
            text.line(&mut words, Text::word)?;
        } else if !is_number(&words[0]) {
            return Err(place
                .error("this is not a scenario: it begins with neither \"version 1\" nor a row"));
        }
        let mut trips = Vec::new();
        while !words.is_empty() {
            text.place.blame(push(&mut trips, trip(&words, has_version, grid)?))?;
            text.line(&mut words, Text::word)?;
        }
        Ok(trips)
    })
}

fn is_number((word, _): &(String, Place)) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn trip(words: &[(String, Place)], has_version: bool, grid: &Grid) -> Result<Trip, Error> {
    let too_few = || {
        let error = words[0]
            .1
            .error(format!("this row has {}, but needs 9", counted(words.len(), "field")));
        error.with_help(
            "bucket, map, width, height, start x, start y, goal x, goal y, length; with no \"version\" line, the width and height may be left out",
        )
    };
    // From the right, because the map's name may hold spaces.
    let [bucket, _, middle @ .., from_x, from_y, to_x, to_y, length] = words else {
        return Err(too_few());
    };
    number_in(bucket)?;
    let width = grid.width();
    let height = grid.height();
    if has_version || middle.last().is_some_and(is_number) {
        let [.., across, down] = middle else { return Err(too_few()) };
        let stated = (number_in(across)?.size(), number_in(down)?.size());
        // Some programs write 0 0 for a size that they do not know.
        if stated != (width, height) && stated != (0, 0) {
            return Err(across.1.error(format!(
                "this row is for a map whose size is {} x {}, but the map is {width} x {height}",
                stated.0, stated.1
            )));
        }
    }
    let end = |x: &(String, Place), y| {
        let point = Point::new(number_in(x)?.size(), number_in(y)?.size());
        if point.x < width && point.y < height {
            Ok(point)
        } else {
            Err(x.1.error(GridError::Outside { point, width, height }))
        }
    };
    let from = end(from_x, from_y)?;
    let to = end(to_x, to_y)?;
    // A spreadsheet may have saved it with a decimal comma.
    match length.0.replace(',', ".").parse() {
        Ok(octile_length @ 0.0..f64::INFINITY) => Ok(Trip { from, to, octile_length }),
        _ => Err(length.1.error("this length is not a number of 0 or more")),
    }
}

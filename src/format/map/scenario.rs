//! Moving AI scenarios: a `version` line, then one trip to a row.

use crate::format::error::{Error, Place, counted};
use crate::format::text::{Text, number_in};
use crate::grid::{Grid, GridError, Point, reserve};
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
        let (mut words, place) = (Vec::new(), text.place);
        text.line(&mut words, Text::word)?;
        if !matches!(&words[..], [(key, _), (number, _)] if key.eq_ignore_ascii_case("version") && number.parse() == Ok(1.0))
        {
            return Err(place.error("this is not a scenario: it does not begin with \"version 1\""));
        }
        let mut trips = Vec::new();
        loop {
            text.line(&mut words, Text::word)?;
            if words.is_empty() {
                return Ok(trips);
            }
            text.place.blame(reserve(&mut trips, 1))?;
            trips.push(trip(&words, grid)?);
        }
    })
}

fn trip(words: &[(String, Place)], grid: &Grid) -> Result<Trip, Error> {
    // From the right, because the map's name may hold spaces.
    let [bucket, _, .., width, height, from_x, from_y, to_x, to_y, length] = words else {
        let error = words[0]
            .1
            .error(format!("this row has {}, but needs 9", counted(words.len(), "field")));
        return Err(
            error.with_help("bucket, map, width, height, start x, start y, goal x, goal y, length")
        );
    };
    number_in(bucket)?;
    let (place, width, height) = (width.1, number_in(width)?.size(), number_in(height)?.size());
    if (width, height) != (grid.width(), grid.height()) {
        let size = format!("{} x {}", grid.width(), grid.height());
        return Err(place.error(format!(
            "this row is for a map whose size is {width} x {height}, but the map is {size}"
        )));
    }
    let end = |x: &(String, Place), y| {
        let point = Point::new(number_in(x)?.size(), number_in(y)?.size());
        if point.x < width && point.y < height {
            Ok(point)
        } else {
            Err(x.1.error(GridError::Outside { point, width, height }))
        }
    };
    let (from, to) = (end(from_x, from_y)?, end(to_x, to_y)?);
    // A spreadsheet may have saved it with a decimal comma.
    match length.0.replace(',', ".").parse() {
        Ok(octile_length @ 0.0..f64::INFINITY) => Ok(Trip { from, to, octile_length }),
        _ => Err(length.1.error("this length is not a number of 0 or more")),
    }
}

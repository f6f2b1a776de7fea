//! A map as rows of `.` and `#`: one room of Red and Black, whose header and `@` are optional.

use super::Error;
use super::rows::Rows;
use super::series::{Mode, Tally};
use super::text::Text;
use super::tiles::{TILES, is_closing};
use crate::grid::{Grid, Point};
use std::io::Read;
use std::str::FromStr;

/// Returns the grid and its `@`.
pub(super) fn read<R: Read>(text: &mut Text<R>) -> Result<(Grid, Option<Point>), Error> {
    let (mut tally, place) = (Tally::default(), text.place);
    let map = if text.at_tile()? {
        Rows::new(text, &TILES, Mode::Lenient).all()?
    } else {
        let [width, height] = text.first_header(&mut tally)?;
        Rows::new(text, &TILES, Mode::Lenient).sized(width.size(), height.size(), width.place)?
    };
    match text.next_header()? {
        None => {}
        Some(header) if is_closing(header) => text.nothing_after_closing()?,
        Some([width, _]) => {
            let error = width.place.error("a second room begins here, but a map is one grid");
            return Err(error.with_help("`floodline tiles` reads a series of rooms"));
        }
    }
    tally.add(place, "room")?;
    tally.finish("room")?;
    Ok(map)
}

/// Reads rows of `.` and `#`, with or without a `W H` line. An `@` is an open cell.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Grid, Error> {
        Ok(Text::read(text.as_bytes(), read)?.0)
    }
}

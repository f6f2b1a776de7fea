//! A map as rows of `.` and `#`: one room of Red and Black, whose header and `@` are optional.

use crate::format::Error;
use crate::format::judge::{CaseCount, TILES, is_closing};
use crate::format::text::{Drawing, Mode, RowReader, Text};
use crate::grid::Grid;
use std::io::Read;
use std::str::FromStr;

pub(super) fn read<R: Read>(text: &mut Text<R>) -> Result<Drawing, Error> {
    let mut cases = CaseCount::default();
    let place = text.place;
    let map = if text.at_tile()? {
        RowReader::new(text, &TILES, Mode::Lenient).all()?
    } else {
        let [width, height] = text.first_header(&mut cases)?;
        RowReader::new(text, &TILES, Mode::Lenient).either_way().sized(
            width.size(),
            height.size(),
            width.place,
        )?
    };
    match text.next_header()? {
        None => {}
        Some(header) if is_closing(header) => text.nothing_after_closing()?,
        Some([width, _]) => {
            let error = width.place.error("a second room begins here, but a map is one grid");
            return Err(error.with_help("`floodline tiles` reads a series of rooms"));
        }
    }
    cases.add(place, "room")?;
    cases.finish("room")?;
    Ok(map)
}

/// Reads rows of `.` and `#`, with or without a line that gives their size. An `@` is an open cell.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Grid, Error> {
        Ok(Text::read(text.as_bytes(), read)?.grid)
    }
}

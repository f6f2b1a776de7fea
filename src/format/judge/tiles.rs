//! The input of Red and Black: rooms, each a line `W H` and H rows, closed by `0 0`.

use super::series::{CaseCount, no_partner, within};
use super::{Room, quick_room};
use crate::format::error::{Error, Place};
use crate::format::text::{Alphabet, Drawing, Mode, Number, RowReader, Text, Token};
use std::fmt;
use std::io::Read;

/// The judge's greatest W and H.
const JUDGE_MAX: u64 = 20;

pub(crate) const TILES: Alphabet = Alphabet {
    open: b".",
    walls: b"#",
    water: b"",
    noun: "tile",
    legend: "a row holds '.' for open, '#' for a wall and '@' for the start",
    swap_help: "the header is \"width height\"; are the two swapped?",
};

/// Reads rooms from a stream, in memory that follows the largest of them.
///
/// The closing `0 0` may be missing, and a first line may count the rooms.
///
/// ```
/// use floodline::Connectivity;
/// use floodline::format::{Mode, TilesReader};
///
/// let mut reader = TilesReader::new("3 2\n@.#\n.#.\n0 0\n".as_bytes(), Mode::Lenient);
/// while let Some(room) = reader.next_room()? {
///     assert_eq!(room.grid().count_reached(room.start(), Connectivity::Four)?, 3);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TilesReader<R> {
    text: Text<R>,
    mode: Mode,
    cases: CaseCount,
    /// The last room, whose storage the next one reuses.
    room: Option<Room>,
    done: bool,
}

impl<R> fmt::Debug for TilesReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut reader = f.debug_struct("TilesReader");
        reader
            .field("mode", &self.mode)
            .field("line", &self.text.place.line)
            .finish_non_exhaustive()
    }
}

impl<R: Read> TilesReader<R> {
    /// Makes a reader. Nothing is read yet.
    pub fn new(reader: R, mode: Mode) -> TilesReader<R> {
        TilesReader {
            text: Text::new(reader, mode),
            mode,
            cases: CaseCount::default(),
            room: None,
            done: false,
        }
    }

    /// Returns the next room as soon as its last row has ended, or `None` after the last room or
    /// an error. Time is linear in the room's text.
    ///
    /// # Errors
    /// If the input is empty or malformed or cannot be read, a room is too large, or memory is
    /// refused.
    #[inline]
    pub fn next_room(&mut self) -> Result<Option<&Room>, Error> {
        if !self.done {
            self.done = true;
            self.done = !(self.read_quickly()? || self.read_carefully()?);
        }
        Ok(self.room.as_ref().filter(|_| !self.done))
    }

    #[inline]
    fn read_quickly(&mut self) -> Result<bool, Error> {
        let (Some(room), Mode::Lenient) = (&mut self.room, self.mode) else { return Ok(false) };
        // The careful reader stops before a line's end.
        if self.text.place.column > 1 {
            self.text.advance()?;
        }
        if !quick_room::read(&mut self.text.input, room) {
            return Ok(false);
        }
        self.cases.add(self.text.place, "room")?;
        self.text.place.line += 1 + room.grid.height() as u64;
        Ok(true)
    }

    fn read_carefully(&mut self) -> Result<bool, Error> {
        let header = if self.mode == Mode::Strict { self.strict_header() } else { self.header() };
        let Some([width, height]) = header? else {
            return self.cases.finish("room").map(|()| false);
        };
        self.cases.add(width.place, "room")?;
        let rows = RowReader::new(&mut self.text, &TILES, self.mode);
        let Drawing { grid, start, .. } = rows.sized(width.size(), height.size(), width.place)?;
        let no_start =
            || width.place.error("this room has no '@'").with_help("mark the start with one '@'");
        self.room = Some(Room { grid, start: start.ok_or_else(no_start)? });
        Ok(true)
    }

    fn strict_header(&mut self) -> Result<Option<[Number; 2]>, Error> {
        if self.cases.seen > 0 && self.text.peek()? == Token::End {
            return Err(self.text.not_strict("a closing \"0 0\""));
        }
        let header = self.text.strict_pair()?;
        if is_closing(header) {
            return self.text.strict_end().map(|()| None);
        }
        header.iter().try_for_each(|&side| within(side, 1..=JUDGE_MAX))?;
        Ok(Some(header))
    }

    fn header(&mut self) -> Result<Option<[Number; 2]>, Error> {
        let header = if self.text.place == Place::START {
            self.text.begin()?;
            Some(self.text.first_header(&mut self.cases)?)
        } else {
            self.text.next_header()?
        };
        if !header.is_some_and(is_closing) {
            return Ok(header);
        }
        if self.mode != Mode::Interactive {
            self.text.nothing_after_closing()?;
        }
        Ok(None)
    }
}

pub(crate) fn is_closing([width, height]: [Number; 2]) -> bool {
    width.value == 0 && height.value == 0
}

impl<R: Read> Text<R> {
    /// Reads the first `W H`, and the count before it if there is one.
    pub(crate) fn first_header(&mut self, cases: &mut CaseCount) -> Result<[Number; 2], Error> {
        if self.at_tile()? {
            return Err(self
                .place
                .error("a row comes before its room's header")
                .with_help("begin a room with \"width height\""));
        }
        let mut numbers = Vec::new();
        self.line(&mut numbers, Text::number)?;
        if let [count] = numbers[..] {
            if !self.at_tile()? {
                self.line(&mut numbers, Text::number)?;
            }
            if numbers.len() != 2 {
                return Err(no_partner(count, "width height"));
            }
            cases.announced = Some(count);
        }
        as_header(&numbers)
    }

    /// Reads the `W H` that follows a room, if anything does.
    pub(crate) fn next_header(&mut self) -> Result<Option<[Number; 2]>, Error> {
        if self.at_tile()? {
            let error = self.place.error("this row is one more than the header says");
            return Err(error.with_help("correct the height, or give the next room its own header"));
        }
        let mut numbers = Vec::new();
        self.line(&mut numbers, Text::number)?;
        (!numbers.is_empty()).then(|| as_header(&numbers)).transpose()
    }

    pub(crate) fn nothing_after_closing(&mut self) -> Result<(), Error> {
        match self.skip_blank_lines()? {
            Token::End => Ok(()),
            _ => Err(self
                .place
                .error("there is data after the closing \"0 0\"")
                .with_help("move \"0 0\" to the end")),
        }
    }

    /// Moves to the next line that is not blank, and tells whether it begins as a row does.
    pub(crate) fn at_tile(&mut self) -> Result<bool, Error> {
        Ok(matches!(self.skip_blank_lines()?, Token::Char('.' | '#' | '@')))
    }
}

/// `numbers` is not empty.
fn as_header(numbers: &[Number]) -> Result<[Number; 2], Error> {
    match *numbers {
        [width, height] => Ok([width, height]),
        [_, _, third, ..] => {
            Err(third.place.error("a header has just two numbers: \"width height\""))
        }
        _ => Err(no_partner(numbers[0], "width height")),
    }
}

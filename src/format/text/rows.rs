//! Rows of characters, one a cell, as rooms, text grids and Moving AI maps have them.

use super::{ENDLESS, Mode, Text, Token, endless, stray};
use crate::format::error::{Error, Place, counted};
use crate::grid::{BitRow, Builder, Grid, GridError, Point};
use crate::simd::{Kernel, Vector, dispatch};
use std::io::Read;

pub(crate) struct Alphabet {
    pub(crate) open: &'static [u8],
    /// If `@` is not among these, it marks the start.
    pub(crate) walls: &'static [u8],
    /// The walls that are also kept in a grid of their own.
    pub(crate) water: &'static [u8],
    /// What the format calls a cell.
    pub(crate) noun: &'static str,
    pub(crate) legend: &'static str,
    pub(crate) swap_help: &'static str,
}

/// Reads the rows of one grid.
pub(crate) struct RowReader<'a, R> {
    text: &'a mut Text<R>,
    alphabet: &'a Alphabet,
    mode: Mode,
    row: BitRow,
    water_row: BitRow,
    start: Option<(Point, Place)>,
    either_way: bool,
}

/// What rows of characters hold.
pub(crate) struct Drawing {
    pub(crate) grid: Grid,
    /// Where the `@` is.
    pub(crate) start: Option<Point>,
    /// If the alphabet has water, a grid in which just that is open.
    pub(crate) water: Option<Grid>,
}

impl<'a, R: Read> RowReader<'a, R> {
    pub(crate) fn new(text: &'a mut Text<R>, alphabet: &'a Alphabet, mode: Mode) -> Self {
        let (row, water_row) = Default::default();
        RowReader { text, alphabet, mode, row, water_row, start: None, either_way: false }
    }

    /// Also takes a header whose height comes first, where the first row shows that.
    pub(crate) fn either_way(self) -> Self {
        RowReader { either_way: true, ..self }
    }

    /// Reads the rows that a header at `header` announces.
    pub(crate) fn sized(
        mut self,
        mut width: usize,
        mut height: usize,
        header: Place,
    ) -> Result<Drawing, Error> {
        header.blame(Grid::check_size(width, height))?;
        let mut builders = [Some(height); 2].map(Builder::new);
        while builders[0].height() < height {
            let y = builders[0].height();
            if !self.at_row()? {
                let found = if self.text.peek()? == Token::End {
                    "the input is cut short"
                } else {
                    "rows are missing"
                };
                let cause = format!(
                    "{found}: the header says {}, but the rows end after {y}",
                    counted(height, "row")
                );
                return Err(self.text.place.error(cause));
            }
            let place =
                self.read_row(y, if self.either_way { width.max(height) } else { width })?;
            if self.either_way && y == 0 && self.row.len() == height {
                (width, height) = (height, width);
                builders = [Some(height); 2].map(Builder::new);
            }
            if self.row.len() != width {
                let error = self.wrong_length(place, width, "the header says");
                let swapped = y == 0 && self.fits(height, width).unwrap_or(false);
                return Err(if swapped { error.with_help(self.alphabet.swap_help) } else { error });
            }
            self.keep_row(&mut builders, place)?;
        }
        Ok(self.finish(builders))
    }

    /// Reads rows for as long as they come. The text must be at the first one.
    pub(crate) fn all(mut self) -> Result<Drawing, Error> {
        let mut builders = [None; 2].map(Builder::new);
        let place = self.read_row(0, Grid::MAX_CELLS.try_into().unwrap_or(usize::MAX))?;
        let width = self.row.len();
        self.keep_row(&mut builders, place)?;
        while self.at_row()? {
            let place = self.read_row(builders[0].height(), width)?;
            if self.row.len() != width {
                return Err(self.wrong_length(place, width, "the first row has"));
            }
            self.keep_row(&mut builders, place)?;
        }
        Ok(self.finish(builders))
    }

    /// Moves to the next line, and tells whether it is a row and not a line of numbers or the end.
    fn at_row(&mut self) -> Result<bool, Error> {
        match if self.mode == Mode::Strict {
            self.text.peek()?
        } else {
            self.text.skip_blank_lines()?
        } {
            Token::End | Token::Char('0'..='9') => Ok(false),
            Token::Char(_) => Ok(true),
            Token::Blank | Token::Newline => Err(self.text.not_strict("a row")),
        }
    }

    /// Reads one line into `self.row`, and returns where its cells begin.
    fn read_row(&mut self, y: usize, width: usize) -> Result<Place, Error> {
        let place = self.text.place;
        self.row.clear();
        self.water_row.clear();
        loop {
            let input = &mut self.text.input;
            let bytes = input.padded();
            let len = input.buffered().len();
            let alphabet = self.alphabet;
            let row = &mut self.row;
            let water_row = &mut self.water_row;
            let cells = dispatch(Cells { bytes, len, alphabet, row, water_row });
            let count = place.blame(cells)?;
            input.consume(count);
            self.text.place = self.text.place.right(count);
            if self.row.len() > width.saturating_add(ENDLESS) {
                return Err(endless(place));
            }
            match self.text.peek()? {
                Token::Char(char) if self.alphabet.has(char) => {}
                Token::Char('@') => self.read_start(y)?,
                Token::Char(char) => return Err(self.stray(self.text.place, char)),
                _ => break,
            }
        }
        let end = self.text.place;
        if self.mode == Mode::Strict {
            self.text.strict_newline()?;
        } else if let Token::Char(_) = self.text.skip_blanks()? {
            return Err(end.error("stray blank inside a row").with_help(self.alphabet.legend));
        }
        Ok(place)
    }

    fn read_start(&mut self, y: usize) -> Result<(), Error> {
        let place = self.text.place;
        if let Some((_, Place { line, column })) = self.start {
            let error =
                place.error(format!("a second '@': the first is on line {line}, column {column}"));
            return Err(error.with_help("there is only one start; write '.' for the others"));
        }
        self.start = Some((Point::new(self.row.len(), y), place));
        place.blame(self.row.push(1, 1))?;
        self.text.advance()
    }

    fn keep_row(&self, [land, water]: &mut [Builder; 2], place: Place) -> Result<(), Error> {
        if !self.alphabet.water.is_empty() {
            place.blame(water.push(&self.water_row))?;
        }
        place.blame(land.push(&self.row))
    }

    fn finish(self, [land, water]: [Builder; 2]) -> Drawing {
        let water = (water.height() > 0).then(|| water.finish());
        Drawing { grid: land.finish(), start: self.start.map(|(point, _)| point), water }
    }

    /// Whether the row just read is the first of exactly `height` rows of `width`.
    fn fits(&mut self, width: usize, height: usize) -> Result<bool, Error> {
        for y in 1..height {
            if self.row.len() != width || !self.at_row()? {
                return Ok(false);
            }
            self.read_row(y, width)?;
        }
        Ok(self.row.len() == width && (self.mode == Mode::Interactive || !self.at_row()?))
    }

    fn wrong_length(&mut self, place: Place, width: usize, whose_word: &str) -> Error {
        let len = self.row.len();
        let noun = self.alphabet.noun;
        let cut = len < width && matches!(self.text.peek(), Ok(Token::End));
        let lead = if cut { "the input may be cut short: " } else { "" };
        let cause = format!("{lead}this row has {}, but {whose_word} {width}", counted(len, noun));
        place.right(len.min(width)).error(cause)
    }

    fn stray(&self, place: Place, char: char) -> Error {
        let error = stray(place, char, "in a row");
        if error.help().is_some() { error } else { error.with_help(self.alphabet.legend) }
    }
}

impl Alphabet {
    pub(crate) fn has(&self, char: char) -> bool {
        self.open.iter().chain(self.walls).any(|&cell| char == cell.into())
    }
}

/// Appends the cells that the first `len` of `bytes` begin with, 32 at a time, and counts them.
struct Cells<'a> {
    bytes: &'a [u8],
    len: usize,
    alphabet: &'a Alphabet,
    row: &'a mut BitRow,
    water_row: &'a mut BitRow,
}

impl Kernel for Cells<'_> {
    type Output = Result<usize, GridError>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let mut taken = 0;
        for chunk in self.bytes.as_chunks().0 {
            let open = find_any::<V>(chunk, self.alphabet.open);
            let walls = find_any::<V>(chunk, self.alphabet.walls);
            let count = ((open | walls).trailing_ones() as usize).min(self.len - taken);
            if count > 0 {
                self.row.push(open, count)?;
                if !self.alphabet.water.is_empty() {
                    self.water_row.push(find_any::<V>(chunk, self.alphabet.water), count)?;
                }
            }
            taken += count;
            if count < 32 {
                break;
            }
        }
        Ok(taken)
    }
}

#[inline(always)]
fn find_any<V: Vector>(chunk: &[u8; 32], values: &[u8]) -> u32 {
    let mut found = 0;
    for &value in values {
        found |= V::find(chunk, value);
    }
    found
}

//! The input of Catch That Cow: pairs `N K`.

use super::series::{CaseCount, no_partner, within};
use crate::format::error::{Error, Place};
use crate::format::text::{Mode, Number, Text};
use std::fmt;
use std::io::Read;

/// The judge's greatest N and K.
const JUDGE_MAX: u64 = 100_000;

/// One question on the number line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    /// N, the start.
    pub from: u64,
    /// K, the goal.
    pub to: u64,
}

/// Reads pairs `N K` from a stream, in memory that does not grow with their number.
///
/// A line holds one or more whole pairs, or one number whose partner is alone on the next line.
/// A lone first number counts the pairs if the next line holds a pair. `0 0` is a pair like any
/// other.
///
/// ```
/// use floodline::format::{CowReader, Mode, Pair};
///
/// let mut reader = CowReader::new("1\r\n5 17\r\n".as_bytes(), Mode::Lenient);
/// assert_eq!(reader.next_pair()?, Some(Pair { from: 5, to: 17 }));
/// assert_eq!(reader.next_pair()?, None);
/// # Ok::<(), floodline::format::Error>(())
/// ```
pub struct CowReader<R> {
    text: Text<R>,
    mode: Mode,
    cases: CaseCount,
    /// The rest of the current line, backward.
    numbers: Vec<Number>,
    done: bool,
}

impl<R> fmt::Debug for CowReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut reader = f.debug_struct("CowReader");
        reader
            .field("mode", &self.mode)
            .field("line", &self.text.place.line)
            .finish_non_exhaustive()
    }
}

impl<R: Read> CowReader<R> {
    /// Makes a reader. Nothing is read yet.
    pub fn new(reader: R, mode: Mode) -> CowReader<R> {
        CowReader {
            text: Text::new(reader, mode),
            mode,
            cases: CaseCount::default(),
            numbers: Vec::new(),
            done: false,
        }
    }

    /// Returns the next pair as soon as its line has ended, or `None` after the last pair or an error.
    ///
    /// # Errors
    /// If the input is empty or malformed, or cannot be read.
    pub fn next_pair(&mut self) -> Result<Option<Pair>, Error> {
        if self.done {
            return Ok(None);
        }
        let pair = if self.mode == Mode::Strict { self.strict().map(Some) } else { self.lenient() };
        self.done = self.mode == Mode::Strict || !matches!(pair, Ok(Some(_)));
        pair
    }

    fn strict(&mut self) -> Result<Pair, Error> {
        let [from, to] = self.text.strict_pair()?;
        within(from, 0..=JUDGE_MAX)?;
        within(to, 0..=JUDGE_MAX)?;
        self.text.strict_end()?;
        Ok(Pair { from: from.value, to: to.value })
    }

    fn lenient(&mut self) -> Result<Option<Pair>, Error> {
        if self.numbers.is_empty() {
            self.read_line()?;
        }
        let (Some(from), Some(to)) = (self.numbers.pop(), self.numbers.pop()) else {
            return self.cases.finish("pair").map(|()| None);
        };
        self.cases.add(from.place, "pair")?;
        Ok(Some(Pair { from: from.value, to: to.value }))
    }

    /// Leaves an even count of numbers, which is 0 at the end of the input.
    fn read_line(&mut self) -> Result<(), Error> {
        let is_first = self.text.place == Place::START;
        if is_first {
            self.text.begin()?;
        }
        self.text.line(&mut self.numbers, Text::number)?;
        if let [lone] = self.numbers[..] {
            self.text.line(&mut self.numbers, Text::number)?;
            match self.numbers.len() {
                1 => self.numbers.insert(0, lone),
                2.. if is_first => self.cases.announced = Some(lone),
                _ => return Err(no_partner(lone, "N K")),
            }
        }
        self.numbers.reverse();
        if self.numbers.len() % 2 == 1 { Err(no_partner(self.numbers[0], "N K")) } else { Ok(()) }
    }
}

//! What the two judge formats share: how exact to be, and a first line that counts the cases.

use super::Error;
use super::error::{Place, counted};
use super::text::{Number, Text, Token};
use std::io::Read;
use std::ops::RangeInclusive;

/// How a judge's file is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// As people save it, at any size.
    #[default]
    Lenient,
    /// As people type it. That is `Lenient`, but nothing after a closing `0 0` is waited for.
    Interactive,
    /// Only the judge's exact format and limits: ASCII, single spaces, and LF after every line.
    Strict,
}

/// Holds the cases to the number that a first line announced.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) announced: Option<Number>,
    pub(super) seen: u64,
}

impl Tally {
    /// Counts the case at `place`.
    #[inline]
    pub(super) fn add(&mut self, place: Place, noun: &str) -> Result<(), Error> {
        self.seen += 1;
        match self.announced {
            Some(count) if self.seen > count.value => {
                Err(mismatch(place, count, noun, "there are more"))
            }
            _ => Ok(()),
        }
    }

    /// Called when there are no more cases.
    pub(super) fn finish(&self, noun: &str) -> Result<(), Error> {
        match self.announced {
            Some(count) if self.seen != count.value => {
                Err(mismatch(count.place, count, noun, &format!("the input has {}", self.seen)))
            }
            _ => Ok(()),
        }
    }
}

fn mismatch(place: Place, count: Number, noun: &str, found: &str) -> Error {
    let (line, count) = (count.place.line, counted(count.value, noun));
    place
        .error(format!("the count on line {line} says {count}, but {found}"))
        .with_help("a lone first number is taken as a count; correct it, or remove it")
}

pub(super) fn no_partner(number: Number, form: &str) -> Error {
    let error = number.place.error(format!("the number {} has no partner", number.value));
    error.with_help(format!("numbers come in pairs: \"{form}\""))
}

impl<R: Read> Text<R> {
    /// Reads a line of two numbers in the judge's exact format.
    pub(super) fn strict_pair(&mut self) -> Result<[Number; 2], Error> {
        if self.place == Place::START && self.input.want(1)?.is_empty() {
            return Err(self.place.error("the input is empty"));
        }
        let first = self.strict_number()?;
        self.strict_byte(b' ', "one space and a second number")?;
        let second = self.strict_number()?;
        self.strict_newline()?;
        Ok([first, second])
    }

    pub(super) fn strict_newline(&mut self) -> Result<(), Error> {
        self.strict_byte(b'\n', "a newline (LF)")
    }

    pub(super) fn strict_end(&mut self) -> Result<(), Error> {
        if self.input.want(1)?.is_empty() {
            Ok(())
        } else {
            Err(self.not_strict("the end of the file"))
        }
    }

    fn strict_number(&mut self) -> Result<Number, Error> {
        if !matches!(self.peek()?, Token::Char('0'..='9' | '-')) {
            return Err(self.not_strict("a number"));
        }
        let number = self.number()?;
        if self.place != number.place.right(number.value.to_string().len()) {
            return Err(number.place.error("the judge's format has no leading zeros"));
        }
        Ok(number)
    }

    fn strict_byte(&mut self, byte: u8, name: &str) -> Result<(), Error> {
        if self.input.want(1)?.first() == Some(&byte) {
            self.advance()
        } else {
            Err(self.not_strict(name))
        }
    }

    pub(super) fn not_strict(&self, expected: &str) -> Error {
        let found = match self.input.buffered() {
            [] => "the end of the file".to_string(),
            [b'\n', ..] => "a newline".to_string(),
            [b'\r', ..] => "a carriage return".to_string(),
            [b' ', ..] => "a space".to_string(),
            [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                "a byte-order mark".to_string()
            }
            [byte, ..] => format!("'{}'", byte.escape_ascii()),
        };
        self.place.error(format!("the judge's format has {expected} here, not {found}"))
    }
}

/// Holds a number to the judge's limits.
pub(super) fn within(number: Number, limits: RangeInclusive<u64>) -> Result<(), Error> {
    if limits.contains(&number.value) {
        return Ok(());
    }
    let (value, least, most) = (number.value, limits.start(), limits.end());
    Err(number.place.error(format!("{value} is outside the judge's limits of {least} to {most}")))
}

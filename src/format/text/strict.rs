//! How exact to be, and reading only what a judge's format allows.

use super::{Number, Text, Token};
use crate::format::error::{Error, Place};
use std::io::Read;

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

impl<R: Read> Text<R> {
    /// Reads a line of two numbers in the judge's exact format.
    pub(crate) fn strict_pair(&mut self) -> Result<[Number; 2], Error> {
        if self.place == Place::START && self.input.want(1)?.is_empty() {
            return Err(self.place.error("the input is empty"));
        }
        let first = self.strict_number()?;
        self.strict_byte(b' ', "one space and a second number")?;
        let second = self.strict_number()?;
        self.strict_newline()?;
        Ok([first, second])
    }

    pub(crate) fn strict_newline(&mut self) -> Result<(), Error> {
        self.strict_byte(b'\n', "a newline (LF)")
    }

    pub(crate) fn strict_end(&mut self) -> Result<(), Error> {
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

    pub(crate) fn not_strict(&self, expected: &str) -> Error {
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

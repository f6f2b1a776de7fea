//! Characters, blanks, words and numbers. Every text format gets its tolerance from here.

mod input;
mod rows;
mod strict;

pub(super) use input::{Input, MAX_WANT, PADDING};
pub(super) use rows::{Alphabet, Drawing, RowReader};
pub use strict::Mode;

use super::error::{Error, Place};
use std::io::Read;

/// Past this many characters, a line that is not a row of cells is taken to be endless.
pub(crate) const ENDLESS: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    End,
    /// LF, CRLF or CR.
    Newline,
    /// A space of any kind, or a tab.
    Blank,
    Char(char),
}

#[derive(Clone, Copy)]
pub(crate) struct Number {
    pub(crate) value: u64,
    pub(crate) place: Place,
}

impl Number {
    /// The value as a size. One that does not fit is too large for any grid.
    pub(crate) fn size(self) -> usize {
        self.value.try_into().unwrap_or(usize::MAX)
    }
}

pub(crate) struct Text<R> {
    pub(crate) input: Input<R>,
    pub(crate) place: Place,
}

impl<R: Read> Text<R> {
    pub(crate) fn new(reader: R, mode: Mode) -> Text<R> {
        Text { input: Input::new(reader, mode != Mode::Strict), place: Place::START }
    }

    /// Reads `reader` with `parse`, from its first character that is not blank.
    pub(crate) fn read<T>(
        reader: R,
        parse: impl FnOnce(&mut Text<R>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut text = Text::new(reader, Mode::Lenient);
        text.begin()?;
        parse(&mut text)
    }

    /// Passes blank lines, and refuses an input that has nothing else.
    pub(crate) fn begin(&mut self) -> Result<(), Error> {
        match self.skip_blank_lines()? {
            Token::End => Err(Place::START.error("the input is empty")),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Token, Error> {
        Ok(self.peek_with_length()?.0)
    }

    /// Consumes what [`Text::peek`] shows, which is nothing at the end.
    #[inline]
    pub(crate) fn advance(&mut self) -> Result<(), Error> {
        let (token, length) = self.peek_with_length()?;
        self.input.consume(length);
        self.place = match token {
            Token::Newline => Place { line: self.place.line + 1, column: 1 },
            _ => self.place.right(1),
        };
        Ok(())
    }

    #[inline]
    fn peek_with_length(&mut self) -> Result<(Token, usize), Error> {
        Ok(match self.input.want(1)?.first().copied() {
            None => (Token::End, 0),
            Some(b'\n') => (Token::Newline, 1),
            Some(b' ') => (Token::Blank, 1),
            Some(byte @ b'!'..=b'~') => (Token::Char(byte.into()), 1),
            Some(byte) => self.peek_rare(byte)?,
        })
    }

    fn peek_rare(&mut self, first: u8) -> Result<(Token, usize), Error> {
        const CTRL_Z: u8 = 0x1A;
        const LATIN_1_NO_BREAK_SPACE: u8 = 0xA0;
        let length = match first {
            b'\r' => {
                return Ok((
                    Token::Newline,
                    1 + usize::from(self.input.want(2)?.starts_with(b"\r\n")),
                ));
            }
            LATIN_1_NO_BREAK_SPACE => return Ok((Token::Blank, 1)),
            CTRL_Z => {
                // It ends the text only if nothing but padding follows.
                let rest = self.input.want(1024)?;
                if rest.len() < 1024
                    && rest.iter().all(|&byte| byte == CTRL_Z || byte.is_ascii_whitespace())
                {
                    return Ok((Token::End, 0));
                }
                1
            }
            _ => first.leading_ones().max(1) as usize,
        };
        let bytes = self.input.want(length)?.get(..length);
        Ok(match bytes.and_then(|bytes| str::from_utf8(bytes).ok()?.chars().next()) {
            // Zero-width spaces, and the marks that joining two files leaves in the middle.
            Some(char) if char.is_whitespace() || matches!(char, '\u{200B}' | '\u{FEFF}') => {
                (Token::Blank, length)
            }
            Some(char) => (Token::Char(char), length),
            None => (Token::Char(char::REPLACEMENT_CHARACTER), 1),
        })
    }

    /// Passes what `wanted` accepts, and returns what comes next.
    #[inline]
    pub(crate) fn skip(&mut self, mut wanted: impl FnMut(Token) -> bool) -> Result<Token, Error> {
        let start = self.place;
        for _ in 0..ENDLESS {
            let token = self.peek()?;
            if token == Token::End || !wanted(token) {
                return Ok(token);
            }
            self.advance()?;
        }
        Err(endless(start))
    }

    pub(crate) fn skip_blanks(&mut self) -> Result<Token, Error> {
        self.skip(|token| token == Token::Blank)
    }

    pub(crate) fn skip_blank_lines(&mut self) -> Result<Token, Error> {
        self.skip(|token| matches!(token, Token::Blank | Token::Newline))
    }

    /// Reads each item of the next line that is not blank, and none at the end of the input.
    /// It stops before the newline, so that it never waits for the line after.
    pub(crate) fn line<T>(
        &mut self,
        items: &mut Vec<T>,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<(), Error> {
        items.clear();
        self.skip_blank_lines()?;
        let start = self.place;
        while let Token::Char(_) = self.skip_blanks()? {
            if self.place.column > ENDLESS as u64 {
                return Err(endless(start));
            }
            items.push(item(self)?);
        }
        Ok(())
    }

    /// Reads up to the next blank.
    pub(crate) fn word(&mut self) -> Result<(String, Place), Error> {
        let mut word = String::new();
        let place = self.place;
        self.skip(|token| {
            let Token::Char(char) = token else { return false };
            word.push(char);
            true
        })?;
        Ok((word, place))
    }

    /// Reads a whole number that runs up to a blank.
    pub(crate) fn number(&mut self) -> Result<Number, Error> {
        let number = self.digits()?;
        match self.peek()? {
            Token::Char(char) => Err(stray(self.place, char, "in a number")),
            _ => Ok(number),
        }
    }

    /// Reads a whole number, whatever follows it.
    pub(crate) fn digits(&mut self) -> Result<Number, Error> {
        let place = self.place;
        let sign = self.peek()?;
        if matches!(sign, Token::Char('+' | '-' | '\u{2212}')) {
            self.advance()?;
        }
        let first = self.place;
        let mut value = Some(0u64);
        let next = self.skip(|token| {
            let Token::Char(digit @ '0'..='9') = token else { return false };
            value = value.and_then(|v| v.checked_mul(10)?.checked_add(digit as u64 - '0' as u64));
            value.is_some()
        })?;
        match (sign, value) {
            (Token::Char(char), _) if self.place == first => {
                Err(stray(place, char, "where a number should be"))
            }
            _ if self.place == first => Err(place.error("a number is missing here")),
            (Token::Char('-' | '\u{2212}'), _) => {
                Err(place.error("this number is negative").with_help("numbers start at 0"))
            }
            (_, None) => Err(place.error(format!(
                "this number is too large: it overflows the limit of {}",
                u64::MAX
            ))),
            _ if next == Token::Char('.') => Err(place
                .error("this number is fractional")
                .with_help("write a whole number, in digits only")),
            (_, Some(value)) => Ok(Number { value, place }),
        }
    }
}

/// Reads a word of a line as a whole number.
pub(crate) fn number_in((word, place): &(String, Place)) -> Result<Number, Error> {
    match word.parse() {
        Ok(value) => Ok(Number { value, place: *place }),
        Err(_) => Text { input: Input::new(word.as_bytes(), false), place: *place }.number(),
    }
}

pub(crate) fn endless(start: Place) -> Error {
    start.error(format!(
        "this line is too long or endless: it runs on for over {ENDLESS} characters"
    ))
}

pub(crate) fn stray(place: Place, char: char, context: &str) -> Error {
    let error = |name: &str| place.error(format!("stray character {name} {context}"));
    match char {
        '\0' => error("NUL")
            .with_help("if the file is UTF-16, save it with a byte-order mark, or as UTF-8"),
        char::REPLACEMENT_CHARACTER => {
            error("(not valid text)").with_help("save the file as UTF-8")
        }
        '!'..='~' => error(&format!("'{char}'")),
        _ => error(&format!("'{}' (U+{:04X})", char.escape_debug(), u32::from(char))),
    }
}

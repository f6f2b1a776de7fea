//! What is wrong with an input, where, and how to mend it.

use crate::grid::GridError;
use std::{fmt, io};

/// A line and a column, both from 1. A column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) line: u64,
    pub(super) column: u64,
}

impl Place {
    pub(super) const START: Place = Place { line: 1, column: 1 };

    pub(super) fn right(self, columns: usize) -> Place {
        Place { column: self.column + columns as u64, ..self }
    }

    pub(super) fn error(self, cause: impl fmt::Display) -> Error {
        Error::new(cause).or_at(self)
    }
}

/// Why an input could not be read. It displays as `line:column: cause`, or as just the cause for
/// binary data. The wording may change between releases.
///
/// ```
/// let error = "...\n.x.".parse::<floodline::Grid>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    place: Option<Place>,
    cause: String,
    help: Option<String>,
    io: Option<io::Error>,
}

impl Error {
    #[cold]
    pub(super) fn new(cause: impl fmt::Display) -> Error {
        Error(Box::new(Details { place: None, cause: cause.to_string(), help: None, io: None }))
    }

    pub(super) fn io(error: io::Error) -> Error {
        let mut this = Error::new("the input cannot be read");
        this.0.io = Some(error);
        this
    }

    /// Gives the error a place if it has none.
    pub(super) fn or_at(mut self, place: Place) -> Error {
        self.0.place.get_or_insert(place);
        self
    }

    pub(super) fn with_help(mut self, help: impl fmt::Display) -> Error {
        self.0.help = Some(help.to_string());
        self
    }

    /// Returns the line, from 1, if the fault is in text.
    pub fn line(&self) -> Option<u64> {
        self.0.place.map(|place| place.line)
    }

    /// Returns the column, in characters from 1, if the fault is in text.
    pub fn column(&self) -> Option<u64> {
        self.0.place.map(|place| place.column)
    }

    /// Returns how the input might be mended, where that is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.0.place {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

/// The source is the [`io::Error`], if the stream itself failed.
impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.io.as_ref().map(|error| error as _)
    }
}

impl From<GridError> for Error {
    fn from(error: GridError) -> Error {
        Error::new(error)
    }
}

/// "1 row", "2 rows".
pub(super) fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

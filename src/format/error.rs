//! What is wrong with an input, where, and how to fix it.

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

    /// Puts the error of `result`, if it has one, at this place.
    #[inline]
    pub(super) fn blame<T>(self, result: Result<T, GridError>) -> Result<T, Error> {
        result.map_err(|error| Error::from(error).or_at(self))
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

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The stream failed. The error's source is the [`io::Error`].
    Io,
    /// The input is malformed, in no known format, or past a limit.
    InvalidData,
    /// The system refused memory.
    OutOfMemory,
}

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    place: Option<Place>,
    cause: String,
    help: Option<String>,
    io: Option<io::Error>,
}

impl Error {
    #[cold]
    pub(super) fn new(cause: impl fmt::Display) -> Error {
        let kind = ErrorKind::InvalidData;
        let cause = cause.to_string();
        Error(Box::new(Details { kind, place: None, cause, help: None, io: None }))
    }

    pub(super) fn io(error: io::Error) -> Error {
        let mut this = Error::new("the input cannot be read");
        this.0.kind = ErrorKind::Io;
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

    /// Returns whether the stream, the input or the memory was at fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns the line, from 1, if the fault is in text.
    pub fn line(&self) -> Option<u64> {
        self.0.place.map(|place| place.line)
    }

    /// Returns the column, in characters from 1, if the fault is in text.
    pub fn column(&self) -> Option<u64> {
        self.0.place.map(|place| place.column)
    }

    /// Returns how the input might be fixed, where that is known.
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
        let mut this = Error::new(&error);
        if let GridError::OutOfMemory { .. } = error {
            this.0.kind = ErrorKind::OutOfMemory;
        }
        this
    }
}

/// "1 row", "2 rows".
pub(super) fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refused_memory_keeps_its_kind_and_its_place() {
        let error = Place::START.blame::<()>(Err(GridError::OutOfMemory { bytes: 9 })).unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::OutOfMemory, Some(1)));
    }
}

//! Standard output, which carries answers alone.

use floodline::{Point, Rect};
use serde::Serialize;
use std::cell::RefCell;
use std::io::{self, BufWriter, StdoutLock, Write};

/// Buffered and shared, so that an input can flush the answers before it waits for more.
pub struct Output(RefCell<BufWriter<StdoutLock<'static>>>);

impl Output {
    pub fn new() -> Output {
        Output(RefCell::new(BufWriter::with_capacity(1 << 16, io::stdout().lock())))
    }

    /// Writes a line with the number, or with `unreachable`.
    #[inline]
    pub fn answer(&self, answer: Option<impl itoa::Integer>) -> io::Result<()> {
        let mut out = self.0.borrow_mut();
        let mut digits = itoa::Buffer::new();
        out.write_all(answer.map_or("unreachable", |number| digits.format(number)).as_bytes())?;
        out.write_all(b"\n")
    }

    /// Writes a line with one JSON object.
    pub fn json(&self, object: &impl Serialize) -> io::Result<()> {
        let mut out = self.0.borrow_mut();
        serde_json::to_writer(&mut *out, object)?;
        out.write_all(b"\n")
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// A reader that has left is no error, and no reason to skip what remains to be done.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// A point in JSON.
pub fn xy(point: Point) -> [usize; 2] {
    [point.x, point.y]
}

/// A box in JSON.
#[derive(Serialize)]
#[serde(remote = "Rect")]
pub struct Bounds {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

/// A JSON list that is written as its items are made.
pub struct Streamed<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

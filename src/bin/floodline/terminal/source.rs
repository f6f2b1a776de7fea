//! A file, or standard input.

use crate::terminal::output::Output;
use crate::terminal::progress::Progress;
use crate::terminal::report::{bad_input, shown};
use anyhow::{Context, Result};
use floodline::format;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

pub struct Source<'a> {
    pub name: String,
    reader: Box<dyn Read>,
    /// Known for a regular file, which never keeps its reader waiting.
    length: Option<u64>,
    pub is_terminal: bool,
    /// A terminal reports its end just once, and a reader may ask again.
    has_ended: bool,
    progress: Progress,
    /// Flushed before each read.
    answers: Option<&'a Output>,
}

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

impl<'a> Source<'a> {
    fn open(path: &Path) -> Result<Source<'a>> {
        let (name, is_terminal, length, reader): (_, _, _, Box<dyn Read>) = if is_standard(path) {
            ("<stdin>".to_string(), io::stdin().is_terminal(), None, Box::new(io::stdin().lock()))
        } else {
            let file = File::open(path).with_context(|| format!("cannot open {}", shown(path)))?;
            let length = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
            (shown(path), file.is_terminal(), length, Box::new(file))
        };
        Ok(Source {
            name,
            reader,
            length,
            is_terminal,
            has_ended: false,
            progress: Progress::NONE,
            answers: None,
        })
    }

    /// Opens a judge's input, whose cases are answered to `out` as they arrive.
    pub fn of_cases(path: &Path, out: &'a Output) -> Result<Source<'a>> {
        let mut source = Source::open(path)?;
        source.answers = source.length.is_none().then_some(out);
        // Answers on the terminal are their own sign of progress.
        if source.length.is_some() && !io::stdout().is_terminal() {
            source.progress = Progress::new("solving", source.length);
        }
        Ok(source)
    }

    /// Reads the whole of `path` with `parse`.
    pub fn read<T>(
        path: &Path,
        parse: impl FnOnce(&mut Source<'_>) -> Result<T, format::Error>,
    ) -> Result<T> {
        let mut source = Source::open(path)?;
        if !source.is_terminal {
            source.progress = Progress::new("reading", source.length);
        }
        parse(&mut source).map_err(|error| bad_input(&source.name, &error))
    }
}

impl Read for Source<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if let Some(mut answers) = self.answers {
            // What fails here stays in the buffer, and is reported when it fails again.
            let _ = answers.flush();
        }
        let count = if self.has_ended { 0 } else { self.reader.read(room)? };
        self.has_ended = count == 0;
        self.progress.advance(count as u64);
        Ok(count)
    }
}

//! Writes a file whole or not at all.

mod grid_file;
mod guard;
mod target;

pub use grid_file::GridFile;
pub use guard::{Content, Guard};

use crate::terminal::output::unless_closed;
use crate::terminal::progress::during;
use crate::terminal::report::shown;
use crate::terminal::signals::Held;
use anyhow::{Result, anyhow};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use target::Target;

/// Writes beside `path`, and takes its place only when `write` has succeeded.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let saved = Target::of(path).and_then(|target| match target {
        Target::File(path) => replace(&path, write),
        Target::Stream(path) => {
            during("writing", || write(&mut File::options().append(true).open(path)?))
        }
        Target::Stdout => to_standard(io::stdout().lock(), write),
        Target::Stderr => to_standard(io::stderr().lock(), write),
    });
    saved.map_err(|error| cannot_write(path, &error))
}

/// The cause is kept as text, so that it is never taken for a closed standard output.
fn cannot_write(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("cannot write {}: {error}", shown(path))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Dropped last: a signal that has arrived ends the program once the new file is gone.
    let held = Held::new()?;
    // Made as any new file is, so that it gets the usual permissions.
    let mut new = tempfile::Builder::new()
        .prefix(".floodline-")
        .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))?;
    let mut file = UntilSignal(new.as_file_mut(), &held);
    during("writing", || write(&mut file))?;
    file.flush()?;
    if let Ok(old) = fs::metadata(path) {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.persist(path).map(drop).map_err(|error| error.error)
}

/// As with answers, a reader that has left is no error. Other files are still written.
fn to_standard(
    stream: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // The stream itself must forgive it, since an encoder would hide the cause in its own error.
    struct Forgiving<W>(W);
    impl<W: Write> Write for Forgiving<W> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            unless_closed(self.0.write_all(bytes)).map(|()| bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            unless_closed(self.0.flush())
        }
    }
    let mut stream = Forgiving(stream);
    write(&mut stream)?;
    stream.flush()
}

/// A file that takes no more once a signal has arrived.
struct UntilSignal<'a>(&'a mut File, &'a Held);

impl Write for UntilSignal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.1.has_arrived() { Err(io::Error::other("interrupted")) } else { Ok(()) }
    }
}

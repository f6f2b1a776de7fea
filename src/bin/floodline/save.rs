//! Writes a file whole or not at all.

use crate::progress::during;
use anyhow::{Context, Result};
use floodline::{Grid, format};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Writes beside `path`, and takes its place only when `write` has succeeded.
pub fn save(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    during("writing", || replace(path, write))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe has no old content to keep, and must not be replaced.
        return write(&mut File::create(path)?);
    }
    // Through a link, it is the link's target that is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_path_buf());
    let folder = target.parent().unwrap_or(Path::new("."));
    // Made as any new file is, so that it gets the usual permissions.
    let mut new = tempfile::Builder::new()
        .prefix(".floodline-")
        .make_in(folder, |path| File::create_new(path))?;
    write(new.as_file_mut())?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.persist(target).map(drop).map_err(|error| error.error)
}

/// A file for a grid, whose ending says its format.
#[derive(Clone)]
pub struct GridFile {
    path: PathBuf,
    write: fn(&Grid, &mut File) -> io::Result<()>,
}

impl GridFile {
    pub fn new(path: PathBuf) -> Result<GridFile, &'static str> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let write: fn(&Grid, &mut File) -> io::Result<()> = match ending.to_str() {
            Some("pbm") => |grid, file| format::write_pbm(grid, file),
            Some("png") => |grid, file| format::write_png(grid, file),
            Some("txt") => |grid, file| {
                let mut file = BufWriter::new(file);
                write!(file, "{grid}")?;
                file.flush()
            },
            _ => return Err("the name must end in .pbm, .png or .txt"),
        };
        Ok(GridFile { path, write })
    }

    pub fn parser() -> impl clap::builder::TypedValueParser<Value = GridFile> {
        clap::builder::TypedValueParser::try_map(
            clap::builder::PathBufValueParser::new(),
            GridFile::new,
        )
    }

    pub fn save(&self, grid: &Grid) -> Result<()> {
        save(&self.path, |file| (self.write)(grid, file))
    }
}

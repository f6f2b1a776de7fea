//! A file for a grid.

use super::save;
use anyhow::Result;
use floodline::{Grid, format};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// A file for a grid, whose ending says its format.
#[derive(Clone)]
pub struct GridFile {
    pub path: PathBuf,
    write: fn(&Grid, &mut dyn Write) -> io::Result<()>,
}

impl GridFile {
    pub fn new(path: PathBuf) -> Result<GridFile, &'static str> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let write: fn(&Grid, &mut dyn Write) -> io::Result<()> = match ending.to_str() {
            Some("npy") => |grid, file| format::write_npy(grid, file),
            Some("pbm") => |grid, file| format::write_pbm(grid, file),
            Some("png") => |grid, file| format::write_png(grid, file),
            Some("txt") => |grid, file| {
                let mut file = BufWriter::new(file);
                write!(file, "{grid}")?;
                file.flush()
            },
            _ => return Err("the name must end in .pbm, .png, .npy or .txt"),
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

//! The temporary folder, in which a copy of the source is alone, as on a judge.

use super::java;
use super::language::Layout;
use crate::terminal::report::{helped, shown};
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};
use tempfile::TempDir;

/// Several times what a build writes, in MB. Rust's is the largest.
const ROOM: usize = 32;

pub struct Folder {
    root: TempDir,
    /// From within the folder. It begins with `./`, so that no tool takes it for a flag.
    pub copy: PathBuf,
}

impl Folder {
    pub fn new(layout: &Layout, name: &OsStr, source: &[u8]) -> Result<Folder> {
        let copy = Path::new(".").join(match layout {
            Layout::OwnName | Layout::Node => name,
            Layout::Python => "main.py".as_ref(),
            Layout::Java => "Main.java".as_ref(),
        });
        let root = TempDir::with_prefix("floodline-").context("cannot make a temporary folder")?;
        let write = |name: &Path, bytes: &[u8]| {
            fs::write(root.path().join(name), bytes).map_err(|error| unusable("the source", &error))
        };
        match layout {
            Layout::Java => write(&copy, java::text(source)?.as_bytes())?,
            _ => write(&copy, source)?,
        }
        if *layout == Layout::Node {
            write("package.json".as_ref(), b"{}")?;
        }
        Ok(Folder { root, copy })
    }

    pub fn path(&self) -> &Path {
        self.root.path()
    }

    pub fn rename_copy(&mut self, name: &str) -> io::Result<()> {
        let copy = self.copy.with_file_name(name);
        fs::rename(self.path().join(&self.copy), self.path().join(&copy))?;
        self.copy = copy;
        Ok(())
    }

    /// Fails on a full disk. A compiler tells of that only in words, which differ by tool and locale.
    pub fn ensure_room(&self) -> Result<()> {
        let megabyte = vec![0; 1 << 20];
        tempfile::tempfile_in(self.path())
            .and_then(|mut file| (0..ROOM).try_for_each(|_| file.write_all(&megabyte)))
            .map_err(|error| unusable(&format!("the {ROOM} MB that a build may need"), &error))
    }
}

fn unusable(what: &str, error: &io::Error) -> anyhow::Error {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    helped(
        format!("cannot write {what} in {}: {error}", shown(&env::temp_dir())),
        format!("free some space, or set {variable} to another folder"),
    )
}

//! Refuses, before any work, an output that would destroy a file.

use super::cannot_write;
use super::target::{Identity, Target};
use crate::terminal::report::{helped, note, shown};
use crate::terminal::source::is_standard;
use anyhow::Result;
use floodline::format::Map;
use same_file::Handle;
use std::path::Path;

/// What a file holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// The one kind of output that may replace an input of its own kind, if that is a mask.
    Map,
    Array,
    Picture,
    Text,
}

/// Endings that promise a format.
const ENDINGS: [&str; 22] = [
    "bmp", "csv", "gif", "gz", "jpeg", "jpg", "json", "map", "mat", "npy", "npz", "pbm", "pdf",
    "pgm", "png", "ppm", "svg", "tif", "tiff", "txt", "webp", "zip",
];

/// The files of one command.
#[derive(Default)]
pub struct Guard {
    /// Each with the way that the user named it.
    inputs: Vec<(Identity, String, Content)>,
    outputs: Vec<(Identity, String)>,
    /// The output that replaces the map.
    in_place: Option<String>,
}

impl Guard {
    /// Every input is to be given before the first output.
    pub fn reads(&mut self, role: &str, path: &Path, content: Content) {
        let file =
            if is_standard(path) { Identity::of_open(Handle::stdin()) } else { Identity::of(path) };
        self.inputs.extend(file.map(|file| (file, format!("{role} {}", shown(path)), content)));
    }

    pub fn writes(&mut self, flag: &str, path: &Path, content: Content) -> Result<()> {
        let name = format!("{flag} {}", shown(path));
        let target = Target::of(path).map_err(|error| cannot_write(path, &error))?;
        let (file, is_replaced) = match target {
            Target::File(new) => (Identity::of(path).or(Some(Identity::of_new(new))), true),
            _ => (Identity::of(path), false),
        };
        if let Some(file) = file {
            let may_replace =
                |input| is_replaced && (content, input) == (Content::Map, Content::Map);
            let read = self.inputs.iter().find(|input| input.0 == file && !may_replace(input.2));
            if let Some((_, input, _)) = read {
                let cause =
                    format!("{name} would overwrite its own input: it is the same file as {input}");
                return Err(helped(cause, "give the output another name"));
            }
            let has_answers =
                is_replaced && Identity::of_open(Handle::stdout()).as_ref() == Some(&file);
            let written =
                self.outputs.iter().find(|output| output.0 == file).map(|output| &*output.1);
            if let Some(other) = written.or(has_answers.then_some("standard output")) {
                let cause =
                    format!("{name} is the same file as {other}, so one would overwrite the other");
                return Err(helped(cause, "give each output its own name"));
            }
            if self.inputs.iter().any(|input| input.0 == file) {
                self.in_place = Some(name.clone());
            }
            self.outputs.push((file, name.clone()));
        }
        mind_the_name(&name, path, content);
        Ok(())
    }

    /// Once the map is read, refuses to replace it if it holds more than a mask can.
    pub fn has_read(self, map: &Map) -> Result<()> {
        let Some(name) = self.in_place.filter(|_| !map.is_mask()) else { return Ok(()) };
        let cause = format!(
            "{name} would replace its own input with a mask of two values, and the input holds more than that"
        );
        Err(helped(cause, "give the output another name"))
    }
}

fn mind_the_name(name: &str, path: &Path, content: Content) {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (own, format) = match content {
        Content::Map => return,
        Content::Array => ("npy", "a NumPy .npy array"),
        Content::Picture => ("png", "a PNG"),
        Content::Text => ("txt", "plain text"),
    };
    if is_standard(path) {
        note(format!("{name} writes a file named \"-\"; standard output is /dev/stdout"));
    } else if ending != own && ENDINGS.contains(&&*ending) {
        note(format!("{name} is written as {format}, whatever its name says"));
    }
}

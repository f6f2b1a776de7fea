//! Java ties a file's name to its class. Judges and learners do not.

use encoding_rs_io::DecodeReaderBytes;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// Copies the source into `folder` under the name that `javac` demands, and returns that name.
pub fn copy(source: &Path, folder: &Path) -> io::Result<String> {
    // `javac` refuses a byte order mark, and a comment in another encoding.
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(File::open(source)?).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{FEFF}');
    let name = format!("{}.java", public_class(text).unwrap_or("Main"));
    fs::write(folder.join(&name), text)?;
    Ok(name)
}

fn public_class(text: &str) -> Option<&str> {
    let blocks = text.split("/*").enumerate();
    let code = blocks.filter_map(|(index, rest)| match index {
        0 => Some(rest),
        _ => rest.split_once("*/").map(|(_, code)| code),
    });
    let lines = code.flat_map(str::lines).filter_map(|line| line.split("//").next());
    let words =
        lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c)));
    let words: Vec<_> = words.filter(|&word| !word.is_empty() && word != "final").collect();
    words.windows(3).find(|three| three[..2] == ["public", "class"]).map(|three| three[2])
}

/// The class in `folder` that has a `main`, with its package. Of several, it is the one that a
/// source there is named for.
pub fn main_class(folder: &Path) -> String {
    /// The name, as a class file holds it.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let (mut folders, mut classes) = (vec![(folder.to_path_buf(), String::new())], Vec::new());
    while let Some((inner, package)) = folders.pop() {
        for path in fs::read_dir(inner).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if path.is_dir() {
                folders.push((path, format!("{package}{name}.")));
            } else if fs::read(&path).is_ok_and(|bytes| bytes.windows(7).any(|at| at == MAIN)) {
                let is_other = !folder.join(format!("{name}.java")).exists();
                classes.push((is_other, format!("{package}{name}")));
            }
        }
    }
    classes.into_iter().min().map_or("Main".to_string(), |(_, class)| class)
}

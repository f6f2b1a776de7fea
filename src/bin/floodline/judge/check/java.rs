//! Java ties a file's name to its class, and its heap to the machine. Judges do neither.

use super::run::{Limits, Run};
use encoding_rs_io::DecodeReaderBytes;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

/// Makes `javac` give each message as a key and its arguments, the same in every locale.
pub const RAW_MESSAGES: &str = "-XDrawDiagnostics";

/// The source as UTF-8. `javac` refuses a byte order mark, and a comment in another encoding.
pub fn text(source: &[u8]) -> io::Result<String> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(source).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').to_string())
}

/// The name that `javac` demands for the file, in a run with `RAW_MESSAGES`.
pub fn demanded_name(run: &Run) -> Option<String> {
    const KEY: &str = "compiler.err.class.public.should.be.in.file";
    let messages = String::from_utf8_lossy(&run.stderr.start);
    let message = messages.lines().find(|line| line.split(": ").nth(1) == Some(KEY))?;
    Some(format!("{}.java", message.rsplit(' ').next()?))
}

/// Keeps garbage from counting against the limit: the heap starts well within it, and grows only
/// for what is alive. It may grow past the limit, so that nothing that fits is refused.
pub fn memory_flags(limits: Limits) -> String {
    // More than this cannot be reserved everywhere.
    let stack = limits.stack();
    let most = (2 * limits.memory).min(256 << 30);
    let young = stack / 8;
    let first = stack / 2;
    // The default collector takes more memory. Performance data is a file, outside our folder.
    format!(
        "-Xss{stack} -Xmn{young} -Xms{first} -Xmx{most} -XX:MinHeapFreeRatio=20 -XX:+UseSerialGC \
         -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -XX:-UsePerfData"
    )
}

/// The class in `folder` that has a `main`, with its package. Of several, it is the one that a
/// source there is named for.
pub fn main_class(folder: &Path) -> String {
    /// The name, as a class file holds it.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let mut folders = vec![(folder.to_path_buf(), String::new())];
    let mut classes = Vec::new();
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

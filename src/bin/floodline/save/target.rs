//! What a name stands for, once its links are followed.

use same_file::Handle;
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

pub enum Target {
    /// A regular file or none yet, which may be replaced. The path is absolute, and has no link.
    File(PathBuf),
    /// A device, a pipe, or a file that the shell has opened for us. It is added to.
    Stream(PathBuf),
    /// Opened anew by its name, one of these would have its own position, and be written over.
    Stdout,
    Stderr,
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Target> {
        let mut path = path.to_path_buf();
        if is_windows_device(&path) {
            return Ok(Target::Stream(path));
        }
        for _ in 0..MAX_LINKS {
            let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            let Some(name) = path.file_name().filter(|_| !ends_as_folder && !path.is_dir()) else {
                return Err(io::Error::other("this names a folder, not a file"));
            };
            let folder = fs::canonicalize(Path::new(".").join(&path).with_file_name(""))?;
            let own = Path::new("/proc").join(std::process::id().to_string()).join("fd");
            if folder == own || folder == Path::new("/dev/fd") {
                return Ok(match name.to_str() {
                    Some("1") => Target::Stdout,
                    Some("2") => Target::Stderr,
                    _ => Target::Stream(path),
                });
            }
            path = folder.join(name);
            match fs::symlink_metadata(&path) {
                Ok(data) if data.is_symlink() => path = folder.join(fs::read_link(&path)?),
                Ok(data) if !data.is_file() => return Ok(Target::Stream(path)),
                Ok(data) => return check_writable(&path, &data).map(|()| Target::File(path)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Ok(Target::File(path));
                }
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// Such as `NUL`. Joined to a canonical folder, it would name a file that few programs can delete.
fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    })
}

/// A rename would replace the file whatever its permissions. Root is held to them too.
fn check_writable(path: &Path, data: &Metadata) -> io::Result<()> {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    if data.permissions().readonly() || File::options().write(true).open(path).is_err_and(is_denied)
    {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    Ok(())
}

/// The same for every name of one regular file.
#[derive(PartialEq)]
pub enum Identity {
    Open(Handle),
    /// Of a file that is yet to be made.
    Name(OsString),
}

impl Identity {
    /// There is none for what is not a regular file.
    pub fn of(path: &Path) -> Option<Identity> {
        // To open a named pipe is to wait for its writer.
        path.is_file().then(|| Identity::of_open(Handle::from_path(path)))?
    }

    pub fn of_open(handle: io::Result<Handle>) -> Option<Identity> {
        let is_file =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
        handle.ok().filter(is_file).map(Identity::Open)
    }

    pub fn of_new(path: PathBuf) -> Identity {
        let name = path.into_os_string();
        Identity::Name(if cfg!(windows) { name.to_ascii_lowercase() } else { name })
    }
}

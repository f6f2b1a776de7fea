//! Runs the program in a folder of its own.

use serde_json::Value;
use std::path::PathBuf;
use std::time::Duration;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_floodline");

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The files in a subfolder, in order.
    pub fn list(&self, name: &str) -> Vec<PathBuf> {
        let mut files: Vec<_> = std::fs::read_dir(self.path(name))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        files.sort();
        files
    }

    /// Runs the program with `args`, which are separated by spaces.
    pub fn run(&self, args: &str, stdin: impl AsRef<[u8]>) -> Ran {
        self.execute(PROGRAM, &args.split_whitespace().collect::<Vec<_>>(), stdin.as_ref())
    }

    /// Runs a shell script, which finds the program on its path.
    pub fn shell(&self, script: &str) -> Ran {
        self.execute("sh", &["-c", script], b"")
    }

    /// Whether programs started from here ignore a signal, and floodline must too. A shell starts
    /// its background jobs with SIGINT ignored, and `nohup` with SIGHUP.
    #[cfg(unix)]
    pub fn ignores(&self, signal: &str) -> bool {
        let is_ignored = self.shell(&format!("kill -{signal} $$")).code.is_some();
        if is_ignored {
            crate::support::announce(&format!(
                "SKIPPED SIG{signal}: the tests were started to ignore it"
            ));
        }
        is_ignored
    }

    pub fn execute(&self, program: &str, args: &[&str], stdin: &[u8]) -> Ran {
        let old_path = std::env::var_os("PATH").unwrap_or_default();
        let path = PathBuf::from(PROGRAM)
            .parent()
            .map(PathBuf::from)
            .into_iter()
            .chain(std::env::split_paths(&old_path));
        let mut command = assert_cmd::Command::new(program);
        command
            .args(args)
            .current_dir(self.0.path())
            .env("PATH", std::env::join_paths(path).unwrap());
        // The timeout only keeps a hang from stopping the whole suite.
        let output = command.write_stdin(stdin).timeout(Duration::from_secs(300)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

pub fn run(args: &str, stdin: impl AsRef<[u8]>) -> Ran {
    Folder::new().run(args, stdin)
}

impl Ran {
    /// Asserts success with nothing on standard error, and returns standard output.
    #[track_caller]
    pub fn answer(self) -> String {
        assert!(self.code == Some(0) && self.stderr.is_empty(), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// Asserts exit status 2, and that standard error has each `*`-separated part of `message`.
    #[track_caller]
    pub fn refused(self, message: &str) -> Ran {
        assert!(
            self.code == Some(2) && message.split('*').all(|part| self.stderr.contains(part)),
            "{self:?}"
        );
        self
    }
}

//! The languages that `check` builds. Another one is one more row.

use super::java;
use super::run::Limits;
use std::path::Path;

pub struct Language {
    pub name: &'static str,
    pub endings: &'static [&'static str],
    /// The first of these that is installed builds the program.
    pub tools: &'static [&'static str],
    /// Names a tool of the user's choice, with any flags.
    pub variable: Option<&'static str>,
    pub install: &'static str,
    pub layout: Layout,
    /// The tool's arguments. It runs in a temporary folder, and so does the program.
    pub build: &'static [Word],
    /// Each is added to those in turn, until the source builds. There is at least one.
    pub variants: &'static [Word],
    pub run: &'static [Word],
    /// What the runtime prints as it ends a program whose heap would pass the limit.
    pub out_of_memory: Option<&'static str>,
    pub has_sanitizers: bool,
}

/// How the copy of the source lies in the temporary folder.
#[derive(PartialEq)]
pub enum Layout {
    /// Under its own name, which the tools' messages then give.
    OwnName,
    /// As `main.py`, since a `queue.py` would be imported in place of the library's.
    Python,
    /// Under its own name, with an empty `package.json` that hides any in a folder above.
    Node,
    /// Named for its public class.
    Java,
}

pub enum Word {
    /// Words that stand as they are, with spaces between them.
    Plain(&'static str),
    /// Such words, which depend on the limits.
    Sized(fn(Limits) -> String),
    Tool,
    /// The copy of the source.
    Source,
    /// The machine code that the build has written.
    Binary,
    /// The class that has `main`.
    JavaClass,
}

use Word::{Binary, JavaClass, Plain, Sized, Source, Tool};

pub const BINARY: &str = if cfg!(windows) { "main.exe" } else { "main" };
pub const NO_VARIANTS: &[Word] = &[Plain("")];

/// On Windows the linker sets the stack, and MinGW's libraries are DLLs that few have on the PATH.
const AS_ON_LINUX: Word = match cfg!(windows) {
    true => Sized(|limits| format!("-static -Wl,--stack,{}", limits.stack())),
    false => Plain(""),
};

/// The stack, for Microsoft's linker and for MinGW's. Rust may have either.
const RUST_ON_WINDOWS: &[Word] = &[
    Sized(|limits| format!("-Clink-arg=/STACK:{}", limits.stack())),
    Sized(|limits| format!("-Clink-arg=-Wl,--stack,{}", limits.stack())),
];

pub const LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        endings: &["c"],
        tools: &["cc", "gcc", "clang"],
        variable: Some("CC"),
        install: if cfg!(windows) { "MinGW-w64" } else { "gcc or clang" },
        layout: Layout::OwnName,
        build: &[
            Plain("-O2 -DONLINE_JUDGE -x c"),
            Source,
            Plain("-lm -o"),
            Plain(BINARY),
            AS_ON_LINUX,
        ],
        // Newer compilers refuse `gets`, which C99 has, and a `main` with no type, which C89 has.
        variants: &[Plain(""), Plain("-std=gnu99"), Plain("-std=gnu89")],
        run: &[Binary],
        out_of_memory: None,
        has_sanitizers: true,
    },
    Language {
        name: "C++",
        endings: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["c++", "g++", "clang++"],
        variable: Some("CXX"),
        install: if cfg!(windows) { "MinGW-w64" } else { "g++ or clang" },
        layout: Layout::OwnName,
        build: &[
            Plain("-O2 -DONLINE_JUDGE -x c++"),
            Source,
            Plain("-o"),
            Plain(BINARY),
            AS_ON_LINUX,
        ],
        // Only the last has both `gets` and `auto`.
        variants: &[Plain("-std=gnu++17"), Plain("-std=gnu++98"), Plain("-std=gnu++11")],
        run: &[Binary],
        out_of_memory: None,
        has_sanitizers: true,
    },
    Language {
        name: "Python",
        endings: &["py"],
        tools: if cfg!(windows) { &["python", "py"] } else { &["python3", "python"] },
        variable: None,
        install: "Python 3",
        layout: Layout::Python,
        build: &[Plain("-B -m py_compile"), Source],
        variants: NO_VARIANTS,
        run: &[Tool, Plain("-B"), Source],
        out_of_memory: None,
        has_sanitizers: false,
    },
    Language {
        name: "Java",
        endings: &["java"],
        tools: &["javac"],
        variable: None,
        install: "a JDK",
        layout: Layout::Java,
        build: &[Plain("-encoding UTF-8 -d ."), Source],
        variants: NO_VARIANTS,
        run: &[Plain("java -DONLINE_JUDGE=true -cp ."), Sized(java::memory_flags), JavaClass],
        out_of_memory: Some("Terminating due to java.lang.OutOfMemoryError"),
        has_sanitizers: false,
    },
    Language {
        name: "JavaScript",
        endings: &["js", "mjs", "cjs"],
        tools: &["node", "nodejs"],
        variable: None,
        install: "Node.js",
        layout: Layout::Node,
        build: &[Plain("--check"), Source],
        variants: NO_VARIANTS,
        run: &[Tool, Sized(|limits| format!("--stack-size={}", limits.stack() >> 10)), Source],
        out_of_memory: None,
        has_sanitizers: false,
    },
    Language {
        name: "Rust",
        endings: &["rs"],
        tools: &["rustc"],
        variable: None,
        install: "Rust",
        layout: Layout::OwnName,
        build: &[
            Plain("-O --edition 2021 --cfg ONLINE_JUDGE --crate-name main"),
            Source,
            Plain("-o"),
            Plain(BINARY),
        ],
        variants: if cfg!(windows) { RUST_ON_WINDOWS } else { NO_VARIANTS },
        run: &[Binary],
        out_of_memory: None,
        has_sanitizers: false,
    },
];

impl Language {
    /// An ending counts in any case, but `.C` is C++.
    pub fn of(path: &Path) -> Option<&'static Language> {
        let ending = path.extension()?.to_str()?;
        let with = |ending: &str| LANGUAGES.iter().find(|row| row.endings.contains(&ending));
        with(ending).or_else(|| with(&ending.to_lowercase()))
    }

    pub fn is_interpreted(&self) -> bool {
        matches!(self.run, [Tool, ..])
    }
}

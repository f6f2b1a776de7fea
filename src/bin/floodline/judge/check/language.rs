//! The languages that `check` builds. Another one is one more row.

use std::path::Path;

pub struct Language {
    pub name: &'static str,
    pub endings: &'static [&'static str],
    /// The first of these that is installed builds the program.
    pub tools: &'static [&'static str],
    /// Names a tool of the user's choice, with any flags.
    pub variable: Option<&'static str>,
    pub install: &'static str,
    /// The tool's arguments. It runs in a temporary folder, and so does the program.
    pub build: &'static [Word],
    pub run: &'static [Word],
    pub has_sanitizers: bool,
}

#[derive(PartialEq)]
pub enum Word {
    /// Words that stand as they are, with spaces between them.
    Plain(&'static str),
    Tool,
    Source,
    /// The machine code that the build writes.
    Binary,
    /// A copy of the source, which is named for its public class.
    JavaCopy,
    /// The class that has `main`.
    JavaClass,
}

use Word::{Binary, JavaClass, JavaCopy, Plain, Source, Tool};

/// MinGW's own stack is a quarter of Linux's, and its libraries are DLLs that few have on the PATH.
const AS_ON_LINUX: Word = Plain(if cfg!(windows) { "-static -Wl,--stack,8388608" } else { "" });

pub const LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        endings: &["c"],
        tools: &["cc", "gcc", "clang"],
        variable: Some("CC"),
        install: if cfg!(windows) { "MinGW-w64" } else { "gcc or clang" },
        build: &[Plain("-O2 -DONLINE_JUDGE -x c"), Source, Plain("-lm -o"), Binary, AS_ON_LINUX],
        run: &[Binary],
        has_sanitizers: true,
    },
    Language {
        name: "C++",
        endings: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["c++", "g++", "clang++"],
        variable: Some("CXX"),
        install: if cfg!(windows) { "MinGW-w64" } else { "g++ or clang" },
        build: &[Plain("-O2 -DONLINE_JUDGE -x c++"), Source, Plain("-o"), Binary, AS_ON_LINUX],
        run: &[Binary],
        has_sanitizers: true,
    },
    Language {
        name: "Python",
        endings: &["py"],
        tools: if cfg!(windows) { &["python", "py"] } else { &["python3", "python"] },
        variable: None,
        install: "Python 3",
        build: &[Plain("-B -X pycache_prefix=. -m py_compile"), Source],
        run: &[Tool, Plain("-B"), Source],
        has_sanitizers: false,
    },
    Language {
        name: "Java",
        endings: &["java"],
        tools: &["javac"],
        variable: None,
        install: "a JDK",
        build: &[Plain("-encoding UTF-8 -d ."), JavaCopy],
        // The default collector takes more memory, and the default stack is too small to recurse.
        run: &[Plain("java -DONLINE_JUDGE=true -XX:+UseSerialGC -Xss64m -cp ."), JavaClass],
        has_sanitizers: false,
    },
    Language {
        name: "JavaScript",
        endings: &["js", "mjs", "cjs"],
        tools: &["node", "nodejs"],
        variable: None,
        install: "Node.js",
        build: &[Plain("--check"), Source],
        run: &[Tool, Source],
        has_sanitizers: false,
    },
    Language {
        name: "Rust",
        endings: &["rs"],
        tools: &["rustc"],
        variable: None,
        install: "Rust",
        build: &[
            Plain("-O --edition 2021 --cfg ONLINE_JUDGE --crate-name main"),
            Source,
            Plain("-o"),
            Binary,
        ],
        run: &[Binary],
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
}

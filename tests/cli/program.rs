//! What holds for the program as a whole.

use crate::run::run;

pub const COMMANDS: [&str; 15] = [
    "tiles",
    "cow",
    "fill",
    "regions",
    "clean",
    "path",
    "distances",
    "check",
    "gen",
    "gen tiles",
    "gen cow",
    "gen p1588",
    "gen map",
    "completions",
    "man",
];

#[test]
fn the_man_page_and_the_completions_cover_every_command() {
    let (man, bash) = (run("man", "").answer(), run("completions bash", "").answer());
    for command in COMMANDS {
        assert!(man.contains(&format!("FLOODLINE {}", command.to_uppercase())), "{command}");
        assert!(bash.contains(command.rsplit(' ').next().unwrap()), "{command}");
    }
    assert!(
        man.contains(".TH floodline 1")
            && man.contains("octile")
            && bash.contains("--connectivity")
    );
}

#[test]
fn bad_usage_exits_with_two() {
    for args in [
        "",
        "flood",
        "tiles --solver log",
        "regions - --connectivity 5",
        "path -",
        "clean -",
        "check cow",
        "check cow --cases 0 -- true",
        "gen map open --size 0",
    ] {
        assert_eq!(run(args, ".").code, Some(2), "{args}");
    }
}

#[test]
fn a_volumes_connectivity_is_sent_to_what_takes_it() {
    let ran = run("regions - --connectivity 26", ".");
    assert!(ran.code == Some(2) && ran.stderr.contains("a volume is for the Python package"));
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly() {
    for command in [
        "yes 5 17 2>/dev/null | floodline cow",
        "yes 5 17 2>/dev/null | floodline cow --json",
        "floodline gen map open --size 2000",
    ] {
        let ran = crate::run::Folder::new().shell(&format!("({command}; echo $? >&2) | head -c 1"));
        assert_eq!(ran.stderr, "0\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn answers_that_cannot_be_written_are_an_error() {
    crate::run::Folder::new()
        .shell("echo 5 17 | floodline cow > /dev/full")
        .refused("No space left");
}

//! The commands that the docs and `--help` show are run.

use crate::program::COMMANDS;
use crate::run::{Folder, run};
use std::fs;

/// A folder with the repository's test files, and the learner's programs that the examples name.
fn workshop() -> Folder {
    let folder = Folder::new();
    std::os::unix::fs::symlink(fs::canonicalize("tests").unwrap(), folder.path("tests")).unwrap();
    folder.shell("cp tests/solutions/tiles.c mine.c && cc -O1 mine.c").answer();
    folder
}

#[test]
fn each_help_has_examples_that_run() {
    let folder = workshop();
    for command in COMMANDS.into_iter().chain([""]) {
        let help = run(&format!("{command} --help"), "").answer();
        let (_, examples) =
            help.split_once("\nExample").unwrap_or_else(|| panic!("{command} has no example"));
        // No interpreter is needed to run the tests.
        let examples: Vec<_> =
            examples.lines().skip(1).filter(|example| !example.contains("python3")).collect();
        assert!(!examples.is_empty());
        for example in examples {
            let ran = folder.shell(example);
            assert_eq!(ran.code, Some(0), "{example}: {ran:?}");
        }
    }
}

/// In a `console` block, each line that begins with `$ ` must print the lines under it.
#[test]
fn each_command_in_the_docs_prints_what_they_show() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()]);
    let mut count = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")) {
        let (folder, text) = (workshop(), fs::read_to_string(&page).unwrap());
        for block in
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0)
        {
            for step in block.split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                let command = command.replace("cargo run -q --", "floodline");
                let printed = folder.shell(&format!("exec 2>&1; {command}")).stdout;
                assert_eq!(printed.trim_end(), shown, "{}: {command}", page.display());
                count += 1;
            }
        }
    }
    assert!(count > 10);
}

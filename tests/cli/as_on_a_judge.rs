//! What a program finds around it under `check`: files, stack, heap and addresses.

use crate::run::Folder;
use crate::sources::{folder_with, is_skipped};
use serde_json::Value;

/// The report on `own`, or none if the compiler is missing. `setting` begins the shell's line.
fn report(folder: &Folder, setting: &str, args: &str) -> Option<Value> {
    let check = "floodline check cow --json --input own --time-limit 60";
    let ran = folder.shell(&format!("{setting} {check} {args}"));
    (!is_skipped(&ran)).then(|| ran.json())
}

#[track_caller]
fn assert_verdict(folder: &Folder, setting: &str, args: &str, verdict: &str) {
    if let Some(report) = report(folder, setting, args) {
        assert_eq!(report["verdict"], verdict, "{args}: {report}");
    }
}

/// Fails on `own` and on the smallest input alike, so that shrinking ends at once.
fn failing(name: &str, source: &str) -> Folder {
    let folder = folder_with(name, source);
    folder.write("own", "0 0\n");
    folder
}

#[test]
fn nothing_beside_the_source_or_above_its_copy_is_seen() {
    let queue = "from queue import Queue\nprint(Queue().qsize())";
    for (name, source, verdict) in [
        ("mine.py", queue, "AC"),
        ("queue.py", queue, "AC"),
        ("mine.py", "from helper import zero\nprint(zero)", "RE"),
        ("mine.js", "require('fs').writeSync(1, '0')", "AC"),
        ("mine.cjs", "require('fs').writeSync(1, '0')", "AC"),
        ("mine.mjs", "import fs from 'fs'; fs.writeSync(1, '0')", "AC"),
        ("mine.c", "#include \"stdio.h\"\nint main() { puts(\"0\"); }", "AC"),
        ("mine.rs", "mod helper; fn main() { print!(\"0\") }", "CE"),
    ] {
        let folder = failing(name, source);
        folder.write("queue.py", queue);
        folder.write("helper.py", "zero = 0");
        folder.write("helper.rs", "");
        folder.write("stdio.h", "#error");
        folder.write("package.json", r#"{"type": "module"}"#);
        assert_verdict(&folder, "TMPDIR=$PWD/tmp", name, verdict);
    }
}

/// Each needs more than the stack that its language has by default, and less than 60 MB.
const DEEP: [(&str, &str); 4] = [
    (
        "mine.c",
        "#include <stdio.h>\nint main() { volatile int steps[5000000];
         for (int i = 0; i < 5000000; i++) steps[i] = i; printf(\"%d\", steps[0]); }",
    ),
    (
        "mine.rs",
        "fn main() { let mut steps = [0; 5000000]; print!(\"{}\", std::hint::black_box(&mut steps)[0]) }",
    ),
    ("mine.js", "const down = n => n && 0 * down(n - 1); console.log(down(200000))"),
    (
        "mine.java",
        "class Main { static int down(int n) { return n == 0 ? 0 : down(n - 1) / 2; }
         public static void main(String[] words) { System.out.println(down(200000)); } }",
    ),
];

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    for (name, source) in DEEP {
        assert_verdict(&folder_with(name, source), "ulimit -Ss 8000;", name, "AC");
    }
}

#[test]
fn the_stack_grows_to_a_hard_limit_and_any_memory_limit_is_taken() {
    let (name, source) = DEEP[0];
    assert_verdict(&folder_with(name, source), "ulimit -s 40000; ulimit -Ss 8000;", name, "AC");
    for (name, source) in &DEEP[2..] {
        let args = format!("--memory-limit {} {name}", u32::MAX);
        assert_verdict(&folder_with(name, source), "", &args, "AC");
    }
}

#[test]
fn endless_recursion_fails_and_is_named_at_its_line_in_c() {
    let c = "\nint down(volatile int n) { return down(n + 1) ? n : 0; }\nint main() { return down(0); }";
    let endless = |(name, source): (&'static str, &str)| (name, source.replace("200000", "-1"));
    for (name, source) in [("mine.c", c.to_string()), endless(DEEP[2]), endless(DEEP[3])] {
        let args = format!("--memory-limit 60 {name}");
        let Some(report) = report(&failing(name, &source), "", &args) else { continue };
        // The stack and the memory end together.
        assert!(report["verdict"] == "MLE" || report["verdict"] == "RE", "{report}");
        let build = &report["build"];
        let is_named = build["fault"] == "stack-overflow" && build["line"] == 2;
        assert_eq!(is_named, name == "mine.c", "{report}");
    }
}

#[test]
#[ignore = "takes seconds"]
fn javas_heap_follows_the_limit_and_not_the_machine() {
    for (machine, work, verdict) in [
        ("64g", "for (int i = 0; i < 6000; i++) held[i % 99] = new byte[100000];", "AC"),
        ("128m", "held[0] = new byte[180 << 20];", "AC"),
        ("64g", "for (int i = 0; i < 300; i++) held[i] = new byte[1 << 20];", "MLE"),
        ("64g", "held[0] = new long[2000000000];", "MLE"),
        ("64g", "held[300] = null;", "RE"),
    ] {
        let source = format!(
            "class Main {{ static Object[] held = new Object[300];
             public static void main(String[] words) {{ {work} System.out.println(0); }} }}"
        );
        let setting = format!("JAVA_TOOL_OPTIONS=-XX:MaxRAM={machine}");
        assert_verdict(&failing("mine.java", &source), &setting, "mine.java", verdict);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn addresses_are_the_same_in_every_run() {
    let folder = folder_with("mine.sh", "grep -F '[stack]' /proc/self/maps >> seen; echo 0");
    if folder.shell("setarch -R true").code != Some(0) {
        return crate::support::announce(
            "SKIPPED: address randomization cannot be turned off here",
        );
    }
    for _ in 0..2 {
        assert_verdict(&folder, "", "-- sh mine.sh", "AC");
    }
    assert_eq!(folder.shell("wc -l < seen; sort -u seen | wc -l").answer(), "2\n1\n");
}

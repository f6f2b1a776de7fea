//! `check JUDGE FILE`: how a source is built, and what the second build finds.

use crate::run::{Folder, PROGRAM, Ran, run};
use crate::support::announce;
use serde_json::{Value, json};

const ZERO_IN_C: &str = "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n";
const COW: &str =
    concat!(include_str!("../solutions/search.c"), include_str!("../solutions/cow.c"));

/// A folder with a source, a file `own` whose answer is 0, and an empty folder `tmp`.
pub fn folder_with(name: &str, source: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write(name, source);
    folder.write("own", "7 7\n");
    std::fs::create_dir(folder.path("tmp")).unwrap();
    folder
}

/// Checks the source on `own`, and asserts that nothing is left behind.
fn check_own(name: &str, source: &str) -> Ran {
    let folder = folder_with(name, source);
    let before = folder.list("");
    let temporary = format!("TMPDIR={}", folder.path("tmp").display());
    let name = if name.starts_with('-') { format!("./{name}") } else { name.to_string() };
    let args = [&temporary, PROGRAM, "check", "cow", "--json", "--input", "own", &name];
    let ran = folder.execute("env", &args, b"");
    assert_eq!((folder.list(""), folder.list("tmp")), (before, vec![]), "{name}");
    ran
}

/// Whether the machine lacks the compiler, which is said aloud.
pub fn is_skipped(ran: &Ran) -> bool {
    let is_missing = ran.stderr.contains("cannot build");
    if is_missing {
        announce(&format!("SKIPPED, for {}", ran.stderr.lines().next().unwrap()));
    }
    is_missing
}

/// Each source is right only where `ONLINE_JUDGE` is defined.
#[test]
fn each_language_is_built_as_a_judge_does_and_can_fail_to_build() {
    let c =
        "#include <stdio.h>\n#if ONLINE_JUDGE && __OPTIMIZE__\nint main() { puts(\"0\"); }\n#endif";
    let cpp = "#include <iostream>\nint main() { std::cout << !ONLINE_JUDGE; }";
    let java = "class Help {}\npublic class Cow { public static void main(String[] words) {
        System.out.println(Boolean.getBoolean(\"ONLINE_JUDGE\") ? 0 : 1); } }";
    for (name, source) in [
        ("mine.c", c),
        ("MINE.CPP", cpp),
        ("mine.py", "import os\nprint(0 if os.environ.get('ONLINE_JUDGE') else 1)"),
        ("3278.java", java),
        ("mine.js", "console.log(process.env.ONLINE_JUDGE ? 0 : 1)"),
        ("3278 cow.rs", "fn main() { print!(\"{}\", u8::from(!cfg!(ONLINE_JUDGE))) }"),
    ] {
        let ran = check_own(name, source);
        if is_skipped(&ran) {
            continue;
        }
        assert_eq!((ran.code, &ran.json()["verdict"]), (Some(0), &json!("AC")), "{ran:?}");
        let ran = check_own(name, &format!("{source}\n) oops"));
        assert_eq!((ran.code, &ran.json()["verdict"]), (Some(1), &json!("CE")), "{ran:?}");
        assert!(ran.json()["build"]["errors"].as_str().unwrap().contains(") oops"), "{ran:?}");
    }
}

#[test]
#[ignore = "takes seconds"]
fn java_may_have_any_public_class_or_none_a_package_and_a_byte_order_mark() {
    let main = "static void main(String[] words) { System.out.println(0); } }";
    for source in [
        format!("\u{FEFF}package poj.cow;\npublic final class Cow {{ public {main}"),
        format!("// public class A\n/* public class B */ class A {{}} class Z {{ public {main}"),
        format!("//*****\npublic class Cow {{ public {main}"),
        format!("class Tree {{ public class Node {{}} }}\npublic class Main {{ public {main}"),
        format!("public enum Cow {{ ONE; String text = \"public class A\"; public {main}"),
    ] {
        let ran = check_own("mine.java", &source);
        assert!(is_skipped(&ran) || ran.code == Some(0), "{ran:?}");
    }
}

#[test]
fn javas_class_is_found_in_any_locale_and_the_learners_own_error_is_shown() {
    let folder = folder_with("mine.java", "public class Cow { int steps = nothing; }");
    let options = "JAVA_TOOL_OPTIONS='-Duser.language=ja -Dfile.encoding=UTF-8'";
    let ran = folder.shell(&format!("{options} floodline check cow --json mine.java"));
    if !is_skipped(&ran) {
        let errors = ran.json()["build"]["errors"].to_string();
        assert!(errors.contains("Cow.java:1") && errors.contains("steps = nothing"), "{errors}");
        assert!(!errors.contains("Main.java"), "{errors}");
    }
}

#[test]
fn an_older_standard_is_tried_and_named_unless_the_compiler_has_its_own() {
    let main = "int main() { char line[99]; gets(line); puts(\"0\");";
    let old = format!(
        "#include <cstdio>\n#include <iostream>\nusing namespace std;
        int move[4][2]; {main} return move[0][0]; }}"
    );
    let mixed = format!("#include <cstdio>\n{main} return [] {{ return 0; }}(); }}");
    let strict = "CC='cc -Werror=implicit-function-declaration'";
    for (name, source, setting, said) in [
        ("mine.cpp", &*old, "", "but it did with -std=gnu++98.\nBuilt again with sanitizers"),
        ("mine.cpp", &old, "CXX='c++ -std=c++17'", "CE: "),
        ("mine.cpp", &mixed, "", "AC: "),
        ("mine.cpp", ZERO_IN_C, "", " -std=gnu++17\nBuilt again"),
        ("mine.cpp", "#if __cplusplus > 201700\n#error newest\n#endif\n)", "", "#error newest"),
        ("mine.c", &format!("#include <stdio.h>\n{main} }}"), strict, "AC: "),
    ] {
        let check = format!("{setting} floodline check cow --input own {name}");
        let ran = folder_with(name, source).shell(&check);
        assert!(is_skipped(&ran) || ran.stdout.contains(said), "{said}: {ran:?}");
    }
}

/// A limit on the size of files stands in for the disk. The source fits, and its program does not.
#[test]
fn a_full_disk_is_no_compile_error() {
    for blocks in [0, 2] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; floodline check cow mine.c");
        folder_with("mine.c", ZERO_IN_C).shell(&script).refused("cannot write*free some space");
    }
}

#[test]
fn a_bad_status_after_the_right_output_is_named_and_nothing_else_is_blamed() {
    let report =
        |name, source: &str| folder_with(name, source).run(&format!("check cow {name}"), "");
    // What `void main` leaves as its status is the compiler's choice, so this one chooses.
    let source = "#include <stdio.h>\n#include <stdlib.h>\nvoid main() { exit(printf(\"0\\n\")); }";
    let text = report("mine.c", source).stdout;
    assert!(text.starts_with("RE: ") && text.contains("The output was right"), "{text}");
    assert!(text.contains("return 0 from int main") && !text.contains("freopen"), "{text}");
    let text = report("mine.c", &source.replace("\"0", "\"1")).stdout;
    assert!(text.starts_with("RE: ") && !text.contains("output was right"), "{text}");
    let ran = report("mine.py", "while True: print(0 * len(input()))");
    let is_apt = ran.stdout.contains("The output was right") && !ran.stdout.contains("int main");
    assert!(is_skipped(&ran) || is_apt, "{ran:?}");
}

#[test]
fn a_source_that_is_not_utf8_is_told_so_only_if_it_fails() {
    let utf16 = "\u{FEFF}int main() {}".encode_utf16().flat_map(u16::to_le_bytes);
    for (name, source, status, is_told) in [
        ("mine.java", b"class Main { int \xC5\xA3\xB2\xBD; }".to_vec(), 1, true),
        ("mine.py", b"# \xBC\xF6\xBA\xF3\nprint('\xBC\xF6')".to_vec(), 1, true),
        ("mine.cpp", utf16.collect(), 1, true),
        ("mine.c", [b"/* \xB2\xBD */\n", ZERO_IN_C.as_bytes()].concat(), 0, false),
        ("mine.c", "/* 步 */ )".into(), 1, false),
    ] {
        let ran = folder_with(name, source).run(&format!("check cow --input own {name}"), "");
        let found = (ran.code, ran.stdout.contains("The source is not UTF-8"));
        assert!(is_skipped(&ran) || found == (Some(status), is_told), "{ran:?}");
    }
    let source = b"# coding: euc-kr\nraise SystemExit('\xBC\xF6')";
    let ran = folder_with("mine.py", source).run("check cow mine.py", "");
    let is_apt = ran.stdout.contains("not UTF-8") && !ran.stdout.contains("freopen");
    assert!(is_skipped(&ran) || is_apt, "{ran:?}");
}

#[test]
fn a_name_stays_a_name() {
    for name in ["-o.c", "@own.c", "$(touch x) `touch y`;'\".c", "two\nlines\u{1b}[31m.c", "牛.c"]
    {
        let report = check_own(name, ZERO_IN_C).json();
        assert_eq!(report["verdict"], "AC", "{report}");
        // The command that the report gives builds the same file.
        let command = report["build"]["command"].as_str().unwrap();
        let script = format!("cc() {{ printf %s \"$5\"; }}; {command}");
        assert!(Folder::new().shell(&script).answer().ends_with(&format!("/{name}")), "{command}");
    }
}

#[test]
fn a_compile_error_gives_the_command_and_the_compilers_words() {
    let ran =
        folder_with("mine.c", "int main(void) { return nothing; }").run("check cow mine.c", "");
    assert!(ran.stdout.starts_with("CE: compile error.\nBuilt with: cc -O2 -DONLINE_JUDGE "));
    assert!(ran.stdout.split_once("The compiler said:\n").unwrap().1.contains("mine.c:1"));
    assert_eq!(ran.code, Some(1));
}

#[test]
fn cc_names_the_compiler_and_its_flags() {
    let folder = folder_with("mine.c", ZERO_IN_C.replace("\"0\"", "ANSWER"));
    folder.write("my cc", "#!/bin/sh\nexec cc '-DANSWER=\"0\"' \"$@\"");
    for compiler in [r#"cc -DANSWER="0""#, "./my cc"] {
        let check = format!("CC='{compiler}' floodline check cow --input own mine.c");
        assert!(folder.shell(&format!("chmod +x my*; {check}")).answer().starts_with("AC"));
    }
}

#[test]
fn what_is_missing_is_bad_usage() {
    let folder = folder_with("mine.cpp", "");
    folder.run("check cow other.cpp", "").refused("cannot open other.cpp");
    folder.run("check cow own", "").refused("cannot start ./own*.c, .cpp, .py");
    folder.run("check cow mine.cpp -- sh", "").refused("cannot be used with");
    folder.run("check cow -- mine.cpp", "").refused("drop the \"--\"");
    folder.shell("CXX=absent floodline check cow mine.cpp").refused("no absent, which CXX names");
    let args = ["-u", "CXX", "PATH=tmp", PROGRAM, "check", "cow", "mine.cpp"];
    folder.execute("env", &args, b"").refused("cannot build C++*install g++");
}

#[test]
fn any_other_file_is_run_as_it_is() {
    let folder = folder_with("mine", "#!/bin/sh\necho 0");
    let report = folder.shell("chmod +x mine; floodline check cow --json --input own mine").json();
    assert_eq!((&report["verdict"], &report["build"]), (&json!("AC"), &Value::Null));
}

#[test]
fn the_source_is_not_saved_over() {
    let folder = folder_with("mine.c", ZERO_IN_C);
    folder.run("check cow mine.c --save ./mine.c", "").refused("--save*mine.c");
    assert_eq!(folder.read("mine.c"), ZERO_IN_C.as_bytes());
}

#[test]
fn a_right_program_passes_the_same_cases_in_both_builds() {
    let report = folder_with("mine.c", COW).run("check cow mine.c --json --cases 30", "").json();
    assert_eq!((&report["passed"], &report["build"]["sanitized_passed"]), (&json!(30), &json!(30)));
}

#[test]
#[ignore = "takes seconds"]
fn an_overrun_that_the_plain_build_survives_is_named_at_its_line() {
    // The read past the end is harmless, and only the largest pairs make it.
    let source = COW.replace("TOP 200000", "TOP 100000").replace(
        "y < 0 || y > TOP || seen[y]",
        "y < 0 || y > TOP + 1 || *(volatile int *)&seen[y] || y > TOP",
    );
    let line = source.lines().position(|line| line.contains("volatile")).unwrap() + 1;
    let ran = folder_with("mine.c", &source).run("check cow mine.c --cases 60", "");
    assert!(ran.code == Some(1) && ran.stdout.starts_with("RE: "), "{ran:?}");
    for part in ["The judge may not notice it", &format!("mine.c:{line}: "), "\n    if (y < 0 ||"] {
        assert!(ran.stdout.contains(part), "{part}: {ran:?}");
    }
}

#[test]
fn a_fault_is_named_at_the_learners_own_line() {
    for (name, statement, cause, is_unseen) in [
        ("mine.c", "*(volatile int *)0 = n;", "null pointer", false),
        ("mine.c", "volatile int sum = n + 2147483647;", "signed integer overflow", true),
        ("mine.c", "memset(heap, 0, n + 2); fputs(heap, stdout);", "heap-buffer-overflow", true),
        ("mine.cpp", "std::vector<int> v; v.reserve(9); n = v[n];", "ABRT", true),
    ] {
        let vector = if name == "mine.cpp" { "vector" } else { "stddef.h" };
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <{vector}>
            int main() {{ \
            int n; char *volatile heap = (char *)malloc(8); scanf(\"%d\", &n); {statement}
            puts(\"0\"); }}"
        );
        let ran = check_own(name, &source);
        if is_skipped(&ran) {
            continue;
        }
        let (report, build) = (ran.json(), &ran.json()["build"]);
        assert_eq!((&report["verdict"], &build["line"]), (&json!("RE"), &json!(5)), "{report}");
        assert!(build["fault"].as_str().unwrap().contains(cause), "{report}");
        assert_eq!(build["only_sanitized_fails"], is_unseen, "{report}");
    }
}

#[test]
fn the_second_build_is_not_held_to_time_memory_or_leaks() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>
        int main(void) {
        #ifdef _GLIBCXX_ASSERTIONS
            void *volatile lost = memset(malloc(90 << 20), 1, 90 << 20);
            lost = 0;
            sleep(2);
        #endif
            puts(\"0\"); }";
    let flags = "--json --input own --time-limit 1 --memory-limit 50";
    let report = folder_with("mine.c", source).run(&format!("check cow mine.c {flags}"), "").json();
    assert_eq!(report["build"]["sanitized_passed"], 1, "{report}");
    assert!(report["max_memory_mb"].as_f64() < Some(50.0), "{report}");
}

#[test]
fn a_compiler_without_sanitizers_accuses_no_one() {
    let folder = folder_with("mine.c", ZERO_IN_C);
    folder.write("old", "#!/bin/sh\ncase \"$*\" in *sanitize*) exit 1; esac; exec cc \"$@\"");
    let ran = folder.shell("chmod +x old; CC=./old floodline check cow --input own mine.c");
    assert!(ran.answer().contains("could not be built or run with sanitizers"));
}

#[test]
fn a_failure_on_the_very_first_case_says_what_is_likely() {
    let local = COW.replace("int n, k;", "int n, k; freopen(\"own\", \"r\", stdin);");
    for source in [&local, include_str!("../solutions/tiles.c")] {
        let text = folder_with("mine.c", source).run("check cow mine.c", "").stdout;
        assert!(text.contains("- The wrong judge") && text.contains("- freopen"), "{text}");
    }
    let bug = COW.replace("search(n, k));", "n == k ? 1 : search(n, k));");
    let text = folder_with("mine.c", &bug).run("check cow mine.c", "").stdout;
    assert!(text.contains("The statement's sample passes"), "{text}");
    let text = run("check cow -- echo 0 0", "").stdout;
    assert!(text.contains("went on to print") && !text.contains("freopen"), "{text}");
    let text = run("check cow -- sh nofile.py", "").stdout;
    assert!(text.contains("There is no file nofile.py") && !text.contains("No smaller"), "{text}");
}

#[test]
fn an_interrupt_leaves_no_folder() {
    let source = "#include <signal.h>\n#include <unistd.h>
        int main(void) { kill(getppid(), SIGTERM); pause(); }";
    let folder = folder_with("mine.c", source);
    if !folder.ignores("TERM") {
        let ran = folder.shell("TMPDIR=$PWD/tmp exec floodline check cow mine.c --time-limit 60");
        assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (None, "", ""));
        assert!(folder.list("tmp").is_empty());
    }
}

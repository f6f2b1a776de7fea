//! What `check` reports.

use crate::run::{Folder, PROGRAM, Ran};
use serde_json::json;

pub fn check(folder: &Folder, flags: &str, script: &str) -> Ran {
    let args: Vec<_> =
        ["check"].into_iter().chain(flags.split(' ')).chain(["--", "sh", "-c", script]).collect();
    folder.execute(PROGRAM, &args, b"")
}

#[test]
fn output_is_compared_by_tokens() {
    let ran = check(
        &Folder::new(),
        "tiles --cases 9",
        r"floodline tiles | while read n; do printf ' %s\r\t' $n; done",
    );
    assert!(ran.answer().starts_with("AC: accepted. It passed 9 cases.\n"));
}

#[test]
fn a_failure_shows_the_input_the_reason_and_the_output() {
    let folder = Folder::new();
    let ran = check(&folder, "cow --save bad.in", "echo 0; echo debugging >&2");
    let report = "WA: wrong answer. It passed 1 case first.\nNo smaller input fails.\n\nInput:\n0 1\n\nRight answer:\n1\n  0 -> 1 by +1\n\n\
                  Your program printed:\n0\n\nThe end of its standard error:\ndebugging\n";
    assert_eq!((ran.code, &*ran.stdout), (Some(1), report));
    assert_eq!(folder.read("bad.in"), b"0 1\n");
}

#[test]
fn accepted_says_what_was_run() {
    let script =
        "sleep 0.2; head -c 30000000 /dev/zero | tail | (sleep 0.2; wc -c >&2); floodline cow";
    let report = check(&Folder::new(), "cow --cases 4 --json", script).json();
    assert_eq!(report["cases"], json!({"smallest": 1, "edges": 2, "random": 1}));
    assert_eq!(report["cut_short"], false);
    assert!(report["max_seconds"].as_f64() >= Some(0.4), "{report}");
    assert!((28.0..100.0).contains(&report["max_memory_mb"].as_f64().unwrap()), "{report}");
    let text = check(&Folder::new(), "cow --cases 4", "floodline cow").answer();
    assert!(text.contains("1 smallest, 2 edge, 1 random. None was left out"), "{text}");
    assert!(text.contains("The slowest run took") && !text.contains("sanitize"), "{text}");
}

#[test]
fn only_a_native_program_is_told_of_sanitizers() {
    let folder = Folder::new();
    folder.write("mine.c", "int main(void) { return puts(\"0\") < 0; }");
    folder.write("mine.sh", "#!/bin/sh\necho 0");
    folder.write("own", "0 0\n");
    folder.shell("cc -w -include stdio.h mine.c && chmod +x mine.sh").answer();
    for program in ["./a.out", "./mine.sh", "sh mine.sh", "/bin/sh mine.sh"] {
        let text = folder.run(&format!("check cow --input own -- {program}"), "").answer();
        assert_eq!(text.contains("-fsanitize=address"), program == "./a.out", "{program}");
    }
}

#[test]
fn undefined_behaviour_fails_a_sanitized_program_unless_the_user_says_otherwise() {
    let folder = Folder::new();
    let overflow =
        "int main(int count, char **words) { volatile int sum = count + 2147483647; puts(\"0\"); }";
    folder.write("mine.c", overflow);
    folder.write("own", "0 0\n");
    folder.shell("cc -w -include stdio.h -fsanitize=undefined mine.c").answer();
    for (options, verdict) in [("", "RE"), ("UBSAN_OPTIONS=halt_on_error=0", "AC")] {
        let script = format!("{options} floodline check cow --json --input own -- ./a.out");
        assert_eq!(folder.shell(&script).json()["verdict"], verdict);
    }
}

#[test]
fn both_ends_of_standard_error_are_kept() {
    let script = "echo first >&2; seq 50000 >&2; echo last >&2; exit 1";
    let report = check(&Folder::new(), "cow --json", script).json();
    assert!(report["stderr_start"].as_str().unwrap().starts_with("first\n1\n"));
    assert!(report["stderr"].as_str().unwrap().ends_with("50000\nlast\n"));
    let text = check(&Folder::new(), "cow", script).stdout;
    assert!(text.contains("The start of its standard error:\nfirst\n") && text.ends_with("last\n"));
}

#[test]
fn a_report_fits_a_screen_with_a_whole_room_and_no_idle_route() {
    let folder = Folder::new();
    let room = format!("20 20\n@{}\n0 0\n", vec![".".repeat(20); 20].join("\n").split_off(1));
    folder.write("own", &room);
    let script =
        r#"floodline tiles >out; grep -q 400 out || exec cat out; seq 900; seq 900 >&2; exit 3"#;
    let text = check(&folder, "tiles --input own", script).stdout;
    assert!(text.lines().count() == 45 && text.matches('@').count() == 1, "{text}");
    assert!(text.contains(&room) && text.ends_with("899\n900\n"), "{text}");
    let text = check(&folder, "cow", "read n k; [ $k = 0 ] && echo $n").stdout;
    assert!(text.contains("Input:\n0 1\n\nRight answer:\n1\n\nYour"), "{text}");
}

#[test]
fn a_route_is_replayed_and_its_first_bad_step_is_named() {
    let folder = Folder::new();
    folder.write("own", "5 17\n");
    for (output, cause) in [
        ("4 5 10 9 18 17", ""),
        ("4 5 4 8 16 17", ""),
        ("4", "the route is missing"),
        ("4 17 16 8 4 5", "the route starts at \"17\", and not at 5"),
        ("4 5 10 8 15 17", "step 2, from 10 to 8, is not a move"),
        ("4 5 10 9 18", "the route ends at 18, and not at 17"),
        ("4 5 10 -9 18 17", "step 2 is to \"-9\", which is not a position"),
        ("4 5 10 20 19 18 17", "step 2, from 10 to 20, is on no shortest route"),
        ("5 5 10 20 19 18 17", "printed \"5\"; step 2, from 10 to 20, is on no"),
        ("3 5 4 8 16 17", "the answer is 4, and your program printed \"3\"."),
        ("4 5 4 8 16 17 17", "after the last answer"),
    ] {
        let ran = check(&folder, "boj13913 --input own", &format!("echo {output}"));
        assert_eq!(ran.code, Some(i32::from(!cause.is_empty())), "{output}");
        assert!(ran.stdout.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_file_goes_byte_for_byte_only_if_it_is_in_the_judges_format() {
    for (judge, file, rewritten) in [
        ("tiles", "2 1 \r\n@.\t\r\n0 0\r\n\r\n", None),
        ("tiles", "0 0\n", None),
        ("tiles", "\u{FEFF}2 1\r\n@.", Some("2 1\n@.\n0 0\n")),
        ("cow", "5 17", None),
        ("cow", "5  17\n", Some("5 17\n")),
        ("boj1697", "5 17\n1 2\n", Some("5 17\n1 2\n")),
        ("hdu2717", "5 17\r\n0 0\r\n", None),
        ("hdu2717", "2\n5 17\n0 0\n", Some("5 17\n0 0\n")),
        ("p1588", "2\r\n5 17\r\n1 1 \r\n", None),
        ("p1588", &"1 2\n".repeat(11), Some(&*format!("10\n{}1\n1 2\n", "1 2\n".repeat(10)))),
    ] {
        let folder = Folder::new();
        folder.write("own", file);
        let solver = if judge == "tiles" { "tiles" } else { "cow" };
        let script = format!("tee -a seen | floodline {solver}");
        let ran = check(&folder, &format!("{judge} --input own"), &script);
        assert_eq!(folder.read("seen"), rewritten.unwrap_or(file).as_bytes());
        assert_eq!((ran.code, ran.stderr.contains("rewritten")), (Some(0), rewritten.is_some()));
    }
}

#[test]
fn a_file_past_the_judges_limits_is_refused() {
    let folder = Folder::new();
    for (judge, file, message) in [
        ("cow", "0 100001", "pair 1*judge's limits*0 to 100000"),
        ("p1588", "2\n1 1\n0 1", "pair 2*1 to 100000"),
        ("cf520b", "7 7", "pair 1*differ"),
        ("tiles", "21 1\n@....................", "room 1*20 x 20"),
    ] {
        folder.write("own", file);
        check(&folder, &format!("{judge} --input own"), "echo 9").refused(message);
    }
}

#[test]
fn a_file_that_fails_is_named_at_its_first_difference_and_then_shrunk() {
    let folder = Folder::new();
    let file = "3 3\r\n9 2\r\n50 100\r\n7 70\r\n";
    folder.write("own", file);
    let script = "awk '{ d = $1 - $2; print d < 0 ? -d : d }'";
    let report = check(&folder, "hdu2717 --input own --json --save bad.in", script).json();
    assert_eq!((&report["input"], &report["smaller_input"]), (&json!(file), &json!("0 4\n")));
    assert_eq!(report["cases"]["own"], 0);
    assert_eq!(folder.read("bad.in"), file.as_bytes());
    for judge in ["hdu2717", "cow"] {
        let text = check(&folder, &format!("{judge} --input own"), script).stdout;
        assert!(text.contains("in pair 3: the answer is 1, and your program printed \"50\""));
        assert!(text.contains("input below fails too, with WA: wrong answer.\n\nInput:\n0 4\n"));
        assert_eq!(text.matches("Input:").count(), 1);
    }
    folder.write("own", "0 4\n");
    assert!(check(&folder, "cow --input own --json", script).json()["smaller_input"].is_null());
}

#[test]
fn a_failure_that_needs_the_files_line_ends_keeps_them() {
    let folder = Folder::new();
    folder.write("own", "2 2\r\n@.\r\n..\r\n0 0\r\n");
    let script = r"tr '\r' x | floodline tiles";
    let report = check(&folder, "tiles --input own --json", script).json();
    assert_eq!(report["smaller_input"], "1 1\r\n@\r\n0 0\r\n");
    assert!(check(&folder, "tiles --input own", script).stdout.contains("plain line ends"));
}

#[test]
fn the_note_on_a_rewritten_file_says_why() {
    let folder = Folder::new();
    for (judge, file, reason) in [
        ("cow", "\u{FEFF}5 17\n", r#"line 1 is "\u{feff}5 17", in place of "5 17""#),
        ("cow", "1 2\n3 4\n", "its 2 pairs need 2 files"),
        ("tiles", "1 1\n@\n", r#"line 3 is the end, in place of "0 0""#),
    ] {
        folder.write("own", file);
        let ran = check(&folder, &format!("{judge} --input own"), &format!("floodline {judge}"));
        assert!(ran.stderr.trim_end().ends_with(reason), "{ran:?}");
    }
}

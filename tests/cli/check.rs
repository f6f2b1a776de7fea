//! `check` and `gen tiles|cow`: the cases, the report, and programs that misbehave.

use crate::run::{Folder, PROGRAM, Ran, run};
use serde_json::json;
use std::collections::HashSet;
use std::fs::read_to_string;

fn check(folder: &Folder, flags: &str, script: &str) -> Ran {
    let args: Vec<_> =
        ["check"].into_iter().chain(flags.split(' ')).chain(["--", "sh", "-c", script]).collect();
    folder.execute(PROGRAM, &args, b"")
}

/// The inputs that `gen` writes, in order.
fn generated(folder: &Folder, args: &str) -> Vec<String> {
    assert_eq!(folder.run(&format!("gen {args} --out cases"), "").code, Some(0));
    let inputs = folder.list("cases").into_iter().filter(|file| file.extension().unwrap() == "in");
    inputs.map(|file| read_to_string(file).unwrap()).collect()
}

#[test]
fn every_generated_case_is_strict_and_has_the_right_answer() {
    for (problem, solver) in [("tiles", "naive"), ("cow", "bfs")] {
        let folder = Folder::new();
        assert!(generated(&folder, problem).len() > 900);
        let script = format!(
            "for f in cases/*.in; do floodline {problem} --strict --solver {solver} $f; done > all; cat cases/*.out | cmp - all"
        );
        folder.shell(&script).answer();
    }
}

#[test]
fn the_smallest_cases_come_first_and_none_is_left_out() {
    let mut pairs: Vec<_> = (0..=20u32).flat_map(|n| (0..=20).map(move |k| (n, k))).collect();
    pairs.sort_by_key(|&(n, k)| (n.max(k), n + k, n));
    assert_eq!(
        generated(&Folder::new(), "cow")[..441],
        pairs.iter().map(|(n, k)| format!("{n} {k}\n")).collect::<Vec<_>>()
    );

    let files = &generated(&Folder::new(), "tiles")[..284];
    let tiles: Vec<_> = files.iter().map(|file| file.matches(['.', '#', '@']).count()).collect();
    assert_eq!(tiles, [vec![1], vec![2; 9], vec![3; 41], vec![4; 233]].concat());
    assert_eq!(files.iter().collect::<HashSet<_>>().len(), 284);
}

#[test]
fn check_runs_the_cases_that_gen_writes_and_a_seed_repeats_them() {
    for problem in ["cow", "tiles"] {
        let (folder, args) = (Folder::new(), format!("{problem} --cases 20 --seed 7"));
        let ran = check(
            &folder,
            &format!("{args} --json"),
            &format!("tee -a seen | floodline {problem}"),
        );
        assert_eq!((ran.code, ran.json()), (Some(0), json!({"verdict": "AC", "passed": 20})));
        let cases = generated(&folder, &args);
        assert_eq!(folder.read("seen"), cases.concat().as_bytes());
        let others = generated(&Folder::new(), &format!("{problem} --cases 20 --seed 8"));
        assert!(cases[..14] == others[..14] && cases[14..] != others[14..]);
    }
}

#[test]
fn output_is_compared_by_tokens() {
    let ran = check(
        &Folder::new(),
        "tiles --cases 9",
        r"floodline tiles | while read n; do printf ' %s\r\t' $n; done",
    );
    assert_eq!(ran.answer(), "AC: accepted. It passed 9 cases.\n");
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
fn a_learners_own_case_is_cleaned_but_not_shrunk() {
    let folder = Folder::new();
    folder.write("own", "\u{FEFF}2 1\r\n@.");
    let expected = json!({"verdict": "WA", "passed": 0, "input": "2 1\n@.\n0 0\n", "expected": "2\n", "actual": "9\n", "stderr": ""});
    assert_eq!(check(&folder, "tiles --input own --json", "echo 9").json(), expected);
    assert_eq!(check(&folder, "tiles --input own", "echo 2").code, Some(0));
    folder.write("own", "0 100001");
    check(&folder, "cow --input own", "echo 9").refused("judge's limits");
}

#[test]
fn each_misbehaviour_gets_its_verdict() {
    for (limits, script, verdict) in [
        ("--time-limit 0.2", "while :; do :; done", "TLE"),
        ("--time-limit 0.2", "exec >&- 2>&-; sleep 100", "TLE"),
        ("--time-limit 0.2", "yes >&2", "TLE"),
        ("--time-limit 60", "yes", "OLE"),
        ("--time-limit 60", "echo 0; exit 3", "RE"),
        ("--time-limit 60", "echo 0; kill -SEGV $$", "RE"),
        ("--time-limit 60", "true", "WA"),
        (
            "--time-limit 60 --memory-limit 50",
            "head -c 300000000 /dev/zero | tail | (sleep 50; cat)",
            "MLE",
        ),
    ] {
        let ran = check(&Folder::new(), &format!("cow --json {limits}"), script);
        assert_eq!(
            (ran.code, &ran.json()["verdict"], &ran.json()["input"]),
            (Some(1), &json!(verdict), &json!("0 0\n")),
            "{script}"
        );
    }
}

#[test]
fn children_that_are_left_behind_are_ended() {
    let folder = Folder::new();
    check(&folder, "cow --cases 3", "sleep 100 & echo $! >> pids; floodline cow").answer();
    assert_eq!(
        folder
            .shell("wc -l < pids; for pid in $(cat pids); do kill -0 $pid && echo alive; done")
            .stdout
            .trim(),
        "3"
    );
}

#[test]
fn an_interrupt_ends_the_whole_group() {
    for signal in ["INT", "TERM"].into_iter().filter(|signal| !Folder::new().ignores(signal)) {
        let folder = Folder::new();
        let ran = check(
            &folder,
            "cow --time-limit 60",
            &format!("sleep 100 & echo $! > pid; kill -{signal} $PPID; wait"),
        );
        assert_eq!((ran.code, &*ran.stdout), (None, ""));
        assert_eq!(folder.shell("test -s pid && ! kill -0 $(cat pid)").code, Some(0));
    }
}

#[test]
fn a_program_that_cannot_start_is_bad_usage() {
    run("check cow -- ./missing", "").refused("cannot start ./missing");
    run("check cow -- mine.py", "").refused("python3 mine.py");
}

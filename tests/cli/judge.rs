//! `tiles` and `cow`.

use crate::run::{Folder, PROGRAM, run};
use crate::support::outside_files;
use serde_json::json;
use std::fs::read_to_string;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

#[test]
fn every_solver_answers_the_samples() {
    for args in ["tiles", "poj1979 -", "tiles --solver naive", "tiles --solver bfs --strict"] {
        assert_eq!(run(args, include_str!("../data/tiles.in")).answer(), "45\n59\n6\n13\n");
    }
    for args in [
        "cow",
        "poj3278 -",
        "cow --solver naive",
        "cow --solver bfs --moves x2,-1,+1",
        "cow --solver log --strict",
    ] {
        assert_eq!(run(args, include_str!("../data/cow.in")).answer(), "4\n");
    }
}

#[test]
fn every_judge_file_gives_its_answer() {
    for (problem, count, solver) in [("tiles", 43, "naive"), ("cow", 23, "bfs")] {
        for file in outside_files(&format!("judge/{problem}"), ".in", count) {
            let (input, expected) = (
                read_to_string(&file).unwrap(),
                read_to_string(file.with_extension("out")).unwrap(),
            );
            for args in [problem, &format!("{problem} --solver {solver}")] {
                assert_eq!(run(args, &input).answer(), expected, "{}", file.display());
            }
        }
    }
}

#[test]
fn every_relative_gives_its_answer() {
    for file in outside_files("judge/relatives", ".in", 6) {
        let (name, input) =
            (file.file_name().unwrap().to_str().unwrap(), read_to_string(&file).unwrap());
        let answer = |line: &str| {
            let (from, to, moves) = match line.split_whitespace().collect::<Vec<_>>()[..] {
                [n, k] if name.starts_with("boj") => (n, k, "+1,-1,x2:0".to_string()),
                [n, m] => (n, m, "-1,x2".to_string()),
                [n, x, y] => ("0", n, format!("+1:{x},-1:{x},x2:{y}")),
                [n, a, b, c, d] => ("0", n, format!("+1:{d},-1:{d},x2:{a},x3:{b},x5:{c}")),
                _ => return None,
            };
            Some(run(&format!("cow --moves {moves}"), format!("{from} {to}")).answer())
        };
        assert_eq!(
            input.lines().filter_map(answer).collect::<String>(),
            read_to_string(file.with_extension("out")).unwrap()
        );
    }
}

#[test]
fn a_room_is_explained_and_given_as_json() {
    let room = "3 2\n@.#\n.#.\n";
    for solver in ["bfs", "naive"] {
        assert_eq!(
            run(&format!("tiles --explain --solver {solver}"), room).answer(),
            "3\n  @o#\n  o#.\n"
        );
    }
    assert_eq!(
        run("tiles --json", room).json(),
        json!({"case": 1, "width": 3, "height": 2, "from": [0, 0], "area": 3})
    );
    assert_eq!(run("tiles --json --explain", room).json()["rows"], json!(["@o#", "o#."]));
}

#[test]
fn a_route_is_explained_and_given_as_json() {
    assert_eq!(
        run("cow --explain", "100000 0 7 7").answer(),
        "100000\n  100000 -> 0 by -1, 100000 times\n0\n  no move: the start is the goal\n"
    );
    assert_eq!(
        run("cow --explain --moves=+1:8,x2:0", "0 4").answer(),
        "8\n  0 -> 1 by +1, cost 8\n  1 -> 4 by x2, 2 times, cost 0\n"
    );
    let leg = json!({"move": "x2", "count": 2, "from": 3, "to": 12, "cost": 2});
    assert_eq!(
        run("cow --json", "3 12").json(),
        json!({"case": 1, "from": 3, "to": 12, "cost": 2, "legs": [leg]})
    );
    assert!(
        run("cow --json", "0 18446744073709551615")
            .answer()
            .contains(r#""to":18446744073709551616"#)
    );
}

#[test]
fn an_unreachable_goal_is_one_answer_among_many() {
    for solver in ["log", "naive"] {
        assert_eq!(
            run(&format!("cow --moves -1,x2 --solver {solver}"), "0 1\n4 6\n").answer(),
            "unreachable\n2\n"
        );
    }
    assert_eq!(
        run("cow --moves x2 --json", "2 3").json(),
        json!({"case": 1, "from": 2, "to": 3, "cost": null, "legs": []})
    );
}

#[test]
fn a_solver_past_its_range_names_one_that_can_answer() {
    run("cow --solver naive", "100000 0").refused("14 moves*--solver log");
    run("cow --solver bfs", "0 1000000000000000000").refused("67108864*--solver log");
    run("cow --solver bfs --moves x3,+1", "1 2").refused("--solver log");
    run("tiles --solver naive", format!("{} 1\n@{}", (1 << 20) + 1, ".".repeat(1 << 20)))
        .refused("room 1*--solver bfs");
}

#[test]
fn an_error_names_its_file_and_place_and_keeps_earlier_answers() {
    let folder = Folder::new();
    folder.write("rooms.in", "1 1\n@\n2 3\n@..\n...\n");
    let ran = folder
        .run("tiles rooms.in", "")
        .refused("error: rooms.in:4:3: this row has 3 tiles*\n  help: *swapped");
    assert_eq!(ran.stdout, "1\n");
    assert_eq!(run("cow", "5 17\n3").refused("<stdin>:2:1: ").stdout, "4\n");
    run("cow --strict", "5 17").refused("<stdin>:1:5: ");
    run("cow --moves x2,x1", "").refused("--moves:1:4: x1");
    run("cow missing.in", "").refused("cannot open missing.in");
}

#[test]
fn each_case_is_answered_before_the_next_is_sent() {
    for (command, case, answer) in [("cow", "5 17\n", "4"), ("tiles", "2 1\n@.\n", "2")] {
        let mut child = Command::new(PROGRAM)
            .arg(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            child.stdin.as_ref().unwrap().write_all(case.as_bytes()).unwrap();
            assert_eq!(lines.next().unwrap().unwrap(), answer);
        }
        assert!(child.wait().unwrap().success());
    }
}

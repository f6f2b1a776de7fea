//! The cases that `gen` writes and `check` runs.

use crate::check::check;
use crate::run::Folder;
use std::collections::HashSet;
use std::fs::read_to_string;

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
fn each_judge_gets_its_sample_first_and_no_case_twice() {
    for (judge, sample, answer) in [
        ("poj1979", include_str!("../data/tiles.in"), "45\n59\n6\n13\n"),
        ("boj1697", "5 17\n", "4\n"),
        ("hdu2717", "5 17\n", "4\n"),
        ("p1588", "1\n5 17\n", "4\n"),
        ("boj13549", "5 17\n", "2\n"),
        ("boj13913", "5 17\n", "4\n5 4 8 16 17\n"),
        ("cf520b", "4 6\n", "2\n"),
    ] {
        for count in [1, 2, 1500] {
            let folder = Folder::new();
            let files = generated(&folder, &format!("{judge} --cases {count}"));
            assert_eq!((files.len(), files.iter().collect::<HashSet<_>>().len()), (count, count));
            assert_eq!(files[0], sample);
            assert_eq!(read_to_string(&folder.list("cases")[1]).unwrap(), answer);
        }
    }
}

#[test]
fn files_of_pairs_keep_to_their_judges_limits_and_reach_them() {
    for (judge, limits, longest) in [
        ("hdu2717", [0, 100_000], 10),
        ("p1588", [1, 100_000], 10),
        ("boj13549", [0, 100_000], 1),
        ("cf520b", [1, 10_000], 1),
    ] {
        let (mut numbers, mut lengths) = (Vec::<u32>::new(), Vec::new());
        for file in generated(&Folder::new(), judge) {
            let mut lines: Vec<_> = file.lines().collect();
            if judge == "p1588" {
                assert_eq!(lines.remove(0), lines.len().to_string());
            }
            lengths.push(lines.len());
            for (n, k) in lines.iter().map(|line| line.split_once(' ').unwrap()) {
                assert!(n != k || judge != "cf520b");
                numbers.extend([n, k].map(|number| number.parse::<u32>().unwrap()));
            }
        }
        numbers.sort();
        assert_eq!([numbers[0], numbers[numbers.len() - 1]], limits);
        assert_eq!((lengths.iter().min(), lengths.iter().max()), (Some(&1), Some(&longest)));
        assert_eq!(lengths[..12].contains(&2), longest > 1);
    }
}

#[test]
fn the_smallest_cases_follow_the_sample_and_none_is_left_out() {
    let mut pairs: Vec<_> = (0..=20u32).flat_map(|n| (0..=20).map(move |k| (n, k))).collect();
    pairs.sort_by_key(|&(n, k)| ((n, k) != (5, 17), n.max(k), n + k, n));
    assert_eq!(
        generated(&Folder::new(), "cow")[..441],
        pairs.iter().map(|(n, k)| format!("{n} {k}\n")).collect::<Vec<_>>()
    );

    let files = &generated(&Folder::new(), "tiles")[1..285];
    let tiles: Vec<_> = files.iter().map(|file| file.matches(['.', '#', '@']).count()).collect();
    assert_eq!(tiles, [vec![1], vec![2; 9], vec![3; 41], vec![4; 233]].concat());
}

#[test]
fn check_runs_the_cases_that_gen_writes_and_a_seed_repeats_them() {
    for (judge, solver) in [("hdu2717", "cow"), ("tiles", "tiles")] {
        let (folder, args) = (Folder::new(), format!("{judge} --cases 20 --seed 7"));
        let script = format!("tee -a seen | floodline {solver}");
        assert_eq!(check(&folder, &format!("{args} --json"), &script).json()["passed"], 20);
        let mut cases = generated(&folder, &args);
        let others = generated(&Folder::new(), &format!("{judge} --cases 20 --seed 8"));
        assert!(cases[..14] == others[..14] && cases[14..] != others[14..]);
        // `check` runs the sample after the smallest, so that the first to fail is the least.
        cases[..8].rotate_left(1);
        assert_eq!(folder.read("seen"), cases.concat().as_bytes());
    }
}

#[test]
fn gen_notes_the_inputs_that_it_did_not_write() {
    let folder = Folder::new();
    let notes = || folder.run("gen cow --cases 3 --out .", "").stderr;
    assert_eq!([notes(), notes()], ["note: wrote 3 cases to .\n"; 2]);
    folder.write("mine.in", "1 2\n");
    assert!(notes().ends_with("note: this run did not write ./mine.in\n"));
    assert_eq!(folder.read("mine.in"), b"1 2\n");
}

#[test]
fn a_judge_has_several_names_in_any_case() {
    let folder = Folder::new();
    for (name, same) in [("HDU1312", "tiles"), ("aoj1130", "tiles"), ("Luogu1588", "p1588")] {
        for judge in [name, same] {
            folder.run(&format!("gen {judge} --cases 9 --out {judge}"), "");
        }
        folder.shell(&format!("diff -r {name} {same}")).answer();
        let solver = if same == "tiles" { name } else { "POJ3278" };
        folder.run(&format!("check {name} --cases 3 -- floodline {solver}"), "").answer();
    }
}

#[test]
fn an_unknown_name_lists_every_name_and_suggests_none() {
    let names = "poj1979*hdu1312*aoj1130*poj3278*boj1697*hdu2717*luogu1588*boj13913*cf520b";
    for (args, message) in
        [("check hdu2718 -- sh", names), ("gen hdu2718", names), ("hdu2717", "unrecognized")]
    {
        assert!(!Folder::new().run(args, "").refused(message).stderr.contains("tip"), "{args}");
    }
}

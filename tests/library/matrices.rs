//! The three rules of a matrix: on names, on brackets, and on tables. `/` stands for a new line.

use crate::any_grids::{assert_read, read, rows};
use crate::saved::{assert_refused, forms, trickle};
use crate::strategies::{sample, seeded};
use crate::support::grid_of;
use floodline::format::{PixelRule, read_map_with_walls};
use proptest::prelude::*;

const ROW: &str = "first row goes in equal steps, so it is read as names";
const COLUMN: &str = "first column goes in equal steps, so it is read as names";
const CORNER: &str = "first row and column are read as names";
const MAY_BE: &str = "may be names, but is read as cells";

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn a_grid_reads_back_from_a_list_in_each_style(sample in sample()) {
        let styles = [
            ("[[", " ", "]/ [", "]]"),
            ("[[", "/ ", "]/ [", "]]"),
            ("grid = [[\"", "\",\"", "\"],[\"", "\"]]"),
            ("[['", "', '", "'], ['", "']]"),
            ("int g[9][9] = {/{", ", ", ",},/{", "},/};"),
            ("[/  [/    ", ",/    ", "/  ],/  [/    ", "/  ]/]"),
        ];
        for (start, between_cells, between_rows, end) in styles {
            let row = |row: &Vec<bool>| Vec::from_iter(row.iter().map(|&cell| if cell { "10" } else { "0" })).join(between_cells);
            let body = Vec::from_iter(sample.open.iter().map(row)).join(between_rows);
            assert_eq!(read(&format!("{start}{body}{end}"), "0").unwrap().grid(), &grid_of(&sample.open));
        }
    }

    #[test]
    fn names_in_equal_steps_are_left_out_from_any_start(
        sample in sample(),
        start in -500.0..500.0,
        step in prop_oneof![-9.0..-0.1, 0.1..9.0],
        decimals in 2..9usize,
    ) {
        let (width, height) = sample.size();
        let name = |at: usize| format!("{:.decimals$}", start + step * at as f64);
        let header = Vec::from_iter((0..width).map(name)).join(",");
        let plain = Vec::from_iter(sample.open.iter().map(|row| {
            Vec::from_iter(row.iter().map(|&cell| if cell { "7000" } else { "0" })).join(",")
        }));
        let named = Vec::from_iter(plain.iter().enumerate().map(|(y, row)| format!("{},{row}", name(y)))).join("/");
        let texts = [
            (width >= 5, format!("{header}/{}", plain.join("/"))),
            (height >= 5, named.clone()),
            (width >= 3, format!("lat,{header}/{named}")),
            (width >= 3, format!("{header}/{named}").replace(',', "  ")),
        ];
        for (_, text) in texts.iter().filter(|(is_long_enough, _)| *is_long_enough) {
            assert_eq!(read(text, "0").unwrap().grid(), &grid_of(&sample.open));
        }
    }
}

#[test]
fn names_go_in_equal_steps() {
    for (text, expected, note) in [
        ("50,51,52,53,54/1,0,0,0,1/1,0,1,0,1", ".###./.#.#.", ROW),
        ("8,6,4,2,0/0,0,0,0,0/1,2,3,0,0", "#####/...##", ROW),
        ("0.33,0.67,1,1.33,1.67/1,0,0,0,1", ".###.", ROW),
        ("9.33333,9.66667,10,10.3333,10.6667/1,0,0,0,1", ".###.", ROW),
        ("3.3e+00,6.7e+00,1.00e+01,1.33e+01,1.67e+01/1,0,0,0,1", ".###.", ROW),
        ("0.10000000149,0.20000000298,0.30000001192,0.40000000596,0.5/1,0,0,0,1", ".###.", ROW),
        ("0,5;1;1,5;2;2,5/1;0;0;0;1", ".###.", ROW),
        ("id,a,b/101,0,1/102,0,0/103,0,1/104,0,0/105,0,1", "#./##/#./##/#.", COLUMN),
        (
            "0,1,2,3,4/9,1,0,0,0/8,0,0,0,0/7,0,0,0,0/6,0,0,0,0/5,0,0,0,1",
            ".###/####/####/####/###.",
            COLUMN,
        ),
        (",id,a/0,7,1/1,8,0/2,9,1/3,10,0/4,11,1", "./#/./#/.", COLUMN),
        (
            "0,50,51,52,53,54/9,1,0,0,0,1/8,0,0,0,0,0/7,0,0,0,0,0/6,0,0,0,0,0/5,0,0,0,0,1",
            ".###./#####/#####/#####/####.",
            ROW,
        ),
        ("0,50,51,52,53,54/9,1,0,0,0,1", "#...../..###.", MAY_BE),
        ("0.2,0.3,0.5,0.8,0.9/1,0,0,0,1", "...../.###.", ""),
        ("lat,10.5,11,11.5/60,1,0,1/59,1,0,1", ".#./.#.", CORNER),
        ("y\\x,3,2,1/top,7,0,8/low,6,0,5", ".#./.#.", CORNER),
        (",lat,1,2,3/,60,1,0,1", ".#.", CORNER),
        ("   0  1  2/0  1  0  1/1  1  0  1", ".#./.#.", CORNER),
        ("0,1,2,3,4/5,6,7,8,9", "#..../.....", MAY_BE),
        ("0,0/1,2/2,4/3,6/4,8", "##/../../../..", MAY_BE),
        ("5.0/6.0/7.0/8.0/9.0", "././././.", MAY_BE),
        ("50,52,54,56/1,0,0,1", "..../.##.", MAY_BE),
        (",a,b/v,1,5/w,2,9/x,3,0/y,4,7/z,5,8", "../../.#/../..", MAY_BE),
        ("0,10,20,31,40/1,0,0,0,1", "#..../.###.", ""),
        ("0.10,0.20,0.32,0.40,0.50/1,0,0,0,1", "...../.###.", ""),
        ("1,1,1,1,1/1,0,0,0,1", "...../.###.", ""),
        ("1,2,inf/1,0,0", ".../.##", ""),
    ] {
        assert_read(text, expected, note);
    }
    for (text, expected) in [
        ("lat,1,2/60,1,0", "1:1: this is not a number"),
        ("lat,1,2,4/60,1,0,1", "1:1: this is not a number"),
        ("NA,1,2,3/60,1,0,1", "1:1: this is not a number"),
        ("?,1,2,3/60,1,0,1", "1:1: this is not a number"),
        ("1,2,3/4,5,6,7", "2:1: this row of the matrix has 4 numbers"),
        ("0 1 2 3 4/y/0 7 8 9 6 5", "2:1: this is not a number"),
        ("1 2 3/1,0,0,1", "2:1: this row of the matrix has 4 numbers"),
    ] {
        assert_refused(read(text, "0"), expected);
    }
}

#[test]
fn steps_beside_as_many_values_are_refused_until_they_are_marked() {
    let text = "0,1,2,3,4/7,0,8,0,9/6,0,7,0,0";
    assert_refused(read(text, "0"), "1:1: the first row*begin its line with \"# \"*size \"5 3\"");
    assert_read(&format!("# {text}"), ".#.#./.#.##", "skipped");
    assert_read(&format!("5 3/{text}"), "#..../.#.#./.#.##", "");
    assert_read(&text.replace('6', "7"), ".#.#./.#.##", ROW);

    let text = "1,7,0/2,0,8/3,9,0/4,0,6/5,0,0";
    assert_refused(read(text, "0"), "1:1: the first column*as in \",a,b\"*size \"3 5\"");
    assert_read(&format!(",a,b/{text}"), ".#/#./.#/#./##", CORNER);
    assert_read(&format!("3 5/{text}"), "..#/.#./..#/.#./.##", "");
}

#[test]
fn brackets_make_rows() {
    for (text, expected, note) in [
        ("[[1 0 1]/ [1 0 0]]", ".#./.##", ""),
        ("grid = [[\"1\",\"0\",\"1\"],[\"1\",\"0\",\"0\"]]", ".#./.##", ""),
        ("int g[2][3] = {{1,0,1},{1,0,0}};", ".#./.##", ""),
        ("array([[1., 0., 1.],/       [1., 0., 0.]], dtype=float32)", ".#./.##", ""),
        ("[[ True False/   True]/ [ True False/  False]]", ".#./.##", ""),
        ("Input: g = [[1,0]], at = [0, 0], s = \"[[\"/Output: 1", ".#", "line 2 is not"),
        ("[/# [[9]]/[1, 0]/]", ".#", "line 2 is not"),
        ("[[0, 1, 2, 3, 4], [1, 0, 0, 0, 1]]", "#..../.###.", MAY_BE),
        ("[[0], [1], [2]]", "#/./.", MAY_BE),
        ("shape [2, 3]/1,0,1/1,0,0", ".#./.##", "line 1 is not"),
        ("1,0,1/1,0,0/see [[plan]]", ".#./.##", "line 3 is not"),
    ] {
        assert_read(text, expected, note);
    }
    assert_eq!(rows(&read("#[[]]#/#.1..#", "#").unwrap()), "#....#/#....#");
    assert_refused(read("[[1 0]]", "#"), "1:1*a wall is a number");
    for (text, expected) in [
        ("[[1 0 ... 1]/ [1 0 ... 1]]", "1:7: the print has been shortened"),
        ("[[1 0]/ .../ [1 0]]", "2:2: the print has been shortened"),
        ("[[1, 0], 7]", "1:10: this is in the matrix, but in none of its rows"),
        ("a = [[1]]/b = [[0]]", "2:6*a second matrix"),
        ("[[[1, 0]]]", "1:3*a third level"),
        ("[[1, 0],/ [0, 1]", "1:1: this bracket is never closed"),
        ("[[1, 0]] [", "1:10: this bracket is never closed"),
        ("[[1, 0}]", "1:7: this closes no bracket"),
        ("é = [[1, 0], [1]]", "1:14: this row of the matrix has 1 number, but the first has 2"),
        ("[[1], [1, 0]]", "1:7: this row of the matrix has 2 numbers"),
        ("[[]]", "1:2: this row has no number"),
        ("[[1,,0]]", "1:5: a number is missing"),
        ("[[1,5 0,5]]", "1:7: a comma is missing"),
        ("[[1, nan]]", "1:6: this is not a number"),
        ("[[1, 0]]/1, 0", "1:1: this is not a number*no row of numbers outside"),
        ("grid = [[1,0,1],[1,0,1]]/2", "1:1: this is not a number*no row of numbers outside"),
        ("[1, 0]/[0, 1]", "1:1*one pair of brackets around all"),
    ] {
        assert_refused(read(text, "0"), expected);
    }
}

#[test]
fn a_list_reads_alike_however_it_was_saved() {
    // The last form is not valid text.
    for bytes in forms("[[1 0 1]\n [1 0 0]]\n").split_last().unwrap().1 {
        let map = read_map_with_walls(trickle(bytes), PixelRule::default(), "0").unwrap();
        assert_eq!(rows(&map), ".#./.##", "{}", bytes.escape_ascii());
    }
}

#[test]
fn what_looks_like_a_table_is_never_read_as_characters() {
    for (text, place) in [
        ("100%,0%,100%/100%,0%,100%", "1:1"),
        ("1.0D+00 0.0D+00 1.0D+00", "1:1"),
        ("a,b/$1,$0", "2:1"),
        ("0x1;0x0/0x1;0x0/the end", "1:1"),
        ("1,0/100%,0%", "2:1"),
        ("100%,0%/100%,0%/1,0", "1:1"),
    ] {
        assert_refused(read(text, "0"), &format!("{place}: this is not a number"));
    }
    assert_refused(read(",,100%,0%/,,0%,0%", "0"), "1:1: a number is missing");
    assert_read("x0,x1/1,0", ".#", "line 1 is not");
    // Just half of the rows, or of the fields, is not most.
    assert_read("a0 0a/aaa0a", ".#.#./...#.", "");
    assert_read("a0 aa/a0 aa", ".#.../.#...", "");
    assert_eq!(rows(&read("1% 0%", "%").unwrap()), ".#..#");
}

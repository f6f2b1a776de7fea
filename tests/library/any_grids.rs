//! Any text grid or matrix, read by naming its walls. `/` stands for a new line.

use crate::saved::{assert_refused, forms, trickle};
use crate::strategies::{sample, seeded};
use crate::support::grid_of;
use floodline::Point;
use floodline::format::{Caveat, Error, Map, MapFormat, PixelRule, read_map_with_walls};
use proptest::prelude::*;

pub fn read(text: &str, walls: &str) -> Result<Map, Error> {
    read_map_with_walls(text.replace('/', "\n").as_bytes(), PixelRule::default(), walls)
}

pub fn rows(map: &Map) -> String {
    map.grid().to_string().trim().replace('\n', "/")
}

/// With walls of 0. The notes have each part of `note` between stars, and there is none if it is empty.
#[track_caller]
pub fn assert_read(text: &str, expected: &str, note: &str) {
    let map = read(text, "0").unwrap_or_else(|error| panic!("{text}: {error}"));
    let notes = Vec::from_iter(map.caveats().iter().map(Caveat::to_string)).join("\n");
    assert_eq!(rows(&map), expected, "{text}");
    assert!(note.split('*').all(|part| notes.contains(part)), "{text}: {notes}");
    assert_eq!(notes.is_empty(), note.is_empty(), "{text}: {notes}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn a_grid_reads_back_in_each_style_under_its_header(sample in sample()) {
        let (width, height) = sample.size();
        for (open, wall, between) in [(" ", "█", ""), ("1", "0", ""), ("10", "0", ", "), ("7", "00", "\t")] {
            let walls = if between.is_empty() { "█0" } else { "0" };
            let row = |row: &Vec<bool>| row.iter().map(|&cell| if cell { open } else { wall }).collect::<Vec<_>>().join(between);
            let body = sample.open.iter().map(row).collect::<Vec<_>>().join("/");
            // Blanks alone are no grid, and one column has no separator to tell numbers from digits.
            if body.contains(wall) && (width > 1 || between.is_empty()) {
                assert_eq!(read(&format!("{height} {width}/{body}"), walls).unwrap().grid(), &grid_of(&sample.open));
            }
        }
    }
}

#[test]
fn each_kind_of_grid_gives_its_cells() {
    for (text, walls, expected) in [
        ("#####/#A B#/#####", "#", "#####/#...#/#####"),
        ("  #/#  ", "#", "..#/#.."),
        ("+-+/|x/+", "+-|", "###/#.#/###"),
        ("#.//  /", "#", "#./.."),
        ("⬛\u{FE0F}⬜/⬜⬛\u{FE0F}", "⬛\u{FE0F}", "#./.#"),
        ("1,0,1/1,0,0", "0", ".#./.##"),
        ("1,0,1/1,0,0", "1", "#.#/#.."),
        ("1 0 1/1 0 0", "0", ".#./.##"),
        ("1;0;1;//1;0;0;", "0", ".#./.##"),
        ("101/100", "0", ".#./.##"),
        ("10 01 2 12", "2,1", ".##."),
        ("5,-1,-1,5", "-1", ".##."),
        ("255 0 255 2 5", "255", "#.#.."),
        ("0,100,0,1", "100", ".#.."),
        ("1.0 0.0 1.0", "0.0", ".#."),
        ("0,10,0,9,0", "10, 9", ".#.#."),
        ("0.5;0.25", "0.25", ".#"),
        ("255/102", "25", "###/..#"),
        ("1 0\t1/1,0,0", "0", ".#./.##"),
        ("3 2/1 0 1/1 0 0", "0", ".#./.##"),
        ("2,3,/101/100", "0", ".#./.##"),
        ("3 2/S#./.##", "#", ".#./.##"),
        ("3 2/S#./.##/0 0/", "#", ".#./.##"),
        ("1 0/0 1", "0", ".#/#."),
        ("0 0", "0", "##"),
        ("3 2/1E0/100", "0", "..#/.##"),
        ("1.0/0.0/1.0", "0", "./#/."),
        ("-1/0", "0", "./#"),
        ("True/False", "0", "./#"),
        ("1P0C1/100E1", "1", "#...#/#...#"),
        ("100E1/1E0", "1", "#...#/#..##"),
        ("S../1.1", "1", ".../#.#"),
        ("11111/1 P 1/1   1/11111", "1", "#####/#...#/#...#/#####"),
        ("#####/# 1 #/ 2 3/#####", "#", "#####/#...#/....#/#####"),
        ("3/101/101/101", "0", ".#./.#./.#."),
        ("3/1 0 1/1 0 1/1 0 1", "0", ".#./.#./.#."),
        ("2/#./..", "#", "#./.."),
        ("1/0", "0", "./#"),
        ("02/01/10", "0", "#./#./.#"),
        ("a,b", ",", ".#."),
        ("1 # 1/1 1 1", "#", "..#../....."),
        ("1 . 1/1 . 1", ".", "..#../..#.."),
        ("0 0 X/0 0 0", "X", "....#/....."),
        ("1111/1S1/1011", "1", "####/#.##/#.##"),
        ("Soo/11/ooE", "1", ".../###/..."),
        ("S|./1|E", "|", ".#./.#."),
        (". ./1 .", " ", ".#./.#."),
        ("S 3 ./# D #", "#", "...../#...#"),
        ("map/101", "0", ".../.#."),
    ] {
        let map = read(text, walls).unwrap();
        assert_eq!((&*rows(&map), map.caveats()), (expected, &[][..]), "{text}");
    }
}

#[test]
fn a_field_is_a_number_however_it_is_written() {
    let numbers = [
        ("1.000000000000000000e+00", "0.000000000000000000e+00"),
        ("0.5", "-0.0"),
        ("-1", "+0"),
        ("TRUE", "false"),
        ("\"1\"", "\"0\""),
        ("inf", "0e5"),
    ];
    for (open, wall) in numbers {
        for between in [" ", ",", ", ", ";", "\t", "|", " | "] {
            let text =
                [[open, wall, open], [open, wall, wall]].map(|row| row.join(between)).join("/");
            let map = read(&text, "0").unwrap();
            assert_eq!((&*rows(&map), map.caveats()), (".#./.##", &[][..]), "{text}");
        }
    }
    assert_eq!(rows(&read("1.0 -1 1.5 True 11", "1").unwrap()), "#..#.");
}

#[test]
fn what_stands_around_a_matrix_is_skipped_or_noted() {
    for (text, expected, note) in [
        ("Floor plan/1,0,1/1,0,0", ".#./.##", "line 1 is not*skipped"),
        ("sep=,//# x/a,b,c/1,0,1/1,0,0", ".#./.##", "3 of lines 1 to 4*skipped"),
        ("Floor 2/3 2/1.0 0.0 1.0/1.0 0.0 0.0", ".#./.##", "line 1 is not"),
        ("Plan of 2,,/1,0,1", ".#.", "line 1 is not"),
        ("plan_of_2020.csv/1,0,1", ".#.", "line 1 is not"),
        ("| a | b |/|---|---|/| 1 | 0 |", ".#", "lines 1 to 2"),
        ("# rows: 2/1 0 1/1 0 1", ".#./.#.", "line 1 is not"),
        ("1 0 1/1 0 1/# end", ".#./.#.", "line 3 is not"),
        ("1 0 1/  # 1 0/#/1 0 1", ".#./.#.", "lines 2 to 3"),
        ("```/1,0,1/```", ".#.", "2 of lines 1 to 3"),
        ("1,0,1/a,b,c", ".#.", "line 2 is not"),
        ("# map/101/100", ".#./.##", "line 1 is not"),
        ("Map 1/101/100", ".#./.##", "line 1 is not"),
        ("Saved 2024 01 05/1,0,1", ".#.", "line 1 is not"),
        ("size: 2 x 2/1 0/0 1", ".#/#.", "line 1 is not"),
        ("My map/101/100", ".#./.##", "line 1 is not"),
        ("x0/1.0/0.0/end", "./#", "2 of lines 1 to 4"),
        ("T F", "...", "no cell is 0"),
        ("value/1.0/0.0", "./#", "line 1 is not"),
        ("width,b,c/1,0,1", ".#.", "line 1 is not"),
        ("type height x/1 0 1", ".#.", "line 1 is not"),
        ("P1 P2 P3/1 0 1", ".#.", "line 1 is not"),
        ("My map/1 0 1/1 0 1", ".#./.#.", "line 1 is not"),
        (",,,/,1,0,1/,1,0,1", ".#./.#.", "line 1 is not*blank columns"),
        ("\t\t1\t0/\t\t0\t1/\t\t\t", ".#/#.", "blank columns"),
        (",0,1,2/0,1,0,1/1,1,0,0", ".#./.##", "read as names"),
        ("\t0\t1/my row\t10\t0", ".#", "read as names"),
        (",0/0,10/1,0", "./#", "read as names"),
        ("Plan/,,a,b/,x,1,0/the end", ".#", "lines 1 to 4*read as names"),
        ("\"\",\"V1\",\"V2\"/\"a, b\",1,0", ".#", "read as names"),
        ("\"V1\" \"V2\"/\"1\" 1 0/\"a b\" 0 0", ".#/##", "read as names"),
        ("\"1\" \"2\"/\"1\" 1 0", ".#", "read as names"),
        (";a;b/x y;1,5;0,0", ".#", "decimal commas"),
        (",10,20/5,1,0", ".#", "read as names"),
        (",Unnamed: 0,0,1/0,0,0,0/1,1,1,0/2,2,0,0/3,3,1,0/4,4,0,0", "##/.#/##/.#/##", "as names"),
        ("Unnamed: 0,0,1/0,0,0/1,1,0", "##/.#", "read as names"),
        ("0,1,2,3,4/1,0,0,0,0/0,0,0,0,0", ".####/#####", "first row goes in equal steps"),
        ("1 1/2 0/3 1/4 0/5 1", "./#/./#/.", "first column goes in equal steps"),
        (
            "0 1 2 3 4/1 0 0 0 1/2 0 0 0 0/3 0 0 0 0/4 0 0 0 0",
            "###./####/####/####",
            "row goes*column goes",
        ),
        ("0,1,2,3,4/4,3,2,1,0", "#..../....#", "may be names"),
        ("0,1,2,3,4", "#....", "may be names"),
        ("1,2,3,4/1,0,0,0", "..../.###", "may be names"),
        ("01234/10000", "#..../.####", ""),
        ("1,0;0,0", ".#", "decimal commas"),
        ("1,0\t0,0/0\t0,5", ".#/#.", "decimal commas"),
        ("\"1,0\",\"0,0\"", ".#", "decimal commas"),
        ("1,0;/0,1;", ".#/#.", ""),
        ("1,\t0/0,\t1", ".#/#.", ""),
        ("0,1,2/1,0,0", "#../.##", "may be names"),
        ("0,1,0/1,0,0/2,0,1", "#.#/.##/.#.", "may be names"),
        ("2 1/1 0", ".#", "read as its size"),
    ] {
        assert_read(text, expected, note);
    }
}

#[test]
fn grids_read_alike_however_they_were_saved() {
    // In a text grid blanks are cells, and the last form is not valid text.
    let (matrix, grid) = (forms("3 2\n1 0 1\n1 0 0\n"), forms("a0@\nb00\n"));
    let grid = [0, 1, 2, 3, 7, 8, 9, 10, 11, 12].map(|form| &grid[form]);
    for bytes in matrix[..matrix.len() - 1].iter().chain(grid) {
        let map = read_map_with_walls(trickle(bytes), PixelRule::default(), "0").unwrap();
        assert_eq!(rows(&map), ".#./.##", "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_letter_is_found_only_if_it_stands_once() {
    let map = read("#é@A/AéG.", "#").unwrap();
    assert_eq!(
        (map.start(), map.find_letter('G').unwrap()),
        (Some(Point::new(2, 0)), Point::new(2, 1))
    );
    assert_refused(map.find_letter('A'), "'A' stands more than once*3,0 and at 0,1");
    assert_refused(map.find_letter('é'), "'é' stands more than once");
    assert_refused(map.find_letter('Z'), "'Z' stands nowhere");
    assert_eq!(read("0 2/1 1", "1").unwrap().find_letter('2').unwrap(), Point::new(1, 0));
    assert_eq!([read("@.", "@"), read("@@", "#")].map(|map| map.unwrap().start()), [None; 2]);
}

#[test]
fn a_doubtful_reading_has_a_caveat() {
    assert_eq!(read("9 9/.#./...", "#").unwrap().caveats(), [Caveat::NotAHeader]);
    assert_eq!(read("2 1/.#/..", "#").unwrap().caveats(), [Caveat::NotAHeader]);
    for (text, walls, wall) in
        [("0 255 0", "25,0", "25"), ("1.5 0", "1", "1"), ("101", "#", "#"), ("101", "-1", "-1")]
    {
        let map = read(text, walls).unwrap();
        assert!(matches!(map.caveats(), [Caveat::NoSuchWall { wall: named, .. }] if named == wall));
    }
}

#[test]
fn the_walls_of_a_matrix_are_numbers() {
    for (text, walls) in [
        ("0 255 0", "#"),
        ("1.0,0.0", "x"),
        ("a,b,c/1,0,1", "#"),
        ("a,b,c/1,0,1", "0,"),
        ("# rows/1.0 0.0", "#."),
        ("1,NA,0/1,0,0", "NA"),
        ("1.0 0.0/nan 1.0", "nan"),
    ] {
        let error = read(text, walls).unwrap_err();
        assert!(error.to_string().contains("a wall is a number"), "{text}: {error}");
    }
}

#[test]
fn a_mask_has_two_values_at_most_besides_its_start() {
    for (text, walls, is_mask) in [
        ("@.#", "#", true),
        ("A.#", "#", false),
        ("@.#@", "#", false),
        ("0,255/-0.0,255.0", "0", true),
        ("0,255,7", "0", false),
        (",a,b/5,0,1", "0", false),
        ("3 1/1 0 1", "0", true),
        ("1 0 1/# by Ann", "0", false),
        ("1 2 3 4 5/0 0 0 0 1", "0", false),
        ("[[1, 0]]", "0", true),
        ("grid = [[1, 0]]", "0", false),
        ("[[1, 0]] * 2", "0", false),
        ("012", "0", false),
    ] {
        assert_eq!(read(text, walls).unwrap().is_mask(), is_mask, "{text}");
    }
}

#[test]
fn other_formats_are_read_as_themselves() {
    for (text, format) in [
        ("P1 2 1 01", MapFormat::Image),
        ("/type octile/height 1/width 2/map/.T", MapFormat::MovingAi),
    ] {
        let map = read(text, ".").unwrap();
        assert_eq!((map.format(), &*rows(&map)), (format, ".#"));
    }
}

#[test]
fn bad_grids_are_refused_with_place_and_cause() {
    for (text, expected) in [
        ("", "1:1: the input is empty"),
        (" /,", "1:1: the input is empty"),
        ("1,0,1/1,0", "2:1: this row of the matrix has 2 numbers, but the first has 3"),
        ("101//10", "3:1: this row of the matrix has 2 digits"),
        ("3 2/1 0 1/1 0", "3:1: this row of the matrix has 2"),
        ("3 3/1 0 1/1 0 0", "2:1*line 1 is not a header*3 x 2"),
        ("1,0,1/ 1,,1", "2:4: a number is missing"),
        ("1.0,0.0/1.0,nan", "2:5: this is not a number"),
        ("a,b/1.0,0.0/1.0,0.0,1.0", "3:1: this row of the matrix has 3 numbers"),
        (",1,0,1/1,1,0,1", "1:1: a number is missing"),
        ("1,,1/1,,1", "1:3: a number is missing"),
        ("1,1,1/,,/1,1,1", "2:1: this row of the matrix has 0 numbers"),
        ("1\t1/\t/1\t1", "2:1: this row of the matrix has 0 numbers"),
        ("1,0,1/1,0,1/1", "3:1: this row of the matrix has 1 number"),
        ("0,0,100/100", "2:1: this row of the matrix has 1 number"),
        ("1,5;0/1,5", "2:1: this row of the matrix has 1 number"),
        ("1,0,NA/1,0,1", "1:5: this is not a number"),
        ("1,0,1/1,0,?", "2:5: this is not a number"),
        ("1,0,1/NA,NA,NA", "2:1: this is not a number"),
        ("1 0 1/1 0 1 # last row", "2:7: this is not a number"),
        ("1,0,1,note/1,0,1,", "1:7: this is not a number"),
        ("A = [1 0 1/1 0 1/];", "1:1: this is not a number"),
        ("1,0,1/#REF!,#NAME?,None", "2:1: this is not a number"),
        ("1.0/0.0/#REF!/1.0", "3:1: this is not a number"),
        ("1.0/NA/1.0", "2:1: this is not a number"),
        ("#REF!,0,1/1,0,1", "1:1: this is not a number"),
        (",a,b/x,1,?/y,1,0", "2:5: this is not a number"),
        ("S 0/1 0", "1:1: this is not a number"),
        ("1,x,0", "1:3: this is not a number"),
        ("Map of floor 2/1 0 1 1/1 0 1 1", "1:1: this is not a number*begin it with \"# \""),
        ("1 0 1/more/1 0 1", "2:1: this is not a number"),
        ("1 0 0;1 0 0", "1:1: this row has two kinds of separator"),
        ("1,0,0;1,0,0", "1:1: this row has two kinds of separator"),
        ("1,0,1/1,0 1", "2:3: this row has two kinds of separator"),
        ("\t1\t0/1\t0\t", "1:1: a number is missing"),
        ("P1 #/#..#", "2:5*play no part"),
        ("1\t0\t1/1\t\t1", "2:3: a number is missing"),
        ("##\r#\0", "2:2: stray character NUL"),
        ("##\r\x1B", "2:1: stray character"),
    ] {
        assert_refused(read(text, "0"), expected);
    }
    let cp437 = read_map_with_walls(&b"..\r\n.\xDB"[..], PixelRule::default(), "█");
    assert_refused(cp437, "2:2: stray character (not valid text)*UTF-8");
}

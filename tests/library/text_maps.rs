//! Text grids, Moving AI maps and scenarios, and telling formats apart.

use crate::saved::{assert_refused, forms, trickle};
use crate::strategies::{sample, seeded};
use crate::support::{at_every_level, cells_of, grid_of};
use floodline::format::{Error, Map, PixelRule, read_map, read_scenario};
use floodline::{Grid, Point};
use proptest::prelude::*;

fn read(bytes: &[u8]) -> Result<Map, Error> {
    read_map(bytes, PixelRule::default())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_grid_reads_back_from_its_text(sample in sample()) {
        let text = grid_of(&sample.open).to_string();
        at_every_level(|| assert!(cells_of(&text.parse().unwrap()) == sample.open));
    }
}

#[test]
fn text_maps_read_alike_however_they_were_saved() {
    let start = Some(Point::new(2, 1));
    for (text, start) in [
        ("..#\n#..\n", None),
        ("..#\n#.@\n", start),
        ("3 2\n..#\n#.@\n", start),
        ("2 3\n..#\n#.@\n", start),
        ("height 2\nwidth 3\nmap\neEt\nogs\n", None),
        ("1\n3 2\n..#\n#.@\n0 0\n", start),
        ("type octile\nheight 2\nwidth 3\nmap\n.G@\nTS.\n", None),
        ("Type octile\nWidth 3\nHeight 2\nMap\n..O\nW..\n", None),
    ] {
        for bytes in forms(text) {
            let map = read_map(trickle(&bytes), PixelRule::default()).unwrap();
            assert_eq!((map.start(), map.is_image()), (start, false));
            assert!(!map.looks_like_label_mask());
            assert_eq!(map.into_grid().to_string(), "..#\n#..\n");
        }
    }
}

#[test]
fn water_is_a_wall_and_has_a_grid_of_its_own() {
    let row = "W.Tw".repeat(20);
    let map = read(format!("height 1\nwidth 80\nmap\n{row}").as_bytes()).unwrap();
    assert_eq!(map.grid().to_string().trim(), "#.##".repeat(20));
    assert_eq!(map.water().unwrap().to_string().trim(), ".##.".repeat(20));
    assert!(read(b"height 1\nwidth 2\nmap\n.T").unwrap().water().is_none());
}

#[test]
fn a_row_longer_than_the_buffer_is_read() {
    let row = "..#".repeat(30_000);
    let grid = read(format!("{row}\n{row}\n").as_bytes()).unwrap().into_grid();
    assert_eq!(grid, Grid::from_fn(90_000, 2, |point| point.x % 3 != 2).unwrap());
}

#[test]
fn bad_maps_are_refused_with_place_and_cause() {
    let header = "type octile\nheight 1\nwidth 2\nmap\n";
    let cases = [
        ("", "1:1: the input is empty"),
        ("hello", "1:1: unknown format*a text grid"),
        ("GIF89a", "1:1: unknown format*convert it to PNG"),
        ("version 1\n", "1:1: unknown format*scenario"),
        ("image: a.pgm\n", "1:1: unknown format*YAML"),
        ("1,0,1\n1,0,0\n", "1:2: stray character ','*name its walls"),
        ("101\n100\n", "1:1*name its walls"),
        ("S..\n", "1:1: unknown format*name its walls"),
        ("#A B#\n", "1:2: stray character 'A'*name its walls"),
        ("2 3\n...\n", "3:1: the input is cut short"),
        ("...\n..\n", "2:3: this row has 2 tiles, but the first row has 3"),
        ("@.\n.@\n", "2:2: a second '@'"),
        ("1 1\n@\n1 1\n@\n", "3:1: a second room*floodline tiles"),
        ("1 1\n@\n0 0\n.\n", "4:1: there is data after"),
        ("2\n1 1\n@\n", "1:1: the count"),
        ("0\n1 1\n@\n", "1:1: the count"),
        ("type octile\nheight 1\n", "3:1: the input is cut short"),
        ("type octile\nheight 1\nmap\n", "3:1: this line does not belong"),
        ("type octile\nheight 1\nheight 1\n", "3:1: this line does not belong"),
        ("type octile\nheight -1\n", "2:8: this number is negative"),
        (header, "5:1: the input is cut short"),
        (&format!("{header}.#\n"), "5:2: stray character '#'*'T'"),
        (&format!("{header}.\n.\n"), "5:2: this row has 1 cell*swapped"),
        (&format!("{header}..\n..\n"), "6:1: this row is one more"),
    ];
    for (text, expected) in cases {
        assert_refused(read(text.as_bytes()), expected);
    }
}

#[test]
fn scenarios_read_alike_however_they_were_saved() {
    let grid: Grid = "..#\n#..".parse().unwrap();
    for text in [
        "version 1\n0\ta.map\t3\t2\t0\t1\t2\t0\t2.5\n",
        "Version 1.0\n0 my old.map 3 2 0 1 2 0 2,5\n",
        "version 1\n0 a.map 0 0 0 1 2 0 2.5\n",
        "0 a.map 0 0 0 1 2 0 2.5\n",
        "0 a.map 3 2 0 1 2 0 2.5\n",
        "0 a.map 0 1 2 0 2.5\n",
        "0 my very old.map 0 1 2 0 2.5\n",
    ] {
        for bytes in forms(text) {
            let trips = read_scenario(&bytes[..], &grid).unwrap();
            let trips: Vec<_> =
                trips.iter().map(|trip| (trip.from, trip.to, trip.octile_length)).collect();
            assert_eq!(trips, [(Point::new(0, 1), Point::new(2, 0), 2.5)]);
        }
    }
}

#[test]
fn bad_scenarios_are_refused_with_place_and_cause() {
    let grid: Grid = "..#\n#..".parse().unwrap();
    for (text, expected) in [
        ("type 1\n", "1:1: this is not a scenario"),
        ("0 m 3 0 0 1 1 1\n", "1:1: this row has 8 fields"),
        ("0 m 0 0 1 1\n", "1:1: this row has 6 fields"),
        ("0 m 0 2 0 0 1 1 1\n", "1:5*0 x 2, but the map is 3 x 2"),
        ("version 1\n0 m 0 0 1 1 1\n", "2:1: this row has 7 fields"),
        ("version 2\n", "1:1: this is not a scenario"),
        ("version 1\n0 m 3 2 0 0 1 1\n", "2:1: this row has 8 fields"),
        ("version 1\nx m 3 2 0 0 1 1 1\n", "2:1: stray character 'x'"),
        ("version 1\n0 m 2 3 0 0 1 1 1\n", "2:5*2 x 3, but the map is 3 x 2"),
        ("version 1\n0 m 3 2 3 0 1 1 1\n", "2:9: 3,0 is outside"),
        ("version 1\n0 m 3 2 0 0 1 2 1\n", "2:13: 1,2 is outside"),
        ("version 1\n0 m 3 2 0 0 1 1 nan\n", "2:17: this length"),
    ] {
        assert_refused(read_scenario(text.as_bytes(), &grid), expected);
    }
}

/// The file is longer than the reader's buffer, where cells of earlier rows lie beyond its end.
#[test]
fn a_long_map_needs_no_last_newline() {
    let grid = Grid::from_fn(1000, 200, |_| true).unwrap();
    assert_eq!(read(grid.to_string().trim_end().as_bytes()).unwrap().grid(), &grid);
}

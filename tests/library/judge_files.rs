//! The readers of the two judges' formats.

use crate::saved::{Broken, assert_refused, forms, trickle};
use crate::strategies::{sample, seeded};
use crate::support::{at_every_level, grid_of};
use floodline::format::{CowReader, Error, Mode, TilesReader};
use floodline::{Connectivity, Grid, Point};
use proptest::prelude::*;
use std::io::{self, Read};

const SAMPLE: &str = include_str!("../data/tiles.in");

fn rooms(input: impl Read, mode: Mode) -> Result<Vec<(Grid, Point)>, Error> {
    let (mut reader, mut rooms) = (TilesReader::new(input, mode), Vec::new());
    while let Some(room) = reader.next_room()? {
        rooms.push((room.grid().clone(), room.start()));
    }
    assert!(reader.next_room()?.is_none());
    Ok(rooms)
}

fn areas(input: impl Read, mode: Mode) -> Result<Vec<u64>, Error> {
    let area =
        |(grid, start): (Grid, Point)| grid.count_reached(start, Connectivity::Four).unwrap();
    Ok(rooms(input, mode)?.into_iter().map(area).collect())
}

fn pairs(input: impl Read, mode: Mode) -> Result<Vec<[u64; 2]>, Error> {
    let (mut reader, mut pairs) = (CowReader::new(input, mode), Vec::new());
    while let Some(pair) = reader.next_pair()? {
        pairs.push([pair.from, pair.to]);
    }
    assert!(reader.next_pair()?.is_none());
    Ok(pairs)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    /// A trickle never has a whole room in the buffer, so it takes the careful reader alone.
    #[test]
    fn rooms_read_back_whole_by_the_quick_and_the_careful_reader(samples in prop::collection::vec(sample(), 1..12), crlf: bool) {
        let mut text = String::new();
        let mut expected = Vec::new();
        for sample in &samples {
            let (grid, start) = (grid_of(&sample.open), sample.points[0]);
            let (mut rows, at) = (grid.to_string(), start.y * (grid.width() + 1) + start.x);
            rows.replace_range(at..=at, "@");
            text += &format!("{} {}\n{rows}", grid.width(), grid.height());
            expected.push((grid, start));
        }
        let text = if crlf { text.replace('\n', "\r\n") } else { text };
        at_every_level(|| assert_eq!(rooms(text.as_bytes(), Mode::Lenient).unwrap(), expected));
        assert_eq!(rooms(trickle(text.as_bytes()), Mode::Lenient).unwrap(), expected);
    }
}

#[test]
fn any_one_changed_byte_reads_alike_by_the_quick_and_the_careful_reader() {
    for clean in [
        "1 1\n@\n3 2\n.#.\n#@.\n10 1\n@.......#.\n0 0\n",
        "1 1\r\n@\r\n3 2\r\n.#.\r\n#@.\r\n1 1\r\n@\r\n",
    ] {
        for (index, byte) in
            (0..clean.len()).flat_map(|index| b".#@x\n\r 04\x0B".map(|byte| (index, byte)))
        {
            let mut text = clean.as_bytes().to_vec();
            text[index] = byte;
            let told = |result: Result<_, Error>| result.map_err(|error| error.to_string());
            assert_eq!(
                told(rooms(&text[..], Mode::Lenient)),
                told(rooms(trickle(&text), Mode::Lenient))
            );
        }
    }
}

/// This also shows that the quick reader takes them, which the answers alone cannot.
#[test]
fn clean_small_rooms_are_read_and_solved_with_no_allocation() {
    for newline in ["\n", "\r\n"] {
        let room = |(width, height): (usize, usize)| {
            let rows = (0..height).map(|y| {
                if y == height / 2 { "@" } else { "#" }.to_string()
                    + &".".repeat(width - 1)
                    + newline
            });
            format!("{width} {height}{newline}{}", rows.collect::<String>())
        };
        let sizes = [(32, 32), (32, 32), (1, 1), (9, 25), (20, 20), (20, 20), (31, 2)];
        let text = sizes.map(room).concat();
        let mut reader = TilesReader::new(text.as_bytes(), Mode::Lenient);
        reader.next_room().unwrap();
        let allocations = allocation_counter::measure(|| {
            for (width, height) in &sizes[1..] {
                let room = reader.next_room().unwrap().unwrap();
                let area = room.grid().count_reached(room.start(), Connectivity::Four);
                assert_eq!(area, Ok(((width - 1) * height + 1) as u64));
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn a_short_read_does_not_bring_back_what_the_buffer_held() {
    let (long, short) = (format!("241 1\n@{}", ".".repeat(200)), ".".repeat(40));
    assert_eq!(areas(long.as_bytes().chain(short.as_bytes()), Mode::Lenient).unwrap(), [241]);
}

#[test]
fn utf16_that_grows_as_it_is_decoded_is_read() {
    let bytes = &forms(&format!("5{}17\n", " ".repeat(40_000)))[11];
    assert_eq!(pairs(&bytes[..], Mode::Lenient).unwrap(), [[5, 17]]);
}

#[test]
fn rooms_read_alike_however_they_were_saved() {
    let unclosed = SAMPLE.strip_suffix("0 0\n").unwrap();
    for text in [SAMPLE, unclosed, &format!("4\n{SAMPLE}"), &format!("4\n{unclosed}")] {
        for bytes in forms(text) {
            assert_eq!(areas(&bytes[..], Mode::Lenient).unwrap(), [45, 59, 6, 13]);
            assert_eq!(areas(trickle(&bytes), Mode::Interactive).unwrap(), [45, 59, 6, 13]);
        }
    }
    assert_eq!(areas("0 0".as_bytes(), Mode::Lenient).unwrap(), [0; 0]);
}

#[test]
fn files_longer_than_the_buffer_lose_nothing() {
    for bytes in forms(&SAMPLE.strip_suffix("0 0\n").unwrap().repeat(250)) {
        assert_eq!(areas(&bytes[..], Mode::Lenient).unwrap(), [45, 59, 6, 13].repeat(250));
    }
}

#[test]
fn pairs_read_alike_however_they_were_saved() {
    let max = u64::MAX;
    for text in
        ["5 17\n0 0\n1 M\n", "3\n5 17\n0 0\n1 M\n", "5\n17\n0\n0\n1 M\n", "+5 017 0 0\n1\nM\n"]
    {
        for bytes in forms(&text.replace('M', &max.to_string())) {
            assert_eq!(pairs(&bytes[..], Mode::Lenient).unwrap(), [[5, 17], [0, 0], [1, max]]);
            assert_eq!(pairs(trickle(&bytes), Mode::Lenient).unwrap(), [[5, 17], [0, 0], [1, max]]);
        }
    }
}

#[test]
fn a_case_is_answered_before_more_is_read() {
    let mut reader =
        TilesReader::new("1 1\n@\n2 1\n@.\n0 0\n".as_bytes().chain(Broken), Mode::Interactive);
    assert_eq!([(); 3].map(|()| reader.next_room().unwrap().is_some()), [true, true, false]);
    assert_refused(rooms("1 2\n@.\n".as_bytes().chain(Broken), Mode::Interactive), "2:2*swapped");

    let mut reader = CowReader::new("5 17\n".as_bytes().chain(Broken), Mode::Interactive);
    assert!(reader.next_pair().unwrap().is_some());
    let error = reader.next_pair().unwrap_err();
    assert_eq!(std::error::Error::source(&error).unwrap().to_string(), "broken stream");
    assert!(reader.next_pair().unwrap().is_none());
}

#[test]
fn bad_rooms_are_refused_with_place_and_cause() {
    let cases = [
        ("", "1:1: the input is empty"),
        (" \n\n", "1:1: the input is empty"),
        ("2 1\n..\n", "1:1: this room has no '@'"),
        ("2 2\n.@\n@.\n", "3:1: a second '@'*line 2, column 2"),
        ("2 3\n@..\n...\n0 0\n", "2:3: this row has 3 tiles, but the header says 2*swapped"),
        ("3 2\n@.\n..\n..\n", "2:3: this row has 2 tiles*swapped"),
        ("2 3\n@..\n...\n...\n", "2:3: this row has 3*no help"),
        ("2 3\n@..\n0 0\n", "2:3: this row has 3*no help"),
        ("2 3\n@..\n....\n", "2:3: this row has 3*no help"),
        ("2 3\n@...\n...\n", "2:3: this row has 4*no help"),
        ("2 3\n@.\n...\n...\n", "3:3: this row has 3*no help"),
        ("2 2\n  @.\n  .\n", "3:4: this row has 1 tile, but"),
        ("2 2\n@.\n.", "3:2: the input may be cut short"),
        ("2 2\n@.\n...", "3:3: this row has 3"),
        ("2 2\n@.\n", "3:1: the input is cut short*2 rows*after 1"),
        ("2 2\n@.\n0 0\n", "3:1: rows are missing"),
        ("2 1\n@.\n..\n", "3:1: this row is one more"),
        ("@.\n", "1:1: a row comes before"),
        ("3 1\n@x.\n", "2:2: stray character 'x' in a row*'#' for a wall"),
        ("3 1\n@…\n", "2:2: stray character '…' (U+2026)"),
        ("3 1\n@. .\n", "2:3: stray blank"),
        ("3 1\n@\x1A..\n", "2:2: stray character*U+001A"),
        ("1\0 \x001\0", "1:2: stray character NUL*UTF-16"),
        ("2 1\n@\0", "2:2: stray character NUL*UTF-16"),
        ("1 1\n@\n1 1\n@\n0 0\n\n 1 1\n@\n", "7:2: there is data after"),
        ("1 1\r\n@\r\n1 1\r\n@\r\n1 1\r\n.\r\n", "5:1: this room has no"),
        ("1 -1\n@\n", "1:3: this number is negative"),
        ("0 1\n@\n", "1:1: a grid needs"),
        ("1 0\n", "1:1: a grid needs"),
        ("1 1 1\n@\n", "1:5: a header has just two"),
        ("1\n@\n", "1:1: the number 1 has no partner"),
        ("1\n1\n@\n", "1:1: the number 1 has no partner"),
        ("1 1\n@\n7\n", "3:1: the number 7 has no partner"),
        ("2\n1 1\n@\n0 0\n", "1:1: the count on line 1 says 2 rooms, but the input has 1"),
        ("1\n1 1\n@\n1 1\n@\n", "4:1: the count on line 1 says 1 room, but there are more"),
        ("200000 200000\n@\n", "1:1: 200000 x 200000 is more than the limit"),
        ("131072 131072\n@\n", "2:2: this row has 1 tile"),
    ];
    for (text, expected) in cases {
        assert_refused(rooms(text.as_bytes(), Mode::Lenient), expected);
    }
}

#[test]
fn bad_pairs_are_refused_with_place_and_cause() {
    let cases: [(&[u8], &str); 16] = [
        (b"", "1:1: the input is empty"),
        (b"5", "1:1: the number 5 has no partner"),
        (b"5 17\n3\n", "2:1: the number 3 has no partner"),
        (b"5 17\n3\n4 5\n", "2:1: the number 3 has no partner"),
        (b"5 17 3\n4 5\n", "1:6: the number 3 has no partner"),
        (b"5 -17", "1:3: this number is negative"),
        ("\u{A0}5 \u{2212}17".as_bytes(), "1:4: this number is negative"),
        (b"5.0 17", "1:1: this number is fractional"),
        (b"5 18446744073709551616", "1:3: this number is too large"),
        (b"5,17", "1:2: stray character ',' in a number"),
        (b"5 - 17", "1:3: stray character '-' where"),
        (b"5 \xC3(", "1:3: stray character (not valid text)*UTF-8"),
        (b"\xFF\xFE5\0 \x007\0\n", "1:4: stray character (not valid text)"),
        (b"2\n5 17\n", "1:1: the count on line 1 says 2 pairs, but the input has 1"),
        (b"1\n5 17\n0 0\n", "3:1: the count on line 1 says 1 pair, but there are more"),
        (&[b"5 17\x1A", &[b' '; 1023][..], b"6 1"].concat(), "1:5: stray character"),
    ];
    for (bytes, expected) in cases {
        assert_refused(pairs(bytes, Mode::Lenient), expected);
        assert_refused(pairs(trickle(bytes), Mode::Lenient), expected);
    }
}

#[test]
fn endless_lines_are_refused() {
    assert_refused(
        rooms("2 1\n@".as_bytes().chain(io::repeat(b'.')), Mode::Lenient),
        "2:1*endless",
    );
    assert_refused(pairs(io::repeat(b'7'), Mode::Lenient), "1:1*too large");
    assert_refused(pairs(io::repeat(b' '), Mode::Lenient), "1:1*endless");
    // The limit itself is not endless.
    let limit = 1 << 22;
    let line = |columns: usize| format!("1{}2", " ".repeat(columns - 2));
    assert_eq!(pairs(line(limit).as_bytes(), Mode::Lenient).unwrap(), [[1, 2]]);
    assert_refused(pairs(line(limit + 1).as_bytes(), Mode::Lenient), "1:1*endless");
    let row = format!("1 1\n@{}\n", ".".repeat(limit));
    assert_refused(rooms(row.as_bytes(), Mode::Lenient), "2:2: this row has 4194305");
}

#[test]
fn strict_takes_only_the_judges_format_and_limits() {
    assert_eq!(areas(SAMPLE.as_bytes(), Mode::Strict).unwrap(), [45, 59, 6, 13]);
    assert_eq!(pairs("0 100000\n".as_bytes(), Mode::Strict).unwrap(), [[0, 100_000]]);
    assert!(forms(SAMPLE)[1..].iter().all(|bytes| rooms(&bytes[..], Mode::Strict).is_err()));
    assert!(forms("5 17\n")[1..].iter().all(|bytes| pairs(&bytes[..], Mode::Strict).is_err()));
    for (text, expected) in [
        ("", "1:1: the input is empty"),
        ("1 1\n@\n", "3:1*closing \"0 0\" here, not the end of the file"),
        ("1 1\n@\n0 0\n\n", "4:1*the end of the file here, not a newline"),
        ("1 1\n @\n0 0\n", "2:1*a row here, not a space"),
        ("1 1\n@\r\n0 0\n", "2:2*not a carriage return"),
        ("1\n1 1\n@\n0 0\n", "1:2*one space"),
        ("21 1\n", "1:1: 21 is outside the judge's limits of 1 to 20"),
        ("1 0\n", "1:3: 0 is outside"),
    ] {
        assert_refused(rooms(text.as_bytes(), Mode::Strict), expected);
    }
    for (text, expected) in [
        ("100001 0\n", "1:1*limits of 0 to 100000"),
        ("0 100001\n", "1:3*limits"),
        ("05 17\n", "1:1*leading zeros"),
        ("+5 17\n", "1:1*a number here, not '+'"),
        ("-5 17\n", "1:1*negative"),
        ("\u{FEFF}5 17\n", "1:1*byte-order mark"),
        ("5 17\n5 17\n", "2:1*the end of the file here"),
    ] {
        assert_refused(pairs(text.as_bytes(), Mode::Strict), expected);
    }
}

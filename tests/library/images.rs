//! Netpbm and PNG, the rules for open pixels, and the writers.

use crate::saved::{assert_refused, forms, trickle};
use crate::strategies::{sample, seeded};
use crate::support::{at_every_level, connectivity, grid_of, table};
use floodline::format::{self, Caveat, Error, Map, Open, PixelRule, read_map};
use floodline::generate::Shape;
use floodline::{Grid, Point};
use proptest::prelude::*;

fn read(bytes: &[u8]) -> Result<Map, Error> {
    read_map(bytes, PixelRule::default())
}

/// The cells by each of light, dark, nonzero and opaque.
fn by_each_rule(bytes: &[u8]) -> [String; 4] {
    [Open::Light, Open::Dark, Open::Nonzero, Open::Opaque].map(|open| {
        read_map(bytes, PixelRule::default().with_open(open))
            .unwrap()
            .grid()
            .to_string()
            .trim()
            .to_string()
    })
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    bytes
}

/// The numbers of an `int32` array, after its header is checked.
fn npy_numbers(bytes: &[u8], grid: &Grid) -> Vec<i64> {
    let shape = format!("({}, {})", grid.height(), grid.width());
    let header = format!("{{'descr': '<i4', 'fortran_order': False, 'shape': {shape}, }}");
    assert_eq!(
        bytes[..128],
        [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes()].concat()
    );
    bytes[128..]
        .chunks(4)
        .map(|number| i32::from_le_bytes(number.try_into().unwrap()).into())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

    #[test]
    fn a_grid_reads_back_from_each_writer(sample in sample()) {
        let grid = grid_of(&sample.open);
        let pbm = written(|out| format::write_pbm(&grid, out));
        at_every_level(|| assert_eq!(read(&pbm).unwrap().grid(), &grid));
        #[cfg(feature = "png")]
        assert_eq!(read(&written(|out| format::write_png(&grid, out))).unwrap().grid(), &grid);
        #[cfg(feature = "npy")]
        assert_eq!(read(&written(|out| format::write_npy(&grid, out))).unwrap().grid(), &grid);
    }

    #[test]
    fn mixed_tones_are_reported_with_the_range_of_each_side(
        palette in prop::collection::vec(any::<u8>(), 1..4),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 1..80),
    ) {
        let greys: Vec<u8> = picks.iter().map(|pick| *pick.get(&palette)).collect();
        let side = |light: bool| {
            let side = greys.iter().filter(|&&grey| (grey >= 128) == light);
            Some(f64::from(*side.clone().min()?)..=f64::from(*side.max()?))
        };
        let is_mixed = [side(false), side(true)].into_iter().flatten().any(|side| side.start() < side.end());
        at_every_level(|| {
            match read(&[format!("P5 {} 1 255\n", greys.len()).as_bytes(), &greys].concat()).unwrap().caveats() {
                [Caveat::MixedTones { walls, open, .. }] => assert!(is_mixed && (walls, open) == (&side(false), &side(true))),
                others => assert!(!is_mixed && others.is_empty()),
            }
        });
    }

    #[test]
    fn npy_files_hold_each_cells_number(sample in sample()) {
        let (grid, (width, height)) = (grid_of(&sample.open), sample.size());
        let labels = grid.labels(connectivity(sample.diagonal)).unwrap();
        let numbers = npy_numbers(&written(|out| format::write_labels_npy(&labels, out)), &grid);
        assert_eq!(numbers, table(width, height, |point| labels.get(point) as i64).concat());
        let distances = grid.distances(&sample.points, connectivity(sample.diagonal)).unwrap();
        let numbers = npy_numbers(&written(|out| format::write_distances_npy(&distances, out)), &grid);
        assert_eq!(numbers, table(width, height, |point| distances.get(point).map_or(-1, |steps| steps as i64)).concat());
    }
}

#[test]
fn a_caveat_on_tones_gives_each_side_in_the_fewest_digits() {
    for (image, ranges) in [
        ("P2 3 1 255  0 2 255", "(walls: 0 to 2; open: 255)"),
        ("P2 2 1 65535  65534 65535", "(walls: none; open: 254.996 to 255.000)"),
    ] {
        let text = read(image.as_bytes()).unwrap().caveats()[0].to_string();
        assert!(text.ends_with(ranges), "{text}");
    }
    let black_is_open = PixelRule::default().with_open(Open::Dark);
    let map = read_map(&b"P2 2 1 255  0 9"[..], black_is_open).unwrap();
    assert!(matches!(map.caveats(), [Caveat::MixedTones { walls: None, .. }]));
}

#[test]
fn a_pbm_is_written_with_black_walls_and_clear_padding() {
    assert_eq!(
        written(|out| format::write_pbm(&"#..\n.##".parse().unwrap(), out)),
        b"P4\n3 2\n\x80\x60"
    );
}

#[test]
fn images_that_are_read_in_pieces_lose_nothing() {
    let grid = Shape::Random30.grid(40_001, 2, 1).unwrap();
    assert_eq!(read(&written(|out| format::write_pbm(&grid, out))).unwrap().grid(), &grid);
    #[cfg(feature = "png")]
    assert_eq!(read(&written(|out| format::write_png(&grid, out))).unwrap().grid(), &grid);
    let wide = Shape::Random30.grid(40_001, 3, 1).unwrap();
    #[cfg(feature = "npy")]
    assert_eq!(read(&written(|out| format::write_npy(&wide, out))).unwrap().grid(), &wide);
    assert_eq!(written(|out| format::write_npy(&wide, out)).len(), 128 + 3 * 40_001);
    let samples = table(40_001, 2, |point| if grid.is_open(point) { [255; 2] } else { [0; 2] })
        .concat()
        .concat();
    assert_eq!(read(&[b"P5 40001 2 65535\n", &samples[..]].concat()).unwrap().grid(), &grid);

    // Tall enough that its storage grows on the way.
    let rows = (0..2_200_000).map(|y| if y % 7 == 0 { 0x80 } else { 0 });
    let tall = read(&b"P4 1 2200000\n".iter().copied().chain(rows).collect::<Vec<_>>()).unwrap();
    assert!((0..2_200_000).all(|y| tall.grid().is_open(Point::new(0, y)) == (y % 7 != 0)));
}

#[test]
fn netpbm_kinds_agree_under_each_rule() {
    for bitmap in [
        &b"P1 3 1 011"[..],
        b"P1\n# a\n3#b\n1\n0 # c\n1 1\n",
        b"P4 3 1\n\x7F",
        b"P4\r\n3 1\r\n\x60\r\n",
        b"P4 3 1#c\n\x60",
    ] {
        assert_eq!(by_each_rule(bitmap), [".##", "#..", "#..", "..."]);
    }
    for greymap in [
        &b"P2 3 1 255 0 127 128"[..],
        b"P2 3 1 4 0 1 2",
        b"P5 3 1 255\n\x00\x7F\x80",
        b"P5 3 1 255\r\x00\n\xFF",
        b"P5 3 1 256\n\x00\x00\x00\x7F\x00\x80",
        b"P5 3 1 65535\n\x00\x00\x7F\xFF\x80\x00",
    ] {
        assert_eq!(by_each_rule(greymap), ["##.", "..#", "#..", "..."]);
    }
    // After a lone CR, a newline is the first pixel.
    assert_eq!(by_each_rule(b"P5 2 1 255\r\n\0")[2], ".#");
    let strict = PixelRule::default().with_threshold(250);
    assert_eq!(read_map(&b"P2 2 1 255 249 250"[..], strict).unwrap().grid().to_string(), "#.\n");
}

#[test]
fn plain_netpbm_reads_alike_however_it_was_saved() {
    for bytes in [forms("P1\n# a\n2 2\n0 1\n1 0\n"), forms("P2\n2 2\n9\n9 0\n1 8\n")].concat() {
        assert_eq!(
            read_map(trickle(&bytes), PixelRule::default()).unwrap().grid().to_string(),
            ".#\n#.\n"
        );
    }
}

#[test]
fn label_masks_are_recognised() {
    for (image, label_mask) in [
        ("P2 3 1 255 1 0 1", true),
        ("P2 3 1 255 0 0 0", false),
        ("P2 3 1 255 1 0 255", false),
        ("P1 2 1 1 1", false),
    ] {
        let map = read(image.as_bytes()).unwrap();
        assert_eq!((map.is_image(), map.looks_like_label_mask()), (true, label_mask), "{image}");
    }
}

#[test]
fn netpbm_may_go_on_after_its_first_image() {
    for (bytes, has_more) in [
        (&b"P1 3 1 010 the end"[..], false),
        (b"P1 3 1 010\nP1 1 1 0", true),
        (b"P5 3 1 255\n\xFF\0\xFFP5 1 1 255\n\0", true),
    ] {
        let map = read(bytes).unwrap();
        assert_eq!(map.grid().to_string(), ".#.\n");
        assert_eq!(map.caveats(), Vec::from_iter(has_more.then_some(Caveat::MoreImages)));
    }
    for bytes in ["P1 3 1 010 101", "P1 3 1 010x", "P2 1 1 9 0 the end"] {
        assert_refused(read(bytes.as_bytes()), "1:*there is more data");
    }
}

#[test]
fn bad_netpbm_is_refused_with_its_cause() {
    let cases: [(&[u8], &str); 15] = [
        (b"P4 3", "1:5: the input is cut short in the header"),
        (b"P4 0 1\n", "1:4: a grid needs"),
        (b"P4 200000 200000\n", "1:4*limit"),
        (b"P4 120000 120000\n\0\0\0", "the input is cut short*after 0"),
        (b"P4 8 2\n\0", "the input is cut short*2 rows*after 1"),
        (b"P4 8 1", "the input is cut short"),
        (b"P4 8 1x\0", "1:7: the header must end"),
        (b"P4 8 1\n\0\0", "there is more data than the 8 x 1"),
        (b"P5 1 1 0\n\0", "1:8: the greatest grey"),
        (b"P5 1 1 65536\n\0\0", "1:8: the greatest grey"),
        (b"P5 1 1 9\n\x0A", "row 0 has a sample above"),
        (b"P5 1 1 256\n\xFF\xFF", "row 0 has a sample above"),
        (b"P2 2 1 9\n9 10", "2:3: this sample is above"),
        (b"P1 2 1\n02", "2:2: stray character '2'"),
        (b"P1 2 1\n0", "2:2: the input is cut short"),
    ];
    for (bytes, expected) in cases {
        assert_refused(read(bytes), expected);
    }
}

#[cfg(feature = "png")]
mod pngs {
    use super::*;
    use floodline::format::Alpha;
    use png::BitDepth::{Eight, Sixteen, Two};
    use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

    fn encoded(colour: png::ColorType, depth: png::BitDepth, trns: &[u8], row: &[u8]) -> Vec<u8> {
        written(|out| {
            let mut encoder = png::Encoder::new(out, 3, 1);
            encoder.set_color(colour);
            encoder.set_depth(depth);
            if colour == Indexed {
                encoder.set_palette(&[255, 255, 255, 0, 0, 0, 9, 9, 9][..]);
            }
            if !trns.is_empty() {
                encoder.set_trns(trns);
            }
            Ok(encoder.write_header()?.write_image_data(row)?)
        })
    }

    #[test]
    fn each_colour_type_follows_each_rule() {
        let cases = [
            (encoded(Grayscale, Two, &[0, 1], &[0b0001_1000]), ["#..", ".##", "#..", ".#."]),
            (encoded(Grayscale, Sixteen, &[], &[0, 1, 0, 0, 0, 1]), ["###", "...", ".#.", "..."]),
            (
                encoded(GrayscaleAlpha, Eight, &[], &[0, 127, 0, 128, 200, 255]),
                [".#.", "#.#", "##.", "#.."],
            ),
            // 0.587 * 217 is 127.4, and one more of red makes 127.7.
            (
                encoded(Rgb, Eight, &[0, 0, 0, 0, 0, 9], &[0, 217, 0, 1, 217, 0, 0, 0, 9]),
                ["#..", ".##", "...", "..#"],
            ),
            (
                encoded(Rgba, Eight, &[], &[0, 0, 0, 0, 0, 168, 255, 255, 0, 167, 255, 255]),
                ["..#", "##.", "#..", "#.."],
            ),
            // An index past the palette's end is opaque black.
            (encoded(Indexed, Eight, &[], &[0, 200, 0]), [".#.", "#.#", "#.#", "..."]),
            (encoded(Indexed, Two, &[255, 0], &[0b0001_1000]), ["..#", "##.", "#..", ".#."]),
        ];
        for (bytes, expected) in cases {
            assert_eq!(by_each_rule(&bytes), expected);
        }
    }

    #[test]
    fn a_pixel_that_is_not_opaque_follows_the_rule_for_alpha() {
        let bytes = encoded(GrayscaleAlpha, Eight, &[], &[0, 0, 255, 254, 255, 255]);
        for (alpha, expected) in
            [(Alpha::OverWhite, "...\n"), (Alpha::Ignored, "#..\n"), (Alpha::Wall, "##.\n")]
        {
            let map = read_map(&bytes[..], PixelRule::default().with_alpha(alpha)).unwrap();
            assert_eq!(map.grid().to_string(), expected);
        }
    }

    #[test]
    fn with_no_option_the_whole_image_may_overrule_lightness() {
        let grey = |row| encoded(GrayscaleAlpha, Eight, &[], row);
        for (bytes, expected, note) in [
            (grey(&[255, 255, 0, 0, 255, 255]), ".#.\n", "opaque ones are open"),
            (grey(&[205, 255, 255, 127, 255, 128]), ".#.\n", "opaque ones are open"),
            (encoded(Indexed, Eight, &[255, 0], &[0, 1, 0]), ".#.\n", "opaque ones are open"),
            (grey(&[0, 255, 0, 0, 205, 255]), "#..\n", "read alike"),
            (grey(&[255, 0, 255, 9, 255, 127]), "...\n", ""),
            (grey(&[254, 255, 205, 255, 0, 255]), ".##\n", "205, which means unknown"),
            (grey(&[254, 255, 205, 255, 1, 255]), "..#\n", "read alike"),
            (grey(&[205, 255, 0, 255, 205, 255]), ".#.\n", ""),
        ] {
            let (map, notes) = format::MapOptions::default().read(&bytes[..]).unwrap();
            assert_eq!(map.grid().to_string(), expected);
            assert!(
                notes.concat().contains(note) && notes.is_empty() == note.is_empty(),
                "{notes:?}"
            );
        }
    }

    #[test]
    fn a_mask_has_two_stored_values_at_most() {
        for (colour, depth, two, three) in [
            (Grayscale, Two, &[0b0011_0001][..], &[0b0011_0100][..]),
            (Grayscale, Sixteen, &[0, 1, 0, 2, 0, 1], &[0, 1, 0, 2, 1, 1]),
            (Indexed, Eight, &[0, 7, 7], &[0, 7, 8]),
            (GrayscaleAlpha, Eight, &[0, 9, 1, 0, 1, 0], &[0, 9, 1, 0, 2, 0]),
        ] {
            let is_mask = |row| read(&encoded(colour, depth, &[], row)).unwrap().is_mask();
            assert_eq!([two, three].map(is_mask), [true, false], "{colour:?}");
        }
    }

    #[test]
    fn a_wide_colour_image_loses_nothing_and_further_frames_are_a_caveat() {
        let grid = Shape::Random30.grid(5000, 1, 1).unwrap();
        let row =
            table(5000, 1, |point| [255 * u8::from(grid.is_open(point)); 3]).concat().concat();
        for frames in [1, 2] {
            let bytes = written(|out| {
                let mut encoder = png::Encoder::new(out, 5000, 1);
                encoder.set_color(Rgb);
                encoder.set_animated(frames, 0)?;
                let mut writer = encoder.write_header()?;
                (0..frames).try_for_each(|_| Ok(writer.write_image_data(&row)?))
            });
            let map = format::read_map_with_walls(&bytes[..], PixelRule::default(), "#").unwrap();
            assert_eq!((map.grid(), map.caveats() == [Caveat::MoreImages]), (&grid, frames == 2));
        }
    }

    #[test]
    fn a_label_mask_decodes_and_is_recognised() {
        assert!(
            read(&encoded(Grayscale, Sixteen, &[], &[0, 1, 0, 0, 0, 1]))
                .unwrap()
                .looks_like_label_mask()
        );
    }

    #[test]
    fn a_header_that_claims_too_much_is_refused() {
        for (width, height, expected) in
            [(1 << 25, 1, "the PNG has a row*64 MiB"), (1 << 18, 1 << 17, "262144 x 131072*limit")]
        {
            let claim = written(|out| {
                let mut encoder = png::Encoder::new(out, width, height);
                encoder.set_color(Rgba);
                Ok(encoder.write_header()?.write_chunk(png::chunk::IDAT, &[0x78, 0x9C])?)
            });
            assert_refused(read(&claim), expected);
        }
    }

    #[test]
    fn cut_and_damaged_files_are_refused() {
        let whole = encoded(Rgb, Eight, &[], &[7; 9]);
        for length in 4..whole.len() {
            assert_refused(read(&whole[..length]), "the PNG is cut short");
        }
        let mut flipped = whole.clone();
        flipped[20] ^= 1;
        assert_refused(read(&flipped), "the PNG is damaged");
        let broken = std::io::Read::chain(&whole[..40], crate::saved::Broken);
        assert_refused(read_map(broken, PixelRule::default()), "the input cannot be read");
    }
}

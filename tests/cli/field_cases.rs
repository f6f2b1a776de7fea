//! Files as people have them. `/` stands for a new line.

use crate::run::{Folder, Ran, run};

fn ask(args: &str, text: &str) -> Ran {
    run(args, text.replace('/', "\n"))
}

/// Asserts the answer, and a note of one line with each `*`-separated part of `note`.
#[track_caller]
fn assert_noted(ran: Ran, answer: u32, note: &str) {
    assert!(
        (ran.code, &ran.stdout, ran.stderr.lines().count()) == (Some(0), &format!("{answer}\n"), 1)
            && note.split('*').all(|part| ran.stderr.contains(part)),
        "{ran:?}"
    );
}

fn paletted(palette: &[u8], indices: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, indices.len() as u32, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.write_header().unwrap().write_image_data(indices).unwrap();
    bytes
}

#[test]
fn mixed_tones_get_a_note_until_a_rule_is_given() {
    let classes = paletted(&[0, 0, 0, 128, 0, 0, 192, 192, 0], &[1, 0, 2]);
    for (image, before, note, flags, after) in [
        (&b"P2 5 1 255 254 200 255 0 254"[..], 2, "open: 200 to 255", "--threshold 250", 3),
        (b"P2 7 1 255 1 0 2 0 255 0 3", 1, "walls: 0 to 3; open: 255", "--open nonzero", 4),
        (b"P2 3 1 65535 1 0 65535", 1, "walls: 0.000 to 0.004", "--open nonzero", 2),
        (b"P2 3 1 255 255 200 255", 1, "walls: none", "--threshold 250", 2),
        (&classes, 1, "walls: 0 to 38; open: 170", "--open nonzero", 2),
    ] {
        assert_noted(run("regions -", image), before, &format!("{note}*{flags}"));
        assert_eq!(run(&format!("regions - {flags}"), image).answer(), format!("{after}\n"));
    }
    assert_eq!(run("regions -", "P2 3 1 255 205 30 205").answer(), "2\n");
}

#[test]
fn a_robot_maps_unknown_grey_is_a_wall_until_a_rule_is_given() {
    for image in [&b"P2 3 1 255 254 205 254"[..], b"P5 4 1 255 \xFF\xCD\xFE\0"] {
        assert_noted(run("regions -", image), 2, "205*is a wall*--open light");
        assert_eq!(run("regions - --open light", image).answer(), "1\n");
    }
}

#[test]
fn a_volumes_format_is_named_and_sent_to_python() {
    let dicom = [&[0; 128][..], b"DICM\x02\0"].concat();
    for (bytes, format) in [
        (&b"\x5C\x01\0\0\0\0\xFF"[..], "NIfTI"),
        (b"\x1F\x8B\x08\0", "NIfTI"),
        (b"II*\0\x08\0\0\0", "TIFF"),
        (b"MM\0+\0\x08", "TIFF"),
        (&dicom, "DICOM"),
    ] {
        for command in ["regions -", "regions - --walls 0"] {
            run(command, bytes).refused(&format!("{format}*read it in Python"));
        }
    }
    run("regions - --walls 0", b"PK\x03\x04").refused("one sheet as CSV");
}

#[test]
fn images_are_read_as_their_specifications_say() {
    assert_eq!(run("regions -", paletted(&[255; 3], &[0, 1, 0])).answer(), "2\n");
    assert_eq!(run("regions -", "P1 3 1 010 the end").answer(), "2\n");
    run("regions -", "P1 3 1 010 101").refused("more data");
    assert_noted(run("regions -", b"P5 3 1 255\n\xFF\0\xFFP5 1 1 255\n\0"), 2, "only the first");
}

#[test]
fn text_grids_and_matrices_give_the_right_answer() {
    for (args, text, answer) in [
        ("path - --walls # --from A --to B", "#####/#A B#/#####", 2),
        ("regions - --walls #", "  #/#  ", 1),
        ("fill - --walls # --from 0,0", "  #/#  ", 4),
        ("fill - --walls -+| --from x", "+-+-+/|  x|/+-+-+", 3),
        ("fill - --walls █", "@ █ ", 2),
        ("distances --from A --from B 2,0 - --walls #", "A.....B#", 2),
        ("regions - --walls 0", "1,0,1/1,0,0", 2),
        ("regions - --walls 1", "1,0,1/1,0,0", 1),
        ("regions - --walls 0", "1 0 1/1 0 0", 2),
        ("regions - --walls 0", "101/100", 2),
        ("regions - --walls 0", "3 2/1 0 1/1 0 0", 2),
        ("regions - --walls 0", "int g[2][3] = {{1,0,1},{1,0,1}};", 2),
        ("regions - --walls=-1", "5,-1,-1,5", 2),
        ("regions - --walls -1,9", "5,-1,5,9,5", 3),
        ("regions -", "2 3/.#./...", 1),
        ("regions -", "type octile/height 1/width 5/map/WWW..", 1),
        ("regions -", "type octile/height 1/width 5/map/.E.S.", 1),
        ("regions -", "type octile/height 1/width 5/map/.g.t.", 2),
        ("regions -", "height 1/width 3/map/...", 1),
    ] {
        assert_eq!(ask(args, text).answer(), format!("{answer}\n"), "{args}: {text}");
    }
    for text in ["1,0,1/1,0,0", "1 0 1/1 0 0", "101/100", "3 2/1 0 1/1 0 0", "#A B#"] {
        ask("regions -", text).refused("--walls");
    }
    ask("regions - --walls 0", "1,0,1/1,0").refused("<stdin>:2:");
    assert_noted(ask("regions - --walls 0", "50,51,52,53,54/1,0,0,0,1/1,0,1,0,1"), 3, "as names");
    ask("regions - --walls 0", "0,1,2,3,4/7,0,8,0,9/6,0,5,0,3").refused("names or cells");
    ask("fill - --walls # --from A", "A.A").refused("the start 'A' stands more than once");
    ask("path - --walls # --from . --to B", "A.A").refused("the goal 'B' stands nowhere");
    ask("fill - --from A", "..").refused("--walls");
    ask("tiles", "2 3/@#./...").refused("swapped");
    assert_noted(ask("regions - --walls T", "height 1/width 1/map/."), 1, "--walls has no effect");
}

#[test]
fn a_map_may_be_named_like_a_letter() {
    let folder = Folder::new();
    folder.write("m", "...#");
    assert_eq!(folder.run("distances --walls # --from 0,0 m", "").answer(), "2\n");
}

#[test]
fn a_scenarios_trip_stays_on_water_or_on_land() {
    let folder = Folder::new();
    folder.write("m", "type octile\nheight 1\nwidth 5\nmap\nWWW..\n");
    let rows = "0 m 0 0 2 0 2\n0 m 0 0 4 0 0\n0 m 3 0 4 0 1\n0 m 3 0 2 0 0\n";
    assert_eq!(
        folder.run("path m --scenario -", rows).answer(),
        "2\nunreachable\n1\nunreachable\n"
    );
    folder.run("path m --from 0,0 --to 2,0", "").refused("on a wall*water");
}

#[test]
fn an_array_of_several_values_gets_a_note_until_nonzero_is_given() {
    let folder = Folder::new();
    folder.run("regions - --labels l.npy", ".#.").answer();
    assert_noted(folder.run("regions l.npy", ""), 2, "several values*--open nonzero");
    assert_eq!(folder.run("regions l.npy --open nonzero", "").answer(), "2\n");
}

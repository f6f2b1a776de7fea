//! `fill`, `regions`, `path`, `distances` and `gen map`.

use crate::run::{Folder, run};
use serde_json::json;

const MAP: &str = "@.#.\n#.#.\n..##\n##..\n";

#[test]
fn each_question_is_answered_in_both_connectivities() {
    for (args, four, eight) in [
        ("fill -", 5, 7),
        ("fill - --from 3,0", 2, 2),
        ("regions -", 3, 2),
        ("path - --to 0,2", 4, 2),
        ("distances -", 4, 4),
        ("fill - --within 2", 3, 5),
        ("fill - --within 0", 1, 1),
        ("distances - --within 3", 3, 3),
        ("distances - --within 9", 4, 4),
    ] {
        assert_eq!(run(args, MAP).answer(), format!("{four}\n"), "{args}");
        assert_eq!(
            run(&format!("{args} --connectivity 8"), MAP).answer(),
            format!("{eight}\n"),
            "{args}"
        );
    }
}

#[test]
fn json_has_boxes_and_paths() {
    let bounds = json!({"x": 3, "y": 0, "width": 1, "height": 2});
    assert_eq!(
        run("fill - --from 3,1 --json", MAP).json(),
        json!({"from": [3, 1], "area": 2, "bounds": bounds})
    );
    let regions = run("regions - --json", MAP).json();
    assert_eq!(
        (&regions["count"], &regions["regions"][1]),
        (
            &json!(3),
            &json!({"label": 2, "area": 2, "bounds": bounds, "first": [3, 0], "centroid": [3.0, 0.5]})
        )
    );
    assert_eq!(
        run("path - --to 1,1 --json", MAP).json(),
        json!({"from": [0, 0], "to": [1, 1], "steps": 2, "path": [[0, 0], [1, 0], [1, 1]]})
    );
    assert_eq!(run("distances - --json", MAP).json(), json!({"from": [[0, 0]], "max": 4}));
}

#[test]
fn cleaning_fills_holes_first_and_counts_the_net_change() {
    let (folder, mask) = (Folder::new(), "...#.......\n.#.###..###\n...####.###\n###########\n");
    for (steps, area, added, removed) in [
        ("--fill-holes", 19, 1, 0),
        ("--min-area 9", 10, 0, 8),
        ("--min-area 9 --fill-holes", 19, 1, 0),
        ("--largest 1 --fill-holes", 10, 0, 8),
        ("--largest 0", 0, 0, 18),
        ("--max-hole 1", 19, 1, 0),
        ("--fill-holes --max-hole 0", 18, 0, 0),
        ("--clear-border", 0, 0, 18),
    ] {
        let ran = folder.run(&format!("clean - {steps} --json --out c.npy"), mask);
        assert_eq!(
            ran.json(),
            json!({"area": area, "added": added, "removed": removed}),
            "{steps}"
        );
        assert_eq!(folder.run("clean c.npy --min-area 0", "").answer(), format!("{area}\n"));
    }
}

#[test]
fn the_border_is_cleared_after_holes_and_before_sizes() {
    let mask = "........\n########\n#...##.#\n#.#.####\n#...####\n########\n";
    for (steps, area) in [("", "9"), ("--largest 1", "8"), ("--min-area 9 --max-hole 1", "9")] {
        assert_eq!(run(&format!("clean - --clear-border {steps}"), mask).answer().trim(), area);
    }
}

#[test]
fn several_starts_may_come_before_or_after_the_map() {
    for args in
        ["- --from 0,0 0,2", "--from 0,0 0,2 -", "--from=0,0 0,2 -", "--from 0,0 --from 0,2 -"]
    {
        assert_eq!(run(&format!("distances {args} --connectivity 4"), MAP).answer(), "2\n");
    }
}

#[test]
fn no_path_exits_with_one() {
    let ran = run("path - --to 3,3", MAP);
    assert_eq!((ran.code, &*ran.stdout), (Some(1), "unreachable\n"));
    let ran = run("path - --to 3,3 --json", MAP);
    assert_eq!(
        (ran.code, ran.json()),
        (Some(1), json!({"from": [0, 0], "to": [3, 3], "steps": null, "path": []}))
    );
}

#[test]
fn a_scenario_is_answered_row_by_row_walls_included() {
    let folder = Folder::new();
    folder.write("map", "type octile\nheight 1\nwidth 4\nmap\n..@.\n");
    let rows =
        "version 1\n0 m 4 1 0 0 1 0 1\n0 m 4 1 2 0 1 0 1\n0 m 4 1 0 0 2 0 2\n0 m 4 1 0 0 3 0 0\n";
    assert_eq!(
        folder.run("path map --scenario -", rows).answer(),
        "1\nunreachable\nunreachable\nunreachable\n"
    );
    assert_eq!(folder.run("path map --scenario - --json", rows).answer().lines().count(), 4);
    folder
        .run("path map --scenario -", "version 1\n0 m 5 1 0 0 1 0 1\n")
        .refused("<stdin>:2:5*5 x 1*4 x 1");
    folder.run("path - --scenario -", "").refused("both");
}

#[test]
fn bad_points_are_refused_with_their_cause() {
    run("fill - --from 1,0", ".##.").refused("the start 1,0 is on a wall");
    run("fill - --from -1,-1", ".##.").refused("-1,-1 is outside*4 x 1");
    run("distances - --from 0,0 -1,0", ".##.").refused("-1,0 is outside");
    run("path - --from 0,0 --to 0,1", ".##.").refused("the goal 0,1 is outside");
    run("fill - --from 1", ".##.").refused("X,Y");
    run("fill -", ".##.").refused("--from");
}

#[test]
fn a_label_mask_is_refused_until_a_rule_is_given() {
    let mut mask = Vec::new();
    let mut encoder = png::Encoder::new(&mut mask, 3, 1);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.write_header().unwrap().write_image_data(&[0, 1, 0, 0, 0, 1]).unwrap();
    run("regions -", &mask).refused("--open nonzero");
    for (flags, count) in [
        ("--open nonzero", 2),
        ("--open light", 0),
        ("--threshold 128", 0),
        ("--open dark", 1),
        ("--open opaque", 1),
    ] {
        assert_eq!(run(&format!("regions - {flags}"), &mask).answer(), format!("{count}\n"));
    }
}

#[test]
fn a_robot_map_of_other_greys_gets_a_note_until_a_rule_is_given() {
    let map = "P2 3 1 255 254 206 0";
    let ran = run("fill - --from 0,0", map);
    assert!(
        ran.code == Some(0) && ran.stdout == "2\n" && ran.stderr.contains("--threshold 250"),
        "{ran:?}"
    );
    assert_eq!(run("fill - --from 0,0 --threshold 250", map).answer(), "1\n");
    assert!(run("regions - --open dark", MAP).stderr.contains("no effect"));
}

#[test]
fn masks_and_generated_maps_read_back() {
    let folder = Folder::new();
    let maze = folder.run("gen map maze --size 31x9 --seed 4", "").answer();
    for name in ["m.pbm", "m.PNG", "m.npy", "m.txt"] {
        folder.run(&format!("fill - --mask {name}"), MAP).answer();
        folder.run(&format!("fill {name} --from 1,1 --mask again.txt"), "").answer();
        assert_eq!(folder.read("again.txt"), b"..##\n#.##\n..##\n####\n");
        folder.run(&format!("gen map maze --size 31x9 --seed 4 --out {name}"), "").answer();
        folder.run(&format!("fill {name} --from 0,0 --mask again.txt"), "").answer();
        assert_eq!(folder.read("again.txt"), maze.as_bytes());
    }
    folder.run("fill - --mask m.jpg", MAP).refused(".pbm");
}

#[test]
fn arrays_are_written_row_by_row() {
    let folder = Folder::new();
    folder.run("regions - --labels a.npy", "@.#.").answer();
    assert_eq!(folder.read("a.npy")[128..], [1, 1, 0, 2].map(i32::to_le_bytes).concat());
    folder.run("distances - --out a.npy", "@.#.").answer();
    assert_eq!(folder.read("a.npy")[128..], [0, 1, -1, -1].map(i32::to_le_bytes).concat());
    folder.run("distances - --within 1 --out a.npy", ".@..").answer();
    assert_eq!(folder.read("a.npy")[128..], [1, 0, 1, -1].map(i32::to_le_bytes).concat());
}

#[test]
fn pictures_tell_cells_apart_at_a_size_that_can_be_seen() {
    let folder = Folder::new();
    let draw = |args: &str, map: &str| {
        folder.run(&format!("{args} --picture p.png"), map);
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(folder.read("p.png"))).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        std::fs::remove_file(folder.path("p.png")).unwrap();
        (frame.width as usize, frame.height as usize, pixels)
    };
    for args in [
        "fill -",
        "regions -",
        "path - --to 0,2",
        "path - --to 3,3",
        "distances -",
        "clean - --largest 1",
    ] {
        let (width, _, pixels) = draw(args, MAP);
        let centre = |x: usize, y: usize| {
            pixels.as_chunks::<3>().0[(2 * y + 1) * width / 8 * width + (2 * x + 1) * width / 8]
        };
        let (reached, wall, elsewhere) = (centre(1, 1), centre(2, 1), centre(3, 1));
        assert!(
            width == 900 && reached != wall && reached != elsewhere && wall != elsewhere,
            "{args}"
        );
    }
    let (width, height, _) = draw("fill - --from 0,0", &".".repeat(100_000));
    assert!((1000..=2048).contains(&width) && height == 16);
}

#[cfg(target_os = "linux")]
#[test]
fn a_header_alone_allocates_nothing_and_refused_memory_is_an_error() {
    let folder = Folder::new();
    let capped = |command: &str| folder.shell(&format!("ulimit -v 200000; {command}"));
    for header in [
        "P4\n120000 120000\n\0\0\0",
        "P5 16000000000 1 255 ",
        "120000 120000\n",
        "type a\nheight 120000\nwidth 120000\nmap\n",
    ] {
        folder.write("claim", header);
        capped("floodline regions claim").refused("cut short");
    }
    folder.write("real", [&b"P4 8192 8192\n"[..], &vec![0; 1 << 23]].concat());
    assert_eq!(capped("floodline regions real").answer(), "1\n");
    capped("floodline distances real --from 0,0 --out a.npy").refused("out of memory");
}

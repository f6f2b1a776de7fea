//! Octile paths, a body's radius, and robot maps.

use crate::run::{Folder, PROGRAM, run};
use crate::support::outside_files;
use serde_json::json;

const KEYS: &str = "image: m.pgm\nresolution: 0.05\norigin: [-1.0, 2.0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// A folder with `maps/m.yaml`, whose keys are changed as `edit` says.
fn robot(image: impl AsRef<[u8]>, edit: (&str, &str)) -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("maps")).unwrap();
    folder.write("maps/m.pgm", image);
    folder.write("maps/m.yaml", KEYS.replace(edit.0, edit.1));
    folder
}

const UNCHANGED: (&str, &str) = ("\0", "");
const ROOM: &str = "P2 6 2 255  0 254 254 254 254 254  254 254 254 254 254 254";

#[test]
fn an_octile_path_cuts_no_corner() {
    let map = "@#..\n....\n##.#\n.#..\n";
    assert_eq!(run("path - --to 3,0 --octile", map).answer(), "4.41421\n");
    let found = run("path - --to 3,0 --octile --json", map).json();
    assert_eq!((&found["steps"], &found["length"]), (&json!(4), &json!(3.0 + 2f64.sqrt())));
    let none = run("path - --to 0,3 --octile --json", map);
    assert_eq!(
        (none.code, none.json()),
        (Some(1), json!({"from": [0, 0], "to": [0, 3], "steps": null, "length": null, "path": []}))
    );
    run("path - --to 3,0 --octile --connectivity 4", map).refused("--connectivity");
}

#[test]
fn an_octile_scenario_keeps_to_land_or_water_and_minds_the_radius() {
    let folder = Folder::new();
    folder.write("m", "height 2\nwidth 6\nmap\nWWW...\nWWW...\n");
    let rows = "0 m 0 0 2 1 0\n0 m 0 0 1 1 0\n0 m 0 0 4 0 0\n0 m 5 0 4 0 0\n";
    assert_eq!(
        folder.run("path m --scenario - --octile", rows).answer(),
        "2.41421\n1.41421\nunreachable\n1.00000\n"
    );
    assert_eq!(
        folder.run("path m --scenario - --octile --radius 1", rows).answer(),
        "unreachable\n1.41421\nunreachable\n1.00000\n"
    );
}

#[test]
fn a_radius_narrows_every_map_and_says_what_it_closes() {
    let map = "#@...\n.....\n";
    for (args, answer) in [
        ("fill - --from 4,0 --radius 1", 7),
        ("fill - --from 4,0 --radius 1.5", 6),
        ("clean - --largest 1 --radius 2", 5),
        ("regions - --radius 9", 0),
        ("distances - --from 4,0 --radius 3", 2),
    ] {
        assert_eq!(run(args, map).answer(), format!("{answer}\n"), "{args}");
    }
    run("fill - --radius 1", map).refused("the start 1,0*the radius closes it");
    run("path - --from 4,0 --to 0,1 --radius 1", map).refused("the goal 0,1*the radius closes it");
    run("path - --from 4,0 --to 0,0 --radius 1", map).refused("the goal 0,0 is on a wall");
    run("fill - --from 3.5,0", map).refused("whole numbers");
    for bad in ["-1", "nan", "x"] {
        run(&format!("regions - --radius {bad}"), map).refused("0 or more");
    }
}

#[test]
fn a_robot_map_is_in_metres_with_y_running_up() {
    let folder = robot(ROOM, UNCHANGED);
    let found =
        folder.run("path maps/m.yaml --from -0.9,2.0 --to -0.81,2.09 --octile --json", "").json();
    let expected = json!({"from": [2, 1], "to": [3, 0], "steps": 1, "length": 2f64.sqrt() * 0.05, "path": [[2, 1], [3, 0]], "waypoints": [[-0.875, 2.025], [-0.825, 2.075]]});
    assert_eq!(found, expected);
    assert_eq!(folder.run("distances maps/m.yaml --from -1,2 -0.75,2.05", "").answer(), "3\n");
    // 0.15 / 0.05 is a hair under 3 in floating point.
    assert_eq!(folder.run("fill maps/m.yaml --from -0.75,2 --radius 0.15", "").answer(), "5\n");
    folder
        .run("fill maps/m.yaml --from 0,0", "")
        .refused("x from -1 to -0.7 m, and y from 2 to 2.1 m");
    folder.run("fill maps/m.yaml --from -1,2.05", "").refused("(cell 0,0) is on a wall");
    folder.run("regions maps/m.yaml --threshold 9", "").refused("--threshold");
    folder.run("regions maps/m.yaml --picture maps/m.pgm", "").refused("its own input");
}

#[test]
fn the_yaml_says_which_cells_are_free() {
    // Greys 0, 49, 205, 206 and 255, and then black and white that are not opaque.
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 7, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    let pixels = [0, 255, 49, 255, 205, 255, 206, 255, 255, 255, 0, 0, 255, 254];
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    for (edit, cells, note) in [
        (UNCHANGED, "###..##", ""),
        ((": ", ":\u{A0}"), "###..##", ""),
        (("0.196", "'0.25' # saved by Nav2"), "##...##", "grey 205 free"),
        (("0.196", "1"), ".....##", "grey 205 free"),
        (("negate: 0", "negate: -2"), "..#####", ""),
        (("negate: 0", "negate: Yes"), "..#####", ""),
        (("negate: 0", "negate: off"), "###..##", ""),
        (("2.0, 0]", "2.0, -nan]"), "###..##", "yaw of NaN"),
        (("2.0, 0]", "2.0, .NaN]"), "###..##", "yaw of NaN"),
        (("negate: 0", "negate: True"), "..#####", ""),
        (("negate: 0", "negate: 0\nmode: RAW"), ".####.#", ""),
        (("negate: 0", "negate: 0\nmode: scale\nother: [1]"), "###..##", ""),
        (("2.0, 0]", "2.0, 1.5]"), "###..##", "yaw of 1.5"),
    ] {
        let folder = robot(&image, edit);
        let ran = folder.run("clean maps/m.yaml --min-area 0 --out m.txt", "");
        assert!(ran.stderr.contains(note) && ran.stderr.is_empty() == note.is_empty(), "{ran:?}");
        assert_eq!(folder.read("m.txt"), format!("{cells}\n").as_bytes(), "{edit:?}");
    }
}

/// Their lightness is 205.5 and 205.96, and then 206.
#[test]
fn a_pixel_is_cut_to_eight_bits_as_nav2_cuts_it() {
    let mut colours = Vec::new();
    let mut encoder = png::Encoder::new(&mut colours, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[214, 204, 195, 206, 206, 206]).unwrap();
    for image in [&b"P2 2 1 65535 52814 52942"[..], &colours] {
        assert_eq!(
            robot(image, UNCHANGED).run("clean maps/m.yaml --min-area 0", "").answer(),
            "1\n"
        );
    }
}

#[test]
fn a_bad_yaml_is_refused_with_its_cause() {
    for (edit, cause) in [
        (("resolution: 0.05\n", ""), "m.yaml*missing field `resolution`"),
        (("m.pgm", "gone.pgm"), "m.yaml*cannot open*gone.pgm"),
        (("m.pgm", "''"), "image names no file"),
        (("0.05", "0"), "resolution must be more than 0"),
        (("0.05", "0,05"), "resolution*\"0,05\"*a number*line 2"),
        ((", 0]", "]"), "origin*line 3"),
        (("0.196", "196"), "free_thresh must be from 0 to 1"),
        (("negate: 0", "negate: maybe"), "negate*0, 1, false*line 4"),
        (("2.0, 0]", "nan, 0]"), "origin*a number*line 3"),
        (("negate: 0", "negate: 0\nmode: grey"), "mode*trinary"),
        (("negate: 0", "negate: 0\nnegate: 1"), "duplicate field"),
        ((KEYS, "- a list"), "the keys of a robot map"),
        (("negate: 0", &" ".repeat(70_000)), "64 KiB"),
    ] {
        robot(ROOM, edit).run("regions maps/m.yaml", "").refused(cause);
    }
    robot("...", UNCHANGED).run("regions maps/m.yaml", "").refused("is not a PBM");
}

#[test]
fn real_robot_maps_give_their_stated_answers() {
    let ask = |args: &str, file: &std::path::Path| {
        let args: Vec<_> = args.split(' ').chain(file.to_str()).collect();
        Folder::new().execute(PROGRAM, &args, b"").stdout
    };
    let files = outside_files("ros", ".yaml", 2);
    for (file, free) in files.iter().zip(["179481\n", "7903\n"]) {
        assert_eq!(ask("clean --min-area 0", file), free);
    }
    for sandbox in files.iter().skip(1) {
        for (radius, length) in
            [(0.0, "4.41421"), (0.22, "4.50208"), (0.38, "4.77782"), (0.42, "unreachable")]
        {
            let args = format!("path --from -1.98,-0.48 --to 2.02,0.52 --octile --radius {radius}");
            assert_eq!(ask(&args, sandbox).trim(), length);
        }
    }
}

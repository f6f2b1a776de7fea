//! Octile lengths beside A*, on every row of six Moving AI scenarios. It prints tables, takes about
//! five minutes, and needs `FLOODLINE_DATA` and GNU time.

mod a_star;

use a_star::AStar;
use floodline::format::{PixelRule, Trip, read_map, read_scenario, write_pbm};
use floodline::generate::Shape;
use floodline::{Grid, Point, Router};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const MAPS: [&str; 6] = [
    "movingai/Berlin_0_1024",
    "movingai-more/brc202d",
    "movingai/8room_000",
    "movingai/maze512-1-0",
    "movingai/random512-40-0",
    "movingai-more/random512-10-0",
];
/// The sides take turns after this many trips, so that the machine's moods fall on all alike.
const TURN: usize = 100;

fn main() {
    let Some(data) = std::env::var_os("FLOODLINE_DATA").map(PathBuf::from) else {
        return println!("The octile race is skipped: FLOODLINE_DATA is not set.");
    };
    println!(
        "| Map | A*, µs | router | whole process | unprepared | `pathfinding` | preparing, in trips of A* |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    let ratios = MAPS.map(|name| race(&data.join(format!("{name}.map"))));
    let mean =
        |side: usize| ratios.iter().map(|ratios| ratios[side]).product::<f64>().powf(1.0 / 6.0);
    println!("| mean | | {:.1} | {:.1} | {:.1} | {:.2} | |", mean(0), mean(1), mean(2), mean(3));

    println!("\n| Map | 1024 x 1024, ms | peak MB | ten times the cells, ms | peak MB |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let berlin = grid(&data.join(format!("{}.map", MAPS[0])));
    let tiled =
        |side| Grid::from_fn(side, side, |p| berlin.is_open(Point::new(p.x % 1024, p.y % 1024)));
    prepare("Berlin_0_1024, tiled", |side| tiled(side).unwrap());
    for shape in [Shape::Random10, Shape::Random30, Shape::Rooms, Shape::Maze] {
        prepare(shape.name(), |side| shape.grid(side, side, 1).unwrap());
    }
}

fn grid(file: &Path) -> Grid {
    read_map(File::open(file).unwrap(), PixelRule::default()).unwrap().into_grid()
}

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let answer = work();
    (started.elapsed().as_secs_f64(), answer)
}

/// Times `length` on `trips`, and holds each answer to the published one.
fn timed(trips: &[Trip], mut length: impl FnMut(Point, Point) -> Option<f64>) -> f64 {
    let (seconds, lengths) =
        seconds(|| Vec::from_iter(trips.iter().map(|trip| length(trip.from, trip.to))));
    for (trip, length) in trips.iter().zip(lengths) {
        assert!(
            (length.unwrap_or(0.0) - trip.octile_length).abs() <= 1e-5 * trip.octile_length,
            "{trip:?}"
        );
    }
    seconds
}

/// The seconds of a whole `path --scenario --octile` process, its answers, and its peak megabytes.
fn process(map: &Path, scenario: &Path) -> (f64, String, f64) {
    let mut command = Command::new("time");
    command.args(["-f", "%M", env!("CARGO_BIN_EXE_floodline"), "path", "--octile", "--scenario"]);
    let (seconds, output) = seconds(|| command.args([scenario, map]).output().unwrap());
    let kilobytes: f64 = String::from_utf8(output.stderr).unwrap().trim().parse().unwrap();
    (seconds, String::from_utf8(output.stdout).unwrap(), kilobytes / 1024.0)
}

/// Prints a row, and returns how many times faster than A* each side is.
fn race(file: &Path) -> [f64; 4] {
    let (grid, scenario) = (grid(file), file.with_extension("map.scen"));
    let trips = read_scenario(File::open(&scenario).unwrap(), &grid).unwrap();
    let ((preparing, router), mut a_star) =
        (seconds(|| Router::new(&grid).unwrap()), AStar::new(&grid));
    let [mut textbook, mut routed, mut single, mut by_crate, mut beside_crate] = [0.0; 5];
    for trips in trips.chunks(TURN) {
        textbook += timed(trips, |from, to| a_star.length(from, to));
        routed += timed(trips, |from, to| router.length(from, to).unwrap());
        single += timed(trips, |from, to| grid.octile_length(from, to).unwrap());
        // The crate is slow, and gets a tenth of the rows.
        let some = &trips[..trips.len().min(TURN / 10)];
        by_crate += timed(some, |from, to| a_star.length_by_crate(from, to));
        beside_crate += timed(some, |from, to| a_star.length(from, to));
    }
    let (whole, answers, _) = process(file, &scenario);
    let mut answers = answers.lines();
    timed(&trips, |_, _| answers.next().unwrap().parse().ok());

    let ratios @ [a, b, c, d] =
        [textbook / routed, textbook / whole, textbook / single, beside_crate / by_crate];
    let (name, trip) = (file.file_stem().unwrap().display(), textbook / trips.len() as f64);
    println!(
        "| {name} | {:.0} | {a:.1} | {b:.1} | {c:.1} | {d:.2} | {:.0} |",
        1e6 * trip,
        preparing / trip
    );
    ratios
}

/// Times the process on a scenario with no rows.
fn prepare(name: &str, draw: impl Fn(usize) -> Grid) {
    let folder = tempfile::tempdir().unwrap();
    let (map, scenario) = (folder.path().join("map.pbm"), folder.path().join("empty.scen"));
    std::fs::write(&scenario, "version 1\n").unwrap();
    let [small, large] = [1024, 3238].map(|side| {
        write_pbm(&draw(side), File::create(&map).unwrap()).unwrap();
        let (seconds, _, megabytes) = process(&map, &scenario);
        format!("{:.0} | {megabytes:.0}", 1e3 * seconds)
    });
    println!("| {name} | {small} | {large} |");
}

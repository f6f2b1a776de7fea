//! Files that other people made, read from the folder that `FLOODLINE_DATA` names.

use crate::support::outside_files;
use crate::support::paths::replayed_length;
use floodline::format::{Map, PixelRule, Trip, read_map, read_scenario};
use floodline::label::Mask;
use floodline::{Connectivity, Grid, Point, Router};
use std::fs::File;
use std::path::Path;

fn map(file: &Path, rule: PixelRule) -> Map {
    read_map(File::open(file).unwrap(), rule).unwrap()
}

fn grid(file: &Path) -> Grid {
    map(file, PixelRule::default()).into_grid()
}

fn scenario(file: &Path) -> (Grid, Vec<Trip>) {
    let name = file.file_name().unwrap().to_str().unwrap();
    let grid = grid(&file.with_file_name(name.replace("-even-1", ".map").replace(".scen", "")));
    let trips = read_scenario(File::open(file).unwrap(), &grid).unwrap();
    (grid, trips)
}

#[test]
fn every_published_octile_length_is_matched() {
    for file in
        [outside_files("movingai", ".scen", 7), outside_files("movingai-more", ".scen", 2)].concat()
    {
        let (grid, trips) = scenario(&file);
        let router = Router::new(&grid).unwrap();
        assert!(trips.len() > 900);
        for (index, Trip { from, to, octile_length, .. }) in trips.into_iter().enumerate() {
            let path = router.path(from, to).unwrap();
            let mut found = vec![
                router.length(from, to).unwrap(),
                path.map(|path| replayed_length(&grid, &path, [from, to])),
            ];
            // A single trip is a hundred times slower.
            found.extend((index % 20 == 0).then(|| grid.octile_length(from, to).unwrap()));
            for length in found {
                assert_eq!(length.is_none(), octile_length == 0.0 && from != to);
                let error = (length.unwrap_or(0.0) - octile_length).abs();
                assert!(error <= 1e-5 * octile_length, "{}: {from} to {to}", file.display());
            }
        }
    }
}

/// A search over costs is not prepared, so it takes a sample of the trips.
#[test]
fn totals_with_no_corner_cut_are_the_published_octile_lengths() {
    for file in
        [outside_files("movingai", ".scen", 7), outside_files("movingai-more", ".scen", 2)].concat()
    {
        let (grid, trips) = scenario(&file);
        let costs = Mask::of_grid(&grid, Connectivity::Eight).uniform_costs(1.0).unwrap();
        let costs = costs.without_cutting_corners();
        for &Trip { from, to, octile_length, .. } in trips.iter().step_by(trips.len() / 25) {
            let (way, total) = costs.path(from.into(), to.into()).unwrap().unwrap_or_default();
            assert!((total - octile_length).abs() <= 1e-5 * octile_length, "{from} to {to}");
            let way = Vec::from_iter(way.iter().map(|cell| Point::new(cell.x, cell.y)));
            assert!(
                way.is_empty() || (replayed_length(&grid, &way, [from, to]) - total).abs() < 1e-6
            );
        }
    }
}

#[test]
fn scenario_steps_agree_with_the_published_lengths() {
    for file in outside_files("movingai", ".scen", 7) {
        let name = file.file_name().unwrap().to_str().unwrap();
        let (grid, trips) = scenario(&file);
        let exact = name.starts_with("maze512-1-0");
        assert!(if exact { trips.len() == 11_960 } else { trips.len() > 100 });
        for trip in trips {
            let length = trip.octile_length;
            match grid
                .count_steps(trip.from, trip.to, Connectivity::Four)
                .unwrap()
                .map(|steps| steps as f64)
            {
                None => assert_eq!(length, 0.0, "{name}: {trip:?}"),
                Some(steps) if exact => assert_eq!(steps, length, "{name}: {trip:?}"),
                Some(steps) => assert!(
                    (length - 0.001..=length * 2f64.sqrt() + 0.001).contains(&steps),
                    "{name}: {trip:?}"
                ),
            }
        }
    }
}

#[cfg(feature = "png")]
#[test]
fn pngsuite_decodes_to_the_cells_that_its_rgba_implies() {
    use floodline::format::Open;
    for file in outside_files("pngsuite/png", ".png", 161) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let rgba: Vec<[f64; 4]> = {
            let json = std::fs::read(file.with_file_name(format!("../rgba/{name}.json"))).unwrap();
            serde_json::from_slice::<Vec<f64>>(&json).unwrap().as_chunks().0.to_vec()
        };
        let max = if std::fs::read(&file).unwrap()[24] == 16 { 65535.0 } else { 255.0 };
        for threshold in [1, 60, 128, 250] {
            // The nudge lets an exact half round up despite floating point.
            let reaches = |value: f64| (value / max * 255.0 + 1e-9).round() >= f64::from(threshold);
            let over_white =
                |&[r, g, b, a]: &[f64; 4]| (0.299 * r + 0.587 * g + 0.114 * b) * a / max + max - a;
            let cells = |open| {
                crate::support::cells_of(
                    map(&file, PixelRule::default().with_open(open).with_threshold(threshold))
                        .grid(),
                )
                .concat()
            };
            assert_eq!(
                cells(Open::Light),
                rgba.iter().map(|pixel| reaches(over_white(pixel))).collect::<Vec<_>>(),
                "{name}"
            );
            assert_eq!(
                cells(Open::Opaque),
                rgba.iter().map(|pixel| reaches(pixel[3])).collect::<Vec<_>>(),
                "{name}"
            );
        }
    }
}

#[test]
fn plain_netpbm_decodes_like_its_raw_twin() {
    for plain in
        [outside_files("netpbm", "_plain.pbm", 1), outside_files("netpbm", "_plain.pgm", 2)]
            .concat()
    {
        let raw = grid(Path::new(&plain.to_str().unwrap().replace("_plain", "")));
        assert_eq!(grid(&plain), raw);
        assert!((1..128 * 128).contains(&raw.count_open()));
    }
}

#[test]
fn robot_maps_give_their_stated_counts() {
    for (file, open) in outside_files("ros", ".pgm", 2).iter().zip([170_587, 7_903]) {
        let map = map(file, PixelRule::default().with_threshold(250));
        assert_eq!(map.grid().count_open(), open);
    }
}

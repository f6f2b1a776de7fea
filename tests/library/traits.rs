//! The traits that callers expect of the public types.

use crate::saved::Broken;
use floodline::Connectivity::Four;
use floodline::format::{self, CowReader, ErrorKind, Mode, PixelRule, TilesReader, read_map};
use floodline::{Grid, GridError, Point, Searcher, generate, label, line, naive};
use std::collections::HashSet;
use std::fmt::Debug;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};

/// A type that lacks one of the traits does not compile.
const _: () = {
    const fn shared<T: Send + Sync + Debug>() {}
    macro_rules! each {
        ($($type:ty),*) => { $(shared::<$type>();)* };
    }
    use floodline::{Connectivity, Distances, Extent, Labels, Rect, Region, Simd};
    each!(Connectivity, Distances, Extent, Grid, GridError, Labels, Point, Rect, Region);
    each!(Searcher, Simd, generate::Shape, naive::Multiplier, naive::OutOfRange);
    each!(label::ClassImage<u8>, label::LabelImage, label::Lattice, label::Mask<f64>);
    each!(label::CostField, label::Costs, floodline::NdCostField<2>, floodline::NdCosts<3>);
    each!(label::Contact<u8>, label::Ellipse, label::Shapes);
    each!(label::Measures, label::VolumeConnectivity, label::Xyz);
    each!(line::Leg, line::LineError, line::Move, line::Route, line::Rule);
    each!(CowReader<File>, TilesReader<File>, ErrorKind, Mode, PixelRule);
    each!(floodline::Centroid, floodline::Router, format::Alpha, format::Caveat, format::MapFormat);
    each!(format::Error, format::Map, format::Open, format::Pair, format::Room, format::Trip);
};

#[test]
fn points_sort_row_by_row() {
    let mut points = [Point::new(0, 1), Point::new(5, 0), Point::new(2, 0)];
    points.sort();
    assert_eq!(points, [Point::new(2, 0), Point::new(5, 0), Point::new(0, 1)]);
}

#[test]
fn an_errors_kind_tells_a_failed_read_from_a_bad_file() {
    assert_eq!(read_map(Broken, PixelRule::default()).unwrap_err().kind(), ErrorKind::Io);
    for bad in ["hello", "200000 200000\n."] {
        assert_eq!(bad.parse::<Grid>().unwrap_err().kind(), ErrorKind::InvalidData);
    }
}

#[test]
fn equal_grids_hash_alike_however_they_were_made() {
    let grid = |text: &str| text.parse::<Grid>().unwrap();
    let [read, made] = [grid(".#"), Grid::from_bytes(2, 1, &[1, 0]).unwrap()];
    let distinct = [read, grid("."), grid(".."), grid(".\n#")];
    let (hasher, set) = (RandomState::new(), HashSet::from(distinct.clone()));
    assert!(set.len() == 4 && set.contains(&made));
    assert_eq!(HashSet::from(distinct.each_ref().map(|grid| hasher.hash_one(grid))).len(), 4);
    assert_eq!(distinct.map(|grid| grid == made), [true, false, false, false]);
}

/// A search within some steps keeps its answer in a window, and the others in the whole grid.
#[test]
fn answers_are_equal_when_their_cells_are() {
    let answers = |side: usize, room: [usize; 2], limit: u64| {
        let inside = |at: Point| (40..room[0]).contains(&at.x) && (40..room[1]).contains(&at.y);
        let (grid, start) = (Grid::from_fn(side, side, inside).unwrap(), Point::new(40, 40));
        let region = grid.fill_within(start, limit, Four).unwrap();
        (region, grid.distances_within(&[start], limit, Four).unwrap(), grid.labels(Four).unwrap())
    };
    let first = answers(99, [42, 43], 5);
    assert_eq!(first, answers(99, [42, 43], u64::MAX));
    for other in [answers(99, [43, 42], 5), answers(98, [42, 43], 5)] {
        assert!(first.0 != other.0 && first.1 != other.1 && first.2 != other.2);
    }
}

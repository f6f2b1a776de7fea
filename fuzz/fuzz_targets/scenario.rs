#![no_main]

use floodline::format::read_scenario;
use floodline::{Connectivity, Grid, Point, naive};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let open = [vec![true, true, false, true], vec![false, true, true, false]];
    let grid = Grid::from_fn(4, 2, |Point { x, y }| open[y][x]).unwrap();
    let trips =
        read_scenario(data, &grid).inspect_err(|error| floodline_fuzz::assert_placed(error, data));
    for trip in trips.unwrap_or_default() {
        let mut starts = [vec![false; 4], vec![false; 4]];
        starts[trip.from.y][trip.from.x] = true;
        let expected = naive::distances(&open, &starts, false)[trip.to.y][trip.to.x];
        assert_eq!(
            grid.count_steps(trip.from, trip.to, Connectivity::Four).unwrap_or(None),
            expected
        );
    }
});

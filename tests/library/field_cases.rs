//! Faults that people met in other tools. Those that are about flags are in the `cli` tests.

use floodline::Connectivity::{Eight, Four};
use floodline::generate::Shape;
use floodline::line::{self, Rule};
use floodline::{Connectivity, Grid, Point};

fn area(rows: &str, x: usize, y: usize, connectivity: Connectivity) -> u64 {
    rows.replace('/', "\n")
        .parse::<Grid>()
        .unwrap()
        .fill(Point::new(x, y), connectivity)
        .unwrap()
        .area()
}

fn area_from_corner(shape: Shape, width: usize, height: usize) -> u64 {
    shape.grid(width, height, 0).unwrap().fill(Point::new(0, 0), Four).unwrap().area()
}

#[test]
fn a_corridor_through_4096_by_4096_overflows_no_stack() {
    assert_eq!(area_from_corner(Shape::SnakeV, 4096, 4096), 2048 * 4096 + 2048);
}

#[test]
#[ignore = "takes 600 MB"]
fn an_area_may_pass_31_bits() {
    assert_eq!(area_from_corner(Shape::Open, 46341, 46342), 2_147_534_622);
}

#[test]
fn a_coordinate_may_pass_16_bits() {
    assert_eq!(area_from_corner(Shape::Open, 1, 70_000), 70_000);
    assert_eq!(area_from_corner(Shape::Open, 70_000, 1), 70_000);
}

#[test]
fn no_sweep_limit_stops_a_snake() {
    assert_eq!(area_from_corner(Shape::SnakeV, 161, 3), 323);
}

#[test]
fn x_is_the_column() {
    assert_eq!(area("..#./###.", 1, 0, Four), 2);
}

#[test]
fn only_a_diagonal_squeezes_between_walls() {
    assert_eq!([Four, Eight].map(|connectivity| area(".#/#.", 0, 0, connectivity)), [1, 2]);
}

#[test]
fn the_start_is_at_distance_zero() {
    let distances = "...".parse::<Grid>().unwrap().distances(&[Point::new(0, 0)], Four).unwrap();
    assert_eq!([0, 1, 2].map(|x| distances.get(Point::new(x, 0))), [0, 1, 2].map(Some));
}

#[test]
fn posted_counter_examples_hold() {
    for (from, to, steps) in [
        (0, 0, 0),
        (0, 1, 1),
        (5, 0, 5),
        (6, 11, 2),
        (1, 15, 5),
        (0, 100_000, 22),
        (15964, 89498, 4781),
    ] {
        assert_eq!((line::min_steps(from, to), line::min_steps_bfs(from, to)), (steps, Ok(steps)));
    }
    let free_doubling: Rule = "+1,-1,x2:0".parse().unwrap();
    assert_eq!(
        [(1, 2), (4, 6)].map(|(from, to)| free_doubling.min_cost(from, to)),
        [Ok(Some(0)), Ok(Some(1))]
    );
}

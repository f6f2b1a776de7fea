//! Long straight corridors, where the fill stamps lanes and the search walks and dashes.

use crate::strategies::seeded;
use crate::support::patch::Patch;
use crate::support::{Cells, cells_of, table};
use floodline::Point;
use floodline::generate::Shape;
use proptest::prelude::*;
use proptest::sample::Index;

/// Often the first or the last line of a block.
fn line() -> impl Strategy<Value = usize> {
    prop_oneof![0..96usize, (0..6usize, 0..2usize).prop_map(|(block, last)| 16 * block + 15 * last)]
}

/// One corridor that turns at random and may cross itself, with a few side openings or wider
/// stretches, and perhaps a room. Beyond its walls lies noise, to mislead a look in the wrong place.
/// The cells are its own, in the order in which they were dug.
fn dug() -> impl Strategy<Value = (Cells, Vec<Point>)> {
    let length = prop_oneof![Just(1), 1..20usize];
    let openings = prop::collection::vec((any::<Index>(), 0..9usize, length), 0..4);
    let room = prop::option::weighted(0.3, any::<Index>());
    let lines = prop::collection::vec(line(), 4..12);
    (lines, openings, room, any::<u64>()).prop_map(|(lines, openings, room, seed)| {
        let mut cells = vec![Point::new(lines[0], lines[1])];
        for (turn, &line) in lines.iter().enumerate().skip(2) {
            let mut at = [cells[cells.len() - 1].x, cells[cells.len() - 1].y];
            while at[turn % 2] != line {
                at[turn % 2] =
                    if at[turn % 2] < line { at[turn % 2] + 1 } else { at[turn % 2] - 1 };
                cells.push(Point::new(at[0], at[1]));
            }
        }
        let near = |a: Point, b: &Point| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) < 14;
        let mut open =
            table(96, 96, |point| room.is_some_and(|room| near(point, room.get(&cells))));
        cells.iter().for_each(|cell| open[cell.y][cell.x] = true);
        for (first, side, length) in openings {
            for &Point { x, y } in cells[first.index(cells.len())..].iter().take(length) {
                open[(y + side / 3).clamp(1, 96) - 1][(x + side % 3).clamp(1, 96) - 1] = true;
            }
        }
        let noise = Shape::Random40.grid(96, 96, seed).unwrap();
        let around = |at: usize| at.saturating_sub(1)..(at + 2).min(96);
        let is_apart = |p: Point| around(p.y).all(|y| !open[y][around(p.x)].contains(&true));
        let open = table(96, 96, |p| open[p.y][p.x] || is_apart(p) && noise.is_open(p));
        (open, cells)
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn searches_match_naive_along_corridors((open, cells) in dug(), picks: [Index; 3], limit in 30..300u64, diagonal: bool) {
        let [from, to, other] = picks.map(|pick| *pick.get(&cells));
        let mut patch = Patch::new(&open);
        patch.check_fill(from, diagonal);
        patch.check_distances(&[cells[0]], u64::MAX, diagonal);
        patch.check_distances(&[from, other], u64::MAX, diagonal);
        patch.check_distances(&[from], limit, diagonal);
        patch.check_path(from, to, diagonal);
    }
}

#[test]
fn distances_that_pass_16_bits_in_a_corridor_match_naive() {
    for shape in [Shape::SnakeH, Shape::SnakeV] {
        Patch::new(&cells_of(&shape.grid(370, 370, 1).unwrap())).check_distances(
            &[Point::new(0, 0)],
            u64::MAX,
            false,
        );
    }
    // Four cells wide, its front is broad.
    let snake = Shape::SnakeH.grid(370, 370, 1).unwrap();
    let wide = table(370, 4 * 370, |p| snake.is_open(Point::new(p.x, p.y / 4)));
    Patch::new(&wide).check_distances(&[Point::new(0, 0)], u64::MAX, false);
}

/// A lane runs along a block's edge. In each of the next blocks, the line beside it is all walls,
/// all open, or open in its middle or at its ends alone.
#[test]
fn lanes_reach_every_kind_of_line_beside_them() {
    const LINES: [u16; 4] = [0, u16::MAX, 0x0100, 0x8001];
    for (kinds, (lane, beside)) in (0..64).flat_map(|kinds| [(kinds, (15, 16)), (kinds, (16, 15))])
    {
        let is_open = |along: usize, across: usize| {
            let line = LINES[(kinds << 2) >> (along / 16 * 2) & 3];
            across == lane || across == beside && line >> (along % 16) & 1 == 1
        };
        Patch::new(&table(96, 18, |p| is_open(p.x, p.y))).check_fill(Point::new(0, lane), false);
        Patch::new(&table(18, 96, |p| is_open(95 - p.y, p.x)))
            .check_fill(Point::new(lane, 95), false);
    }
}

/// Two or more corridors are under way at once, and some wait at the end of a long lane.
#[test]
fn fills_from_the_middle_of_long_corridors_match_naive() {
    let comb = table(90, 150, |p| p.y == 70 || p.x % 5 == 0 || p.y % 149 == 0 && p.x % 5 < 3);
    let [snake, spiral] =
        [Shape::SnakeV, Shape::Spiral].map(|shape| cells_of(&shape.grid(90, 150, 1).unwrap()));
    for open in [comb, snake, spiral] {
        Patch::new(&open).check_fill(Point::new(40, 70), false);
        Patch::new(&open).check_fill(Point::new(40, 70), true);
    }
}

/// The corridor gains a second line, on either side, at each phase of the search's looks.
#[test]
fn distances_match_naive_where_a_corridor_widens() {
    for (from, line) in (48..80).flat_map(|from| [(from, 0), (from, 2)]) {
        let is_open = |along: usize, across: usize| across == 1 || across == line && along >= from;
        Patch::new(&table(110, 3, |p| is_open(p.x, p.y))).check_distances(
            &[Point::new(0, 1)],
            u64::MAX,
            false,
        );
        Patch::new(&table(3, 110, |p| is_open(109 - p.y, p.x))).check_distances(
            &[Point::new(1, 109)],
            u64::MAX,
            false,
        );
    }
}

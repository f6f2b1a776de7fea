//! Whole domains, with no case left out. Those that take minutes run only when asked:
//! `cargo test --release --test exhaustive -- --ignored --nocapture`

mod support;

use floodline::label::Xyz;
use floodline::naive::distance::Metric;
use floodline::{Grid, Point, line, naive};
use std::sync::atomic::{AtomicU64, Ordering};
use support::case::{Array, Asking, Case};
use support::questions::{QUESTIONS, Subject, costs};
use support::{Cells, at_every_level, connectivity, table};

/// Calls `check` with each number below `count`, on every core, and adds up what it returns.
fn sum_in_parallel(count: u64, check: impl Fn(u64) -> u64 + Sync) -> u64 {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let total = AtomicU64::new(0);
    std::thread::scope(|scope| {
        for first in 0..threads as u64 {
            let check = &check;
            let total = &total;
            scope.spawn(move || {
                total.fetch_add((first..count).step_by(threads).map(check).sum(), Ordering::Relaxed)
            });
        }
    });
    total.into_inner()
}

#[test]
#[ignore = "takes minutes"]
fn log_matches_a_full_bfs_on_every_pair_of_the_judge() {
    const MAX: usize = 100_000;
    // From any higher position, the walk down alone is longer than the straight walk from N.
    const TOP: usize = 2 * MAX;
    let pairs = sum_in_parallel(MAX as u64 + 1, |from| {
        let mut steps = vec![u32::MAX; TOP + 1];
        let mut queue = std::collections::VecDeque::from([from as usize]);
        steps[from as usize] = 0;
        while let Some(at) = queue.pop_front() {
            for next in [at.wrapping_sub(1), at + 1, at * 2] {
                if next <= TOP && steps[next] == u32::MAX {
                    steps[next] = steps[at] + 1;
                    queue.push_back(next);
                }
            }
        }
        let agrees = |&to: &usize| line::min_steps(from, to as u64) == u64::from(steps[to]);
        let agreeing = (0..=MAX).take_while(agrees).count();
        assert!(agreeing > MAX, "{from} {agreeing}");
        agreeing as u64
    });
    assert_eq!(pairs, 10_000_200_001);
    println!("{pairs} pairs agree");
}

/// Fills every room of this size from `start`, laid with its corner at each of `places` in a grid
/// of `size`. Returns the number of rooms.
fn check_rooms(room: [usize; 2], start: Point, size: [usize; 2], places: &[Point]) -> u64 {
    let [width, height] = room;
    sum_in_parallel(1 << (width * height), |bits| {
        let is_open = |Point { x, y }| bits >> (y * width + x) & 1 == 1;
        if !is_open(start) {
            return 0;
        }
        let open = table(width, height, is_open);
        let expected = [false, true]
            .map(|diagonal| (diagonal, naive::fill(&open, start.x, start.y, diagonal).unwrap()));
        for place in places {
            let mut bytes = vec![0; size[0] * size[1]];
            for (y, row) in open.iter().enumerate() {
                row.iter().enumerate().for_each(|(x, &open)| {
                    bytes[(place.y + y) * size[0] + place.x + x] = open.into()
                });
            }
            let grid = Grid::from_bytes(size[0], size[1], &bytes).unwrap();
            let placed = |x, y| Point::new(place.x + x, place.y + y);
            at_every_level(|| {
                for (diagonal, reached) in &expected {
                    let region =
                        grid.fill(placed(start.x, start.y), connectivity(*diagonal)).unwrap();
                    let same = (0..height).all(|y| {
                        (0..width).all(|x| region.contains(placed(x, y)) == reached[y][x])
                    });
                    // With the same area, nothing outside the room was reached either.
                    let area = reached.iter().flatten().map(|&cell| u64::from(cell)).sum();
                    assert!(
                        same && region.area() == area,
                        "from {start}, at {place}, diagonal: {diagonal}\n{grid}"
                    );
                }
            });
        }
        1
    })
}

fn sizes(most: usize) -> Vec<[usize; 2]> {
    table(most, most, |Point { x, y }| [x + 1, y + 1]).concat()
}

#[test]
#[ignore = "takes minutes"]
fn fill_matches_naive_on_every_room_up_to_5_by_5() {
    let mut rooms = 0;
    for [width, height] in sizes(5) {
        let every_cell = table(width, height, |point| point).concat();
        let starts = if width.max(height) <= 4 {
            every_cell
        } else {
            vec![Point::new(width / 2, height / 2), Point::new(0, 0)]
        };
        for start in starts {
            rooms += check_rooms([width, height], start, [width, height], &[Point::new(0, 0)]);
        }
    }
    assert!(rooms > 1 << 25);
    println!("{rooms} rooms agree");
}

#[test]
#[ignore = "takes minutes"]
fn fill_matches_naive_on_every_room_up_to_4_by_4_across_block_edges() {
    let mut rooms = 0;
    for [width, height] in sizes(4) {
        // Every way for the room to touch or lie across the corner that four blocks share.
        let places =
            table(width + 1, height + 1, |Point { x, y }| Point::new(16 - x, 16 - y)).concat();
        for start in table(width, height, |point| point).concat() {
            // The first is filled as one small grid, and the second by the work list.
            for size in [[20, 20], [33, 20]] {
                rooms += places.len() as u64 * check_rooms([width, height], start, size, &places);
            }
        }
    }
    assert!(rooms > 25 << 20);
    println!("{rooms} placed rooms agree");
}

/// Asks each question whose subject is no later than `last`.
fn ask(case: &Case, last: Subject) {
    for question in QUESTIONS.iter().filter(|question| question.subject <= last) {
        (question.check)(case);
    }
}

/// Asks every question on a grid, in both connectivities, with two amounts and four radii.
fn ask_of_grid(open: &Cells, ground: Option<(Grid, Point)>) {
    for (turn, radius) in (0..).zip([1.0, 1.5, 2.0, 2.5]) {
        let largest = 1 + turn / 2;
        let area = 2 * largest;
        let asking = Asking {
            min_area: area,
            max_hole_area: area,
            largest,
            most_steps: 2,
            radius,
            ..Asking::plain(turn)
        };
        let array = Array::of_cells(open, turn % 2 == 1);
        ask(&Case { array, asking, ground: ground.clone() }, Subject::Grid);
    }
}

/// Lays `room` on plain ground, across a block's corner and across a word's edge, so that each of
/// its columns and each of its rows is once the first beyond.
fn ask_across_edges(room: &Cells, is_ground_open: bool) {
    let border = if is_ground_open { 3 } else { 1 };
    let width = room[0].len();
    let height = room.len();
    let open = table(width + 2 * border, height + 2 * border, |Point { x, y }| {
        let row = room.get(y.wrapping_sub(border));
        *row.and_then(|row| row.get(x.wrapping_sub(border))).unwrap_or(&is_ground_open)
    });
    for edge in [16, 64] {
        for before in 1..width.max(height) {
            let ground = Grid::from_fn(edge.max(32) + 7, 23, |_| is_ground_open).unwrap();
            let origin = Point::new(edge - before - border, 16 - before - border);
            ask_of_grid(&open, Some((ground, origin)));
        }
    }
}

/// Returns the number of grids.
fn ask_on_every_grid(most: usize) -> u64 {
    let of_size = |[width, height]: [usize; 2]| {
        sum_in_parallel(1 << (width * height), |bits| {
            let open = table(width, height, |Point { x, y }| bits >> (y * width + x) & 1 == 1);
            ask_of_grid(&open, None);
            ask_across_edges(&open, false);
            ask_across_edges(&open, true);
            1
        })
    };
    sizes(most).into_iter().map(of_size).sum()
}

#[test]
fn every_question_on_a_grid_matches_naive_on_every_one_up_to_3_by_3() {
    assert_eq!(ask_on_every_grid(3), 682);
}

#[test]
#[ignore = "takes minutes"]
fn every_question_on_a_grid_matches_naive_on_every_one_up_to_4_by_4() {
    assert_eq!(ask_on_every_grid(4), 74_954);
}

/// Asks about each array of this size whose values are below `values`, and returns their number.
fn ask_on_every_array(size: Xyz, values: u64, connectivities: &[u8]) -> u64 {
    let cells = (size.x * size.y * size.z) as u32;
    let last = if values == 2 { Subject::Mask } else { Subject::Values };
    sum_in_parallel(values.pow(cells), |digits| {
        let digit = |cell| (digits / values.pow(cell) % values) as u8;
        // In three turns a mask meets each metric.
        for (&connectivity, metric) in
            connectivities.iter().zip([Metric::Ball, Metric::Diamond, Metric::Box])
        {
            // Threads take far longer than the questions, so few arrays have them.
            let workers: usize = if digits % 61 == 0 { 3 } else { 1 };
            for named in [None, Some(vec![2])].into_iter().take(values as usize - 1) {
                let asking = Asking {
                    min_area: 2,
                    max_hole_area: 2,
                    largest: 1,
                    seed_period: 1 + digits as usize % 7,
                    named,
                    metric,
                    workers: workers.try_into().unwrap(),
                    ..Asking::seeded(digits * 32 + u64::from(connectivity))
                };
                let array = Array { size, connectivity, values: (0..cells).map(digit).collect() };
                ask(&Case::new(array, asking), last);
            }
        }
        1
    })
}

#[test]
fn every_question_matches_naive_on_every_image_of_three_values_of_2_by_2() {
    assert_eq!(ask_on_every_array(Xyz::new(2, 2, 1), 3, &[4, 8, 6]), 81);
}

#[test]
#[ignore = "takes minutes"]
fn every_question_on_a_mask_matches_naive_on_every_one_of_3_by_3_by_2() {
    assert_eq!(ask_on_every_array(Xyz::new(3, 3, 2), 2, &[6, 18, 26]), 1 << 18);
}

#[test]
#[ignore = "takes minutes"]
fn every_question_matches_naive_on_every_small_image_of_three_values() {
    assert_eq!(ask_on_every_array(Xyz::new(3, 3, 1), 3, &[4, 8]), 19_683);
    assert_eq!(ask_on_every_array(Xyz::new(2, 2, 2), 3, &[6, 18, 26]), 6561);
}

/// Asks for least costs on each array of this size whose cells are walls, free, cheap or dear. It lies
/// among walls, with so many `before` it along each axis. Returns the number of arrays.
fn ask_on_all_costs(room: Xyz, before: Xyz, connectivities: &[u8]) -> u64 {
    let size = Xyz::new(before.x + room.x, before.y + room.y, before.z + room.z);
    sum_in_parallel(1 << (2 * room.x * room.y * room.z), |digits| {
        let mut values = vec![0; size.x * size.y * size.z];
        let mut left = digits;
        for z in before.z..size.z {
            for y in before.y..size.y {
                for x in before.x..size.x {
                    values[(z * size.y + y) * size.x + x] = (left % 4) as u8;
                    left /= 4;
                }
            }
        }
        let cost = |index: usize| [0.0, 0.0, 0.3, 7.0][usize::from(values[index])];
        for &connectivity in connectivities {
            for cuts_corners in [true, false] {
                let asking = Asking {
                    cuts_corners,
                    seed_period: 2 + digits as usize % 5,
                    ..Asking::seeded(digits)
                };
                let array = Array { size, connectivity, values: values.clone() };
                costs::of_costs(&Case::new(array, asking), cost, f64::from);
            }
        }
        1
    })
}

#[test]
fn least_costs_match_naive_on_every_array_of_four_costs_of_3_by_2() {
    assert_eq!(ask_on_all_costs(Xyz::new(3, 2, 1), Xyz::new(14, 0, 0), &[8]), 4096);
}

#[test]
#[ignore = "takes minutes"]
fn least_costs_match_naive_on_every_small_array_of_four_costs() {
    assert_eq!(ask_on_all_costs(Xyz::new(3, 3, 1), Xyz::new(14, 0, 0), &[4, 8]), 262_144);
    assert_eq!(ask_on_all_costs(Xyz::new(2, 2, 2), Xyz::default(), &[6, 18, 26]), 65_536);
}

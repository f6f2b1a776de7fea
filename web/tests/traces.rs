//! The searches that the page shows, held to the library.

use floodline::{Connectivity::Four, Grid, Point, line};
use floodline_web::room::End;
use floodline_web::{Mistakes, cow, room};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn room_with_start() -> impl Strategy<Value = (Grid, Point)> {
    (1..=32usize, 1..=32usize, 0.5..1.0).prop_flat_map(|(width, height, share)| {
        let cells = prop::collection::vec(prop::bool::weighted(share), width * height);
        (cells, 0..width, 0..height).prop_map(move |(open, x, y)| {
            let start = Point::new(x, y);
            (
                Grid::from_fn(width, height, |at| at == start || open[at.y * width + at.x])
                    .unwrap(),
                start,
            )
        })
    })
}

fn file(grid: &Grid, start: Point) -> String {
    let (mut rows, at) = (grid.to_string(), start.y * (grid.width() + 1) + start.x);
    rows.replace_range(at..=at, "@");
    format!("{} {}\n{rows}0 0\n", grid.width(), grid.height())
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, rng_seed: RngSeed::Fixed(1979), ..Default::default() })]

    #[test]
    fn each_search_of_a_room_counts_each_reached_cell_once((grid, start) in room_with_start()) {
        let answer = room::answer(&file(&grid, start), 0, Mistakes::default()).unwrap();
        let right = grid.distances(&[start], Four).unwrap().to_vec::<i32>().unwrap();
        let right = Vec::from_iter(right.into_iter().enumerate().filter_map(|(cell, steps)| Some((cell, u32::try_from(steps).ok()?))));
        prop_assert_eq!(answer.rooms[0].tiles, right.len() as u64);
        for (search, trace) in answer.traces.iter().enumerate() {
            let mut counted = Vec::from_iter(trace.steps.iter().flat_map(|step| step.counted.clone()));
            counted.sort();
            // Recursion's depth is not the fewest steps.
            prop_assert!(counted.iter().map(|visit| visit.0).eq(right.iter().map(|visit| visit.0)));
            prop_assert!(!trace.capped && (search == 0 || counted == right));
        }
    }

    /// The page draws the stack and the queue by replaying this.
    #[test]
    fn what_is_counted_is_what_leaves_the_queue((grid, start) in room_with_start(), [unmarked, late, stack]: [bool; 3]) {
        let answer = room::answer(&file(&grid, start), 0, Mistakes { unmarked, late, stack, short: false }).unwrap();
        for (search, trace) in answer.traces[..2].iter().enumerate() {
            let mut held = std::collections::VecDeque::new();
            for step in &trace.steps {
                let left = step.leaves.map(|end| match end {
                    End::First => held.pop_front().unwrap(),
                    End::Last => held.pop_back().unwrap(),
                });
                prop_assert!(search == 0 || Vec::from_iter(left) == step.counted);
                held.extend(step.added.iter().copied());
            }
            prop_assert_eq!(held.is_empty(), !trace.capped);
        }
    }

    #[test]
    fn each_minute_holds_the_positions_that_are_so_many_moves_away([n, k] in prop_oneof![9 => [0..119usize, 0..119], 1 => [0..=100_000usize, 0..=100_000]]) {
        let cow::Answer { moves, legs, trace, .. } = cow::answer(&format!("{n} {k}"), Mistakes::default()).unwrap();
        let mut right = Vec::from_iter((0..=n.max(k + 1)).map(|at| line::min_steps(n as u64, at as u64)));
        // No position lies past K + 1, so if that is odd it is reached from K.
        if k >= n && k % 2 == 0 {
            right[k + 1] = right[k] + 1;
        }
        let mut sizes = vec![0; moves as usize + 1];
        right.iter().filter(|&&minute| minute <= moves).for_each(|&minute| sizes[minute as usize] += 1);
        prop_assert_eq!((trace.found.map(u64::from), moves), (Some(right[k]), legs.iter().map(|leg| leg.count).sum()));
        prop_assert_eq!(sizes, trace.sizes);
        for (&minute, right) in trace.minutes.iter().flatten().zip(right) {
            prop_assert_eq!(minute.map(u64::from).filter(|&minute| minute <= moves), (right <= moves).then_some(right));
        }
    }
}

#[test]
fn an_input_past_a_limit_is_refused() {
    let room = |text: &str| room::answer(text, 0, Mistakes::default()).err().unwrap().message;
    assert!(room(&format!("33 1\n@{}\n", ".".repeat(32))).ends_with("room 1 is 33 x 1"));
    assert!(
        room(&"1 1\n@\n".repeat(201)).ends_with("200 rooms") && room("0 0").contains("no room")
    );
    let pair = |text: &str| cow::answer(text, Mistakes::default()).err().unwrap().message;
    assert!(pair("0 100001").contains("up to 100000") && pair("1 2\n3 4").contains("one pair"));
}

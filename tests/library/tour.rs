//! The code of `docs/tour.md`, and what it says that proptest finds.

use crate::strategies::seeded;
use crate::support::table;
use floodline::{Point, naive};
use proptest::bits;
use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestError, TestRunner};

const TOUR: &str = include_str!("../../docs/tour.md");

/// A room of 8 x 8 is one word, with bit `8 * y + x` for each open tile.
fn fill(open: u64, start: u64, first_column: u64) -> u64 {
    let mut reached = start & open;
    loop {
        let east = (reached << 1) & !first_column;
        let west = (reached & !first_column) >> 1;
        let grown = (reached | east | west | reached << 8 | reached >> 8) & open;
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}

fn fill_matches_naive(open: u64, first_column: u64) -> TestCaseResult {
    let rows = |word: u64| table(8, 8, |Point { x, y }| word >> (8 * y + x) & 1 == 1);
    let right = naive::fill(&rows(open), 0, 1, false).unwrap();
    prop_assert_eq!(rows(fill(open, 1 << 8, first_column)), right);
    Ok(())
}

/// Bit `x` stands for position `x`. No position past `top` is visited.
fn fewest_moves(n: u64, k: u64, top: u64) -> u64 {
    let line = u64::MAX >> (63 - top);
    let (mut reached, mut moves) = (1u64 << n, 0);
    while reached >> k & 1 == 0 {
        let doubled = (0..32).fold(0, |bits, x| bits | (reached >> x & 1) << (2 * x));
        reached = (reached | reached << 1 | reached >> 1 | doubled) & line;
        moves += 1;
    }
    moves
}

fn moves_match_naive(n: u64, k: u64, top: u64) -> TestCaseResult {
    prop_assert_eq!(fewest_moves(n, k, top), naive::min_steps(n, k).unwrap());
    Ok(())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_fill_is_right(open in bits::u64::ANY) {
        fill_matches_naive(open, 0x0101_0101_0101_0101)?;
    }

    #[test]
    fn the_moves_are_right(n in 0..12u64, k in 0..60u64) {
        moves_match_naive(n, k, 63)?;
    }
}

/// The input that proptest shrinks a failure to. The seed is the tour's, whatever is asked for.
fn shrunk<S: Strategy>(inputs: S, property: impl Fn(S::Value) -> TestCaseResult) -> S::Value {
    let config = ProptestConfig {
        cases: 256,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1979),
        ..seeded()
    };
    match TestRunner::new(config).run(&inputs, property) {
        Err(TestError::Fail(_, input)) => input,
        other => panic!("the planted bug was not found: {other:?}"),
    }
}

#[test]
fn the_planted_bugs_shrink_to_what_the_tour_shows() {
    let open = shrunk(bits::u64::ANY, |open| fill_matches_naive(open, 0));
    let (n, k) = shrunk((0..12u64, 0..60u64), |(n, k)| moves_match_naive(n, k, n.max(k)));
    for shown in [format!("input: open = {open}\n"), format!("input: n = {n}, k = {k}\n")] {
        assert!(TOUR.contains(&shown), "{shown}");
    }
}

#[test]
fn each_block_of_the_tour_is_code_that_is_compiled() {
    let sources = [
        include_str!("tour.rs"),
        include_str!("../../src/naive/grid.rs"),
        include_str!("../../src/naive/line.rs"),
    ];
    let blocks = Vec::from_iter(
        TOUR.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0),
    );
    assert_eq!(blocks.len(), 7);
    for block in blocks {
        assert!(sources.iter().any(|source| source.contains(block)), "{block}");
    }
}

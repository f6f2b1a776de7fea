//! The number line's fast solvers against their oracles. Every route is replayed.

use crate::strategies::{number, question, rule, seeded, walked_pair};
use floodline::line::{self, LineError, MAX_BFS_POSITION, Move, Rule};
use floodline::naive::{self, Multiplier};
use proptest::prelude::*;

pub fn dijkstra(rule: &Rule, from: u64, to: u64) -> Option<u128> {
    let multipliers = rule.moves().filter_map(|(step, cost)| match step {
        Move::Times(factor) => Some(Multiplier { factor, cost }),
        _ => None,
    });
    naive::min_cost(
        from,
        to,
        rule.cost(Move::Up),
        rule.cost(Move::Down),
        &multipliers.collect::<Vec<_>>(),
    )
    .unwrap()
}

/// Finds the route, follows it move by move, and returns the cost that this adds up to.
fn replayed_cost(rule: &Rule, from: u64, to: u64) -> Option<u128> {
    let route = rule.route(from, to).unwrap();
    assert_eq!(rule.min_cost(from, to), Ok(route.as_ref().map(|route| route.cost())));
    let (route, mut at, mut total) = (route?, u128::from(from), 0);
    for leg in route.legs() {
        assert!(leg.from == at && leg.count > 0);
        at = match leg.step {
            Move::Up => at + u128::from(leg.count),
            Move::Down => at.checked_sub(leg.count.into()).expect("a position is never negative"),
            Move::Times(factor) => (0..leg.count).fold(at, |at, _| at * u128::from(factor)),
            other => panic!("unknown move {other}"),
        };
        assert_eq!(
            (leg.to, leg.cost),
            (at, u128::from(rule.cost(leg.step).unwrap()) * u128::from(leg.count))
        );
        total += leg.cost;
    }
    assert!(route.legs().windows(2).all(|legs| legs[0].step != legs[1].step));
    assert_eq!((at, total), (to.into(), route.cost()));
    Some(total)
}

fn parsed(text: &str) -> Rule {
    text.parse().unwrap()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn halving_matches_naive_at_every_magnitude((from, to) in walked_pair()) {
        assert_eq!(Ok(line::min_steps(from, to)), naive::min_steps(from, to));
    }

    #[test]
    fn bfs_matches_naive((from, to) in walked_pair()) {
        let expected = (from.max(to) <= MAX_BFS_POSITION).then(|| naive::min_steps(from, to).unwrap());
        assert_eq!(line::min_steps_bfs(from, to).ok(), expected);
    }

    #[test]
    fn bfs_and_halving_agree_on_long_answers(from in 0..5000u64, to in 0..5000u64) {
        assert_eq!(line::min_steps_bfs(from, to), Ok(line::min_steps(from, to)));
    }

    #[test]
    fn default_routes_replay_in_the_fewest_steps(from in number(), to in number()) {
        assert_eq!(replayed_cost(&Rule::default(), from, to), Some(line::min_steps(from, to).into()));
    }

    #[test]
    fn any_rule_matches_dijkstra((rule, from, to) in question()) {
        assert_eq!(replayed_cost(&rule, from, to), dijkstra(&rule, from, to));
    }

    #[test]
    fn no_detour_is_cheaper_at_any_magnitude(rule in rule(), from in number(), via in number(), shift in 0..16u32) {
        let (from, to) = (from.max(via >> 12), via.saturating_mul(1u64 << shift));
        let direct = replayed_cost(&rule, from, to);
        if let (Some(first), Some(second)) = (replayed_cost(&rule, from, via), replayed_cost(&rule, via, to)) {
            assert!(direct.unwrap() <= first + second);
        }
    }

    #[test]
    fn a_rule_parses_from_its_own_text(rule in rule()) {
        assert_eq!(parsed(&rule.to_string()), rule);
    }
}

#[test]
fn every_small_pair_matches_dijkstra() {
    for (from, to) in (0..40).flat_map(|from| (0..70).map(move |to| (from, to))) {
        let steps = line::min_steps(from, to);
        assert_eq!(
            (line::min_steps_bfs(from, to), dijkstra(&Rule::default(), from, to)),
            (Ok(steps), Some(steps.into()))
        );
    }
}

#[test]
fn routes_may_pass_the_largest_u64() {
    assert_eq!(line::min_steps(0, u64::MAX), 66);
    assert_eq!(line::min_steps(u64::MAX, 0), u64::MAX);
    assert_eq!(replayed_cost(&Rule::default(), 1 << 63, u64::MAX), Some(2));
}

#[test]
fn bfs_takes_its_limit_and_no_more() {
    assert_eq!(line::min_steps_bfs(1, 1 << 26), Ok(26));
    assert_eq!(line::min_steps_bfs(1, (1 << 26) + 1), Err(LineError::OutOfRange));
    assert_eq!(line::min_steps_bfs((1 << 26) + 1, 1), Err(LineError::OutOfRange));
}

#[test]
fn a_cost_is_exact_or_an_error() {
    let max = u64::MAX;
    assert_eq!(
        replayed_cost(&parsed(&format!("+1:{max}")), 0, max),
        Some(u128::from(max) * u128::from(max))
    );
    let dear = parsed(&format!("-1:{max},x{}", max - 1));
    assert_eq!(dear.min_cost(max - 1, max), Err(LineError::CostOverflow));
    assert_eq!(dear.route(max - 1, max), Err(LineError::CostOverflow));
}

#[test]
fn a_tie_goes_to_the_plain_walk() {
    let route = Rule::default().route(1, 2).unwrap().unwrap();
    assert_eq!(route.legs()[0].step, Move::Up);
}

#[test]
fn rules_tolerate_spaces_and_other_signs_for_times() {
    assert_eq!(parsed(" X2 : 0 , *3, ×4:7,+1:1").to_string(), "+1,x2:0,x3,x4:7");
}

#[test]
fn bad_rules_are_refused_with_column_and_cause() {
    let cases = [
        (" ", 1, "at least one move"),
        ("+1,,x2", 4, "a move is missing"),
        ("+1, +2", 5, "\"+2\" is not a move"),
        ("+1,x2,+1:3", 7, "+1 is repeated"),
        ("x2,x02", 4, "x2 is repeated"),
        ("x0", 1, "at least 2"),
        ("-1,x1", 4, "at least 2"),
        ("x2,x3,x4,x5,x6", 13, "at most four"),
        ("x", 2, "a number is missing"),
        ("x2: -1", 5, "negative"),
        ("x2:1.5", 4, "fractional"),
        ("x2:1:2", 5, "stray character ':'"),
        ("x2 x3", 2, "is a comma missing"),
        ("x18446744073709551616", 2, "too large"),
    ];
    for (text, column, cause) in cases {
        let error = text.parse::<Rule>().unwrap_err();
        assert!(
            error.column() == Some(column) && error.to_string().contains(cause),
            "{text}: {error}"
        );
    }
    assert_eq!(Rule::new([]), Err(LineError::NoMove));
}

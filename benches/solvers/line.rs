use crate::baselines::{dijkstra, textbook_cow};
use crate::timed;
use criterion::Criterion;
use floodline::format::{CowReader, Mode};
use floodline::line::{self, Rule};
use floodline::naive;
use std::hint::black_box;

fn total(pairs: &[(u64, u64)], solve: impl Fn(u64, u64) -> u64) -> u64 {
    black_box(pairs).iter().map(|&(from, to)| solve(from, to)).sum()
}

fn compare(criterion: &mut Criterion, name: &str, pairs: &[(u64, u64)], with_naive: bool) {
    let (group, expected) = (&mut criterion.benchmark_group(name), total(pairs, textbook_cow));
    let text: String = pairs.iter().map(|(from, to)| format!("{from} {to}\n")).collect();
    timed(group, "parse", total(pairs, |from, to| from + to), || {
        let mut reader = CowReader::new(text.as_bytes(), Mode::Lenient);
        std::iter::from_fn(|| reader.next_pair().unwrap()).map(|pair| pair.from + pair.to).sum()
    });
    timed(group, "log", expected, || total(pairs, line::min_steps));
    timed(group, "bfs", expected, || {
        total(pairs, |from, to| line::min_steps_bfs(from, to).unwrap())
    });
    timed(group, "textbook", expected, || total(pairs, textbook_cow));
    if with_naive {
        timed(group, "naive", expected, || {
            total(pairs, |from, to| naive::min_steps(from, to).unwrap())
        });
    }
}

/// A thousand random pairs with N < K <= 100,000.
pub fn judge_pairs(criterion: &mut Criterion) {
    let mut random = oorandom::Rand32::new(1);
    let mut draw = || u64::from(random.rand_range(0..100_001));
    let pairs = std::iter::repeat_with(|| (draw(), draw())).filter(|(from, to)| from < to);
    compare(criterion, "cow", &pairs.take(1000).collect::<Vec<_>>(), false);
}

/// Pairs whose answers are within the naive search's budget.
pub fn short_pairs(criterion: &mut Criterion) {
    compare(criterion, "cow-short", &(0..100).map(|to| (to % 7, to)).collect::<Vec<_>>(), true);
}

pub fn rules(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("moves");
    let five: Rule = "+1:8,-1:8,x2:1,x3:2,x5:4".parse().unwrap();
    let small = five.min_cost(0, 10_000_000).unwrap().unwrap();
    timed(group, "dijkstra-1e7", small, || {
        dijkstra(black_box(10_000_000), 8, &[(2, 1), (3, 2), (5, 4)]).into()
    });

    // The four smallest primes have the most distinct products below any goal.
    let worst: Rule = "+1,-1,x2,x3,x5,x7".parse().unwrap();
    for (name, rule, to) in
        [("five-1e18", &five, 999_999_999_999_999_989), ("worst", &worst, u64::MAX)]
    {
        // No oracle reaches so far. The route's legs add up to the cost, and the tests replay routes.
        let expected = rule.route(0, to).unwrap().unwrap().cost();
        timed(group, name, expected, || rule.min_cost(0, black_box(to)).unwrap().unwrap());
    }
}

//! Tests of the generators: each of these mistakes must show within the default number of cases.

use crate::line::dijkstra;
use crate::strategies::{Sample, draws, question, sample, walked_pair};
use crate::support::{Cells, table};
use floodline::line::{Move, Rule};
use floodline::{Point, naive};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fill {
    Right,
    LeaksAcrossARowsEnd,
    NeverStepsNorth,
    StopsAtAWordsEdge,
    MissesBlockCorners,
    CutsNoCorners,
    GivesUpOnLongCorridors,
    IgnoresSideOpeningsOnABlocksEdge,
}

fn fill(sample: &Sample, mistake: Fill) -> Cells {
    let ((width, height), open) = (sample.size(), &sample.open);
    let is_open = |x: usize, y: usize| x < width && y < height && open[y][x];
    let mut reached = table(width, height, |_| false);
    let mut queue = std::collections::VecDeque::from([(sample.points[0], 0)]);
    while let Some((Point { x, y }, depth)) = queue.pop_front() {
        if !is_open(x, y) || std::mem::replace(&mut reached[y][x], true) {
            continue;
        }
        for (dx, dy) in (0..9).map(|step| (step % 3 - 1, step / 3 - 1)) {
            let mut next = Point::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            let (slanted, new_band) = (dx != 0 && dy != 0, next.y / 16 != y / 16);
            if mistake == Fill::LeaksAcrossARowsEnd && next.x == width {
                next = Point::new(0, next.y.wrapping_add(1));
            }
            let skipped = match mistake {
                Fill::Right | Fill::LeaksAcrossARowsEnd => false,
                Fill::NeverStepsNorth => dy < 0,
                Fill::StopsAtAWordsEdge => next.x / 64 != x / 64,
                Fill::MissesBlockCorners => new_band && next.x / 16 != x / 16,
                Fill::CutsNoCorners => slanted && !is_open(next.x, y) && !is_open(x, next.y),
                Fill::GivesUpOnLongCorridors => depth > 1000,
                Fill::IgnoresSideOpeningsOnABlocksEdge => {
                    new_band && (x / 16 * 16..x / 16 * 16 + 16).all(|x| is_open(x, y))
                }
            };
            if !skipped && (sample.diagonal || !slanted) {
                queue.push_back((next, depth + 1));
            }
        }
    }
    reached
}

#[test]
fn samples_catch_each_wrong_fill() {
    let samples = draws(sample());
    let caught = |mistake| {
        samples.iter().any(|s| {
            naive::fill(&s.open, s.points[0].x, s.points[0].y, s.diagonal) != Ok(fill(s, mistake))
        })
    };
    assert!(!caught(Fill::Right));
    for mistake in [
        Fill::LeaksAcrossARowsEnd,
        Fill::NeverStepsNorth,
        Fill::StopsAtAWordsEdge,
        Fill::MissesBlockCorners,
        Fill::CutsNoCorners,
        Fill::GivesUpOnLongCorridors,
        Fill::IgnoresSideOpeningsOnABlocksEdge,
    ] {
        assert!(caught(mistake), "{mistake:?} survived");
    }
}

/// The fewest steps, if they are under ten, by way of the positions that `allowed` accepts.
fn steps_within(from: u64, to: u64, allowed: impl Fn(u128) -> bool) -> Option<u64> {
    let mut front = std::collections::BTreeSet::from([u128::from(from)]);
    for steps in 0..10 {
        if front.contains(&to.into()) {
            return Some(steps);
        }
        front = front
            .iter()
            .flat_map(|&at| [at.saturating_sub(1), at + 1, at * 2])
            .filter(|&at| allowed(at))
            .collect();
    }
    None
}

#[test]
fn pairs_catch_each_wrong_search() {
    let pairs = draws(walked_pair());
    let caught = |allowed: fn(u128, u128) -> bool| {
        pairs.iter().any(|&(from, to)| {
            steps_within(from, to, |at| allowed(at, from.max(to).into()))
                != naive::min_steps(from, to).ok()
        })
    };
    assert!(!caught(|_, _| true));
    assert!(caught(|at, larger| at <= larger), "a search that never passes K survived");
    assert!(caught(|at, _| at > 0), "a search that never visits 0 survived");
    assert!(caught(|at, _| at <= u64::MAX.into()), "a search that stays within u64 survived");
}

#[test]
fn questions_catch_each_misread_rule() {
    let questions = draws(question());
    let caught = |misread: fn(&Rule) -> Vec<(Move, u64)>| {
        let differs = |(rule, from, to): &(Rule, u64, u64)| {
            Rule::new(misread(rule)).unwrap().min_cost(*from, *to) != Ok(dijkstra(rule, *from, *to))
        };
        questions.iter().any(differs)
    };
    assert!(!caught(|rule| rule.moves().collect()));
    assert!(
        caught(|rule| rule.moves().map(|(step, cost)| (step, cost.max(1))).collect()),
        "no free moves"
    );
    assert!(caught(|rule| rule.moves().take(5).collect()), "no fourth multiplier");
    assert!(
        caught(|rule| rule
            .moves()
            .chain(rule.cost(Move::Down).is_none().then_some((Move::Down, 99)))
            .collect()),
        "-1 assumed"
    );
}

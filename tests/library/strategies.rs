//! Seeded generators of grids, arrays, pairs and rules.

use crate::support::case::{Array, Asking};
use crate::support::{Cells, table};
use floodline::Point;
use floodline::generate::Shape;
use floodline::label::Xyz;
use floodline::line::{Move, Rule};
use oorandom::Rand32;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use std::collections::BTreeSet;
use std::fmt;

/// The default number of cases, from a fixed seed unless `PROPTEST_RNG_SEED` gives another.
pub fn seeded() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1979);
    }
    config
}

/// As many values as a property test draws.
pub fn draws<S: Strategy>(strategy: S) -> Vec<S::Value> {
    let mut runner = TestRunner::new(seeded());
    (0..seeded().cases).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// Some have rows or layers shorter than a word, and some longer than the labeller's chunks.
fn shape() -> impl Strategy<Value = (Xyz, u8)> {
    let volume = prop_oneof![
        4 => [1..9usize, 1..9, 1..9],
        2 => [14..24usize, 14..24, 14..24],
        2 => [60..140usize, 1..12, 1..6],
        1 => [64..80usize, 64..70, 3..4],
        1 => [1..4usize, 1..4, 400..900],
        1 => [0..3usize, 0..3, 0..3],
    ];
    let flat = prop_oneof![
        3 => [1..80usize, 1..80],
        1 => [select(&[63, 64, 65, 128, 4097, 4200][..]).boxed(), (1..4usize).boxed()],
        1 => [1..4usize, 1500..3000],
    ];
    prop_oneof![
        2 => (volume, select(&[6, 18, 26][..])).prop_map(|([x, y, z], way)| (Xyz::new(x, y, z), way)),
        1 => (flat, select(&[4, 8][..])).prop_map(|([x, y], way)| (Xyz::new(x, y, 1), way)),
    ]
}

pub fn array() -> impl Strategy<Value = Array> {
    array_of(shape())
}

/// Boxes of one value, with specks of any. Most thresholds of percolation lie among the shares.
pub fn array_of(shape: impl Strategy<Value = (Xyz, u8)>) -> impl Strategy<Value = Array> {
    let grain = [select(&[1, 1, 2, 5, 70][..]), select(&[1, 1, 2, 5][..]), select(&[1, 1, 3][..])];
    let shares = (select(&[0, 5, 12, 20, 35, 60, 80, 93, 100][..]), select(&[0, 2, 15][..]));
    (shape, grain, shares, select(&[1, 2, 3, 200][..]), any::<u64>()).prop_map(
        |((size, connectivity), [x, y, z], (open, specks), classes, seed)| {
            let draw = |of: [usize; 3]| {
                let stream = (of[0] + (of[1] << 16) + (of[2] << 32)) as u64;
                let mut random = oorandom::Rand64::new_inc(seed.into(), stream.into());
                [100, 100, classes].map(|end| random.rand_range(0..end))
            };
            let value = |index: usize| {
                let at = [index % size.x, index / size.x % size.y, index / size.x / size.y];
                let ([speck, _, class], coarse) =
                    (draw(at), draw([at[0] / x, at[1] / y, at[2] / z]));
                match (speck < specks, coarse[1] < open) {
                    (true, true) | (false, false) => 0,
                    (true, false) => 1 + class as u8,
                    (false, true) => 1 + coarse[2] as u8,
                }
            };
            Array { size, connectivity, values: (0..size.x * size.y * size.z).map(value).collect() }
        },
    )
}

/// The oracles take every pair of cells, so an array is long along one or two axes only.
pub fn small_array() -> impl Strategy<Value = Array> {
    let sides = prop_oneof![
        3 => [1..8usize, 1..8, 1..8],
        3 => [28..72usize, 1..5, 1..4],
        1 => [30..40usize, 8..14, 1..2],
        1 => [100..200usize, 1..3, 1..2],
        1 => [0..3usize, 0..3, 0..3],
    ];
    let ways = (select(&[4, 8][..]), select(&[6, 18, 26][..]));
    let shape = (sides.prop_shuffle(), any::<bool>(), ways).prop_map(
        |([x, y, z], is_flat, (flat_way, way))| match is_flat {
            true if z == 1 => (Xyz::new(x, y, 1), flat_way),
            true if y == 1 => (Xyz::new(x, z, 1), flat_way),
            _ => (Xyz::new(x, y, z), way),
        },
    );
    // A few lone cells make for long distances.
    (array_of(shape), prop::collection::vec((any::<Index>(), 0..3u8), 0..4)).prop_map(
        |(mut array, lone)| {
            let len = array.values.len();
            lone.iter().take(len).for_each(|&(at, value)| array.values[at.index(len)] = value);
            array
        },
    )
}

pub fn asking() -> impl Strategy<Value = Asking> {
    any::<u64>().prop_map(Asking::seeded)
}

#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// Walls with this chance in 100.
    Noise(u32),
    /// A shape with its cells made `scale` wide and moved by `shift`, so that its corridors lie
    /// anywhere in a block.
    Shape { shape: Shape, scale: usize, shift: usize },
}

#[derive(Clone)]
pub struct Sample {
    pub pattern: Pattern,
    pub open: Cells,
    /// Open cells: a start, a goal and one more.
    pub points: [Point; 3],
    pub diagonal: bool,
}

impl Sample {
    pub fn size(&self) -> (usize, usize) {
        (self.open[0].len(), self.open.len())
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sample { pattern, open, points, diagonal } = self;
        write!(
            f,
            "{pattern:?}, {points:?}, diagonal: {diagonal}\n{}",
            crate::support::grid_of(open)
        )
    }
}

/// Where a byte, a block, a small grid or a word ends.
const EDGES: [usize; 6] = [8, 16, 32, 48, 64, 128];

fn side() -> impl Strategy<Value = usize> {
    prop_oneof![
        1 => Just(1),
        3 => 2..140usize,
        6 => (prop::sample::select(&EDGES), 0..3usize).prop_map(|(edge, offset)| edge + offset - 1),
    ]
}

fn pattern() -> impl Strategy<Value = Pattern> {
    let scale = prop_oneof![3 => Just(1), 1 => 2..5usize];
    let shapes = prop::sample::select(&[
        Shape::SnakeH,
        Shape::SnakeV,
        Shape::Spiral,
        Shape::Maze,
        Shape::Rooms,
    ]);
    prop_oneof![
        1 => prop::sample::select(&[0, 100]).prop_map(Pattern::Noise),
        2 => (0..=100u32).prop_map(Pattern::Noise),
        // Near where regions fall apart, 4-way and 8-way, they are most intricate.
        2 => (30..62u32).prop_map(Pattern::Noise),
        8 => (shapes, scale, 0..16usize).prop_map(|(shape, scale, shift)| Pattern::Shape { shape, scale, shift }),
    ]
}

pub fn sample() -> impl Strategy<Value = Sample> {
    sample_with_sides(side(), side())
}

pub fn sample_with_sides(
    width: impl Strategy<Value = usize>,
    height: impl Strategy<Value = usize>,
) -> impl Strategy<Value = Sample> {
    let flips = prop_oneof![Just(0), 0..40usize];
    (width, height, pattern(), flips, any::<bool>(), any::<u64>()).prop_map(
        |(width, height, pattern, flips, diagonal, seed)| {
            let mut random = Rand32::new(seed);
            let mut open = match pattern {
                Pattern::Noise(walls) => {
                    table(width, height, |_| random.rand_range(0..100) >= walls)
                }
                Pattern::Shape { shape, scale, shift } => {
                    let shrink = |cells: usize| cells.wrapping_sub(shift) / scale;
                    let side = |cells: usize| (cells.saturating_sub(shift) / scale).max(1);
                    let grid = shape.grid(side(width), side(height), seed).unwrap();
                    table(width, height, |p| grid.is_open(Point::new(shrink(p.x), shrink(p.y))))
                }
            };
            let mut anywhere = || {
                Point::new(random.rand_u32() as usize % width, random.rand_u32() as usize % height)
            };
            for Point { x, y } in (0..flips).map(|_| anywhere()) {
                open[y][x] ^= true;
            }
            let points = [(); 3].map(|()| {
                let point =
                    (0..50).map(|_| anywhere()).find(|p| open[p.y][p.x]).unwrap_or_default();
                open[point.y][point.x] = true;
                point
            });
            Sample { pattern, open, points, diagonal }
        },
    )
}

/// Numbers of every magnitude, and the very largest.
pub fn number() -> impl Strategy<Value = u64> {
    prop_oneof![
        2 => 0..20u64,
        4 => (any::<u64>(), 0..64).prop_map(|(bits, shift)| bits >> shift),
        1 => (0..8u64, 0..3).prop_map(|(less, shift)| (u64::MAX >> shift) - less + 4 * u64::from(shift > 0)),
    ]
}

/// A pair that a short random walk joins, so that the naive search can check large numbers.
pub fn walked_pair() -> impl Strategy<Value = (u64, u64)> {
    (number(), prop::collection::vec(0..3usize, 0..10)).prop_map(|(from, moves)| {
        let mut at = u128::from(from);
        let mut to = from;
        for choice in moves {
            at = [at.saturating_sub(1), at + 1, at * 2][choice];
            to = at.try_into().unwrap_or(to);
        }
        (from, to)
    })
}

pub fn rule() -> impl Strategy<Value = Rule> {
    let cost = || prop_oneof![Just(0), Just(1), 0..30u64];
    let step = || prop::option::weighted(0.7, cost());
    let factors =
        prop::collection::btree_map(prop_oneof![3 => 2..8u64, 1 => 2..40u64], cost(), 0..=4);
    (step(), step(), factors).prop_filter_map("a rule has a move", |(up, down, factors)| {
        let steps = [(Move::Up, up), (Move::Down, down)]
            .into_iter()
            .filter_map(|(step, cost)| Some((step, cost?)));
        Rule::new(
            steps.chain(factors.into_iter().map(|(factor, cost)| (Move::Times(factor), cost))),
        )
        .ok()
    })
}

/// A rule with a pair that is small enough for Dijkstra's algorithm. Some goals lie near a
/// multiple of one of the rule's factors, so that each factor is at times the best move.
pub fn question() -> impl Strategy<Value = (Rule, u64, u64)> {
    let from = prop_oneof![Just(0), 0..6u64, 0..100u64];
    let to = prop_oneof![0..6u64, 0..60u64, 0..600u64];
    (rule(), from, to, any::<prop::sample::Index>()).prop_map(|(rule, from, to, pick)| {
        match pick.get(&rule.moves().collect::<Vec<_>>()).0 {
            Move::Times(factor) if to < 60 => {
                (rule, from, ((from + to / 20) * factor + to % 3).saturating_sub(1))
            }
            _ => (rule, from, to),
        }
    })
}

#[test]
fn samples_reach_every_class_of_grid() {
    let samples = draws(sample());
    let widths: BTreeSet<_> = samples.iter().map(|sample| sample.size().0).collect();
    let heights: BTreeSet<_> = samples.iter().map(|sample| sample.size().1).collect();
    for side in EDGES.iter().flat_map(|edge| [edge - 1, *edge, edge + 1]).chain([1]) {
        assert!(widths.contains(&side) && heights.contains(&side), "no side of {side}");
    }
    let large: Vec<_> =
        samples.iter().filter(|sample| sample.size().0.min(sample.size().1) > 32).collect();
    let open_tenths = |sample: &Sample| {
        10 * sample.open.concat().iter().filter(|&&open| open).count()
            / (sample.size().0 * sample.size().1)
    };
    assert_eq!(samples.iter().map(open_tenths).collect::<BTreeSet<_>>(), (0..=10).collect());
    for wanted in [Shape::SnakeH, Shape::SnakeV, Shape::Spiral, Shape::Maze] {
        let is_wanted = |sample: &&Sample| matches!(sample.pattern, Pattern::Shape { shape, scale: 1, .. } if shape == wanted);
        assert!(large.iter().any(is_wanted), "no large {wanted:?}");
    }
    assert!(samples.iter().any(|sample| sample.size().0.max(sample.size().1) <= 32));
    assert!(
        large.iter().any(|sample| sample.diagonal) && large.iter().any(|sample| !sample.diagonal)
    );
}

#[test]
fn pairs_and_rules_reach_every_class() {
    let pairs = draws(walked_pair());
    assert!(pairs.iter().any(|&(from, _)| from == 0));
    assert!(pairs.iter().any(|&(from, to)| from > to));
    assert!(pairs.iter().any(|&(from, to)| from < 1 << 62 && to > 1 << 63));
    assert!(pairs.iter().any(|&(_, to)| to == u64::MAX));
    let rules = draws(rule());
    for costs in
        [None, Some(0), Some(1)].map(|up| [None, Some(0), Some(1)].map(|down| (up, down))).concat()
    {
        assert!(
            rules.iter().any(|rule| (rule.cost(Move::Up), rule.cost(Move::Down)) == costs),
            "{costs:?}"
        );
    }
    assert!(rules.iter().any(|rule| rule.moves().count() == 6));
    assert!(rules.iter().any(|rule| rule.cost(Move::Times(2)) == Some(0)));
}

//! The edge cases and the random ones of a judge of pairs.
//!
//! A textbook search in Python takes most of a second on a large pair, and may cover the whole
//! line for a small one too. So a planned file has at most ten pairs, and at most two large ones.

use super::between;
use super::pair_judge::{Pair, Pairs};
use oorandom::Rand32;

/// The most pairs in a file of ours.
const LONGEST: usize = 10;

pub fn edges(judge: &Pairs) -> Vec<(&'static str, Vec<Vec<Pair>>)> {
    let singles = single_pairs(judge.most)
        .map(|(name, pairs)| (name, pairs.into_iter().map(|pair| vec![pair]).collect()));
    let fit_all = |file: Vec<Pair>| {
        let pairs = file.into_iter().map(|pair| fitted(judge, pair)).collect::<Option<Vec<_>>>();
        pairs.filter(|pairs| pairs.len() <= judge.most_pairs())
    };
    let groups = several_pairs(judge.most).into_iter().chain(singles);
    groups.map(|(name, files)| (name, files.into_iter().filter_map(fit_all).collect())).collect()
}

/// Halving a pair until it is within the limits keeps the pattern of its bits.
fn fitted(judge: &Pairs, pair: Pair) -> Option<Pair> {
    let halved = |times: u32| pair.map(|number| (number >> times).max(judge.least));
    let within = (0..usize::BITS).map(halved).find(|&[n, k]| n.max(k) <= judge.most);
    within.filter(|pair| judge.allows(pair))
}

#[rustfmt::skip]
fn single_pairs(max: usize) -> [(&'static str, Vec<Pair>); 10] {
    // Doubling alone leads from `odd` to the limit.
    let odd = max >> max.trailing_zeros();
    let half = max / 2;
    let eighth = max / 8;
    [
        ("k-at-the-limit", vec![[0, max], [1, max], [max - 1, max], [half, max], [odd, max], [0, max - 1], [1, max - 1]]),
        ("n-above-k", vec![[max, 0], [max, 1], [max - 1, 0], [half, max / 4], [65536, 0], [1001, 0], [300, 7]]),
        ("n-at-the-limit", vec![[max, max], [max, max - 1], [max - 1, max - 1], [max, half]]),
        ("route-passes-k", vec![[half, max - 1], [odd, max - 1], [1, 65535], [0, 32767], [3, 98303], [16, 31], [1, 1023]]),
        ("doubling-passes-the-limit", vec![[half + 1, max], [half + 1, max - 1], [65536, 100_000], [max - 2, max], [max - max / 100, max - 1], [max / 4 + 1, max], [max / 5 * 3, max - 2]]),
        ("longest-answers", vec![[6 * eighth, max], [6 * eighth - 1, max], [6 * eighth + 1, max - 1], [3 * eighth, max], [3 * eighth - 1, max - 1], [3 * eighth / 2, max], [15_964, 89_498]]),
        ("steps-down-before-doubling", vec![[1100, 65536], [40_000, 65536], [9000, 65537], [600, 1024], [70, 2047]]),
        ("steps-up-before-doubling", vec![[900, 65536], [28_000, 65536], [7000, 65535], [450, 1024]]),
        ("alternating-bits", vec![[0, 87_381], [1, 43_690], [0, 87_383], [2, 93_622], [0, 56_173], [1, 78_643]]),
        ("powers-of-two", vec![[0, 65536], [1, 65537], [32768, 65536], [32767, 65535], [255, 256], [0, 4096]]),
    ]
}

#[rustfmt::skip]
fn several_pairs(max: usize) -> [(&'static str, Vec<Vec<Pair>>); 5] {
    let up = [1, max - 1];
    let down = [max, 1];
    let varied = (0..LONGEST).map(|index| [1 + index * 7 % 10, 3 + index * index * 13 % 97]);
    [
        ("small-pair-after-large", vec![vec![up, [5, 17]], vec![down, [5, 17]], vec![up, [17, 5]], vec![[max, max - 1], [3, 10]]]),
        ("large-pair-after-another", vec![vec![[5, 17], up], vec![up, [max / 2 + 9, max]], vec![[3, max], down], vec![[max - 9, max], [max, max - 9]]]),
        ("same-pair-again", vec![vec![[5, 17]; 2], vec![up; 2], vec![[max - 20, max]; 2], vec![down; 2]]),
        ("equal-pair-among-others", vec![vec![[7, 7], [5, 17]], vec![[5, 17], [9, 9], [3, 10]], vec![[3, 10], [0, 0], [5, 17]], vec![[17, 5], [5, 17], [17, 5]]]),
        ("many-pairs", vec![varied.collect(), vec![[5, 17]; LONGEST]]),
    ]
}

/// More large pairs than a slow program has time for. They overflow a queue that is not rewound.
pub fn marathon(judge: &Pairs, pairs: usize) -> Option<Vec<Pair>> {
    let pairs = pairs.min(judge.most_pairs()).min(3 * LONGEST);
    let pair = |index: usize| [judge.least + index, judge.most - index];
    let there_or_back =
        |index| if index % 2 == 0 { pair(index) } else { [pair(index)[1], pair(index)[0]] };
    (pairs > 2).then(|| (0..pairs).map(there_or_back).collect())
}

/// Up to four pairs, of which at most two are large.
pub fn random_file(judge: &Pairs, random: &mut Rand32) -> Vec<Pair> {
    let count = between(random, 1, judge.most_pairs().min(4));
    let mut file = Vec::new();
    while file.len() < count {
        let max = if file.len() < 2 { judge.most } else { judge.most / 100 };
        if let Some(pair) = fitted(judge, random_pair(max, random)) {
            file.insert(between(random, 0, file.len()), pair);
        }
    }
    file
}

/// Uniform pairs nearly all have dull answers, so most are drawn in other ways.
fn random_pair(max: usize, random: &mut Rand32) -> Pair {
    let of_any_magnitude = |random: &mut Rand32| between(random, 0, max) >> between(random, 0, 12);
    let k =
        if between(random, 0, 2) == 0 { between(random, 0, max) } else { of_any_magnitude(random) };
    match between(random, 0, 7) {
        0 => [between(random, 0, max), between(random, 0, max)],
        1 => [between(random, 0, k), k],
        2 => [between(random, 0, 10), k],
        3 => [of_any_magnitude(random), max.saturating_sub(between(random, 0, 40))],
        4 => [between(random, 0, 60), between(random, 0, 200)],
        5 => [of_any_magnitude(random), k],
        // N lies near a half of a half of K, or midway between two, where the choice is close.
        _ => {
            let near = (k * between(random, 2, 3)) >> between(random, 2, 9);
            [(near + between(random, 0, 6)).saturating_sub(3), k]
        }
    }
}

//! Catch That Cow and its relatives: files of pairs `N K`.

use super::cut_off::cost_up_to;
use super::pair_judge::{Framing, Pair, Pairs};
use super::{NEAR, Problem, Tokens, expect, halvings, pair_draws, route};
use crate::judge::explain;
use floodline::format::{self, CowReader, Mode};
use floodline::line::{Route, Rule};
use oorandom::Rand32;
use std::io::{self, Read, Write};

/// Single pairs are enumerated up to these numbers: always, given time, and while shrinking.
const SINGLES_UP_TO: [usize; 3] = [10, 20, 50];
/// A file of two pairs is larger than any of one, but state that is left over shows only there. So
/// those of the least number come after the single pairs up to 2, those that have the next number
/// too after 5, and so on.
const DOUBLES_AFTER: [usize; 4] = [2, 5, 12, 21];
/// Below so many moves, even trying every sequence of them is quick.
const FEW_MOVES: u128 = 8;

impl Pairs {
    fn rule(&self) -> Rule {
        self.moves.parse().expect("the table's moves are a rule")
    }

    fn route(&self, &[n, k]: &Pair) -> Route {
        self.rule().route(n as u64, k as u64).ok().flatten().expect("the moves join every pair")
    }

    /// Every pair whose larger number is `large`, in order of size.
    fn with_larger(&self, large: usize) -> impl Iterator<Item = Pair> + Clone {
        let unequal = (0..large).flat_map(move |small| [[small, large], [large, small]]);
        unequal.chain([[large, large]]).filter(|pair| self.allows(pair))
    }

    /// Every file of two pairs whose largest number is `large`, in order of size.
    fn doubles(&self, large: usize) -> Vec<Vec<Pair>> {
        let pairs = || (0..=large).flat_map(|large| self.with_larger(large));
        let files = pairs().flat_map(|first| pairs().map(move |second| vec![first, second]));
        let mut files: Vec<_> = files.filter(|file| file.as_flattened().contains(&large)).collect();
        files.sort_by_key(|file| self.size(file));
        files
    }

    fn smallest_up_to(&self, top: usize) -> impl Iterator<Item = Vec<Pair>> {
        (0..=top).flat_map(|large| {
            let turn = DOUBLES_AFTER.iter().position(|&after| after == large);
            let doubles = turn.filter(|_| self.most_parts() > 1).map(|turn| self.least + turn);
            let singles = self.with_larger(large).map(|pair| vec![pair]);
            singles.chain(doubles.into_iter().flat_map(|large| self.doubles(large)))
        })
    }
}

impl Problem for Pairs {
    type Part = Pair;
    const PART: &str = "pair";

    fn sample(&self) -> Vec<Pair> {
        vec![self.sample]
    }

    fn smallest(&self) -> impl Iterator<Item = Vec<Pair>> {
        self.smallest_up_to(SINGLES_UP_TO[2])
    }

    fn always_and_usual(&self) -> [usize; 2] {
        [0, 1].map(|index| self.smallest_up_to(SINGLES_UP_TO[index]).count())
    }

    fn follows_all_smaller(&self, case: &[Pair]) -> bool {
        case.len() == 1
    }

    fn edges(&self) -> Vec<(&'static str, Vec<Vec<Pair>>)> {
        pair_draws::edges(self)
    }

    fn random(&self, random: &mut Rand32) -> Vec<Pair> {
        pair_draws::random_file(self, random)
    }

    fn marathon(&self, parts: usize) -> Option<Vec<Pair>> {
        pair_draws::marathon(self, parts)
    }

    fn read(&self, reader: impl Read) -> Result<Vec<Option<Pair>>, format::Error> {
        let mut reader = CowReader::new(reader, Mode::Lenient);
        let mut pairs = Vec::new();
        while let Some(pair) = reader.next_pair()? {
            let pair = [pair.from, pair.to].map(|number| number.try_into().unwrap_or(usize::MAX));
            pairs.push(Some(pair).filter(|pair| self.allows(pair)));
        }
        Ok(pairs)
    }

    fn limits(&self) -> String {
        let differ = if self.may_be_equal { "" } else { ", and differ" };
        format!("the two numbers go from {} to {}{differ}", self.least, self.most)
    }

    fn most_parts(&self) -> usize {
        self.most_pairs()
    }

    fn text(&self, case: &[Pair]) -> String {
        let is_counted = matches!(self.framing, Framing::Counted { .. });
        let count = is_counted.then(|| format!("{}\n", case.len()));
        count.into_iter().chain(case.iter().map(|[n, k]| format!("{n} {k}\n"))).collect()
    }

    fn answer(&self, pair: &Pair) -> String {
        let route = self.route(pair);
        if !self.wants_route {
            return format!("{}\n", route.cost());
        }
        format!("{}\n{}\n", route.cost(), route::positions(pair[0] as u64, &route))
    }

    fn explain(&self, pair: &Pair, out: impl Write) -> io::Result<()> {
        explain::route(&self.route(pair), out)
    }

    fn cause_of(&self, pair @ &[n, k]: &Pair, printed: i64) -> Option<String> {
        let printed = u64::try_from(printed)
            .ok()
            .filter(|&printed| u128::from(printed) > self.route(pair).cost())?;
        let explains =
            |&top: &usize| cost_up_to(&self.rule(), *pair, top).is_none_or(|cost| cost == printed);
        let top = [self.most, n.max(k)].into_iter().find(explains)?;
        Some(format!(
            "The search is cut off too soon: every shortest route from {n} to {k} goes past {top}."
        ))
    }

    fn needs_marks(&self, pair: &Pair) -> bool {
        (FEW_MOVES..NEAR.into()).contains(&self.route(pair).cost())
    }

    fn has_many_answers(&self) -> bool {
        self.wants_route
    }

    fn grade(&self, pair: &Pair, printed: Tokens<'_, '_>) -> Result<(), String> {
        let cost = expect(&self.route(pair).cost().to_string(), printed.next());
        if !self.wants_route {
            return cost;
        }
        match (cost, route::replay(&self.rule(), pair.map(|end| end as u64), printed)) {
            (Err(cost), Err(route)) => Err(format!("{cost}; {route}")),
            (cost, route) => cost.and(route),
        }
    }

    fn size(&self, case: &[Pair]) -> [usize; 4] {
        let numbers = || case.as_flattened().iter().copied();
        let starts = case.iter().map(|[n, _]| n).sum();
        [case.len(), numbers().max().unwrap_or(0), numbers().sum(), starts]
    }

    fn simpler_parts(&self, &[n, k]: &Pair) -> impl Iterator<Item = Pair> {
        let bold = [
            [self.least, k],
            [n, self.least],
            [n / 2, k / 2],
            [n.div_ceil(2), k.div_ceil(2)],
            [n, k / 2],
            [n, k.div_ceil(2)],
        ];
        let cuts = halvings(n.max(k))
            .flat_map(|cut| [(cut, cut), (cut, 2 * cut), (0, cut), (cut, 0)])
            .filter_map(move |(from_n, from_k)| {
                Some([n.checked_sub(from_n)?, k.checked_sub(from_k)?])
            });
        bold.into_iter().chain(cuts).filter(|pair| self.allows(pair))
    }
}

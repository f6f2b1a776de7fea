//! Which cases a run has: the smallest, then edges, then random ones, and none twice.

use super::{Case, Problem};
use oorandom::Rand32;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

#[derive(clap::Args)]
pub struct PlanArgs {
    /// This many cases, shared among the smallest, the edges and random ones [default: about 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub cases: Option<u32>,
    /// The same seed gives the same random cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
}

/// Random cases in a plan of the default size.
const USUAL_RANDOM: usize = 600;

impl PlanArgs {
    pub fn plan<'a, P: Problem>(&self, problem: &'a P) -> Plan<'a, P> {
        // The sample, and then one of each group, so that a short plan still has every kind.
        let groups = problem.edges();
        let rounds = groups.iter().map(|(_, cases)| cases.len()).max().unwrap_or(0);
        let round = |index| {
            groups.iter().filter_map(move |(name, cases): &(_, Vec<Case<P>>)| {
                Some((*name, cases.get(index).cloned()?))
            })
        };
        let mut edges = vec![("sample", problem.sample())];
        edges.extend((0..rounds).flat_map(round));

        let [always_smallest, usual] = problem.always_and_usual();
        let len = self.cases.map_or(usual + edges.len() + USUAL_RANDOM, |cases| cases as usize);
        let most_edges = edges.len().min(len.div_ceil(3));
        let smallest = usual.min((len - most_edges).div_ceil(2));
        Plan { problem, len, always_smallest, smallest, most_edges, edges, seed: self.seed }
    }
}

pub struct Plan<'a, P: Problem> {
    problem: &'a P,
    pub len: usize,
    /// How many of the smallest are run however slow the program is.
    pub always_smallest: usize,
    smallest: usize,
    most_edges: usize,
    edges: Vec<(&'static str, Case<P>)>,
    seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Smallest,
    Edge,
    Random,
}

pub struct Planned<P: Problem> {
    pub step: Step,
    pub name: &'static str,
    pub case: Case<P>,
}

impl<P: Problem> Plan<'_, P> {
    /// The sample is always among them.
    pub fn cases(&self) -> impl Iterator<Item = Planned<P>> {
        let mut seen = HashSet::new();
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let mut is_new = move |planned: &Planned<P>| {
            seen.insert(hasher.hash_one(self.problem.text(&planned.case)))
        };
        let named = |step, name, case| Planned { step, name, case };
        let smallest = self.problem.smallest().map(|case| named(Step::Smallest, "smallest", case));
        let mut fixed: Vec<_> = smallest.take(self.smallest).filter(&mut is_new).collect();
        let edges = self.edges.iter().map(|(name, case)| named(Step::Edge, name, case.clone()));
        fixed.extend(edges.filter(&mut is_new).take(self.most_edges));

        let mut random = Rand32::new(self.seed);
        let draw = move || named(Step::Random, "random", self.problem.random(&mut random));
        fixed.into_iter().chain(std::iter::repeat_with(draw).filter(is_new)).take(self.len)
    }
}

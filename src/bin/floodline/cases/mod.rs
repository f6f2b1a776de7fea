//! The judge files that `check` runs and `gen` writes: the smallest, then edges, then random ones.

mod cow;
mod room;
mod tiles;

pub use cow::CowCase;
pub use tiles::TilesCase;

use floodline::format;
use oorandom::Rand32;
use std::io::{self, Read, Write};

/// One input file of a problem. It always keeps to the judge's format and limits.
pub trait Case: Clone {
    /// How many of [`Case::smallest`] are run however slow the program is.
    const ALWAYS: usize;
    /// How many are run before the edges, given time.
    const USUAL: usize;

    /// Every case in order of size, as far as a search may care to go.
    fn smallest() -> impl Iterator<Item = Self>;
    /// Groups of cases, each named for what it breaks.
    fn edges() -> Vec<(&'static str, Vec<Self>)>;
    fn random(random: &mut Rand32) -> Self;
    /// Reads a learner's own file. `None` stands for a case beyond the judge's limits.
    fn read(reader: impl Read) -> Result<Vec<Option<Self>>, format::Error>;

    fn text(&self) -> String;
    fn answer(&self) -> String;
    /// Writes the answer with its reason.
    fn explain(&self, out: impl Write) -> io::Result<()>;

    /// Compared part by part.
    fn size(&self) -> [usize; 3];
    /// Cases like this one, most of them smaller, the boldest cuts first.
    fn simpler(&self) -> impl Iterator<Item = Self>;
}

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
    pub fn plan<C: Case>(&self) -> Plan<C> {
        // One of each group first, so that a short plan still has every kind.
        let groups = C::edges();
        let rounds = groups.iter().map(|(_, cases)| cases.len()).max().unwrap_or(0);
        let round = |index| {
            groups.iter().filter_map(move |(name, cases): &(_, Vec<C>)| {
                Some((*name, cases.get(index).cloned()?))
            })
        };
        let mut edges: Vec<_> = (0..rounds).flat_map(round).collect();

        let total =
            self.cases.map_or(C::USUAL + edges.len() + USUAL_RANDOM, |cases| cases as usize);
        edges.truncate((total + 1) / 3);
        let smallest = C::USUAL.min((total - edges.len()).div_ceil(2));
        Plan { smallest, random: total - smallest - edges.len(), edges, seed: self.seed }
    }
}

pub struct Plan<C> {
    smallest: usize,
    edges: Vec<(&'static str, C)>,
    random: usize,
    seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Smallest,
    Edge,
    Random,
}

pub struct Planned<C> {
    pub step: Step,
    pub name: &'static str,
    pub case: C,
}

impl<C: Case> Plan<C> {
    pub fn len(&self) -> usize {
        self.smallest + self.edges.len() + self.random
    }

    pub fn cases(&self) -> impl Iterator<Item = Planned<C>> {
        let mut random = Rand32::new(self.seed);
        let smallest = C::smallest().take(self.smallest).map(|case| Planned {
            step: Step::Smallest,
            name: "smallest",
            case,
        });
        let edges =
            self.edges.iter().cloned().map(|(name, case)| Planned { step: Step::Edge, name, case });
        let random = (0..self.random).map(move |_| Planned {
            step: Step::Random,
            name: "random",
            case: C::random(&mut random),
        });
        smallest.chain(edges).chain(random)
    }
}

/// The powers of two from the greatest within `most` down to 1.
fn halvings(most: usize) -> impl Iterator<Item = usize> + Clone {
    (0..usize::BITS - most.leading_zeros()).rev().map(|power| 1 << power)
}

/// A number from `least` to `most`.
fn between(random: &mut Rand32, least: usize, most: usize) -> usize {
    random.rand_range(least as u32..most as u32 + 1) as usize
}

//! The judge files that `check` runs and `gen` writes.

mod cut_off;
mod judges;
mod pair_draws;
mod pair_judge;
mod pairs;
mod plan;
mod room;
mod route;
mod tiles;

pub use judges::{JUDGES, Judge, Kind};
pub use plan::{PlanArgs, Planned, Step};

use crate::terminal::report::escaped;
use floodline::format;
use oorandom::Rand32;
use std::io::{self, Read, Write};

/// An answer below this is found with little work.
const NEAR: u64 = 50;

/// One input file, as its rooms or pairs.
pub type Case<P> = Vec<<P as Problem>::Part>;

/// What a program printed, split at blanks.
pub type Tokens<'a, 'b> = &'a mut dyn Iterator<Item = &'b [u8]>;

/// What a judge asks. Every case that it gives keeps to the judge's format and limits.
pub trait Problem {
    /// What gets an answer of its own: a room, or a pair.
    type Part: Clone;
    /// The word for a part.
    const PART: &str;

    /// The statement's own example.
    fn sample(&self) -> Case<Self>;
    /// The small cases, as far as a search may care to go.
    fn smallest(&self) -> impl Iterator<Item = Case<Self>>;
    /// How many of those are run however slow the program is, and how many given time.
    fn always_and_usual(&self) -> [usize; 2];
    /// Whether every smaller case comes before this one of [`Problem::smallest`].
    fn follows_all_smaller(&self, case: &[Self::Part]) -> bool;
    /// Groups of cases, each named for what it breaks.
    fn edges(&self) -> Vec<(&'static str, Vec<Case<Self>>)>;
    fn random(&self, random: &mut Rand32) -> Case<Self>;

    /// A file of up to `parts` parts that each take the longest, if the edges have none so long.
    fn marathon(&self, _parts: usize) -> Option<Case<Self>> {
        None
    }

    /// Reads a learner's own file. `None` stands for a part that the judge does not allow.
    fn read(&self, reader: impl Read) -> Result<Vec<Option<Self::Part>>, format::Error>;
    /// Says in words which parts the judge allows.
    fn limits(&self) -> String;
    /// The most parts in a file.
    fn most_parts(&self) -> usize;

    fn text(&self, case: &[Self::Part]) -> String;
    /// The lines that answer a part.
    fn answer(&self, part: &Self::Part) -> String;
    /// Writes the reason for that answer, if the input does not show it.
    fn explain(&self, _part: &Self::Part, _out: impl Write) -> io::Result<()> {
        Ok(())
    }
    /// A sentence on why a program would print this wrong number, if that shows why.
    fn cause_of(&self, part: &Self::Part, printed: i64) -> Option<String>;
    /// Whether the part is little work for a search that marks its cells, and too much for one that does not.
    fn needs_marks(&self, part: &Self::Part) -> bool;
    /// Whether a part has more than one right answer.
    fn has_many_answers(&self) -> bool {
        false
    }
    /// Takes a part's answer from `printed`, and says what is wrong with it.
    fn grade(&self, part: &Self::Part, printed: Tokens<'_, '_>) -> Result<(), String> {
        expect(self.answer(part).trim_end(), printed.next())
    }

    /// Compared number by number.
    fn size(&self, case: &[Self::Part]) -> [usize; 4];
    /// Parts like this one, most of them smaller, the boldest cuts first.
    fn simpler_parts(&self, part: &Self::Part) -> impl Iterator<Item = Self::Part>;

    fn answers(&self, case: &[Self::Part]) -> String {
        case.iter().map(|part| self.answer(part)).collect()
    }

    /// Cases with fewer parts, and then with one part made simpler.
    fn simpler(&self, case: &[Self::Part]) -> impl Iterator<Item = Case<Self>> {
        let len = case.len();
        let spliced = move |first: usize, count: usize, new: Option<Self::Part>| {
            [&case[..first], new.as_slice(), &case[len.min(first + count)..]].concat()
        };
        let fewer = halvings(len.saturating_sub(1)).flat_map(move |count| {
            (0..len).step_by(count).map(move |first| spliced(first, count, None))
        });
        let smaller = case.iter().enumerate().flat_map(move |(index, part)| {
            self.simpler_parts(part).map(move |part| spliced(index, 1, Some(part)))
        });
        fewer.chain(smaller)
    }

    /// The first thing that is wrong with a program's output.
    fn mistake(&self, case: &[Self::Part], output: &[u8]) -> Option<Mistake> {
        let printed = &mut output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        for (index, part) in case.iter().enumerate() {
            let first = printed.clone().next();
            if let Err(cause) = self.grade(part, printed) {
                let number = first.and_then(|token| str::from_utf8(token).ok()?.parse().ok());
                return Some(Mistake { part: Some(index), number, cause });
            }
        }
        let cause = format!("your program went on to print {}", quoted(printed.next()?));
        Some(Mistake { part: None, number: None, cause })
    }
}

pub struct Mistake {
    /// `None` if it comes after the last answer.
    pub part: Option<usize>,
    /// What the program printed for that part, if that is a number.
    pub number: Option<i64>,
    pub cause: String,
}

fn expect(answer: &str, printed: Option<&[u8]>) -> Result<(), String> {
    if printed == Some(answer.as_bytes()) {
        return Ok(());
    }
    let printed = printed.map_or("nothing for it".to_string(), quoted);
    Err(format!("the answer is {answer}, and your program printed {printed}"))
}

/// A token of the program's, for a message.
fn quoted(token: &[u8]) -> String {
    const SHOWN: usize = 40;
    let start = escaped(&String::from_utf8_lossy(&token[..token.len().min(SHOWN)]));
    format!("\"{start}{}\"", if token.len() > SHOWN { "..." } else { "" })
}

/// The powers of two from the greatest within `most` down to 1.
fn halvings(most: usize) -> impl Iterator<Item = usize> + Clone {
    (0..usize::BITS - most.leading_zeros()).rev().map(|power| 1 << power)
}

/// A number from `least` to `most`.
fn between(random: &mut Rand32, least: usize, most: usize) -> usize {
    random.rand_range(least as u32..most as u32 + 1) as usize
}

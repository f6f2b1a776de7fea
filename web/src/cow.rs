//! Catch That Cow: the answer for a pair, and what a search by a queue reaches in each minute.

use crate::queue::Search;
use crate::{Mistakes, Refusal};
use floodline::format::{CowReader, Mode};
use floodline::line::{self, Rule};
use serde::Serialize;

/// The judge's limit on N and K.
const GREATEST: u64 = 100_000;
/// A longer line is not drawn.
const MOST_DRAWN: usize = 120;
/// A search ends here. No right one does a third as much.
const MOST_WORK: u64 = 1_000_000;

#[derive(Serialize)]
pub struct Answer {
    pub n: usize,
    pub k: usize,
    pub moves: u64,
    /// A right route.
    pub legs: Vec<Leg>,
    /// K, and each half of it that halving tries.
    pub halves: Vec<usize>,
    pub trace: Trace,
}

#[derive(Serialize)]
pub struct Leg {
    pub step: String,
    pub count: u64,
    pub to: u64,
}

#[derive(Serialize)]
pub struct Trace {
    /// The last position that it may visit.
    pub top: usize,
    /// How many positions join the queue for each minute.
    pub sizes: Vec<u32>,
    /// If the line is short enough to draw: for each position, the minute at which it first joined.
    pub minutes: Option<Vec<Option<u32>>>,
    /// Its answer, unless it was stopped first.
    pub found: Option<u32>,
    pub work: u64,
}

pub fn answer(text: &str, mistakes: Mistakes) -> Result<Answer, Refusal> {
    let mut reader = CowReader::new(text.as_bytes(), Mode::Lenient);
    let (Some(pair), None) = (reader.next_pair()?, reader.next_pair()?) else {
        return Err(Refusal::past_limit("one pair, N and K".to_string()));
    };
    if pair.from.max(pair.to) > GREATEST {
        return Err(Refusal::past_limit(format!("numbers up to {GREATEST}, as the judge does")));
    }
    let route =
        Rule::default().route(pair.from, pair.to).ok().flatten().expect("+1 and -1 join any pair");
    let legs = route.legs().iter().map(|leg| Leg {
        step: leg.step.to_string(),
        count: leg.count,
        to: leg.to as u64,
    });
    let (n, k) = (pair.from as usize, pair.to as usize);
    let halves = std::iter::successors(Some(k), |&low| (low > n).then_some(low / 2)).collect();
    Ok(Answer {
        n,
        k,
        moves: line::min_steps(pair.from, pair.to),
        legs: legs.collect(),
        halves,
        trace: trace(n, k, mistakes),
    })
}

/// It goes on until K leaves the queue. By then a right search has found all of that minute.
fn trace(n: usize, k: usize, mistakes: Mistakes) -> Trace {
    let top = n.max(k + usize::from(!mistakes.short));
    let moves =
        |at: usize| [at.wrapping_sub(1), at + 1, 2 * at].map(|next| (next <= top).then_some(next));
    let (mut search, mut minutes, mut sizes) =
        (Search::new(top + 1, n, mistakes), vec![None; n.max(k + 1) + 1], vec![1]);
    minutes[n] = Some(0);
    let found = loop {
        let Some(((at, minute), added)) = search.step(moves).filter(|_| search.work <= MOST_WORK)
        else {
            break None;
        };
        if at == k {
            break Some(minute);
        }
        for (next, minute) in added {
            sizes.resize(sizes.len().max(minute as usize + 1), 0);
            sizes[minute as usize] += 1;
            minutes[next].get_or_insert(minute);
        }
    };
    if let Some(last) = found {
        sizes.truncate(last as usize + 1);
    }
    Trace { top, sizes, minutes: (top <= MOST_DRAWN).then_some(minutes), found, work: search.work }
}

//! The least cost under any rule, found by dividing back from the goal.
//!
//! # Why it is right
//!
//! Let `f(v)` be the least cost from N to `v`. Among the cheapest routes take one with the fewest
//! moves. No change below raises the cost and each shortens the route, so a cost of 0 is no
//! exception.
//!
//! 1. If `v <= N`, the route walks straight down: only -1 leads down, and by one at a time.
//!    Without -1, only `v = N` can be reached.
//! 2. Otherwise the route either never multiplies, and walks straight up, or has a last
//!    multiplication, from `q` to `q * M`. After that it walks one way only, since +1 and -1
//!    together cancel.
//! 3. That walk has fewer than M steps, since M of them after the multiplication end where one of
//!    the same kind before it does. That one is legal: M steps down from `q * M` need `q >= 1`.
//! 4. So `q` is `v / M` rounded down, which needs +1, or rounded up, which needs -1. If M divides
//!    `v`, it needs neither.
//! 5. `q < v`, so the recursion ends. The only exception is `v = 1` rounded up to 1, which is a
//!    loop, and is left out. `v = 1` comes up only when N is 0, where the first useful move is +1.
//!
//! Rounding twice strays no further than rounding once, so every `v` that is met is K divided by a
//! product of multipliers, rounded down or up. Each is solved once. With four multipliers there
//! are at most about 120,000 of them.

use super::{Leg, LineError, Move, Route, Rule};
use std::collections::HashMap;

impl Rule {
    /// Returns the least cost from `from` to `to`, or `None` if there is no way.
    ///
    /// With `m` multipliers, time and memory grow as the `m`th power of `log(to / from)`:
    /// microseconds for one, and at worst tens of milliseconds and a few megabytes for four.
    ///
    /// # Errors
    /// If the least cost is too large for a `u128`.
    pub fn min_cost(&self, from: u64, to: u64) -> Result<Option<u128>, LineError> {
        Search::new(self, from).total(to)
    }

    /// Returns a cheapest route from `from` to `to`, or `None` if there is no way.
    ///
    /// Time and memory are those of [`Rule::min_cost`].
    ///
    /// ```
    /// use floodline::line::{Move, Rule};
    ///
    /// let route = Rule::default().route(100_000, 0)?.expect("-1 leads there");
    /// assert_eq!((route.legs()[0].step, route.legs()[0].count), (Move::Down, 100_000));
    /// assert_eq!(route.cost(), 100_000);
    /// # Ok::<(), floodline::line::LineError>(())
    /// ```
    ///
    /// # Errors
    /// If the least cost is too large for a `u128`.
    pub fn route(&self, from: u64, to: u64) -> Result<Option<Route>, LineError> {
        let mut search = Search::new(self, from);
        if search.total(to)?.is_none() {
            return Ok(None);
        }
        let mut backward = Vec::new();
        let mut at = to;
        while let Some(Way { last: Some(last), .. }) = search.best(at) {
            let jump = last.leg();
            backward.extend(search.walk(jump.to, at));
            backward.push(jump);
            at = last.from;
        }
        backward.extend(search.walk(from.into(), at));
        Ok(Some(Route::new(backward.into_iter().rev())))
    }
}

/// The best way to a position.
#[derive(Clone, Copy)]
struct Way {
    /// It stops at `u128::MAX`, which stands for any cost that is too large.
    cost: u128,
    /// The last multiplication, if there is one.
    last: Option<Jump>,
}

#[derive(Clone, Copy)]
struct Jump {
    from: u64,
    factor: u64,
    cost: u64,
}

impl Jump {
    fn leg(self) -> Leg {
        let from = u128::from(self.from);
        let to = from * u128::from(self.factor);
        Leg { step: Move::Times(self.factor), count: 1, from, to, cost: self.cost.into() }
    }
}

struct Search<'a> {
    rule: &'a Rule,
    start: u64,
    /// The least cost of each position that has been solved.
    known: HashMap<u64, Option<u128>>,
}

impl Search<'_> {
    fn new(rule: &Rule, start: u64) -> Search<'_> {
        Search { rule, start, known: HashMap::new() }
    }

    fn total(&mut self, goal: u64) -> Result<Option<u128>, LineError> {
        match self.cost(goal) {
            Some(u128::MAX) => Err(LineError::CostOverflow),
            cost => Ok(cost),
        }
    }

    fn cost(&mut self, goal: u64) -> Option<u128> {
        if let Some(&cost) = self.known.get(&goal) {
            return cost;
        }
        let cost = self.best(goal).map(|way| way.cost);
        self.known.insert(goal, cost);
        cost
    }

    fn best(&mut self, goal: u64) -> Option<Way> {
        let mut best =
            self.walk(self.start.into(), goal).map(|leg| Way { cost: leg.cost, last: None });
        if goal <= self.start {
            return best;
        }
        for (factor, cost) in self.rule.multipliers() {
            for from in (goal / factor..=goal.div_ceil(factor)).filter(|&from| from < goal) {
                let jump = Jump { from, factor, cost };
                let Some(after) = self.walk(jump.leg().to, goal) else { continue };
                let Some(before) = self.cost(from) else { continue };
                let cost = before.saturating_add(cost.into()).saturating_add(after.cost);
                if best.is_none_or(|best| cost < best.cost) {
                    best = Some(Way { cost, last: Some(jump) });
                }
            }
        }
        best
    }

    /// The straight walk between positions less than 2^64 apart, if the rule has the move for it.
    fn walk(&self, from: u128, to: u64) -> Option<Leg> {
        let to = u128::from(to);
        let (step, count) = (if from < to { Move::Up } else { Move::Down }, from.abs_diff(to));
        let each = if count == 0 { 0 } else { self.rule.cost(step)? };
        Some(Leg { step, count: count as u64, from, to, cost: count * u128::from(each) })
    }
}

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
//! 5. Nothing is gained by dividing 1 or 0, since from N = 0 the first useful move is +1.
//!
//! # Why it is fast
//!
//! The quotients of two neighbours, rounded either way, are again two neighbours. So all that
//! matters is one *pair* for each product P of multipliers: `K / P` rounded down, and the number
//! after it. With four multipliers there are at most about 42,000 pairs.
//!
//! Pairs are met from K downward, so a pair's costs to K are final when its turn comes. Dividing
//! keeps their order. So each multiplier has a cursor that moves down the list of pairs, and the
//! next pair is the greatest of the cursors' quotients: no table and no heap is needed.

use super::{Leg, LineError, Move, Route, Rule};

impl Rule {
    /// Returns the least cost from `from` to `to`, or `None` if there is no way.
    ///
    /// With `m` multipliers, time and memory grow as the `m`th power of `log(to / from)`:
    /// microseconds for one, and at worst some milliseconds and megabytes for four.
    ///
    /// # Errors
    /// If the least cost is too large for a `u128`.
    pub fn min_cost(&self, from: u64, to: u64) -> Result<Option<u128>, LineError> {
        Ok(self.first_stop(from, &self.pairs(from, to))?.map(|(cost, _)| cost))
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
        let pairs = self.pairs(from, to);
        let Some((_, mut stop)) = self.first_stop(from, &pairs)? else { return Ok(None) };
        let position = |stop: usize| pairs[stop / 2].low + stop as u64 % 2;
        let mut legs = Vec::from_iter(self.walk(from.into(), position(stop)));
        while stop != GOAL {
            let Onward { multiplier, next } = pairs[stop / 2].onward[stop % 2];
            let (factor, cost) =
                self.multipliers().nth(multiplier.into()).expect("it is this rule's");
            let from = u128::from(position(stop));
            let to = from * u128::from(factor);
            stop = next as usize;
            legs.push(Leg { step: Move::Times(factor), count: 1, from, to, cost: cost.into() });
            legs.extend(self.walk(to, position(stop)));
        }
        Ok(Some(Route::new(legs.into_iter())))
    }

    /// Every pair that a cheapest route may pass, from `goal` downward.
    fn pairs(&self, start: u64, goal: u64) -> Vec<Quotients> {
        let up = self.cost(Move::Up);
        let down = self.cost(Move::Down);
        let mut pairs = vec![Quotients { cost: [0, NO_WAY], ..Quotients::new(goal) }];
        let cursor = |(factor, cost)| Cursor { factor, cost, index: 0, quotient: goal / factor };
        let mut cursors: Vec<Cursor> = self.multipliers().map(cursor).collect();
        // The greatest pair that some multiplier has yet to divide. Below the start, none need be.
        let mut undivided = goal;
        while let Some(low) = cursors
            .iter()
            .map(|cursor| cursor.quotient)
            .max()
            .filter(|_| undivided >= start && pairs[pairs.len() - 1].low > 0)
        {
            let mut pair = Quotients::new(low);
            for (cursor, multiplier) in cursors.iter_mut().zip(0..) {
                while cursor.quotient == low
                    && let Some(above) = pairs.get(cursor.index)
                {
                    for side in 0..2 {
                        let past = above.low - low * cursor.factor + side as u64;
                        let onward = Onward { multiplier, next: (2 * cursor.index + side) as u32 };
                        let cost = add(above.cost[side], cursor.cost.into());
                        pair.offer(0, add(cost, price(past, up)), onward);
                        pair.offer(1, add(cost, price(cursor.factor - past, down)), onward);
                    }
                    cursor.index += 1;
                    cursor.quotient =
                        pairs.get(cursor.index).map_or(low, |next| next.low) / cursor.factor;
                }
            }
            pairs.push(pair);
            undivided = pairs[cursors.iter().map(|cursor| cursor.index).min().unwrap_or(0)].low;
        }
        pairs
    }

    /// The least cost, and the stop to which a cheapest route first walks.
    fn first_stop(
        &self,
        start: u64,
        pairs: &[Quotients],
    ) -> Result<Option<(u128, usize)>, LineError> {
        let up = self.cost(Move::Up);
        let down = self.cost(Move::Down);
        let totals = pairs.iter().flat_map(|pair| {
            // The number after `u64::MAX` has no way on, so where it lies does not matter.
            let walk = |at: u64| price(start.abs_diff(at), if start < at { up } else { down });
            [add(pair.cost[0], walk(pair.low)), add(pair.cost[1], walk(pair.low.wrapping_add(1)))]
        });
        match totals.zip(0..).min() {
            Some((NO_WAY, _)) => Ok(None),
            Some((TOO_DEAR, _)) => Err(LineError::CostOverflow),
            best => Ok(best),
        }
    }

    /// The straight walk between positions less than 2^64 apart, if the rule has the move for it.
    fn walk(&self, from: u128, to: u64) -> Option<Leg> {
        let to = u128::from(to);
        let step = if from < to { Move::Up } else { Move::Down };
        let count = from.abs_diff(to) as u64;
        Some(Leg { step, count, from, to, cost: u128::from(count) * u128::from(self.cost(step)?) })
    }
}

/// The cost where there is no way, and the one that stands for any cost too large to hold.
const NO_WAY: u128 = u128::MAX;
const TOO_DEAR: u128 = NO_WAY - 1;

/// A *stop* is twice a pair's index, plus 1 for its higher number. The first is the goal.
const GOAL: usize = 0;

/// The numbers `low` and `low + 1`, each with its least cost to the goal.
struct Quotients {
    low: u64,
    cost: [u128; 2],
    onward: [Onward; 2],
}

/// A multiplication, and then a walk to the stop `next`.
#[derive(Clone, Copy, Default)]
struct Onward {
    multiplier: u8,
    next: u32,
}

impl Quotients {
    fn new(low: u64) -> Quotients {
        Quotients { low, cost: [NO_WAY; 2], onward: Default::default() }
    }

    #[inline]
    fn offer(&mut self, side: usize, cost: u128, onward: Onward) {
        let cheaper = cost < self.cost[side];
        self.onward[side] = std::hint::select_unpredictable(cheaper, onward, self.onward[side]);
        self.cost[side] = self.cost[side].min(cost);
    }
}

/// The first pair that a multiplier has not yet divided.
struct Cursor {
    factor: u64,
    cost: u64,
    index: usize,
    quotient: u64,
}

#[inline]
fn add(first: u128, second: u128) -> u128 {
    first.saturating_add(second).min(TOO_DEAR).max(first).max(second)
}

/// The cost of `count` steps of a move that the rule may lack.
#[inline]
fn price(count: u64, each: Option<u64>) -> u128 {
    match each {
        Some(each) => u128::from(count) * u128::from(each),
        None if count == 0 => 0,
        None => NO_WAY,
    }
}

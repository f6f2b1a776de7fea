//! A route, told as legs so that a long walk stays short.

use super::Move;

/// A way from one number to another. See [`Rule::route`](super::Rule::route).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    legs: Vec<Leg>,
}

/// One move, made one or more times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The move.
    pub step: Move,
    /// How many times it is made.
    pub count: u64,
    /// The position before the leg. A route may pass `u64::MAX`.
    pub from: u128,
    /// The position after the leg.
    pub to: u128,
    /// The cost of the whole leg.
    pub cost: u128,
}

impl Route {
    /// Drops legs of no moves, and joins neighbours that make the same move.
    pub(super) fn new(legs: impl Iterator<Item = Leg>) -> Route {
        let mut joined: Vec<Leg> = Vec::new();
        for leg in legs.filter(|leg| leg.count > 0) {
            match joined.last_mut() {
                Some(last) if last.step == leg.step => {
                    last.count += leg.count;
                    last.cost += leg.cost;
                    last.to = leg.to;
                }
                _ => joined.push(leg),
            }
        }
        Route { legs: joined }
    }

    /// Returns the legs in order. There are none if the route ends where it starts.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// Adds up the cost of the legs, of which there are at most 129.
    pub fn cost(&self) -> u128 {
        self.legs.iter().map(|leg| leg.cost).sum()
    }
}

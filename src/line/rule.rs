//! Which moves there are, and what each costs.

use super::LineError;
use std::fmt;

/// One move on the number line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// X becomes X + 1.
    Up,
    /// X becomes X - 1. It is not allowed at 0.
    Down,
    /// X becomes X times this.
    Times(u64),
}

/// Writes `+1`, `-1` or `xM`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Up => f.pad("+1"),
            Move::Down => f.pad("-1"),
            Move::Times(factor) => f.pad(&format!("x{factor}")),
        }
    }
}

/// A set of moves, each with its cost. The default is +1, -1 and x2 at a cost of 1 each.
///
/// A rule can also be parsed from text, where a cost of 1 may be left out.
///
/// ```
/// use floodline::line::{Move, Rule};
///
/// let rule = Rule::new([(Move::Up, 1), (Move::Down, 1), (Move::Times(2), 0)])?;
/// assert_eq!(rule, "x2:0,-1,+1".parse()?);
/// assert_eq!(rule.min_cost(5, 17)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Sorted, so that equal sets are equal.
    moves: Vec<(Move, u64)>,
}

impl Rule {
    /// Each multiplier adds a dimension to the search.
    const MAX_MULTIPLIERS: usize = 4;

    /// Makes a rule from moves and their costs. A cost may be 0.
    ///
    /// # Errors
    /// If there is no move, a move is repeated, a multiplier is 0 or 1, or there are more than
    /// four multipliers.
    pub fn new(moves: impl IntoIterator<Item = (Move, u64)>) -> Result<Rule, LineError> {
        let mut rule = Rule { moves: Vec::new() };
        for (step, cost) in moves {
            match step {
                _ if rule.cost(step).is_some() => return Err(LineError::RepeatedMove(step)),
                Move::Times(factor @ ..2) => return Err(LineError::SmallMultiplier(factor)),
                Move::Times(_) if rule.multipliers().count() == Rule::MAX_MULTIPLIERS => {
                    return Err(LineError::TooManyMultipliers);
                }
                _ => rule.moves.push((step, cost)),
            }
        }
        rule.moves.sort();
        if rule.moves.is_empty() { Err(LineError::NoMove) } else { Ok(rule) }
    }

    /// Returns what a move costs, or `None` if the rule lacks it.
    pub fn cost(&self, step: Move) -> Option<u64> {
        self.moves().find(|&(other, _)| other == step).map(|(_, cost)| cost)
    }

    /// Returns each move with its cost: +1, then -1, then the multipliers from the smallest.
    pub fn moves(&self) -> impl Iterator<Item = (Move, u64)> {
        self.moves.iter().copied()
    }

    /// Each factor with its cost.
    pub(super) fn multipliers(&self) -> impl Iterator<Item = (u64, u64)> {
        self.moves().filter_map(|(step, cost)| match step {
            Move::Times(factor) => Some((factor, cost)),
            _ => None,
        })
    }
}

impl Default for Rule {
    fn default() -> Rule {
        Rule { moves: vec![(Move::Up, 1), (Move::Down, 1), (Move::Times(2), 1)] }
    }
}

/// Writes the text that parses to this rule, such as `+1,-1,x2:0`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |(step, cost): (Move, u64)| match cost {
            1 => step.to_string(),
            _ => format!("{step}:{cost}"),
        };
        f.write_str(&self.moves().map(text).collect::<Vec<_>>().join(","))
    }
}

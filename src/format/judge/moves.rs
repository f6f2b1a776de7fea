//! A rule as text: `+1`, `-1` and `xM`, between commas, each with an optional `:COST`.

use crate::format::error::{Error, Place};
use crate::format::text::number_in;
use crate::line::{LineError, Move, Rule};
use std::str::FromStr;

const FORM: &str = "moves are +1, -1 and xM, each with an optional :COST, as in \"+1,-1,x2:0\"";

/// Reads moves such as `+1:8,-1:8,x2`. A cost is 1 unless it is given.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule, Error> {
        let mut moves = Vec::new();
        let mut place = Place::START;
        let mut rule = Err(place.error(LineError::NoMove).with_help(FORM));
        for item in text.split(',').filter(|_| !text.trim().is_empty()) {
            let (name, at) = trimmed(item, place);
            moves.push(one_move(name, at)?);
            rule = Ok(Rule::new(moves.iter().copied()).map_err(|error| at.error(error))?);
            place = place.right(item.chars().count() + 1);
        }
        rule
    }
}

fn one_move(item: &str, place: Place) -> Result<(Move, u64), Error> {
    let (name, cost) = match item.split_once(':') {
        Some((name, cost)) => {
            (name.trim_end(), Some(trimmed(cost, place.right(name.chars().count() + 1))))
        }
        None => (item, None),
    };
    let step = match (name, name.strip_prefix(['x', 'X', '*', '×'])) {
        ("+1", _) => Move::Up,
        ("-1", _) => Move::Down,
        (_, Some(factor)) => Move::Times(whole(factor, place.right(1))?),
        ("", _) => return Err(place.error("a move is missing here").with_help(FORM)),
        _ => {
            return Err(place
                .error(format!("\"{}\" is not a move", name.escape_debug()))
                .with_help(FORM));
        }
    };
    Ok((step, cost.map_or(Ok(1), |(cost, place)| whole(cost, place))?))
}

fn whole(digits: &str, place: Place) -> Result<u64, Error> {
    let value = number_in(&(digits.to_string(), place))?.value;
    match digits.parse() {
        Ok::<u64, _>(_) => Ok(value),
        Err(_) => {
            Err(place.error("something follows this number: is a comma missing?").with_help(FORM))
        }
    }
}

/// `text` without its outer blanks, and where that begins.
fn trimmed(text: &str, place: Place) -> (&str, Place) {
    (text.trim(), place.right(text.chars().take_while(|char| char.is_whitespace()).count()))
}

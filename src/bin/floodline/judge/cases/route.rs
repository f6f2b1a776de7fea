//! A route as a list of positions: ours written out, and a program's replayed.

use super::{Tokens, quoted};
use floodline::line::{Move, Route, Rule};

/// The positions of a route from `start`, both ends included, on one line.
pub fn positions(start: u64, route: &Route) -> String {
    let moves = route.legs().iter().flat_map(|leg| (0..leg.count).map(|_| leg.step));
    let later = moves.scan(start, |at, step| {
        *at = moved(*at, step)?;
        Some(format!(" {at}"))
    });
    [start.to_string()].into_iter().chain(later).collect()
}

/// Takes positions from `printed` until they come to the goal. It names the first step that is no
/// move or, if all are moves, the first that lies on no cheapest route.
pub fn replay(rule: &Rule, [start, goal]: [u64; 2], printed: Tokens<'_, '_>) -> Result<(), String> {
    let first = printed.next().ok_or("the route is missing")?;
    if position(first) != Some(start) {
        return Err(format!("the route starts at {}, and not at {start}", quoted(first)));
    }
    let left = |at| rule.min_cost(at, goal).ok().flatten();
    let mut at = start;
    let mut steps = 0;
    let mut detour = Ok(());
    while at != goal {
        steps += 1;
        let token =
            printed.next().ok_or_else(|| format!("the route ends at {at}, and not at {goal}"))?;
        let no_position =
            || format!("step {steps} is to {}, which is not a position", quoted(token));
        let next = position(token).ok_or_else(no_position)?;
        let bad_step = |fault| format!("step {steps}, from {at} to {next}, {fault}");
        let costs = rule.moves().filter(|&(step, _)| moved(at, step) == Some(next));
        let cost = costs.map(|(_, cost)| u128::from(cost)).min();
        let cost = cost.ok_or_else(|| bad_step("is not a move"))?;
        if detour.is_ok() && left(next).map(|left| left + cost) != left(at) {
            detour = Err(bad_step("is on no shortest route"));
        }
        at = next;
    }
    detour
}

/// A number as we would print it, with no sign and no leading zero.
fn position(token: &[u8]) -> Option<u64> {
    let text = str::from_utf8(token).ok()?;
    text.parse().ok().filter(|number: &u64| number.to_string() == text)
}

pub fn moved(at: u64, step: Move) -> Option<u64> {
    match step {
        Move::Up => at.checked_add(1),
        Move::Down => at.checked_sub(1),
        Move::Times(factor) => at.checked_mul(factor),
        _ => None,
    }
}

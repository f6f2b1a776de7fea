//! Takes out the corners that few arcs meet at, and leaves a *core* of the others.
//!
//! A corner that is taken out keeps its own arcs, which lead *up*, and its neighbours are joined by
//! shortcuts. So some shortest way climbs from its start, crosses the core, and comes down to its
//! goal. This is a contraction hierarchy (Geisberger and others, 2008) that stops where it would
//! get dense. A maze has no core at all, and open noise is nearly all core.
//!
//! Landmarks alone leave mazes slow, and more shortcuts slow open noise.

use super::corners::Corner;
use super::cost::Cost;
use super::graph::Graph;
use super::pulse::Pulse;
use crate::base::{Zeroed, push, reserve};
use crate::grid::GridError;

/// A corner with more arcs stays in the core.
const MOST_ARCS: usize = 12;
/// So does one that would leave more new arcs than it had, or than this.
const MOST_ADDED: usize = 6;

/// Returns the corners of the core.
pub(super) fn contract(graph: &mut Graph, pulse: &mut Pulse<'_>) -> Result<Vec<Corner>, GridError> {
    let mut core = Vec::new();
    let mut shortcuts = Vec::new();
    reserve(&mut core, graph.len())?;
    core.extend(0..graph.len() as Corner);
    // Neighbours do not leave in the same round. A corridor then halves each time, and no climb is long.
    let mut barred_in = Zeroed::<u32>::new(graph.len())?;
    for round in 1.. {
        let mut kept = 0;
        for index in 0..core.len() {
            pulse.step()?;
            let corner = core[index];
            if barred_in[corner as usize] == round || !is_worth_it(graph, corner, &mut shortcuts)? {
                core[kept] = corner;
                kept += 1;
                continue;
            }
            for index in 0..graph.arcs(corner).len() {
                let neighbour = graph.arcs(corner)[index].to;
                graph.remove(neighbour, corner);
                barred_in[neighbour as usize] = round;
            }
            shortcuts
                .iter()
                .try_for_each(|&(ends, cost)| graph.add_shortcut(ends, corner, cost))?;
        }
        let gone = core.len() - kept;
        core.truncate(kept);
        if gone <= kept / 50 {
            break;
        }
    }
    Ok(core)
}

/// Finds the shortcuts that taking `corner` out needs, and tells whether they are few enough.
fn is_worth_it(
    graph: &Graph,
    corner: Corner,
    shortcuts: &mut Vec<([Corner; 2], Cost)>,
) -> Result<bool, GridError> {
    let arcs = graph.arcs(corner);
    let mut added = 0;
    shortcuts.clear();
    if arcs.len() > MOST_ARCS {
        return Ok(false);
    }
    for (index, &first) in arcs.iter().enumerate() {
        for &second in &arcs[..index] {
            let cost = graph.cost(corner, first) + graph.cost(corner, second);
            let old = graph.arc(first.to, second.to);
            if old.is_none_or(|old| cost < graph.cost(first.to, old)) {
                push(shortcuts, ([first.to, second.to], cost))?;
            }
            added += usize::from(old.is_none());
            if added > arcs.len().min(MOST_ADDED) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

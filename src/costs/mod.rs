//! Least costs, on ground where each cell has a cost of its own.
//!
//! A cell's *total* is the least, over its neighbours, of their total plus the step. Adding floats keeps
//! their order. So whatever the order in which steps are tried, the totals end at the same bits as
//! Dijkstra's, once no step lowers any. That leaves us free to try them in vectors: `block.rs` settles a
//! few hundred cells with no heap, and `search.rs` keeps a heap of blocks. `ways.rs` reads paths off the
//! finished totals.
//!
//! A wall is a cell whose cost is infinite. A fused multiply-add would change the bits, and Rust makes none.

mod block;
mod cell_set;
mod ground;
mod moves;
mod search;
mod totals;
mod ways;
mod work_list;

pub(crate) use ground::{Ground, Numbers};
pub(crate) use moves::Moves;
pub(crate) use search::CostSearch;
pub(crate) use totals::Totals;
pub(crate) use ways::Ways;

//! How cells are stored: blocks, their layout, rows in and rows out. No solver is here.

mod bit_row;
mod block;
mod builder;
mod layout;
mod rows_in;
mod rows_out;
mod window;
mod words;

pub(crate) use bit_row::BitRow;
pub(super) use block::{
    BLOCK, SIDES, Side, around, for_each_side, holds, only, transpose, used_rows,
};
pub(crate) use builder::Builder;
pub(super) use layout::Layout;
pub(crate) use rows_in::SMALL_SIDE;
pub(super) use window::{Frame, Window, trial_windows};
pub(super) use words::pack_band;

//! What serves a learner: the judges' cases, the check of a program, and the reason for an answer.

pub mod args;
pub mod cases;
pub mod check;
pub mod explain;

//! A grid, some edits, and every question.
//!
//! Four bytes choose the grid. Each five after them are an edit, or a round of questions.
#![no_main]

#[path = "../../tests/support/mod.rs"]
mod support;

use floodline::Point;
use floodline::generate::Shape;
use support::case::{Array, Asking, Case};
use support::patch::Patch;
use support::questions::{QUESTIONS, Subject};
use support::{Cells, cells_of};

/// The oracles are slow, so an input gets at most this many edits and rounds.
const MOST_TURNS: usize = 40;

fn ask(open: &Cells, [start, goal, amount, seed]: [usize; 4]) {
    let radius = (amount as f64).sqrt() / 2.0;
    for diagonal in [false, true] {
        let asking = Asking { start, goal, radius, ..Asking::plain(seed as u64) };
        let case = Case::new(Array::of_cells(open, diagonal), asking);
        for question in QUESTIONS.iter().filter(|question| question.subject == Subject::Grid) {
            (question.check)(&case);
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((header, turns)) = data.split_first_chunk::<4>() else { return };
    let [width, height, shape, seed] = header.map(usize::from);
    let (width, height) = (width % 100 + 1, height % 50 + 1);
    let grid = Shape::ALL[shape % Shape::ALL.len()].grid(width, height, seed as u64).unwrap();
    let mut patch = Patch::new(&cells_of(&grid));
    for turn in turns.as_chunks::<5>().0.iter().take(MOST_TURNS) {
        let [kind, x, y, across, down] = turn.map(usize::from);
        match kind {
            // A box, which is often a line or a cell, is opened or walled.
            ..240 => {
                let (x, y, state) = (x % width, y % height, kind % 2 == 0);
                let (across, down) = (across * (kind / 2 % 2), down * (kind / 4 % 2));
                for y in y..height.min(y + down + 1) {
                    (x..width.min(x + across + 1)).for_each(|x| patch.set(Point::new(x, y), state));
                }
            }
            240..248 => patch.invert(),
            _ => ask(&cells_of(&patch.grid), [x, y, across, down]),
        }
    }
    assert_eq!(cells_of(&patch.grid), patch.open);
    ask(&patch.open, [seed, 255 - seed, 5, seed]);
});

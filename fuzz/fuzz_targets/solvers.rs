//! A grid, some edits, and every question.
//!
//! Four bytes choose the grid. Each five after them are an edit, or a round of questions.
#![no_main]

#[path = "../../tests/support/mod.rs"]
mod support;

use floodline::generate::Shape;
use floodline::{Point, Router};
use support::questions::Patch;
use support::{cells_of, points_of};

/// The oracles are slow, so an input gets at most this many edits and rounds.
const MOST_TURNS: usize = 40;

fn ask(patch: &mut Patch, [from, to, amount, limit]: [usize; 4]) {
    for diagonal in [false, true] {
        patch.check_regions(diagonal);
        patch.check_cleaning(amount as u64, amount as u64 % 4, diagonal);
    }
    patch.check_radius((amount as f64).sqrt() / 2.0);
    let cells = points_of(&patch.open);
    if !cells.is_empty() {
        let [from, to] = [from, to].map(|end| cells[end * cells.len() / 256]);
        patch.check_octile(&Router::new(&patch.grid).unwrap(), from, &[to]);
        patch.check_steps(from, to, limit as u64);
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
            _ => ask(&mut patch, [x, y, across, down]),
        }
    }
    ask(&mut patch, [seed, 255 - seed, 5, seed]);
});

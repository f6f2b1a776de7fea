//! Red and Black: the answers to a judge's file, and three searches of one of its rooms.

use crate::queue::{Search, Visit};
use crate::{Mistakes, Refusal};
use floodline::format::{Mode, TilesReader};
use floodline::{Connectivity::Four, Grid, Point};
use serde::Serialize;

const MOST_ROOMS: usize = 200;
const LONGEST_SIDE: usize = 32;
/// A trace ends here. No right search of a room has half as many steps.
const MOST_STEPS: usize = 5000;

#[derive(Serialize)]
pub struct Answer {
    pub rooms: Vec<Room>,
    /// The room that is traced: the one asked for, or else the last.
    pub traced: usize,
    /// The right steps to each of its cells, row by row, or -1.
    pub steps: Vec<i32>,
    /// By recursion, by a queue, and by rows of bits.
    pub traces: [Trace; 3],
}

#[derive(Serialize)]
pub struct Room {
    /// As a judge writes them.
    pub rows: Vec<String>,
    pub tiles: u64,
}

#[derive(Default, Serialize)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// Whether it was stopped before its end.
    pub capped: bool,
}

/// What one step does. Cells are numbered row by row.
#[derive(Default, Serialize)]
pub struct Step {
    /// The cells that it counts as reached.
    pub counted: Vec<Visit>,
    /// The end of the stack or the queue from which a cell leaves, before any are added.
    pub leaves: Option<End>,
    pub added: Vec<Visit>,
    /// All the work so far.
    pub work: u64,
}

#[derive(Clone, Copy, Serialize)]
pub enum End {
    First,
    Last,
}

pub fn answer(text: &str, chosen: usize, mistakes: Mistakes) -> Result<Answer, Refusal> {
    let (mut reader, mut rooms, mut traced) =
        (TilesReader::new(text.as_bytes(), Mode::Lenient), Vec::new(), None);
    while let Some(room) = reader.next_room()? {
        let (grid, start) = (room.grid(), room.start());
        let (width, height, number) = (grid.width(), grid.height(), rooms.len() + 1);
        if width.max(height) > LONGEST_SIDE {
            let limit = format!(
                "rooms of up to {LONGEST_SIDE} x {LONGEST_SIDE}, and room {number} is {width} x {height}"
            );
            return Err(Refusal::past_limit(limit));
        } else if number > MOST_ROOMS {
            return Err(Refusal::past_limit(format!("at most {MOST_ROOMS} rooms")));
        }
        let mut rows = Vec::from_iter(grid.to_string().lines().map(String::from));
        rows[start.y].replace_range(start.x..=start.x, "@");
        if rooms.len() <= chosen {
            traced = Some((rooms.len(), grid.clone(), start));
        }
        rooms.push(Room { rows, tiles: grid.count_reached(start, Four).expect("a start is open") });
    }
    let none = || Refusal {
        message: "there is no room before the closing \"0 0\"".to_string(),
        ..Refusal::default()
    };
    let (traced, grid, start) = traced.ok_or_else(none)?;
    let steps =
        grid.distances(&[start], Four).and_then(|steps| steps.to_vec()).expect("a start is open");
    let start = start.y * grid.width() + start.x;
    let traces = [
        by_recursion(&grid, start, mistakes),
        by_queue(&grid, start, mistakes),
        by_bits(&grid, start),
    ];
    Ok(Answer { rooms, traced, steps, traces })
}

/// Up, right, down and left, where those are open.
fn neighbours(grid: &Grid, cell: usize) -> [Option<usize>; 4] {
    let (x, y) = (cell % grid.width(), cell / grid.width());
    let beside = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
    beside.map(|(x, y)| grid.is_open(Point::new(x, y)).then(|| y * grid.width() + x))
}

/// A step is a call, or a return. Its work is the neighbours that it looks at.
fn by_recursion(grid: &Grid, start: usize, mistakes: Mistakes) -> Trace {
    // The calls are a list here, since a browser's own stack may be too small for the runaway ones.
    let (mut trace, mut work, mut calls) = (Trace::default(), 0, Vec::<(usize, usize)>::new());
    let (mut is_marked, mut callee) = (vec![false; grid.width() * grid.height()], Some(start));
    while trace.steps.len() < MOST_STEPS {
        if let Some(cell) = callee.take() {
            is_marked[cell] = !mistakes.unmarked;
            let visit = vec![(cell, calls.len() as u32)];
            calls.push((cell, 0));
            trace.steps.push(Step { counted: visit.clone(), leaves: None, added: visit, work });
        }
        match calls.last_mut() {
            None => return trace,
            Some((_, 4)) => {
                calls.pop();
                trace.steps.push(Step { leaves: Some(End::Last), work, ..Step::default() });
            }
            Some((cell, way)) => {
                callee = neighbours(grid, *cell)[*way].filter(|&next| !is_marked[next]);
                (*way, work) = (*way + 1, work + 1);
            }
        }
    }
    Trace { capped: true, ..trace }
}

/// A step takes one cell from the queue. Its work is the neighbours that it looks at.
fn by_queue(grid: &Grid, start: usize, mistakes: Mistakes) -> Trace {
    let mut search = Search::new(grid.width() * grid.height(), start, mistakes);
    let mut steps = vec![Step { added: vec![(start, 0)], ..Step::default() }];
    let leaves = Some(if mistakes.stack { End::Last } else { End::First });
    while steps.len() < MOST_STEPS
        && let Some((taken, added)) = search.step(|cell| neighbours(grid, cell))
    {
        steps.push(Step { counted: vec![taken], leaves, added, work: search.work });
    }
    Trace { steps, capped: !search.is_done() }
}

/// A step moves the whole front. Its work is the rows, each a few operations on one word.
fn by_bits(grid: &Grid, start: usize) -> Trace {
    let (width, height) = (grid.width(), grid.height());
    // A row of walls lies above, and one below.
    let (mut free, mut front) = (vec![0u64; height + 2], vec![0u64; height + 2]);
    grid.open_cells().for_each(|Point { x, y }| free[y + 1] |= 1 << x);
    front[start / width + 1] = 1 << (start % width);
    let mut trace = Trace::default();
    while front.iter().any(|&row| row != 0) {
        let (level, before) = (trace.steps.len() as u32, front.clone());
        let cells =
            (0..width * height).filter(|cell| front[cell / width + 1] >> (cell % width) & 1 == 1);
        let counted = Vec::from_iter(cells.map(|cell| (cell, level)));
        for y in 1..=height {
            free[y] &= !before[y];
            front[y] = (before[y] << 1 | before[y] >> 1 | before[y - 1] | before[y + 1]) & free[y];
        }
        trace.steps.push(Step {
            counted,
            work: u64::from(level + 1) * height as u64,
            ..Step::default()
        });
    }
    trace
}

//! The reason for an answer, as indented lines.

use floodline::line::Route;
use floodline::{Grid, Point};
use std::io::{self, Write};

/// The rows of a room, with `o` on each tile that is reached.
pub fn marked_rows<'a>(
    grid: &'a Grid,
    start: Point,
    reached: &'a dyn Fn(Point) -> bool,
) -> impl Iterator<Item = String> + Clone {
    let mark = move |point| match point {
        _ if point == start => '@',
        _ if reached(point) => 'o',
        _ if grid.is_open(point) => '.',
        _ => '#',
    };
    (0..grid.height()).map(move |y| (0..grid.width()).map(|x| mark(Point::new(x, y))).collect())
}

pub fn room(
    grid: &Grid,
    start: Point,
    reached: &dyn Fn(Point) -> bool,
    mut out: impl Write,
) -> io::Result<()> {
    marked_rows(grid, start, reached).try_for_each(|row| writeln!(out, "  {row}"))
}

/// One line to a leg. Costs are shown only where they differ from the count of moves.
pub fn route(route: &Route, mut out: impl Write) -> io::Result<()> {
    if route.legs().is_empty() {
        return writeln!(out, "  no move: the start is the goal");
    }
    let priced = route.legs().iter().any(|leg| leg.cost != leg.count.into());
    for leg in route.legs() {
        let times = if leg.count == 1 { String::new() } else { format!(", {} times", leg.count) };
        let cost = if priced { format!(", cost {}", leg.cost) } else { String::new() };
        writeln!(out, "  {} -> {} by {}{times}{cost}", leg.from, leg.to, leg.step)?;
    }
    Ok(())
}

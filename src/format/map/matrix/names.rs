//! Which rows and columns of a matrix are names, and not cells.
//!
//! Either the corner of a header shows that, or the names do themselves, by going in equal steps.

use super::body::Body;
use super::line::Line;
use super::number::{is_number, last_digit, number};
use crate::format::{Caveat, Error};
use std::collections::BTreeSet;

/// So many numbers in equal steps may be names, and after a word for a corner, or none, they are.
const FEW: usize = 3;
/// So many are too many for chance.
const MANY: usize = 5;

/// How many fields come before the cells of `row`, if `header` shows that rows have names.
pub(super) fn names_under(header: Line, row: Line) -> Option<usize> {
    let length = header.fields().count();
    match row.fields().count().checked_sub(length)? {
        0 => names_under_a_corner(header, row),
        1 if length > 0 && has_no_corner(header, row) => Some(1),
        _ => None,
    }
}

/// R gives no field to the corner, and quotes its names. Nor does pandas, when it prints.
fn has_no_corner(header: Line, row: Line) -> bool {
    let mut names = header.fields().chain(row.fields().take(1));
    names.all(|name| name.starts_with('"')) || has_steps(header, 0, row)
}

/// The two have as many fields.
fn names_under_a_corner(header: Line, row: Line) -> Option<usize> {
    // pandas leaves the corner empty, and names it when it reads such a file back.
    let margin = row.margin();
    let empty = usize::from(header.margin() == margin + 1);
    let corner = header.fields().skip(margin + empty);
    let unnamed = corner.take_while(|name| name.starts_with("Unnamed: 0")).count();
    let mut names = header.margin().min(margin + 1) + unnamed;

    let is_word = |field: &str| field.contains(char::is_alphabetic) && !is_number(field);
    let has_word = names == margin && header.fields().nth(margin).is_some_and(is_word);
    if has_word && has_steps(header, margin + 1, row) {
        names += 1;
    }
    if names <= margin || names < header.margin() {
        return None;
    }
    // Names differ, as cells seldom do.
    let columns = header.fields().skip(names);
    let are_different = BTreeSet::from_iter(columns.clone()).len() == columns.count();
    (are_different && row.fields().skip(names).any(is_number)).then_some(names)
}

/// Whether `header` goes in equal steps after so many fields, and `row` does not.
fn has_steps(header: Line, skipped: usize, row: Line) -> bool {
    header.mark == row.mark
        && steps(header.fields().skip(skipped)) > 0
        && steps(row.fields().skip(row.margin())) == 0
}

/// How many fields there are, if they are three or more that rise or fall in equal steps. Else 0.
pub(super) fn steps<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> usize {
    let values = fields.clone().map(|field| number(field).unwrap_or(f64::NAN));
    let pairs = || values.clone().zip(values.clone().skip(1));
    if !pairs().all(|(a, b)| a < b) && !pairs().all(|(a, b)| a > b) {
        return 0;
    }
    let count = values.clone().count();
    let (Some(first), Some(last), FEW..) = (values.clone().next(), values.clone().last(), count)
    else {
        return 0;
    };
    let step = (last - first) / (count - 1) as f64;
    // Decimals were rounded to their last digit, and before that perhaps to an `f32`.
    let rounding = match values.clone().all(|value| value.fract() == 0.0) {
        true => 0.0,
        false => fields.map(last_digit).fold(f64::INFINITY, f64::min).max(step.abs() / 100.0),
    };
    let is_in_step =
        |(at, value): (usize, f64)| (first + at as f64 * step - value).abs() <= rounding;
    // Rounding gives steps of two sizes, one digit apart.
    let least = pairs().map(|(a, b)| b - a).fold(f64::INFINITY, f64::min);
    let are_alike = pairs().all(|(a, b)| b - a - least <= 1.5 * rounding);
    if are_alike && values.enumerate().all(is_in_step) { count } else { 0 }
}

/// What a first row or column is, by its steps.
#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Cells,
    /// Cells, with a note.
    MayBeNames,
    /// So many in equal steps, which are names unless the cells vary as much.
    Steps(usize),
}

impl Edge {
    /// `next` is the row or the column after it.
    fn of<'a, I: Iterator<Item = &'a str> + Clone>(first: I, next: I) -> Edge {
        match steps(first) {
            0 => Edge::Cells,
            count @ MANY.. if next.clone().next().is_some() && steps(next) == 0 => {
                Edge::Steps(count)
            }
            _ => Edge::MayBeNames,
        }
    }

    fn count(self) -> usize {
        if let Edge::Steps(count) = self { count } else { 0 }
    }
}

/// Takes a first row and a first column of names off `body`. Under a header, which has marked its
/// names already, only one more column can be.
pub(super) fn without_names<'a>(
    body: Body<'a>,
    has_header: bool,
    notes: &mut Vec<Caveat>,
) -> Result<Body<'a>, Error> {
    let [row, column] = edges(body, has_header);
    let others = body.without(usize::from(row.count() > 0), usize::from(column.count() > 0));
    let variety = variety(others, row.count().max(column.count()));

    let mut cells = body;
    let mut may_be_names = false;
    for (edge, is_column) in [(row, false), (column, true)] {
        match edge {
            Edge::Cells => {}
            Edge::Steps(count) if variety < count => {
                cells = if is_column { cells.without(0, 1) } else { cells.without(1, 0) };
                notes.push(Caveat::CountsUp { is_column });
            }
            Edge::Steps(_) if !has_header => return Err(ambiguous(body, is_column)),
            _ => may_be_names = true,
        }
    }
    notes.extend(may_be_names.then_some(Caveat::MayBeNames));
    Ok(cells)
}

/// What the first row and the first column are. If both go in equal steps, their corner need not.
fn edges(body: Body, has_header: bool) -> [Edge; 2] {
    let row = |body: Body| Edge::of(body.row(0), body.row(1));
    let column = |body: Body| Edge::of(body.column(0), body.column(1));
    if has_header || body.width == 0 {
        return [Edge::Cells, column(body)];
    }
    let whole = [row(body), column(body)];
    let past_the_corner = [row(body.without(0, 1)), column(body.without(1, 0))];
    let are_both = (0..2).all(|edge| whole[edge].count() + past_the_corner[edge].count() > 0);
    [0, 1].map(|edge| match (whole[edge], past_the_corner[edge]) {
        (Edge::Cells, steps @ Edge::Steps(_)) if are_both => steps,
        (Edge::Cells, Edge::Steps(_)) => Edge::MayBeNames,
        (whole, _) => whole,
    })
}

/// How many different values the cells have, up to `most`.
fn variety(body: Body, most: usize) -> usize {
    let mut values = BTreeSet::new();
    for field in body.rows.iter().flat_map(|&row| body.cells(row)) {
        if values.len() == most {
            break;
        }
        values.insert(number(field).map(f64::to_bits));
    }
    values.len()
}

fn ambiguous(body: Body, is_column: bool) -> Error {
    let (part, as_names) = match is_column {
        true => ("column", "put a line of names above, whose first field is empty, as in \",a,b\""),
        false => ("row", "begin its line with \"# \""),
    };
    let size = format!("{} {}", body.width, body.rows.len());
    let cause = format!(
        "the first {part} goes in equal steps, and the rest varies as much, so it may be names or cells"
    );
    let help = format!(
        "if it is names, {as_names}; if it is cells, put the size \"{size}\" on a line above this one"
    );
    body.rows[0].place().error(cause).with_help(help)
}

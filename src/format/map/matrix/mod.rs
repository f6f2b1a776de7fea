//! A matrix: one block of rows of numbers, amid any text, names and blank margins.
//!
//! What is left out gets a note. What could be a row, and is not a good one, is an error.

mod body;
mod line;
mod list;
mod names;
mod number;
mod sheet;

pub(super) use line::{Line, is_separator, words};
pub(super) use list::{List, is_list};
pub(super) use number::is_number;

use super::Map;
use crate::base::collected;
use crate::format::Caveat;
use crate::format::error::{Error, Place};
use body::Body;
use names::{names_under, without_names};
use number::has_digit;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Whether most rows have the same number of fields, two or more, and most fields have a digit. Lines
/// above the first digit are titles, and no rows.
pub(super) fn is_table(lines: &[Line]) -> bool {
    let mut rows_by_width = BTreeMap::<usize, usize>::new();
    let mut rows = 0;
    let mut fields = 0;
    let mut fields_with_digits = 0;
    let lines = lines.iter().filter(|line| !line.is_blank() && !line.is_comment());
    for line in lines.skip_while(|line| !has_digit(line.text)) {
        let width = line.fields().count();
        *rows_by_width.entry(width).or_default() += 1;
        rows += 1;
        fields += line.fields().filter(|field| !field.is_empty()).count();
        fields_with_digits += line.fields().filter(|field| has_digit(field)).count();
    }
    2 * fields_with_digits > fields && rows_by_width.range(2..).any(|(_, &count)| 2 * count > rows)
}

pub(super) fn read(all: &[Line], walls: &str) -> Result<Map, Error> {
    // A line of tabs alone is a blank row only where tabs separate cells.
    let has_tabs = all.iter().any(|line| line.mark == '\t');
    let is_empty = |line: &Line| line.is_blank() && !(has_tabs && line.text.contains('\t'));
    // Where a comma is a part of a number, it separates nothing in any row.
    let decimal = all.iter().find(|line| line.has_decimal_comma()).map(|line| line.mark);
    let kept = all.iter().filter(|line| !is_empty(line) && !line.is_comment());
    let mark = |line: &Line| decimal.filter(|_| line.mark == ',').unwrap_or(line.mark);
    let lines = collected(kept.map(|line| Line { mark: mark(line), ..*line }))?;

    let (top, names) = find_top(&lines)?;
    let has_header = names > 0;
    let last = lines.iter().rposition(|line| line.is_numbers(0) || line.is_numbers(names));
    let end = last.unwrap_or(0).max(top + usize::from(has_header)) + 1;
    let whole = Body::of(&lines[top..end], 0);
    let body = Body::of(&lines[top + 1..end], names);
    let is_sized = !has_header && lines[top].is_size_of(body.width, body.rows.len());
    let mut block = if has_header || is_sized { body } else { whole };
    for index in (0..top).chain(end..lines.len()) {
        block.check_beside(lines[index], index + 1 == top)?;
    }

    let notes = [
        skipped(all, lines[top].number..=lines[end - 1].number),
        has_header.then_some(Caveat::ReadAsNames),
        (block.left > names).then_some(Caveat::BlankColumns),
        decimal.map(|_| Caveat::DecimalCommas),
        (is_sized && !body.is_digits && whole.width == body.width).then_some(Caveat::MayBeARow),
    ];
    let mut notes = Vec::from_iter(notes.into_iter().flatten());
    // A size says that all below it is cells.
    if !is_sized && !block.is_digits {
        // A flaw in a row comes before a doubt about names.
        let or_flaw = |doubt| block.draw(walls, Vec::new()).err().unwrap_or(doubt);
        block = without_names(block, has_header, &mut notes).map_err(or_flaw)?;
    }
    let has_wrong_size = !is_sized && !whole.is_digits && lines[top].size().is_some();
    block.draw(walls, notes).map_err(|error| {
        if !has_wrong_size || error.help().is_some() {
            return error;
        }
        let line = lines[top].number;
        let size = format!("{} x {}", body.width, body.rows.len());
        error.with_help(format!("line {line} is not a header: the rows below it are {size}"))
    })
}

/// The line of the header or, if there is none, of the first row. With it comes the number of names
/// that each row under a header begins with, or 0.
fn find_top(lines: &[Line]) -> Result<(usize, usize), Error> {
    let first = lines.iter().position(|line| line.is_numbers(0));
    let pairs = lines.windows(2).take(first.map_or(usize::MAX, |first| first + 1));
    let header =
        pairs.enumerate().find_map(|(at, pair)| Some((at, names_under(pair[0], pair[1])?)));
    if let Some(top) = header.or(first.map(|first| (first, 0))) {
        return Ok(top);
    }
    // Of rows with a flaw, one that has a number shows it better than a header such as `x0 x1` would.
    let with_numbers = lines.iter().filter(|line| line.is_like_a_row());
    let with_digits =
        lines.iter().filter(|line| line.fields().filter(|f| has_digit(f)).count() > 1);
    for row in with_numbers.chain(with_digits) {
        for field in row.fields() {
            row.cell(field)?;
        }
    }
    Err(Place::START.error("the input is empty, or has no row of numbers"))
}

/// The note on comments, and on lines of text that are not `inside` the matrix.
fn skipped(lines: &[Line], inside: RangeInclusive<u64>) -> Option<Caveat> {
    let is_text = |line: &&Line| line.is_comment() || !inside.contains(&line.number);
    let text = lines.iter().filter(|line| !line.is_blank()).filter(is_text).map(|line| line.number);
    let first = text.clone().next()?;
    let last = text.clone().next_back()?;
    Some(Caveat::SkippedLines { first, last, count: text.count() })
}

//! The cells of a matrix whose rows are lines.

use super::line::{DIGITS, Line, words};
use super::number::{has_digit, is_number};
use super::sheet::{Sheet, Walls};
use crate::format::map::Map;
use crate::format::{Caveat, Error};

/// Some lines, less the `left` fields that each begins with.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub(super) rows: &'a [Line<'a>],
    pub(super) left: usize,
    pub(super) width: usize,
    pub(super) is_digits: bool,
}

impl<'a> Body<'a> {
    /// Each row begins with so many `names`, or with more fields if all leave those blank.
    pub(super) fn of(rows: &'a [Line<'a>], names: usize) -> Body<'a> {
        let is_digits = names == 0 && rows.iter().all(|row| row.is_digits() || !row.is_numbers(0));
        let used = rows.iter().filter(|row| !is_digits && words(row.text).next().is_some());
        let left = used.map(|row| row.margin()).min().unwrap_or(0).max(names);
        let body = Body { rows, left, width: 0, is_digits };
        Body { width: rows.first().map_or(0, |&row| body.cells(row).count()), ..body }
    }

    pub(super) fn cells(self, row: Line<'a>) -> impl Iterator<Item = &'a str> + Clone {
        let mark = if self.is_digits { DIGITS } else { row.mark };
        Line { mark, ..row }.fields().skip(self.left)
    }

    /// Past the end, it has no field.
    pub(super) fn row(self, y: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.get(y).into_iter().flat_map(move |&row| self.cells(row))
    }

    pub(super) fn column(self, x: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().filter_map(move |&row| self.cells(row).nth(x))
    }

    /// What is left without so many of its first rows and columns.
    pub(super) fn without(self, rows: usize, columns: usize) -> Body<'a> {
        let rows = &self.rows[rows..];
        Body { rows, left: self.left + columns, width: self.width - columns, ..self }
    }

    /// Refuses a line outside the body that looks like a row with a flaw. Only a line that
    /// `may_be_names` may have a digit in each of a row's fields, as `x0 x1` has.
    pub(super) fn check_beside(self, line: Line<'a>, may_be_names: bool) -> Result<(), Error> {
        let row = Line { mark: self.rows[0].mark, ..line };
        let is_misspelled = !may_be_names && self.width > 1 && self.cells(row).all(has_digit);
        let has_cells = is_misspelled || self.cells(row).any(is_number);
        let has_width = self.cells(row).count() == self.width;
        let has_numbers = !self.is_digits || row.text.matches(['[', '{']).count() > 1;
        let numbers = words(row.text).filter(|word| has_numbers && is_number(word)).count();
        let is_begun = words(row.text).take(1).any(is_number)
            || row.text.contains('[')
            || row.text.contains("{{");
        if has_width && has_cells || is_begun && numbers >= self.width.max(2) {
            for field in self.cells(row) {
                row.cell(field)?;
            }
        }
        Ok(())
    }

    pub(super) fn draw(self, walls: &str, caveats: Vec<Caveat>) -> Result<Map, Error> {
        let place = self.rows[0].place();
        let (walls, noun) = match self.is_digits {
            true => (Walls::of_digits(walls, place)?, "digit"),
            false => (Walls::of_numbers(walls, place)?, "number"),
        };
        let mut sheet = Sheet::new(self.width, self.rows.len(), walls)?;
        for &row in self.rows {
            for field in self.cells(row) {
                sheet.add(field, row.cell(field)?)?;
            }
            sheet.end_row(noun).map_err(|error| error.or_at(row.place()))?;
        }
        Ok(sheet.into_map(caveats))
    }
}

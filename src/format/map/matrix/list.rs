//! A matrix as a list of lists, as NumPy, JSON, C and puzzle sites print it.
//!
//! The one pair of brackets that holds pairs is the matrix, and each pair in it is a row, on whatever
//! lines it lies.

use super::line::{Line, cell};
use super::names::steps;
use super::sheet::{Sheet, Walls};
use super::skipped;
use crate::base::push;
use crate::format::Caveat;
use crate::format::error::{Error, Place};
use crate::format::map::Map;

const BRACKETS: [char; 4] = ['[', ']', '{', '}'];
const FLAW: &str = "a list holds only rows of numbers, none left out; a comment needs its own line, begun with \"# \"";

/// A place in some lines: which of them, and a byte of its text.
#[derive(Clone, Copy)]
struct At {
    line: usize,
    byte: usize,
}

/// Where a bracket opens, and where it closes.
type Brackets = [At; 2];

pub(in crate::format::map) struct List<'a> {
    lines: &'a [Line<'a>],
    whole: Brackets,
    rows: Vec<Brackets>,
}

/// Each bracket of a line that is not in quotes or in a comment, with its byte.
fn brackets(line: Line<'_>) -> impl Iterator<Item = (usize, &str)> {
    let text = if line.is_comment() { "" } else { line.text };
    let mut is_quoted = false;
    let marks = text.match_indices(|char| char == '"' || BRACKETS.contains(&char));
    marks.filter(move |&(_, mark)| {
        is_quoted ^= mark == "\"";
        !is_quoted && mark != "\""
    })
}

/// Whether one bracket opens inside another, and no row of numbers lies outside them all.
pub(in crate::format::map) fn is_list(lines: &[Line]) -> bool {
    let mut depth = 0usize;
    let mut is_nested = false;
    for &line in lines {
        if depth == 0 && !line.text.contains(BRACKETS) && line.is_numbers(0) {
            return false;
        }
        for (_, bracket) in brackets(line) {
            depth = if matches!(bracket, "[" | "{") { depth + 1 } else { depth.saturating_sub(1) };
            is_nested |= depth == 2;
        }
    }
    is_nested
}

impl<'a> List<'a> {
    /// The lines are such that they are [a list](is_list).
    pub(in crate::format::map) fn of(lines: &'a [Line<'a>]) -> Result<List<'a>, Error> {
        let mut open: Vec<(At, &str)> = Vec::new();
        let mut rows = Vec::new();
        let mut whole = None;
        for (index, &line) in lines.iter().enumerate() {
            for (byte, bracket) in brackets(line) {
                let at = At { line: index, byte };
                let error = |cause: &str| Err(place(lines, at).error(cause));
                match (bracket, &open[..]) {
                    ("[" | "{", [_, _]) => {
                        return error(
                            "this is a third level of brackets; keep only the list of rows",
                        );
                    }
                    ("[" | "{", [_]) if whole.is_some() => {
                        return error("this is a row of a second matrix, and a file may hold one");
                    }
                    ("[" | "{", _) => open.push((at, bracket)),
                    ("]", &[.., (start, "[")]) | ("}", &[.., (start, "{")]) => {
                        open.pop();
                        if !open.is_empty() {
                            push(&mut rows, [start, at])?;
                        } else if !rows.is_empty() {
                            whole.get_or_insert([start, at]);
                        }
                    }
                    _ => return error("this closes no bracket of its kind"),
                }
            }
        }
        match (whole, open.last()) {
            (Some(whole), None) => Ok(List { lines, whole, rows }),
            (_, last) => {
                let place = last.map_or(Place::START, |&(at, _)| place(lines, at));
                Err(place.error("this bracket is never closed"))
            }
        }
    }

    pub(in crate::format::map) fn draw(&self, walls: &str) -> Result<Map, Error> {
        let [first, last] = self.whole;
        let width = self.fields(self.rows[0]).count();
        if width == 0 {
            return Err(place(self.lines, self.rows[0][0]).error("this row has no number"));
        }
        let walls = Walls::of_numbers(walls, place(self.lines, first))?;
        let mut sheet = Sheet::new(width, self.rows.len(), walls)?;
        let mut before = first;
        for &row @ [start, end] in &self.rows {
            self.check_gap([before, start])?;
            self.draw_row(row, &mut sheet)?;
            before = end;
        }
        self.check_gap([before, last])?;

        let inside = self.lines[first.line].number..=self.lines[last.line].number;
        let top = self.fields(self.rows[0]).map(|(_, field)| field);
        let left = self.rows.iter().filter_map(|&row| Some(self.fields(row).next()?.1));
        let may_be_names = steps(top) > 0 || steps(left) > 0;
        let notes = [skipped(self.lines, inside), may_be_names.then_some(Caveat::MayBeNames)];
        let mut map = sheet.into_map(notes.into_iter().flatten().collect());
        let before = &self.lines[first.line].text[..first.byte];
        let after = &self.lines[last.line].text[last.byte + 1..];
        map.is_mask &= before.trim().is_empty() && after.trim().is_empty();
        Ok(map)
    }

    fn draw_row(&self, row: Brackets, sheet: &mut Sheet) -> Result<(), Error> {
        let has_commas = self.inside(row).any(|(_, text)| text.contains(','));
        let mut is_due = true;
        for (line, token) in self.tokens(row) {
            let error = |cause| line.place_of(token).error(cause).with_help(FLAW);
            match (token, is_due) {
                (",", true) => return Err(error("a number is missing here")),
                (",", false) => {}
                (_, false) if has_commas => return Err(error("a comma is missing here")),
                _ => sheet.add(token, cell(token).map_err(error)?)?,
            }
            is_due = token == ",";
        }
        sheet.end_row("number").map_err(|error| error.or_at(place(self.lines, row[0])))
    }

    /// Between two rows there may be only commas.
    fn check_gap(&self, gap: Brackets) -> Result<(), Error> {
        let Some((line, field)) = self.fields(gap).next() else { return Ok(()) };
        let cause = match field {
            "..." => "the print has been shortened here, so some rows are missing",
            _ => "this is in the matrix, but in none of its rows",
        };
        Err(line.place_of(field).error(cause).with_help(FLAW))
    }

    /// The text between two brackets, line by line.
    fn inside(&self, [start, end]: Brackets) -> impl Iterator<Item = (Line<'a>, &'a str)> + Clone {
        let lines = self.lines;
        (start.line..=end.line).filter_map(move |index| {
            let line = lines[index];
            let from = if index == start.line { start.byte + 1 } else { 0 };
            let to = if index == end.line { end.byte } else { line.text.len() };
            (!line.is_comment()).then(|| (line, &line.text[from..to]))
        })
    }

    /// The fields between two brackets, and each comma.
    fn tokens(&self, pair: Brackets) -> impl Iterator<Item = (Line<'a>, &'a str)> + Clone {
        self.inside(pair).flat_map(|(line, text)| {
            let pieces = text.split_whitespace().flat_map(|word| word.split_inclusive(','));
            let tokens = pieces.flat_map(|piece| {
                let (field, comma) = piece.split_at(piece.trim_end_matches(',').len());
                [field, comma]
            });
            tokens.filter(|token| !token.is_empty()).map(move |token| (line, token))
        })
    }

    fn fields(&self, pair: Brackets) -> impl Iterator<Item = (Line<'a>, &'a str)> + Clone {
        self.tokens(pair).filter(|&(_, token)| token != ",")
    }
}

fn place(lines: &[Line], at: At) -> Place {
    let line = lines[at.line];
    line.place_of(&line.text[at.byte..])
}

//! A line of text, and the fields that its separators make.

use super::number::{is_number, number};
use crate::format::error::{Error, Place};

/// The mark of a row of bare digits, each of which is a field.
pub(super) const DIGITS: char = '0';
const FLAW: &str = "save only numbers as cells; if this line is no row, begin it with \"# \"";
const FLAW_IN_BRACKETS: &str = "a list needs one pair of brackets around all its rows, and no \
    row of numbers outside that; if a line is no row, begin it with \"# \"";

/// The value of a cell, or why the field is none. An empty field is a cell that a spreadsheet left
/// blank, and we cannot know what it is.
pub(super) fn cell(field: &str) -> Result<f64, &'static str> {
    number(field).filter(|value| !value.is_nan()).ok_or_else(|| match words(field).count() {
        0 => "a number is missing here",
        2.. if words(field).all(is_number) => "this row has two kinds of separator",
        _ if field == "..." => "the print has been shortened here, so some cells are missing",
        _ => "this is not a number, and so neither open nor a wall",
    })
}

pub(in crate::format::map) fn is_separator(char: char) -> bool {
    matches!(char, ',' | ';' | '|') || char.is_whitespace()
}

/// The runs of characters between separators of any kind, quotes and brackets.
pub(in crate::format::map) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_bracket = |char| matches!(char, '"' | '(' | ')' | '[' | ']' | '{' | '}');
    text.split(move |char| is_separator(char) || is_bracket(char)).filter(|word| !word.is_empty())
}

#[derive(Clone, Copy)]
pub(in crate::format::map) struct Line<'a> {
    pub(in crate::format::map) text: &'a str,
    pub(super) number: u64,
    /// The strongest separator inside it. A space stands for any blanks.
    pub(super) mark: char,
}

impl<'a> Line<'a> {
    pub(in crate::format::map) fn new(text: &'a str, number: u64) -> Line<'a> {
        let inside = text.trim_end_matches(is_separator).trim_start();
        let has = |mark: &char| inside.split('"').step_by(2).any(|part| part.contains(*mark));
        // A tab is a mere blank beside a comma, or among numbers that spaces separate too.
        let is_mixed = |field: &str| {
            field.trim_matches(',') != field
                || field.trim().contains(' ') && words(field).all(is_number)
        };
        let mut marks = [';', '|', '\t', ','].into_iter().filter(has);
        let mark = marks.find(|&mark| mark != '\t' || !inside.split('\t').any(is_mixed));
        Line { text, number, mark: mark.unwrap_or(' ') }
    }

    pub(super) fn place(self) -> Place {
        Place { line: self.number, column: 1 }
    }

    /// Separators at its end mean nothing, nor does a bar at its start.
    pub(super) fn fields(self) -> impl Iterator<Item = &'a str> + Clone {
        let Line { text, mark, .. } = self;
        let mut is_quoted = false;
        let text = text.trim_start().strip_prefix('|').unwrap_or(text);
        let pieces = text.trim_end_matches(is_separator).split_inclusive(move |char: char| {
            is_quoted ^= char == '"';
            mark == DIGITS || !is_quoted && (char == mark || mark == ' ' && char.is_whitespace())
        });
        let is_edge =
            move |char| is_separator(char) && (char != ',' || matches!(mark, ',' | DIGITS));
        let fields = pieces.map(move |piece| piece.trim_matches(is_edge));
        fields.filter(move |field| !field.is_empty() || !matches!(mark, ' ' | DIGITS))
    }

    /// Where a part of its text begins.
    pub(super) fn place_of(self, part: &str) -> Place {
        let before = &self.text[..part.as_ptr().addr() - self.text.as_ptr().addr()];
        self.place().right(before.chars().count())
    }

    pub(super) fn cell(self, field: &str) -> Result<f64, Error> {
        cell(field).map_err(|cause| {
            let help = if self.text.contains(['[', '{']) { FLAW_IN_BRACKETS } else { FLAW };
            self.place_of(field).error(cause).with_help(help)
        })
    }

    /// How many blank fields it begins with.
    pub(super) fn margin(self) -> usize {
        self.fields().take_while(|field| matches!(*field, "" | "\"\"")).count()
    }

    pub(super) fn has_decimal_comma(self) -> bool {
        let is_decimal = |field: &str| field.contains(',') && is_number(field);
        self.text.contains(',') && !self.is_comment() && self.fields().any(is_decimal)
    }

    pub(in crate::format::map) fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    pub(in crate::format::map) fn is_comment(self) -> bool {
        self.text.split_whitespace().next() == Some("#")
    }

    pub(in crate::format::map) fn is_digits(self) -> bool {
        self.text.trim_matches(is_separator).bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether it has numbers, and nothing else, after its first `names` fields.
    pub(in crate::format::map) fn is_numbers(self, names: usize) -> bool {
        let mut words = self.fields().skip(names).flat_map(words).peekable();
        words.peek().is_some() && words.all(is_number)
    }

    pub(in crate::format::map) fn is_like_a_row(self) -> bool {
        words(self.text).nth(1).is_some() && words(self.text).any(is_number)
    }

    /// Its two whole numbers, or its one twice, unless that could be a row of bare digits.
    pub(in crate::format::map) fn size(self) -> Option<[usize; 2]> {
        match Vec::from_iter(words(self.text).take(3))[..] {
            [side] if side != "1" && !side.starts_with('0') => Some([side.parse().ok()?; 2]),
            [first, second] => Some([first.parse().ok()?, second.parse().ok()?]),
            _ => None,
        }
    }

    pub(in crate::format::map) fn is_size_of(self, width: usize, height: usize) -> bool {
        let sizes = [[width, height], [height, width]].map(Some);
        height > 0 && sizes.contains(&self.size())
    }
}

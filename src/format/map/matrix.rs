//! A matrix: rows of fields, each of which is a number.

use crate::format::Caveat;
use crate::format::error::{Error, Place};
use std::collections::BTreeSet;

/// A line of the text, and where it begins.
pub(super) type Line<'a> = (&'a str, Place);

/// How the rows are written.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Syntax {
    /// A comma is then a part of a number, and separates nothing.
    has_decimal_commas: bool,
    /// Whether each row begins with its name.
    pub(super) has_names: bool,
}

/// A matrix that has been found in a text.
pub(super) struct Found {
    pub(super) syntax: Syntax,
    /// The line of its first row.
    pub(super) top: u64,
    pub(super) caveats: Vec<Caveat>,
}

pub(super) fn is_separator(char: char) -> bool {
    matches!(char, ',' | ';') || char.is_whitespace()
}

/// The runs of characters between separators.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// A number as programs print them, or a truth value. It may be in quotes.
fn value(word: &str) -> Option<f64> {
    if let &[digit @ b'0'..=b'9'] = word.as_bytes() {
        return Some((digit - b'0').into());
    }
    let word = unquoted(word);
    match word.split_once(',') {
        Some((_, fraction)) if !fraction.starts_with(|char: char| char.is_ascii_digit()) => None,
        Some((whole, fraction)) => {
            format!("{whole}.{fraction}").parse().ok().filter(|_| !whole.is_empty())
        }
        None if word.eq_ignore_ascii_case("true") => Some(1.0),
        None if word.eq_ignore_ascii_case("false") => Some(0.0),
        None => word.parse().ok(),
    }
}

fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

fn is_blank(field: &str) -> bool {
    unquoted(field.trim()).is_empty()
}

/// Whether the numbers are 0, 1, 2 and so on, as a data frame names its rows and columns.
fn count_up(numbers: impl Iterator<Item = Option<f64>>, fewest: usize) -> bool {
    let mut numbers = numbers.zip(0u32..).map(|(number, index)| number == Some(index.into()));
    numbers
        .try_fold(0, |count, is_next| is_next.then_some(count + 1))
        .is_some_and(|count| count >= fewest)
}

impl Syntax {
    /// Each field, and how many bytes come before it. Separators at the line's end mean nothing, nor
    /// does a bar at its start.
    fn fields(self, line: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
        let line = line.trim_end_matches(|char| is_separator(char) || char == '|');
        let row = line.trim_start().strip_prefix('|').unwrap_or(line);
        let marks = &[';', '|', ','][..3 - usize::from(self.has_decimal_commas)];
        // A tab separates fields only where there is no other mark. Elsewhere it may indent.
        let marks =
            if !row.contains(marks) && row.trim_start().contains('\t') { &['\t'] } else { marks };
        let mut is_quoted = false;
        let fields = row.split(move |char| {
            is_quoted ^= char == '"';
            !is_quoted && marks.contains(&char)
        });
        fields.scan(line.len() - row.len(), |before, field| {
            Some((field, std::mem::replace(before, *before + field.len() + 1)))
        })
    }

    /// Each cell's value, if it has one. Spaces separate cells within a field too.
    fn values(self, line: &str) -> impl Iterator<Item = Option<f64>> + Clone {
        let fields =
            self.fields(line).skip(self.has_names.into()).filter(|(field, _)| !is_blank(field));
        fields.flat_map(|(field, _)| field.split_whitespace().map(value))
    }

    fn is_row(self, line: &str) -> bool {
        self.values(line).all(|value| value.is_some())
    }

    /// Calls `each` with every number of a row, as a digit if it is one.
    ///
    /// An empty field is a cell that a spreadsheet left blank, and we cannot know what it is.
    pub(super) fn cells(
        self,
        (line, place): Line<'_>,
        mut each: impl FnMut(Option<char>),
    ) -> Result<(), Error> {
        for (field, before) in self.fields(line).skip(self.has_names.into()) {
            let refusal = |cause| {
                let error = place.right(line[..before].chars().count()).error(cause);
                Err(error.with_help("give every cell of the matrix a number"))
            };
            if is_blank(field) {
                return refusal("a number is missing here");
            }
            for word in field.split_whitespace() {
                let Some(number) = value(word).filter(|number| !number.is_nan()) else {
                    return refusal("this is not a number, and so neither open nor a wall");
                };
                each(
                    char::from_digit(number as u32, 10)
                        .filter(|_| f64::from(number as u32) == number),
                );
            }
        }
        Ok(())
    }

    fn begins_empty(self, line: &str) -> bool {
        self.fields(line).next().is_some_and(|(field, _)| is_blank(field))
    }

    /// Whether an empty corner marks `header` as the names of columns, and `row` as having one more.
    /// Names differ, as cells seldom do.
    fn is_names(self, header: &str, row: &str) -> bool {
        let names = || self.fields(header).map(|(name, _)| name.trim());
        self.begins_empty(header)
            && !self.begins_empty(row)
            && names().count() == self.fields(row).count()
            && names().count() == BTreeSet::from_iter(names()).len()
    }

    /// Reads the text in this way, if that makes it a matrix with separated fields.
    fn find<'a>(self, lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<Found> {
        let is_title = |&(line, _): &Line<'a>| {
            !self.begins_empty(line) && !self.is_row(line) && !Syntax::default().is_row(line)
        };
        let (mut titles, rest) = (lines.clone().take_while(is_title), lines.skip_while(is_title));
        let (header, _) = rest.clone().next()?;
        let has_names = rest.clone().nth(1).is_some_and(|(row, _)| self.is_names(header, row));
        let (syntax, rows) = (Syntax { has_names, ..self }, rest.skip(has_names.into()));
        let (first, place) = rows.clone().next()?;
        let mut caveats = syntax.doubts(rows.map(|(line, _)| line))?;

        let is_number = |value: Option<f64>| value.is_some();
        if has_names && self.values(header).all(is_number) && !count_up(self.values(header), 1) {
            caveats.insert(0, Caveat::ReadAsNames);
        }
        if let Some((_, last)) = titles.clone().last() {
            caveats.insert(0, Caveat::SkippedLines { last: last.line });
        }
        // A line with numbers among as many fields as a row has is a row with a flaw.
        let width = syntax.values(first).count();
        let is_flawed =
            |(line, _)| syntax.values(line).count() == width && syntax.values(line).any(is_number);
        (!titles.any(is_flawed)).then_some(Found { syntax, top: place.line, caveats })
    }

    /// What to say about these rows, or `None` if they are not rows of separated numbers.
    fn doubts<'a>(self, rows: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<Caveat>> {
        let is_separated = |row| match self.has_decimal_commas {
            true => self.fields(row).nth(1).is_some(),
            false => self.has_names || self.values(row).nth(1).is_some(),
        };
        // The first line may be a size, and says nothing of the rows below it.
        let (first, mut below) =
            (rows.clone().next()?, rows.clone().skip(rows.clone().nth(1).is_some().into()));
        if !self.is_row(first) || !below.all(|row| is_separated(row) && self.is_row(row)) {
            return None;
        }
        let has_commas =
            rows.clone().filter(|row| self.has_decimal_commas || row.contains('"')).any(|row| {
                self.fields(row).skip(self.has_names.into()).any(|(field, _)| field.contains(','))
            });
        let column = rows.map(|row| self.values(row).next().flatten());
        let may_be_names =
            !self.has_names && (count_up(self.values(first), 3) || count_up(column, 3));
        let caveats = [
            has_commas.then_some(Caveat::DecimalCommas),
            may_be_names.then_some(Caveat::MayBeNames),
        ];
        (has_commas || !self.has_decimal_commas).then(|| caveats.into_iter().flatten().collect())
    }
}

/// Finds a matrix with separated fields, below any lines of text.
pub(super) fn find<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<Found> {
    let lines = lines.filter(|(line, _)| words(line).next().is_some());
    let has_commas =
        lines.clone().any(|(line, _)| line.contains(',') && line.contains([';', '|', '\t']));
    let with_commas = Syntax { has_decimal_commas: true, has_names: false };
    has_commas
        .then(|| with_commas.find(lines.clone()))
        .flatten()
        .or_else(|| Syntax::default().find(lines))
}

//! A matrix: one block of rows of numbers, amid any text, names and blank margins.
//!
//! What is left out gets a note. What could be a row, and is not a good one, is an error.

use super::letters::Letters;
use super::{Map, MapFormat};
use crate::base::collected;
use crate::format::Caveat;
use crate::format::error::{Error, Place, counted};
use crate::format::variety::Variety;
use crate::grid::{Grid, Point};
use std::collections::BTreeSet;

/// The mark of a row of bare digits, each of which is a field.
const DIGITS: char = '0';
const FLAW: &str = "save only numbers as cells; if this line is no row, begin it with \"# \"";

pub(super) fn read(all: &[Line], walls: &str) -> Result<Map, Error> {
    // A line of tabs alone is a blank row only where tabs separate cells.
    let has_tabs = all.iter().any(|line| line.mark == '\t');
    let is_empty = |line: &Line| line.is_blank() && !(has_tabs && line.text.contains('\t'));
    // Where a comma is a part of a number, it separates nothing in any row.
    let decimal = all.iter().find(|line| line.has_decimal_comma()).map(|line| line.mark);
    let kept = all.iter().filter(|line| !is_empty(line) && !line.is_comment());
    let mark = |line: &Line| decimal.filter(|_| line.mark == ',').unwrap_or(line.mark);
    let lines = collected(kept.map(|line| Line { mark: mark(line), ..*line }))?;

    let first = lines.iter().position(|line| line.is_numbers(0));
    let mut pairs = lines.windows(2).take(first.map_or(usize::MAX, |first| first + 1)).enumerate();
    let header = pairs.find_map(|(at, pair)| Some((at, names_under(pair[0], pair[1])?)));
    let Some((top, names)) = header.or(first.map(|first| (first, 0))) else {
        for row in lines.iter().filter(|line| line.is_like_a_row()) {
            row.fields().try_for_each(|field| row.cell(field).map(drop))?;
        }
        return Err(Place::START.error("the input is empty, or has no row of numbers"));
    };
    let last = lines.iter().rposition(|line| line.is_numbers(0) || line.is_numbers(names));
    let end = last.unwrap_or(0).max(top + header.iter().len()) + 1;
    let (whole, body) = (Block::of(&lines[top..end], 0), Block::of(&lines[top + 1..end], names));
    let is_sized = names == 0 && lines[top].is_size_of(body.width, body.rows.len());
    let mut block = if names > 0 || is_sized { body } else { whole };
    lines[..top].iter().chain(&lines[end..]).try_for_each(|&line| block.check_beside(line))?;

    let inside = lines[top].number..=lines[end - 1].number;
    let is_text = |line: &&Line| line.is_comment() || !inside.contains(&line.number);
    let text = all.iter().filter(|line| !line.is_blank()).filter(is_text).map(|line| line.number);
    let (span, count) = (text.clone().min().zip(text.clone().max()), text.count());
    let notes = [
        span.map(|(first, last)| Caveat::SkippedLines { first, last, count }),
        header.map(|_| Caveat::ReadAsNames),
        (block.left > names).then_some(Caveat::BlankColumns),
        decimal.map(|_| Caveat::DecimalCommas),
        (is_sized && !body.is_digits && whole.width == body.width).then_some(Caveat::MayBeARow),
    ];
    let mut notes = Vec::from_iter(notes.into_iter().flatten());
    block.drop_counts(header.is_none(), &mut notes);
    block.draw(walls, notes).map_err(|error| match lines[top].size().filter(|_| !is_sized) {
        Some(_) if error.help().is_none() && !whole.is_digits => {
            let (line, size) = (inside.start(), format!("{} x {}", body.width, body.rows.len()));
            error.with_help(format!("line {line} is not a header: the rows below it are {size}"))
        }
        _ => error,
    })
}

/// How many fields come before the cells of `row`, if `header` shows that rows have names.
fn names_under(header: Line, row: Line) -> Option<usize> {
    let (length, margin) = (header.fields().count(), row.margin());
    if length > 0 && length + 1 == row.fields().count() {
        // R gives no field to the corner.
        let mut names = header.fields().chain(row.fields().take(1));
        return names.all(|name| name.starts_with('"')).then_some(1);
    }
    // pandas leaves the corner empty, and names it when it reads such a file back.
    let corner = header.fields().skip(margin + usize::from(header.margin() == margin + 1));
    let named = corner.take_while(|name| name.starts_with("Unnamed: 0")).count();
    let names = header.margin().min(margin + 1) + named;
    // Names differ, as cells seldom do.
    let are_names = || BTreeSet::from_iter(header.fields().skip(names)).len() == length - names;
    let has_cells = || row.fields().count() == length && row.fields().skip(names).any(is_number);
    (names > margin && names >= header.margin() && are_names() && has_cells()).then_some(names)
}

/// The cells: some lines, less the `left` fields that each begins with.
#[derive(Clone, Copy)]
struct Block<'a> {
    rows: &'a [Line<'a>],
    left: usize,
    width: usize,
    is_digits: bool,
}

impl<'a> Block<'a> {
    fn of(rows: &'a [Line<'a>], names: usize) -> Block<'a> {
        let is_digits = names == 0 && rows.iter().all(|row| row.is_digits() || !row.is_numbers(0));
        let used = rows.iter().filter(|row| !is_digits && words(row.text).next().is_some());
        let left = used.map(|row| row.margin()).min().unwrap_or(0).max(names);
        let block = Block { rows, left, width: 0, is_digits };
        Block { width: rows.first().map_or(0, |&row| block.cells(row).count()), ..block }
    }

    fn cells(self, row: Line<'a>) -> impl Iterator<Item = &'a str> + Clone {
        let mark = if self.is_digits { DIGITS } else { row.mark };
        Line { mark, ..row }.fields().skip(self.left)
    }

    /// A row with a flaw has a row's width and a number, or begins as a row does and has its numbers.
    fn check_beside(self, line: Line<'a>) -> Result<(), Error> {
        let row = Line { mark: self.rows[0].mark, ..line };
        let numbers = words(row.text).filter(|word| is_number(word) && !self.is_digits).count();
        let has_width = self.cells(row).count() == self.width && self.cells(row).any(is_number);
        let is_begun = words(row.text).take(1).any(is_number) || row.text.contains('[');
        let is_row = has_width || is_begun && numbers >= self.width.max(2);
        self.cells(row).filter(|_| is_row).try_for_each(|field| row.cell(field).map(drop))
    }

    /// A first row or column of five or more that counts up is names, unless the cells vary as much.
    fn drop_counts(&mut self, may_have_header: bool, notes: &mut Vec<Caveat>) {
        let block = *self;
        let column = block.rows.iter().map(|&row| block.cells(row).next().unwrap_or_default());
        let row = block.cells(block.rows[0]).filter(|_| may_have_header);
        let counts = if block.is_digits { [0; 2] } else { [count_up(row), count_up(column)] };
        let [top, left] = counts.map(|count| usize::from(count >= 5));
        let mut others = block.rows[top..].iter().flat_map(|&row| block.cells(row).skip(left));
        let (most, mut values) = ((top * counts[0]).max(left * counts[1]), BTreeSet::new());
        while let Some(field) = others.next().filter(|_| values.len() < most) {
            values.insert(number(field).map(f64::to_bits));
        }
        let are_names = counts.map(|count| count >= 5 && (1..count).contains(&values.len()));
        let [top, left] = are_names.map(usize::from);
        *self = Block { rows: &block.rows[top..], left: block.left + left, ..block };
        self.width -= left;
        let ways = || [false, true].into_iter().zip(counts).zip(are_names);
        notes.extend(
            ways().filter(|way| way.1).map(|((is_column, _), _)| Caveat::CountsUp { is_column }),
        );
        notes
            .extend(ways().find(|&((_, count), is)| count >= 3 && !is).map(|_| Caveat::MayBeNames));
    }

    fn draw(self, walls: &str, mut caveats: Vec<Caveat>) -> Result<Map, Error> {
        let is_signed = walls.contains(['+', '-']) && walls.split(',').all(is_number);
        let values: Option<Vec<f64>> = match self.is_digits && !is_signed {
            true => Some(walls.matches(char::is_numeric).filter_map(number).collect()),
            false => walls.split(',').map(|wall| number(wall.trim())).collect(),
        };
        let Some(values) = values.filter(|values| !values.iter().any(|value| value.is_nan()))
        else {
            let cause = format!("this is a matrix, so a wall is a number, and {walls:?} is none");
            return Err(self.rows[0].place().error(cause).with_help("name one, such as 0"));
        };
        let mut grid = Place::START.blame(Grid::new(self.width, self.rows.len()))?;
        let (mut letters, mut variety) = (Letters::default(), Variety::default());
        let mut unmet = if self.is_digits && !is_signed { Vec::new() } else { values.clone() };
        for (y, &row) in self.rows.iter().enumerate() {
            let mut x = 0;
            for field in self.cells(row) {
                let (value, point) = (row.cell(field)?, Point::new(x.min(self.width - 1), y));
                grid.set(point, !values.contains(&value))?;
                field.parse().into_iter().for_each(|digit| letters.add(digit, point));
                variety.see([value.to_bits()]);
                unmet.retain(|&wall| wall != value);
                x += 1;
            }
            if x != self.width {
                let found = counted(x, if self.is_digits { "digit" } else { "number" });
                let cause = format!("this row of the matrix has {found}, but the first has");
                return Err(row.place().error(format!("{cause} {}", self.width)));
            }
        }
        let unmet = unmet.iter().map(f64::to_string).chain(values.is_empty().then(|| walls.into()));
        caveats.extend(unmet.map(|wall| Caveat::NoSuchWall { wall }));
        Ok(Map { letters, caveats, is_mask: variety.is_mask(), ..Map::new(grid, MapFormat::Text) })
    }
}

/// How many fields there are, if they are 0, 1, 2 and so on, or 1, 2, 3. Else 0.
fn count_up<'a>(mut fields: impl Iterator<Item = &'a str>) -> usize {
    let first = fields.next().and_then(number).filter(|first| [0.0, 1.0].contains(first));
    let next = |count, field| (number(field)? == first? + count as f64).then_some(count + 1);
    fields.try_fold(1, next).unwrap_or(0)
}

pub(super) fn is_separator(char: char) -> bool {
    matches!(char, ',' | ';' | '|') || char.is_whitespace()
}

/// The runs of characters between separators of any kind, quotes and brackets.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_bracket = |char| matches!(char, '"' | '(' | ')' | '[' | ']' | '{' | '}');
    text.split(move |char| is_separator(char) || is_bracket(char)).filter(|word| !word.is_empty())
}

pub(super) fn is_number(field: &str) -> bool {
    number(field).is_some()
}

/// A number as programs print them, a truth value, or NaN for a missing one. It may be in quotes.
fn number(field: &str) -> Option<f64> {
    match field.as_bytes() {
        &[digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [b'"', .., b'"'] => number(field.trim_matches('"')),
        b"NA" | b"#N/A" | b"None" | [b'#', b'A'..=b'Z', _, _, .., b'!' | b'?'] => Some(f64::NAN),
        word if word.eq_ignore_ascii_case(b"true") => Some(1.0),
        word if word.eq_ignore_ascii_case(b"false") => Some(0.0),
        // The sum makes -0 a zero.
        _ => field.parse().or_else(|_| field.replace(',', ".").parse()).ok().map(|x: f64| x + 0.0),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    number: u64,
    /// The strongest separator inside it. A space stands for any blanks.
    mark: char,
}

impl<'a> Line<'a> {
    pub(super) fn new(text: &'a str, number: u64) -> Line<'a> {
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

    fn place(self) -> Place {
        Place { line: self.number, column: 1 }
    }

    /// Separators at its end mean nothing, nor does a bar at its start.
    fn fields(self) -> impl Iterator<Item = &'a str> + Clone {
        let (Line { text, mark, .. }, mut is_quoted) = (self, false);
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

    /// An empty field is a cell that a spreadsheet left blank, and we cannot know what it is.
    fn cell(self, field: &str) -> Result<f64, Error> {
        number(field).filter(|value| !value.is_nan()).ok_or_else(|| {
            let cause = match words(field).count() {
                0 => "a number is missing here",
                2.. if words(field).all(is_number) => "this row has two kinds of separator",
                _ => "this is not a number, and so neither open nor a wall",
            };
            let before = &self.text[..field.as_ptr().addr() - self.text.as_ptr().addr()];
            self.place().right(before.chars().count()).error(cause).with_help(FLAW)
        })
    }

    /// How many blank fields it begins with.
    fn margin(self) -> usize {
        self.fields().take_while(|field| matches!(*field, "" | "\"\"")).count()
    }

    fn has_decimal_comma(self) -> bool {
        let is_decimal = |field: &str| field.contains(',') && is_number(field);
        self.text.contains(',') && !self.is_comment() && self.fields().any(is_decimal)
    }

    pub(super) fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    pub(super) fn is_comment(self) -> bool {
        self.text.split_whitespace().next() == Some("#")
    }

    pub(super) fn is_digits(self) -> bool {
        self.text.trim_matches(is_separator).bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether it has numbers, and nothing else, after its first `names` fields.
    pub(super) fn is_numbers(self, names: usize) -> bool {
        let mut words = self.fields().skip(names).flat_map(words).peekable();
        words.peek().is_some() && words.all(is_number)
    }

    pub(super) fn is_like_a_row(self) -> bool {
        words(self.text).nth(1).is_some() && words(self.text).any(is_number)
    }

    /// Its two whole numbers, or its one twice, unless that could be a row of bare digits.
    pub(super) fn size(self) -> Option<[usize; 2]> {
        match Vec::from_iter(words(self.text).take(3))[..] {
            [side] if side != "1" && !side.starts_with('0') => Some([side.parse().ok()?; 2]),
            [first, second] => Some([first.parse().ok()?, second.parse().ok()?]),
            _ => None,
        }
    }

    pub(super) fn is_size_of(self, width: usize, height: usize) -> bool {
        let sizes = [[width, height], [height, width]].map(Some);
        height > 0 && sizes.contains(&self.size())
    }
}

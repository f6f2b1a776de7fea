//! Any text grid or matrix, whose walls the user names.
//!
//! Only the whole text tells whether it is a matrix, how wide it is, and whether its first line is
//! a header. So it is held in memory, and measured before it is drawn.

use super::letters::Letters;
use super::matrix::{self, Line, Syntax};
use super::{Map, MapFormat};
use crate::format::Caveat;
use crate::format::error::{Error, Place, counted};
use crate::format::text::{Input, stray};
use crate::grid::{Grid, Point};
use std::io::Read;

const MAX_BYTES: usize = 1 << 30;

/// What a cell is.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Character,
    Digit,
    Number(Syntax),
}

pub(super) fn read<R: Read>(input: &mut Input<R>, walls: &str) -> Result<Map, Error> {
    let text = whole_text(input)?;
    let Some(found) = is_digits(walls).then(|| matrix::find(lines(&text))).flatten() else {
        return read_rows(lines(&text), None, walls);
    };
    let rows = lines(&text).filter(|(_, place)| place.line >= found.top);
    let mut map = read_rows(rows, Some(found.syntax), walls)?;
    map.caveats.splice(..0, found.caveats);
    Ok(map)
}

fn is_digits(text: &str) -> bool {
    text.chars().all(|char| char.is_ascii_digit())
}

/// Reads the rows, and any header. With a `syntax` they are known to be a matrix.
fn read_rows<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    syntax: Option<Syntax>,
    walls: &str,
) -> Result<Map, Error> {
    let whole = || measure(lines.clone(), syntax.map(Unit::Number));
    let top = lines.clone().find(|(line, _)| matrix::words(line).next().is_some());
    let top = top.filter(|_| syntax.is_none_or(|syntax| !syntax.has_names));
    let Some((header, place)) = top.and_then(|(line, place)| Some((two_numbers(line)?, place)))
    else {
        return draw(lines.clone(), whole()?, walls);
    };
    let body = lines.clone().filter(|(_, later)| later.line > place.line);
    let size @ (unit, width, height) = measure(body.clone(), syntax.map(Unit::Number))?;
    let fits =
        |(_, width, height)| height > 0 && (header == [width, height] || header == [height, width]);
    if fits(size) {
        let mut map = draw(body, size, walls)?;
        map.caveats
            .extend((matches!(unit, Unit::Number(_)) && width == 2).then_some(Caveat::MayBeARow));
        return Ok(map);
    }
    // A room of Red and Black may close with "0 0".
    let last = body.clone().filter(|(line, _)| !line.trim().is_empty()).last();
    if let Some((_, end)) =
        last.filter(|&(line, _)| unit == Unit::Character && two_numbers(line) == Some([0, 0]))
    {
        let room = body.filter(|(_, earlier)| earlier.line < end.line);
        let size = measure(room.clone(), None)?;
        if fits(size) {
            return draw(room, size, walls);
        }
    }
    let size = whole().map_err(|error| match error.help() {
        Some(_) => error,
        None => error.with_help(format!(
            "line {} is not a header, since the rows below it are {width} x {height}",
            place.line
        )),
    })?;
    let mut map = draw(lines, size, walls)?;
    map.caveats.extend((unit == Unit::Character).then_some(Caveat::NotAHeader));
    Ok(map)
}

/// Reads to the end, and drops what takes no room on a screen.
fn whole_text<R: Read>(input: &mut Input<R>) -> Result<String, Error> {
    let too_long = || Error::new("the text is more than 1 GiB, which is the limit for --walls");
    let bytes = input.rest(MAX_BYTES)?.ok_or_else(too_long)?;
    let at_end = |before: &str| match lines(before).last() {
        Some((line, place)) if !before.ends_with('\r') => place.right(line.chars().count()),
        last => Place { line: last.map_or(1, |(_, place)| place.line + 1), column: 1 },
    };
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let valid = error.as_bytes().utf8_chunks().next().map_or("", |chunk| chunk.valid());
        stray(at_end(valid), char::REPLACEMENT_CHARACTER, "in a row")
    })?;
    // A Ctrl-Z ends the text if only padding follows.
    let padding =
        text.trim_end_matches(|char: char| char == '\x1A' || char.is_ascii_whitespace()).len();
    text.truncate(text[padding..].find('\x1A').map_or(text.len(), |end| padding + end));
    if let Some(index) =
        text.bytes().position(|byte| byte.is_ascii_control() && !b"\t\n\r".contains(&byte))
    {
        return Err(stray(at_end(&text[..index]), text.as_bytes()[index].into(), "in a row"));
    }
    if !text.is_ascii() {
        // Zero-width spaces, marks left by joining files, and the selectors that follow emoji.
        text.retain(|char| !matches!(char, '\u{200B}' | '\u{FEFF}' | '\u{FE00}'..='\u{FE0F}'));
    }
    Ok(text)
}

/// Every line, whether it ends with LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines =
        text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    lines.zip((1..).map(|line| Place { line, column: 1 }))
}

fn two_numbers(line: &str) -> Option<[usize; 2]> {
    let mut numbers = matrix::words(line).map(|word| word.parse().ok());
    let pair = [numbers.next()??, numbers.next()??];
    (numbers.next().is_none() && Syntax::default().cells((line, Place::START), |_| {}).is_ok())
        .then_some(pair)
}

/// The first character that no matrix has, and its line.
fn first_stray<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Option<(char, u64)> {
    let is_stray = |&char: &char| !char.is_ascii_digit() && !matrix::is_separator(char);
    lines.find_map(|(line, place)| Some((line.chars().find(is_stray)?, place.line)))
}

impl Unit {
    fn of<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone) -> Unit {
        if first_stray(lines.clone()).is_some() {
            Unit::Character
        } else if lines.any(|(line, _)| matrix::words(line).nth(1).is_some()) {
            Unit::Number(Syntax::default())
        } else {
            Unit::Digit
        }
    }

    /// Calls `each` with the column and the character of each cell of a line, and counts them.
    /// A number that is not a digit has no character. A line with no cell is no row.
    fn cells(
        self,
        (line, place): Line<'_>,
        mut each: impl FnMut(usize, Option<char>),
    ) -> Result<usize, Error> {
        let mut count = 0;
        let mut next = |letter| {
            each(count, letter);
            count += 1;
        };
        match (self, line.trim_matches(matrix::is_separator)) {
            (Unit::Character, _) => line.chars().for_each(|char| next(Some(char))),
            (Unit::Digit, digits) => digits.chars().for_each(|char| next(Some(char))),
            (Unit::Number(_), "") => {}
            (Unit::Number(syntax), _) => syntax.cells((line, place), next)?,
        }
        Ok(count)
    }
}

/// What a cell is, and the width and the height.
fn measure<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    known: Option<Unit>,
) -> Result<(Unit, usize, usize), Error> {
    let (unit, mut width, mut height) = (known.unwrap_or_else(|| Unit::of(lines.clone())), 0, 0);
    for line in lines {
        let count @ 1.. = unit.cells(line, |_, _| {})? else { continue };
        if unit != Unit::Character && height > 0 && count != width {
            let count = counted(count, if unit == Unit::Digit { "digit" } else { "number" });
            return Err(line
                .1
                .error(format!("this row of the matrix has {count}, but the first has {width}")));
        }
        (width, height) = (width.max(count), height + 1);
    }
    Ok((unit, width, height))
}

fn draw<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    (unit, width, height): (Unit, usize, usize),
    walls: &str,
) -> Result<Map, Error> {
    if height == 0 {
        return Err(Place::START.error("the input is empty"));
    }
    let (mut grid, mut letters) =
        (Place::START.blame(Grid::new(width, height))?, Letters::default());
    let ascii_walls: [bool; 128] =
        std::array::from_fn(|code| walls.contains(char::from(code as u8)));
    let is_wall =
        |char| ascii_walls.get(char as usize).copied().unwrap_or_else(|| walls.contains(char));
    let mut y = 0;
    for line in lines.clone() {
        let count = unit.cells(line, |x, letter| {
            letter.inspect(|&letter| letters.add(letter, Point::new(x, y)));
            grid.set(Point::new(x, y), !letter.is_some_and(is_wall))
                .expect("the rows were measured");
        })?;
        y += usize::from(count > 0);
    }
    // Digits as walls, and cells that stand apart, suggest a matrix with a flaw.
    let like_a_matrix = unit == Unit::Character
        && is_digits(walls)
        && lines.clone().any(|(line, _)| matrix::words(line).nth(1).is_some());
    let is_number = walls.len() > 1 && matches!(unit, Unit::Number(_));
    let is_misnamed = (unit != Unit::Character
        && !walls.contains(|char: char| char.is_ascii_digit()))
        || (is_number
            && lines.clone().any(|(line, _)| matrix::words(line).any(|word| word == walls)));
    let flaw = like_a_matrix.then(|| first_stray(lines)).flatten();
    let mut caveats = Vec::from_iter(flaw.map(|(stray, line)| Caveat::NotAMatrix { line, stray }));
    caveats.extend(is_misnamed.then_some(Caveat::WallsAreDigits));
    let start = letters.find('@').ok().filter(|&start| grid.is_open(start));
    Ok(Map { start, letters, caveats, ..Map::new(grid, MapFormat::Text) })
}

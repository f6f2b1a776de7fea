//! Any text grid or matrix, whose walls the user names. Only the whole text tells which it is, how
//! wide it is, and whether its first line is a header. So it is held in memory, as lines.

use super::letters::Letters;
use super::matrix::{self, Line, List, is_list, is_number, is_separator, is_table, words};
use super::{Map, MapFormat};
use crate::base::collected;
use crate::format::Caveat;
use crate::format::error::{Error, Place};
use crate::format::text::{Input, stray};
use crate::grid::{Grid, Point};
use std::io::Read;

pub(super) fn read<R: Read>(input: &mut Input<R>, walls: &str) -> Result<Map, Error> {
    let text = whole_text(input)?;
    let all = lines(&text).zip(1..).filter(|(text, _)| !text.is_empty());
    let lines = &collected(all.map(|(text, number)| Line::new(text, number)))?;
    if is_list(lines) && (are_numbers(walls) || is_matrix(lines, walls)) {
        return List::of(lines)?.draw(walls);
    }
    let top = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
    let body = lines.get(top + 1..).unwrap_or_default();
    // A room of Red and Black may close with "0 0".
    let last = body.iter().rposition(|line| !line.is_blank());
    let room = last.filter(|&last| body[last].size() == Some([0, 0])).map(|last| &body[..last]);
    let fits = |rows: &&[Line]| !rows.is_empty() && lines[top].is_size_of(width(rows), rows.len());
    match [body].into_iter().chain(room).find(fits) {
        Some(rows) if !is_matrix(rows, walls) => draw(rows, walls, false),
        _ if is_matrix(lines, walls) => matrix::read(lines, walls),
        _ => draw(lines, walls, lines[top].size().is_some() && !lines[top].is_digits()),
    }
}

/// Reads to the end, and drops what takes no room on a screen.
fn whole_text<R: Read>(input: &mut Input<R>) -> Result<String, Error> {
    let too_long =
        || Error::new("the text is more than 1 GiB, which is the limit with named walls");
    let bytes = input.rest(1 << 30)?.ok_or_else(too_long)?;
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    // A Ctrl-Z ends the text if only padding follows.
    let end = text.trim_end_matches(['\x1A', ' ', '\t', '\r', '\n']).len();
    text.truncate(text[end..].find('\x1A').map_or(text.len(), |padding| end + padding));
    let is_stray = |char: char| char == '\u{FFFD}' || char.is_ascii_control() && char != '\t';
    for (line, number) in lines(&text).zip(1..) {
        if let Some((char, column)) = line.chars().zip(1..).find(|&(char, _)| is_stray(char)) {
            return Err(stray(Place { line: number, column }, char, "in a row"));
        }
    }
    if !text.is_ascii() {
        // Zero-width spaces, marks left by joining files, and the selectors that follow emoji.
        text.retain(|char| !matches!(char, '\u{200B}' | '\u{FEFF}' | '\u{FE00}'..='\u{FE0F}'));
    }
    Ok(text)
}

/// Every line, whether it ends with LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn are_numbers(walls: &str) -> bool {
    walls.split_terminator(',').all(|wall| is_number(wall.trim()))
}

/// Whether the lines are meant as a matrix, be it a good one or not.
fn is_matrix(lines: &[Line], walls: &str) -> bool {
    has_rows_of_numbers(lines, walls) || are_numbers(walls) && is_table(lines)
}

/// Whether its numbers make it a matrix, and not a maze that is drawn with digits.
fn has_rows_of_numbers(lines: &[Line], walls: &str) -> bool {
    let are_numbers = are_numbers(walls);
    let lines = lines.iter().filter(|line| !(line.is_blank() || are_numbers && line.is_comment()));
    let is_plain = |char: char| char.is_ascii_digit() || is_separator(char);
    if lines.clone().all(|line| line.text.chars().all(is_plain)) {
        return true;
    }
    let mut rows = lines.clone().filter(|line| line.is_like_a_row());
    let is_wall = |char| walls.contains(char);
    if !are_numbers {
        // Such walls are meant for a text grid, if one stands anywhere but in a number or a remark.
        let is_remark = |line: &Line| line.is_comment() && words(line.text).any(|w| w.len() > 1);
        let mut others = lines.filter(|line| !is_remark(line) && !line.is_numbers(0));
        return rows.next().is_some() && !others.any(|line| line.text.contains(is_wall));
    }
    let Some(shortest) = rows.clone().map(|row| row.text.trim().len()).min() else {
        // Bare digits or one column, amid titles. No maze has a point or a sign in a number.
        let mut numbers = lines.clone().filter(|line| line.is_numbers(0)).map(|line| line.text);
        let Some(width) = numbers.clone().next().map(str::len) else { return false };
        let is_column = numbers.any(|row| row.contains(|c| !is_plain(c) && !"eE".contains(c)));
        let is_title = |text: &str| {
            let has_no_cell = !text.contains(|char: char| char == '.' || char.is_numeric());
            let is_ragged = text.len() != width;
            let is_prose = has_no_cell && text.contains(' ');
            let is_unlike =
                if is_column { is_ragged || has_no_cell } else { is_ragged && is_prose };
            is_unlike && text.contains(char::is_alphabetic)
        };
        let mut cells = lines.filter(|line| !is_title(line.text));
        return cells.all(|line| line.is_digits() || is_column && line.is_numbers(0));
    };
    // A maze has more unbroken rows than broken ones or, if its floor is blank, a border.
    let unbroken =
        lines.filter(|line| words(line.text).count() == 1 && line.text.contains(is_wall));
    let is_border = |text: &str| text.len() >= shortest && text.chars().all(is_wall);
    let has_border = unbroken.clone().any(|line| is_border(line.text.trim()));
    !(has_border && rows.clone().all(|row| !row.text.contains([',', ';', '\t'])))
        && unbroken.filter(|line| !line.is_digits()).count() <= rows.count()
}

fn width(rows: &[Line]) -> usize {
    rows.iter().map(|row| row.text.chars().count()).max().unwrap_or(0)
}

fn draw(rows: &[Line], walls: &str, has_wrong_size: bool) -> Result<Map, Error> {
    let mut grid = Place::START.blame(Grid::new(width(rows), rows.len()))?;
    let ascii: [bool; 128] = std::array::from_fn(|code| walls.contains(char::from(code as u8)));
    let mut letters = Letters::default();
    for (y, row) in rows.iter().enumerate() {
        for (x, char) in row.text.chars().enumerate() {
            let is_wall = ascii.get(char as usize).copied().unwrap_or_else(|| walls.contains(char));
            letters.add(char, Point::new(x, y));
            grid.set(Point::new(x, y), !is_wall)?;
        }
    }
    let start = letters.find('@').ok().filter(|&start| grid.is_open(start));
    let is_mask = letters.count() - start.iter().len() <= 2;
    let mut caveats = Vec::from_iter(has_wrong_size.then_some(Caveat::NotAHeader));
    let has_wall = rows.iter().any(|row| row.text.contains(|char| walls.contains(char)));
    caveats.extend((!has_wall).then(|| Caveat::NoSuchWall { wall: walls.into() }));
    Ok(Map { start, letters, caveats, is_mask, ..Map::new(grid, MapFormat::Text) })
}

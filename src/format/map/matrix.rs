//! A line of a matrix: whole numbers between spaces, tabs, commas or semicolons.

use crate::format::error::{Error, Place};

pub(super) fn is_separator(char: char) -> bool {
    matches!(char, ',' | ';') || char.is_whitespace()
}

/// The runs of characters between separators.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Calls `each` with the digits of each number, less leading zeros. `place` is where `line` begins.
///
/// Separators at the line's end mean nothing. Elsewhere, an empty field is a cell that a
/// spreadsheet left blank, and we cannot know what it is.
pub(super) fn numbers(line: &str, place: Place, mut each: impl FnMut(&str)) -> Result<(), Error> {
    let (mut column, line) = (0, line.trim_end_matches(is_separator));
    // A tab separates fields only between numbers that have no other mark. Elsewhere it may indent.
    let has_tabs = !line.contains([',', ';']) && line.trim_start().contains('\t');
    for field in line.split(if has_tabs { &['\t'][..] } else { &[',', ';'] }) {
        if field.trim().is_empty() {
            let error = place.right(column).error("a number is missing here");
            return Err(error.with_help("give every cell of the matrix a number"));
        }
        for digits in field.split_whitespace() {
            let zeros = digits.bytes().take_while(|&digit| digit == b'0').count();
            each(&digits[zeros.min(digits.len() - 1)..]);
        }
        column += field.chars().count() + 1;
    }
    Ok(())
}

//! A colour scale under a picture, with 0 and the greatest value at its ends.

use super::WALL;
use super::canvas::{Canvas, Rgb, WHITE, row_of};
use anyhow::Result;

/// Each digit is five rows of three dots, one octal digit to a row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
/// Room for the longest number, in pixels.
const LEAST_WIDTH: usize = 320;

/// `colour` takes a share of `max`, from 0 to 1.
pub(super) fn add(picture: &mut Canvas, max: u64, colour: impl Fn(f64) -> Rgb) -> Result<()> {
    let width = picture.rows[0].len().max(LEAST_WIDTH);
    picture.rows.iter_mut().for_each(|row| row.resize(width, WHITE));
    // The legend is laid out in dots of this many pixels, and a digit with its gap takes four.
    let dot = (width / 250).max(4);
    let label = max.to_string();
    let bar_start = 8;
    let bar_end = width / dot - 4 * label.len() - 4;
    for y in 0..9 * dot {
        let pixel = |x: usize| {
            let column = x / dot;
            let row = (y / dot).wrapping_sub(2);
            let inked =
                |text: &str, left: usize| column >= left && is_ink(text, column - left, row);
            match column {
                _ if row >= 5 => WHITE,
                _ if (bar_start..bar_end).contains(&column) => {
                    colour((x - bar_start * dot) as f64 / ((bar_end - bar_start) * dot) as f64)
                }
                _ if inked("0", 3) || inked(&label, bar_end + 2) => WALL,
                _ => WHITE,
            }
        };
        picture.rows.push(row_of(width, pixel)?);
    }
    Ok(())
}

fn is_ink(digits: &str, column: usize, row: usize) -> bool {
    let glyph =
        digits.as_bytes().get(column / 4).map_or(0, |digit| DIGITS[usize::from(digit - b'0')]);
    column % 4 < 3 && glyph >> (14 - 3 * row - column % 4) & 1 == 1
}

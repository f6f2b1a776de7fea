//! Moving AI maps: the lines `type octile`, `height H`, `width W` and `map`, then the rows.

use crate::format::Error;
use crate::format::text::{Alphabet, Mode, RowReader, Text, Token, number_in};
use crate::grid::Grid;
use std::io::Read;

const TERRAIN: Alphabet = Alphabet {
    open: b".GS",
    walls: b"@OTW",
    noun: "cell",
    legend: "in a Moving AI map, '.', 'G' and 'S' are open, and '@', 'O', 'T' and 'W' are walls",
    swap_help: "are the height and the width swapped?",
};

/// The text must be at the word `type`.
pub(super) fn read<R: Read>(text: &mut Text<R>) -> Result<Grid, Error> {
    text.skip(|token| token != Token::Newline)?;
    let (mut width, mut height) = (None, None);
    let mut words = Vec::new();
    let (width, height) = loop {
        text.line(&mut words, Text::word)?;
        let Some(((key, place), rest)) = words.split_first() else {
            return Err(text.place.error("the input is cut short in the header"));
        };
        match (key.to_ascii_lowercase().as_str(), rest, width, height) {
            ("width", [value], None, _) => width = Some(number_in(value)?),
            ("height", [value], _, None) => height = Some(number_in(value)?),
            ("map", [], Some(width), Some(height)) => break (width, height),
            _ => {
                let error = place.error("this line does not belong in the header");
                return Err(
                    error.with_help("after \"type\" come \"height H\", \"width W\" and \"map\"")
                );
            }
        }
    };
    let rows = RowReader::new(text, &TERRAIN, Mode::Lenient);
    let (grid, _) = rows.sized(width.size(), height.size(), height.place)?;
    match text.skip_blank_lines()? {
        Token::End => Ok(grid),
        _ => Err(text.place.error("this row is one more than the header says")),
    }
}

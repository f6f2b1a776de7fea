//! Moving AI maps: the lines `type octile`, which may be missing, `height H`, `width W` and `map`, then the rows.

use crate::format::Error;
use crate::format::text::{Alphabet, Drawing, Mode, RowReader, Text, Token, number_in};
use std::io::Read;

const TERRAIN: Alphabet = Alphabet {
    open: b".GSEgse",
    walls: b"@OTWotw",
    water: b"Ww",
    noun: "cell",
    legend: "in a Moving AI map, '.', 'G', 'S' and 'E' are open, '@', 'O' and 'T' are walls, and 'W' is water",
    swap_help: "are the height and the width swapped?",
};

/// Whether a text that begins with `head` is such a map.
pub(super) fn begins(head: &[u8]) -> bool {
    ["type", "height", "width"].into_iter().any(|word| begins_with(head, word))
}

fn begins_with(head: &[u8], word: &str) -> bool {
    head.get(..word.len()).is_some_and(|head| head.eq_ignore_ascii_case(word.as_bytes()))
}

pub(super) fn read<R: Read>(text: &mut Text<R>) -> Result<Drawing, Error> {
    if begins_with(text.input.want(4)?, "type") {
        text.skip(|token| token != Token::Newline)?;
    }
    let mut width = None;
    let mut height = None;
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
                return Err(error.with_help(
                    "the header is \"type octile\", \"height H\", \"width W\" and \"map\"",
                ));
            }
        }
    };
    let rows = RowReader::new(text, &TERRAIN, Mode::Lenient);
    let drawing = rows.sized(width.size(), height.size(), height.place)?;
    match text.skip_blank_lines()? {
        Token::End => Ok(drawing),
        _ => Err(text.place.error("this row is one more than the header says")),
    }
}

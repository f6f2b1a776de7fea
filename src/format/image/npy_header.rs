//! The header of a `.npy` file: its version, its length, and a Python dict of three keys.

use crate::format::error::Error;
use crate::format::text::Input;
use std::io::Read;

/// The longest that NumPy itself loads by default.
const MAX_LENGTH: usize = 10_000;
pub(super) const TYPES: &str = "a map holds bool or whole numbers; save array != 0, for example";

pub(super) struct Header {
    /// The type of a cell, such as `<i4`.
    pub(super) descr: String,
    /// In Fortran's order, the file holds one column after another.
    pub(super) by_columns: bool,
    pub(super) shape: Vec<usize>,
}

impl Header {
    pub(super) fn read<R: Read>(input: &mut Input<R>) -> Result<Header, Error> {
        let cut_short = || Error::new("the input is cut short in the array's header");
        let (start, length) = match *input.want(12)?.get(6..12).ok_or_else(cut_short)? {
            [1, 0, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
            [2 | 3, 0, a, b, c, d] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            _ => return Err(Error::new("the array's version is not 1.0, 2.0 or 3.0")),
        };
        if length > MAX_LENGTH {
            return Err(Error::new(format!(
                "the array's header has {length} bytes, and the limit is {MAX_LENGTH}"
            )));
        }
        let text = input.want(start + length)?.get(start..start + length).ok_or_else(cut_short)?;
        let header = Header::parse(&String::from_utf8_lossy(text)).ok_or_else(|| match text.contains(&b'[') {
            true => Error::new("the array has fields").with_help(TYPES),
            false => Error::new("the array's header is damaged: it is not a dict of descr, fortran_order and shape"),
        })?;
        input.consume(start + length);
        Ok(header)
    }

    fn parse(text: &str) -> Option<Header> {
        let mut rest = between(text, ['{', '}'])?;
        let mut descr = None;
        let mut by_columns = None;
        let mut shape = None;
        while let Some((key, after)) = rest.split_once(':') {
            let from = if after.trim_start().starts_with('(') { after.find(')')? } else { 0 };
            let end = after[from..].find(',').map_or(after.len(), |comma| from + comma);
            let value = after[..end].trim();
            match (unquoted(key)?, value) {
                ("descr", _) => descr = Some(unquoted(value)?.to_string()),
                ("fortran_order", "True" | "False") => by_columns = Some(value == "True"),
                ("shape", _) => {
                    let sides = between(value, ['(', ')'])?.split_terminator(',');
                    shape = sides.map(|side| side.trim().parse().ok()).collect();
                }
                _ => return None,
            }
            rest = after.get(end + 1..).unwrap_or_default();
        }
        rest.trim().is_empty().then_some(Header {
            descr: descr?,
            by_columns: by_columns?,
            shape: shape?,
        })
    }
}

fn between(text: &str, [open, close]: [char; 2]) -> Option<&str> {
    Some(text.trim().strip_prefix(open)?.strip_suffix(close)?.trim())
}

fn unquoted(text: &str) -> Option<&str> {
    between(text, ['\''; 2]).or(between(text, ['"'; 2]))
}

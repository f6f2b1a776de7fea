//! The spellings of a number.

pub(in crate::format::map) fn is_number(field: &str) -> bool {
    number(field).is_some()
}

/// A number as programs print them, a truth value, or NaN for a missing one. It may be in quotes.
pub(super) fn number(field: &str) -> Option<f64> {
    match field.as_bytes() {
        &[digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [b'"', .., b'"'] => number(field.trim_matches('"')),
        [b'\'', .., b'\''] => number(field.trim_matches('\'')),
        b"NA"
        | b"n/a"
        | b"N/A"
        | b"#N/A"
        | b"None"
        | [b'#', b'A'..=b'Z', _, _, .., b'!' | b'?'] => Some(f64::NAN),
        word if word.eq_ignore_ascii_case(b"true") => Some(1.0),
        word if word.eq_ignore_ascii_case(b"false") => Some(0.0),
        // The sum makes -0 a zero.
        _ => field.parse().or_else(|_| field.replace(',', ".").parse()).ok().map(|x: f64| x + 0.0),
    }
}

/// What a unit in the last digit of a number is worth: 0.01 for `2.50`, and 10 for `2.5e+02`.
pub(super) fn last_digit(field: &str) -> f64 {
    let field = field.trim_matches(['"', '\'']);
    let (digits, exponent) = field.split_once(['e', 'E']).unwrap_or((field, "0"));
    let decimals = digits.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    10f64.powf(exponent.parse().unwrap_or(0.0) - decimals as f64)
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|char: char| char.is_ascii_digit())
}

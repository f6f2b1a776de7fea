//! PBM and PGM, plain and raw.

use super::Image;
use super::packer::{PIECE, PixelPacker};
use super::pixels::{INVALID, Pixel, PixelRule, Tone};
use crate::format::error::{Error, counted};
use crate::format::text::{MAX_WANT, Number, Text, Token, stray};
use crate::grid::Grid;
use std::io::{self, Read, Write};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    PlainBits,
    PlainGrey,
    RawBits,
    RawGrey,
}

pub(crate) const MAGIC: [(&[u8], Kind); 4] = [
    (b"P1", Kind::PlainBits),
    (b"P2", Kind::PlainGrey),
    (b"P4", Kind::RawBits),
    (b"P5", Kind::RawGrey),
];

/// The text must be just past the magic number.
pub(crate) fn read<R: Read>(
    text: &mut Text<R>,
    kind: Kind,
    rule: PixelRule,
) -> Result<Image, Error> {
    let crlf = text.input.want(2)?.starts_with(b"\r\n");
    let width = next_number(text)?;
    let height = next_number(text)?;
    let place = width.place;
    let width = width.size();
    let height = height.size();
    place.blame(Grid::check_size(width, height))?;
    let max = match kind {
        Kind::PlainBits | Kind::RawBits => 1,
        Kind::PlainGrey | Kind::RawGrey => match next_number(text)? {
            Number { value: max @ 1..=65535, .. } => max as u16,
            Number { place, .. } => {
                return Err(place.error("the greatest grey must be from 1 to 65535"));
            }
        },
    };
    if matches!(kind, Kind::RawBits | Kind::RawGrey) {
        end_raw_header(text, crlf)?;
    }

    let mut raster = Raster::new(text, kind, max, rule);
    raster.packer.begin(height);
    // A row is read in pieces, so that a claimed width allocates nothing.
    let piece = if kind == Kind::RawBits { MAX_WANT } else { PIECE };
    for y in 0..height {
        for left in (0..width).step_by(piece) {
            if !raster.read(piece.min(width - left))? {
                let cause = format!(
                    "the input is cut short: the header says {}, but they end after {y}",
                    counted(height, "row")
                );
                return Err(raster.error(cause));
            }
        }
        if raster.packer.saw_invalid() {
            return Err(Error::new(format!(
                "row {y} has a sample above the header's greatest grey, {max}"
            )));
        }
        raster.packer.end_row()?;
    }
    let end = raster.text.place;
    let next = skip_comments(raster.text)?;
    let has_more =
        matches!(raster.text.input.want(3)?, [b'P', b'1'..=b'7', b' ' | b'#' | b'\t'..=b'\r', ..]);
    // The specification allows any text after a plain bitmap and a blank.
    let is_remark = kind == Kind::PlainBits
        && raster.text.place != end
        && !matches!(next, Token::Char('0' | '1'));
    if !(next == Token::End || has_more || is_remark) {
        let error = raster.error(format!(
            "there is more data than the {width} x {height} pixels that the header says"
        ));
        return Err(error.with_help("check the header's width and height"));
    }
    let planes = raster.packer.finish();
    Ok(raster.packer.into_image(planes, has_more))
}

/// Passes blanks, newlines and comments.
fn skip_comments<R: Read>(text: &mut Text<R>) -> Result<Token, Error> {
    let mut in_comment = false;
    text.skip(|token| {
        in_comment = token == Token::Char('#') || (in_comment && token != Token::Newline);
        in_comment || !matches!(token, Token::Char(_))
    })
}

fn next_number<R: Read>(text: &mut Text<R>) -> Result<Number, Error> {
    match skip_comments(text)? {
        Token::End => Err(text.place.error("the input is cut short in the header")),
        _ => text.digits(),
    }
}

/// One blank ends the header, since the first pixel may look like another. CRLF counts as one
/// only where the header began with it.
fn end_raw_header<R: Read>(text: &mut Text<R>, crlf: bool) -> Result<(), Error> {
    if text.peek()? == Token::Char('#') {
        text.skip(|token| token != Token::Newline)?;
    }
    match text.input.want(2)? {
        [b'\r', b'\n', ..] if crlf => text.input.consume(2),
        [b' ' | b'\t'..=b'\r', ..] => text.input.consume(1),
        [] => {}
        _ => return Err(text.place.error("the header must end with a space or a newline")),
    }
    Ok(())
}

struct Raster<'a, R> {
    text: &'a mut Text<R>,
    kind: Kind,
    max: u16,
    /// For a bitmap: whether a stored 0 and a stored 1 are open.
    bits: [bool; 2],
    /// For a greymap: the tone of each value that a sample's bytes can hold.
    tones: Vec<Tone>,
    packer: PixelPacker,
}

impl<'a, R: Read> Raster<'a, R> {
    fn new(text: &'a mut Text<R>, kind: Kind, max: u16, rule: PixelRule) -> Self {
        let bits =
            [0, 1].map(|bit| rule.opens(Pixel { nonzero: bit == 1, ..Pixel::grey(1 - bit, 1) }));
        let mut tones: Vec<Tone> =
            (0..=max).map(|sample| rule.tone(Pixel::grey(sample, max))).collect();
        tones.resize(if max > 255 { 1 << 16 } else { 1 << 8 }, INVALID);
        let adapts = rule.adapts && matches!(kind, Kind::PlainGrey | Kind::RawGrey);
        Raster { text, kind, max, bits, tones, packer: PixelPacker::new(adapts) }
    }

    fn error(&self, cause: String) -> Error {
        match self.kind {
            Kind::PlainBits | Kind::PlainGrey => self.text.place.error(cause),
            Kind::RawBits | Kind::RawGrey => Error::new(cause),
        }
    }

    /// Appends `count` cells to the row, and tells whether the input had them.
    fn read(&mut self, count: usize) -> Result<bool, Error> {
        let length = match self.kind {
            Kind::PlainBits | Kind::PlainGrey => return self.read_plain(count),
            Kind::RawBits => count.div_ceil(8),
            Kind::RawGrey if self.max > 255 => 2 * count,
            Kind::RawGrey => count,
        };
        let Some(bytes) = self.text.input.want(length)?.get(..length) else { return Ok(false) };
        if self.kind == Kind::RawBits {
            self.packer.bits().push_packed(bytes, count, self.bits)?;
        } else if self.max > 255 {
            let tones = &self.tones[..1 << 16];
            let pairs = bytes.as_chunks().0.iter();
            self.packer.push(pairs.map(|&pair| tones[usize::from(u16::from_be_bytes(pair))]))?;
        } else {
            let tones = &self.tones[..256];
            self.packer.push(bytes.iter().map(|&byte| tones[usize::from(byte)]))?;
        }
        self.packer.see_tones();
        self.text.input.consume(length);
        Ok(true)
    }

    fn read_plain(&mut self, count: usize) -> Result<bool, Error> {
        let mut tones = Vec::new();
        for _ in 0..count {
            match (self.kind, skip_comments(self.text)?) {
                (_, Token::End) => return Ok(false),
                (Kind::PlainBits, Token::Char(bit @ ('0' | '1'))) => {
                    self.packer.bits().push(self.bits[usize::from(bit == '1')].into(), 1)?;
                    self.text.advance()?;
                }
                (Kind::PlainBits, Token::Char(char)) => {
                    return Err(stray(self.text.place, char, "where 0 or 1 should be"));
                }
                _ => {
                    let sample = self.text.digits()?;
                    if sample.value > self.max.into() {
                        return Err(sample.place.error(format!(
                            "this sample is above the header's greatest grey, {}",
                            self.max
                        )));
                    }
                    tones.push(self.tones[sample.size()]);
                }
            }
        }
        self.packer.push(tones.into_iter())?;
        self.packer.see_tones();
        Ok(true)
    }
}

/// Writes a raw PBM in which open cells are white, in time linear in the cells.
///
/// # Errors
/// If `out` fails.
pub fn write_pbm(grid: &Grid, out: impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    write!(out, "P4\n{} {}\n", grid.width(), grid.height())?;
    let mut bytes = Vec::new();
    for y in 0..grid.height() {
        grid.pack_row(y, &mut bytes);
        bytes.iter_mut().for_each(|byte| *byte = !*byte);
        // The bits that pad a row are 0.
        bytes[(grid.width() - 1) / 8] &= 0xFF << (grid.width().wrapping_neg() % 8);
        out.write_all(&bytes)?;
    }
    out.flush()
}

//! PNG, through the `png` crate. Samples are taken as they are stored, a row at a time.

use super::Image;
use super::packer::{PIECE, PixelPacker};
use super::pixels::{Pixel, PixelRule, Tone};
use crate::base::reserve;
use crate::format::Error;
use crate::format::text::Input;
use crate::grid::{Grid, GridError, Point};
use png::{BitDepth, ColorType, DecodingError, Info};
use std::io::{self, BufRead, Read, Seek, Write};

/// The pixels of one pass: every `step`th column and row, from `first`.
#[derive(Clone, Copy)]
struct Pass {
    first: Point,
    step: Point,
}

const fn pass(x: usize, y: usize, x_step: usize, y_step: usize) -> Pass {
    Pass { first: Point::new(x, y), step: Point::new(x_step, y_step) }
}

const ADAM7: [Pass; 7] = [
    pass(0, 0, 8, 8),
    pass(4, 0, 8, 8),
    pass(0, 4, 4, 8),
    pass(2, 0, 4, 4),
    pass(0, 2, 2, 4),
    pass(1, 0, 2, 2),
    pass(0, 1, 1, 2),
];

pub(crate) fn read<R: Read>(input: &mut Input<R>, rule: PixelRule) -> Result<Image, Error> {
    let mut decoder = png::Decoder::new(Stream(input));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let width = header.width as usize;
    let height = header.height as usize;
    Grid::check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let samples = Samples::new(reader.info(), rule);
    let interlaced = reader.info().interlaced;
    let has_more = reader.info().animation_control.is_some_and(|frames| frames.num_frames > 1);
    // The decoder will hold up to three rows, and ends the process if it is refused them.
    reserve(&mut std::hint::black_box(Vec::<u8>::new()), 3 * reader.info().raw_row_length())?;

    let mut packer = PixelPacker::new(rule.adapts);
    let mut read_pass = |width: usize, height: usize| {
        packer.begin(height);
        for _ in 0..height {
            let bytes = reader.next_row().map_err(damaged)?;
            samples.push(bytes.ok_or_else(cut_short)?.data(), width, &mut packer)?;
            packer.end_row()?;
        }
        Ok::<_, Error>(packer.finish())
    };
    let planes = if interlaced {
        // Each pass is a small image. The whole is allocated only when all have arrived.
        let mut parts = Vec::new();
        for pass @ Pass { first, step } in ADAM7 {
            if first.x < width && first.y < height {
                parts.push((
                    pass,
                    read_pass(
                        (width - first.x).div_ceil(step.x),
                        (height - first.y).div_ceil(step.y),
                    )?,
                ));
            }
        }
        let planes = 0..parts[0].1.len();
        planes.map(|plane| interleave(width, height, &parts, plane)).collect::<Result<_, _>>()?
    } else {
        read_pass(width, height)?
    };
    reader.finish().map_err(damaged)?;
    Ok(packer.into_image(planes, has_more))
}

fn interleave(
    width: usize,
    height: usize,
    parts: &[(Pass, Vec<Grid>)],
    plane: usize,
) -> Result<Grid, Error> {
    let mut grid = Grid::new(width, height)?;
    for (Pass { first, step }, planes) in parts {
        let part = &planes[plane];
        for y in 0..part.height() {
            for x in (0..part.width()).filter(|&x| part.is_open(Point::new(x, y))) {
                grid.set(Point::new(first.x + x * step.x, first.y + y * step.y), true)?;
            }
        }
    }
    Ok(grid)
}

/// How to read a row's bytes.
struct Samples {
    rule: PixelRule,
    colour: ColorType,
    depth: usize,
    /// The one colour that is transparent, in an image with no alpha and no palette.
    transparent: Option<[u16; 3]>,
    /// The tone of each sample, where a pixel is a single one.
    tones: Vec<Tone>,
}

impl Samples {
    fn new(info: &Info<'_>, rule: PixelRule) -> Samples {
        let colour = info.color_type;
        let depth = info.bit_depth as usize;
        let trns = info.trns.as_deref().unwrap_or_default();
        // The decoder keeps a transparent colour as one byte a sample, or two at 16 bits.
        let key = |index| sample(trns, depth.max(8), index);
        let transparent = match (colour, trns.len() / depth.div_ceil(8)) {
            (ColorType::Grayscale, 1..) => Some([key(0); 3]),
            (ColorType::Rgb, 3..) => Some([0, 1, 2].map(key)),
            _ => None,
        };
        let mut samples = Samples { rule, colour, depth, transparent, tones: Vec::new() };
        let palette: &[[u8; 3]] = info.palette.as_deref().unwrap_or_default().as_chunks().0;
        let indexed = |index: usize| {
            // The specification makes an index past the palette's end opaque black.
            let rgb = palette.get(index).unwrap_or(&[0; 3]);
            let alpha = trns
                .get(index)
                .filter(|_| index < palette.len())
                .map_or(255, |&alpha| alpha.into());
            rule.tone(Pixel { rgb: rgb.map(u16::from), alpha, max: 255, nonzero: index != 0 })
        };
        samples.tones = match colour {
            ColorType::Indexed => (0..1 << depth).map(indexed).collect(),
            ColorType::Grayscale => {
                let max = u16::MAX >> (16 - depth);
                (0..=max).map(|grey| samples.tone([grey; 3], None, max)).collect()
            }
            _ => Vec::new(),
        };
        samples
    }

    #[inline(always)]
    fn tone(&self, rgb: [u16; 3], alpha: Option<u16>, max: u16) -> Tone {
        let alpha = alpha.unwrap_or(if self.transparent == Some(rgb) { 0 } else { max });
        self.rule.tone(Pixel { rgb, alpha, max, nonzero: rgb != [0; 3] })
    }

    fn push(&self, bytes: &[u8], width: usize, packer: &mut PixelPacker) -> Result<(), GridError> {
        let bits = self.depth * self.colour.samples();
        for left in (0..width).step_by(PIECE) {
            let bytes = &bytes[left * bits / 8..];
            let count = PIECE.min(width - left);
            match self.depth {
                1 => self.push_piece::<1>(bytes, count, packer),
                2 => self.push_piece::<2>(bytes, count, packer),
                4 => self.push_piece::<4>(bytes, count, packer),
                8 => self.push_piece::<8>(bytes, count, packer),
                _ => self.push_piece::<16>(bytes, count, packer),
            }?;
        }
        Ok(())
    }

    /// With a constant depth, a tone needs no division.
    fn push_piece<const DEPTH: usize>(
        &self,
        bytes: &[u8],
        count: usize,
        packer: &mut PixelPacker,
    ) -> Result<(), GridError> {
        let at = |index| sample(bytes, DEPTH, index);
        let columns = 0..count;
        let rgb = |first| [at(first), at(first + 1), at(first + 2)];
        let tone = |rgb, alpha| self.tone(rgb, alpha, u16::MAX >> (16 - DEPTH));
        match self.colour.samples() {
            1 if DEPTH == 1 => {}
            1 => packer.variety.see(columns.clone().map(|x| at(x).into())),
            samples => {
                let pixels = bytes.chunks_exact(samples * DEPTH / 8).take(count);
                let join = |bits: u64, &byte| bits << 8 | u64::from(byte);
                packer.variety.see(pixels.map(|pixel| pixel.iter().fold(0, join)));
            }
        }
        // The guards only keep code from being built for depths that such a PNG cannot have.
        match self.colour {
            ColorType::GrayscaleAlpha if DEPTH >= 8 => {
                packer.push(columns.map(|x| tone([at(2 * x); 3], Some(at(2 * x + 1)))))
            }
            ColorType::Rgb if DEPTH >= 8 => packer.push(columns.map(|x| tone(rgb(3 * x), None))),
            ColorType::Rgba if DEPTH >= 8 => {
                packer.push(columns.map(|x| tone(rgb(4 * x), Some(at(4 * x + 3)))))
            }
            _ => {
                let tones = &self.tones[..1 << DEPTH];
                packer.push(columns.map(|x| tones[usize::from(at(x))]))
            }
        }
    }
}

/// Sample `index` of a row whose samples have `depth` bits.
#[inline]
fn sample(bytes: &[u8], depth: usize, index: usize) -> u16 {
    match depth {
        16 => u16::from_be_bytes([bytes[2 * index], bytes[2 * index + 1]]),
        _ => (bytes[index * depth / 8] << (index * depth % 8) >> (8 - depth)).into(),
    }
}

fn cut_short() -> Error {
    Error::new("the PNG is cut short")
}

fn damaged(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            cut_short()
        }
        DecodingError::IoError(error) => error.downcast().unwrap_or_else(Error::io),
        DecodingError::LimitsExceeded => {
            Error::new("the PNG has a row or a chunk of more than 64 MiB, which is the limit")
        }
        _ => Error::new(format!("the PNG is damaged: {error}")),
    }
}

/// The decoder asks for `Read` and `Seek`, but uses just `BufRead`, straight through.
struct Stream<'a, R>(&'a mut Input<R>);

impl<R: Read> Read for Stream<'_, R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(room)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: Read> BufRead for Stream<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.want(1).map_err(io::Error::other)
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count);
    }
}

impl<R> Seek for Stream<'_, R> {
    fn seek(&mut self, _: io::SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Writes a one-bit grey PNG in which open cells are white, in time linear in the cells.
/// It needs the `png` feature.
///
/// # Errors
/// If `out` fails, or a side of the grid is more than PNG's limit of 2^31 - 1.
pub fn write_png(grid: &Grid, out: impl Write) -> io::Result<()> {
    let side = |cells| {
        i32::try_from(cells).map_err(|_| io::Error::other("a PNG's sides must be under 2^31"))
    };
    let mut encoder =
        png::Encoder::new(out, side(grid.width())? as u32, side(grid.height())? as u32);
    encoder.set_depth(BitDepth::One);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let mut bytes = Vec::new();
    for y in 0..grid.height() {
        grid.pack_row(y, &mut bytes);
        stream.write_all(&bytes)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

//! Reads NumPy's `.npy` as a map: two dimensions of whole numbers, where nonzero is open.

use super::Image;
use super::npy_header::{Header, TYPES};
use super::packer::PIECE;
use crate::format::Caveat;
use crate::format::error::{Error, counted};
use crate::format::text::Input;
use crate::format::variety::Variety;
use crate::grid::{BitRow, Builder, Grid};
use std::io::Read;

const PLANES: &str = "save one plane of it, such as array[..., 0]; a volume is for the Python \
    package or the Rust library, with a connectivity of 6, 18 or 26";

pub(crate) fn read<R: Read>(input: &mut Input<R>) -> Result<Image, Error> {
    let Header { descr, by_columns, shape } = Header::read(input)?;
    let [height, width] = shape[..] else {
        let cause = format!("the array has {}, but a map has 2", counted(shape.len(), "dimension"));
        return Err(Error::new(cause).with_help(PLANES));
    };
    Grid::check_size(width, height)?;
    let mut elements = Elements::of(&descr)
        .ok_or_else(|| Error::new(format!("the array's type is {descr:?}")).with_help(TYPES))?;
    let (length, lines) = if by_columns { (height, width) } else { (width, height) };

    let mut builder = Builder::new(Some(lines));
    let mut row = BitRow::default();
    let mut cells = Vec::new();
    for line in 0..lines {
        row.clear();
        while row.len() < length {
            let size = PIECE.min(length - row.len()) * elements.size;
            let bytes = input.want(size)?.get(..size).ok_or_else(|| {
                let all = counted(lines, if by_columns { "column" } else { "row" });
                Error::new(format!(
                    "the input is cut short: the header says {all}, but they end after {line}"
                ))
            })?;
            elements.classify(bytes, &mut cells).map_err(|(index, value)| {
                let along = row.len() + index;
                let (y, x) = if by_columns { (along, line) } else { (line, along) };
                Error::new(format!(
                    "row {y}, column {x} holds {value:?}, which is not a whole number"
                ))
                .with_help("threshold the array first, as in array > 0.5")
            })?;
            row.push_nonzero(&cells)?;
            input.consume(size);
        }
        builder.push(&row)?;
    }
    let mut caveats = Vec::from_iter(elements.variety.is_mixed().then_some(Caveat::MixedValues));
    match input.want(6)? {
        [] => {}
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => caveats.push(Caveat::MoreImages),
        _ => {
            let shape = format!("({height}, {width})");
            return Err(Error::new(format!(
                "there is more data than the header's shape of {shape} says"
            )));
        }
    }
    let grid = builder.finish();
    let grid = if by_columns { grid.transposed()? } else { grid };
    let is_mask = elements.variety.is_mask();
    Ok(Image { grid, caveats, is_mask, label_mask: false })
}

/// How the numbers are stored, and which have been seen.
struct Elements {
    /// `b`, `i`, `u` or `f`, as in NumPy.
    kind: u8,
    size: usize,
    big_endian: bool,
    variety: Variety,
}

impl Elements {
    fn of(descr: &str) -> Option<Elements> {
        let (order, kind, size) = match *descr.as_bytes() {
            [order @ (b'<' | b'>' | b'|' | b'='), kind, size] => (order, kind, size),
            [kind, size] => (b'=', kind, size),
            _ => return None,
        };
        let known = matches!(
            (kind, size),
            (b'b' | b'i' | b'u', b'1') | (b'i' | b'u' | b'f', b'2' | b'4' | b'8')
        );
        let big_endian = order == b'>' || (order != b'<' && cfg!(target_endian = "big"));
        known.then(|| Elements {
            kind,
            size: (size - b'0').into(),
            big_endian,
            variety: Variety::default(),
        })
    }

    /// Sets `cells` to 1 for each number that is not 0. Fails with the first that is not whole.
    fn classify(&mut self, bytes: &[u8], cells: &mut Vec<u8>) -> Result<(), (usize, f64)> {
        match self.size {
            1 => self.classify_sized::<1>(bytes, cells),
            2 => self.classify_sized::<2>(bytes, cells),
            4 => self.classify_sized::<4>(bytes, cells),
            _ => self.classify_sized::<8>(bytes, cells),
        }
    }

    fn classify_sized<const SIZE: usize>(
        &mut self,
        bytes: &[u8],
        cells: &mut Vec<u8>,
    ) -> Result<(), (usize, f64)> {
        let numbers = bytes.as_chunks::<SIZE>().0;
        cells.resize(numbers.len(), 0);
        let is_float = self.kind == b'f';
        let big_endian = self.big_endian;
        let stored = |number: &[u8; SIZE]| {
            let mut wide = [0; 8];
            wide[..SIZE].copy_from_slice(number);
            let bits = u64::from_le_bytes(wide);
            if big_endian { bits.swap_bytes() >> (64 - 8 * SIZE) } else { bits }
        };
        // This makes -0 a zero.
        let minus_zero = if is_float { 1 << (8 * SIZE - 1) } else { 0 };
        let bits = numbers.iter().map(stored).map(|bits| bits * u64::from(bits != minus_zero));
        if is_float {
            let mut values = bits.clone().map(|bits| float(bits, SIZE)).enumerate();
            values.find(|(_, value)| value.fract() != 0.0).map_or(Ok(()), Err)?;
        }
        cells.iter_mut().zip(bits.clone()).for_each(|(cell, bits)| *cell = (bits != 0).into());
        // Every byte but 0 is the same true.
        if self.kind != b'b' {
            self.variety.see(bits);
        }
        Ok(())
    }
}

#[inline(always)]
fn float(bits: u64, size: usize) -> f64 {
    match size {
        8 => f64::from_bits(bits),
        4 => f32::from_bits(bits as u32).into(),
        // Half precision: a sign, five bits of exponent, and ten of fraction.
        _ => {
            let magnitude = match (bits >> 10 & 31, bits & 1023) {
                (31, 0) => f64::INFINITY,
                (31, _) => f64::NAN,
                (0, fraction) => fraction as f64 / f64::from(1 << 24),
                (exponent, fraction) => ((1024 + fraction) << exponent) as f64 / f64::from(1 << 25),
            };
            if bits >> 15 == 1 { -magnitude } else { magnitude }
        }
    }
}

//! Tells a map's format from its first bytes.

use super::{Map, MapFormat, any_grid, movingai, text_grid};
use crate::format::image::netpbm;
use crate::format::text::{Mode, Text, Token};
use crate::format::{Error, ErrorKind, PixelRule};
use std::io::Read;

const PNG: &[u8] = b"\x89PNG";
const NPY: &[u8] = b"\x93NUMPY";
pub(super) const ANY_GRID: &str = "for any other text grid, or a matrix, name its walls";

/// Reads a text grid of `.` and `#`, a Moving AI map, a PBM or a PGM; with the `png` feature, a
/// PNG; and with the `npy` feature, a NumPy array, in which nonzero is open. The format is told by
/// content. `rule` says which pixels of an image are open.
///
/// Time is linear in the cells, and memory is about one bit a cell.
///
/// ```
/// use floodline::format::{PixelRule, read_map};
///
/// let map = read_map("P2 3 1 255  0 127 128".as_bytes(), PixelRule::default())?;
/// assert_eq!(map.grid().to_string(), "##.\n");
/// # Ok::<(), floodline::format::Error>(())
/// ```
///
/// # Errors
/// If the format is unknown, the input is malformed or cannot be read, the map is too large, or
/// memory is refused.
pub fn read_map(reader: impl Read, rule: PixelRule) -> Result<Map, Error> {
    read_known(&mut Text::new(reader, Mode::Lenient), rule)
}

/// Reads a map as [`read_map`] does, but takes any text grid or matrix. The characters of `walls`
/// are its walls. A file in one of the other formats is read as that, and `walls` plays no part.
///
/// - In a **text grid**, every other character up to a line's end is open, a space too. Short
///   rows end in walls, and empty lines are skipped.
/// - A **matrix** is one block of rows of numbers, such as `-1`, `1.0e+00` or `True`, between blanks,
///   commas, semicolons or bars. For it, `walls` is a number, or several with commas between. Text
///   around the block, comments, blank margins and names are left out, with a [`Caveat`](crate::format::Caveat).
/// - A **list of lists**, such as `[[1, 0], [0, 1]]`, is a matrix too. Each inner pair of brackets is a row.
/// - Rows of **bare digits** are a cell to each digit.
/// - A first line of two numbers, or of one for a square, is a header if the rows have that size.
///
/// Such a text is held in memory while it is read, and may be at most 1 GiB.
///
/// ```
/// use floodline::Point;
/// use floodline::format::{PixelRule, read_map_with_walls};
///
/// let map = read_map_with_walls("+--+\n| x|\n+".as_bytes(), PixelRule::default(), "+-|")?;
/// assert_eq!(map.grid().to_string(), "####\n#..#\n####\n");
/// assert_eq!(map.find_letter('x')?, Point::new(2, 1));
/// # Ok::<(), floodline::format::Error>(())
/// ```
///
/// # Errors
/// As [`read_map`]. The rows of a matrix must be of equal length, and its cells and walls numbers.
pub fn read_map_with_walls(reader: impl Read, rule: PixelRule, walls: &str) -> Result<Map, Error> {
    let mut text = Text::new(reader, Mode::Lenient);
    // Blanks may be cells, so nothing is consumed yet.
    refuse_volumes(&mut text)?;
    let head = text.input.want(256)?.trim_ascii_start();
    let help = help_for(head);
    // The names of a matrix's columns may begin as these formats do.
    let is_netpbm = matches!(head, [b'P', b'1' | b'2' | b'4' | b'5', blank, rest @ ..]
        if blank.is_ascii_whitespace()
            && !rest.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic));
    let lines = head.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    let is_moving_ai =
        lines.filter(|line| !line.is_empty()).take(2).filter(|line| movingai::begins(line)).count()
            == 2;
    if head.starts_with(PNG) || head.starts_with(NPY) || is_netpbm || is_moving_ai {
        read_known(&mut text, rule).map_err(|error| {
            suggest(
                error,
                "it begins as an image, an array or a Moving AI map does, so the walls that you name play no part",
            )
        })
    } else {
        any_grid::read(&mut text.input, walls).map_err(|error| match help {
            Some(help) if error.kind() == ErrorKind::InvalidData => error.with_help(help),
            _ => error,
        })
    }
}

fn read_known<R: Read>(text: &mut Text<R>, rule: PixelRule) -> Result<Map, Error> {
    refuse_volumes(text)?;
    text.begin()?;
    let head = text.input.want(8)?;
    if head.starts_with(PNG) {
        #[cfg(feature = "png")]
        return crate::format::image::png::read(&mut text.input, rule).map(Map::from_image);
        #[cfg(not(feature = "png"))]
        return Err(Error::new("this is a PNG, and floodline was built without its `png` feature"));
    }
    if head.starts_with(NPY) {
        #[cfg(feature = "npy")]
        return crate::format::image::npy_in::read(&mut text.input)
            .map(|image| Map { format: MapFormat::Array, ..Map::from_image(image) });
        #[cfg(not(feature = "npy"))]
        return Err(Error::new(
            "this is an array, and floodline was built without its `npy` feature",
        ));
    }
    if let Some(&(magic, kind)) = netpbm::MAGIC.iter().find(|(magic, _)| head.starts_with(magic)) {
        magic.iter().try_for_each(|_| text.advance())?;
        return netpbm::read(text, kind, rule).map(Map::from_image);
    }
    if movingai::begins(head) {
        return Ok(Map::from_drawing(movingai::read(text)?, MapFormat::MovingAi));
    }
    let help = help_for(head);
    let drawing = match (text.peek()?, help) {
        (Token::Char('.' | '#' | '@' | '0'..='9' | '-' | '+'), _) => text_grid::read(text),
        (_, Some(help)) => return Err(text.place.error("unknown format").with_help(help)),
        (_, None) => Err(text.place.error("unknown format").with_help(
            "a map is a text grid of '.' and '#', a Moving AI map, a PBM, a PGM, a PNG or a .npy array",
        )),
    };
    drawing
        .map(|drawing| Map::from_drawing(drawing, MapFormat::Text))
        .map_err(|error| suggest(error, ANY_GRID))
}

/// Formats that often hold volumes, which no conversion to an image keeps: each with its magic
/// bytes, where they lie, and a Python package that reads it.
const VOLUMES: [(&str, &[&[u8]], usize, &str); 8] = [
    ("a TIFF", &[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"], 0, "tifffile"),
    (
        "a NIfTI file",
        &[b"\x5C\x01\0\0", b"\0\0\x01\x5C", b"\x1C\x02\0\0", b"\0\0\x02\x1C"],
        0,
        "nibabel",
    ),
    ("compressed with gzip, as a NIfTI file's .nii.gz is", &[b"\x1F\x8B"], 0, "nibabel"),
    ("a DICOM file", &[b"DICM\x02\0"], 128, "pydicom"),
    ("an NRRD file", &[b"NRRD000"], 0, "pynrrd"),
    ("an MRC file", &[b"MAP DA\0", b"MAP DD\0", b"MAP \x11"], 208, "mrcfile"),
    ("an HDF5 or netCDF file", &[b"\x89HDF"], 0, "h5py"),
    ("a netCDF file", &[b"CDF\x01", b"CDF\x02", b"CDF\x05"], 0, "netCDF4"),
];

fn refuse_volumes<R: Read>(text: &mut Text<R>) -> Result<(), Error> {
    let head = text.input.want(256)?;
    let is_ours = [PNG, NPY, b"P4", b"P5"].iter().any(|magic| head.starts_with(magic));
    for (format, magics, offset, package) in VOLUMES {
        let rest = head.get(offset..).unwrap_or_default();
        if !is_ours && magics.iter().any(|magic| rest.starts_with(magic)) {
            return Err(text.place.error(format!("this is {format}, which floodline does not read")).with_help(
                format!("read it in Python, as with {package}, and give the array to the floodline package"),
            ));
        }
    }
    Ok(())
}

/// Adds to the help for a bad file.
fn suggest(error: Error, more: &str) -> Error {
    match (error.kind(), error.help()) {
        (ErrorKind::InvalidData, Some(help)) => {
            let both = format!("{help}; {more}");
            error.with_help(both)
        }
        (ErrorKind::InvalidData, None) => error.with_help(more),
        _ => error,
    }
}

/// Advice for files that people give by mistake.
fn help_for(head: &[u8]) -> Option<&'static str> {
    let is = |magics: &[&[u8]]| magics.iter().any(|magic| head.starts_with(magic));
    if is(&[b"\xFF\xD8", b"GIF8", b"BM", b"RIFF", b"P3", b"P6", b"P7"]) {
        Some("this looks like another kind of image; convert it to PNG")
    } else if is(&[b"PK\x03\x04"]) {
        Some("this looks like a .npz or a spreadsheet; save one array as .npy, or one sheet as CSV")
    } else if is(&[b"version"]) {
        Some("this looks like a Moving AI scenario, which goes with a .map file")
    } else if is(&[b"image:"]) {
        Some("this looks like a robot map's YAML, whose name must end in .yaml or .yml")
    } else {
        None
    }
}

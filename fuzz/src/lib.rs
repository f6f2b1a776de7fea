//! What the fuzz targets assert.

use floodline::format::{Error, Map, PixelRule, read_map, write_pbm};
use floodline::{Connectivity, Grid, Point, naive};

/// Asserts that an error has a place, and that it is in `data` or just past a line's end.
pub fn assert_placed(error: &Error, data: &[u8]) {
    let unit = match data {
        [0xFF, 0xFE, ..] => Some(u16::from_le_bytes as fn([u8; 2]) -> u16),
        [0xFE, 0xFF, ..] => Some(u16::from_be_bytes as _),
        _ => None,
    };
    // One character for each byte or unit, which is never fewer than the reader counts.
    let mut text: String = data.iter().copied().map(char::from).collect();
    let bytewise = text.clone();
    if let Some(unit) = unit {
        let decode =
            |pair: &[u8]| pair.try_into().ok().and_then(|pair| char::from_u32(unit(pair).into()));
        text = data.chunks(2).map(|pair| decode(pair).unwrap_or('?')).collect();
    }
    let (line, column) =
        error.line().zip(error.column()).unwrap_or_else(|| panic!("no place: {error}"));
    let holds = |text: &String| {
        let text = text.replace("\r\n", "\n");
        let found = text.split(['\n', '\r']).nth(line as usize - 1);
        found.is_some_and(|found| (1..=found.chars().count() + 1).contains(&(column as usize)))
    };
    // A strict reader refuses UTF-16 without decoding it.
    assert!(
        holds(&text) || (line, column) == (1, 1) && holds(&bytewise),
        "outside the input: {error}"
    );
}

/// Whether `data` may be taken for an image or an array.
pub fn may_be_binary(data: &[u8]) -> bool {
    data.iter().any(|byte| b"P\x89\x93".contains(byte))
}

/// Asserts that the fast and the naive fill reach the same cells.
pub fn assert_fills_alike(grid: &Grid, start: Point) {
    let table = |cell: &dyn Fn(Point) -> bool| -> Vec<Vec<bool>> {
        (0..grid.height())
            .map(|y| (0..grid.width()).map(|x| cell(Point::new(x, y))).collect())
            .collect()
    };
    let open = table(&|point| grid.is_open(point));
    for (connectivity, diagonal) in [(Connectivity::Four, false), (Connectivity::Eight, true)] {
        let label = naive::labels(&open, diagonal);
        let expected = table(&|point| label[point.y][point.x] == label[start.y][start.x]);
        let region = grid.fill(start, connectivity).unwrap();
        assert!(table(&|point| region.contains(point)) == expected);
    }
}

/// Reads `data` as a map. What parses must solve as the oracle does, and survive a round trip.
/// An error must have a place, unless the data may be `binary`.
pub fn check_map(data: &[u8], binary: bool) {
    check_read(read_map(data, PixelRule::default()), data, binary);
}

/// [`check_map`], for `data` that has been read.
pub fn check_read(read: Result<Map, Error>, data: &[u8], binary: bool) {
    let grid = match read {
        Ok(map) => map.into_grid(),
        Err(error) if binary && error.line().is_none() => return,
        Err(error) => return assert_placed(&error, data),
    };
    // A small PNG can hold more cells than the oracle fills in good time.
    if grid.width() * grid.height() > 1 << 16 {
        return;
    }
    let mut points =
        (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y)));
    if let Some(start) = points.find(|&point| grid.is_open(point)) {
        assert_fills_alike(&grid, start);
    }
    let mut pbm = Vec::new();
    write_pbm(&grid, &mut pbm).unwrap();
    assert_eq!(read_map(&pbm[..], PixelRule::default()).unwrap().grid(), &grid);
}

//! A volume or a 2-D array, and every question on it as a mask, a picture and a class image.
//!
//! Eight bytes choose the array and the questions. Each byte after them is a stretch of one value,
//! and the stretches repeat until the array is full.
#![no_main]

#[path = "../../tests/support/mod.rs"]
mod support;

use floodline::label::Xyz;
use support::arrays::{Array, Asking};
use support::distances::Measuring;

/// The oracles for distances take every pair of cells.
const MOST_MEASURED: usize = 700;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((header, stretches @ [_, ..])) = data.split_first_chunk::<8>() else { return };
    let [x, y, z, way, min_area, largest, start, named] = header.map(usize::from);
    let connectivity = [4, 8, 6, 18, 26][way % 5];
    let size = Xyz::new(x % 140, y % 12, if way % 5 < 2 { 1 } else { z % 6 });
    let values = stretches.iter().cycle().flat_map(|&byte| vec![byte % 4; 1 + byte as usize / 4]);
    let array =
        Array { size, connectivity, values: values.take(size.x * size.y * size.z).collect() };
    let named = (named < 128).then(|| (1..4).filter(|class| named >> class & 1 == 1).collect());
    let (workers, wrap) = ((1 + z / 64).try_into().unwrap(), (way / 32) as u8);
    let asking =
        Asking { min_area: min_area as u64, largest: largest as u64, start, named, workers, wrap };
    array.check_as_mask(&asking, |value| value);
    array.check_as_picture(start, 1 + y / 64, (largest % 4) as u8, |value| value);
    array.check_as_classes(&asking, |value| value);
    array.check_as_terrain(&asking, |height| (f32::from(height) - 2.0) / 3.0);
    array.check_steps(&asking);
    if array.values.len() <= MOST_MEASURED {
        let measuring = Measuring::numbered(min_area + 256 * largest);
        array.check_distances_as_mask(&asking, measuring);
        array.check_distances_as_classes(&asking, measuring, |value| value);
    }
});

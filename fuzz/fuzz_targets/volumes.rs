//! A volume or a 2-D array, and every question on it.
//!
//! Eight bytes choose the array and the asking. Each byte after them is a stretch of one value, and the
//! stretches repeat until the array is full.
#![no_main]

#[path = "../../tests/support/mod.rs"]
mod support;

use floodline::label::Xyz;
use support::case::{Array, Asking, Case};
use support::questions::QUESTIONS;

/// The most cells for an oracle that takes every pair of them.
const SMALL: usize = 700;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[x, y, z, way, ref seed @ ..], stretches @ [_, ..])) = data.split_first_chunk::<8>()
    else {
        return;
    };
    let connectivity = [4, 8, 6, 18, 26][usize::from(way) % 5];
    let depth = if way % 5 < 2 { 1 } else { z % 6 };
    let size: Xyz = Xyz::new((x % 140).into(), (y % 12).into(), depth.into());
    let cells = size.x * size.y * size.z;
    let values = stretches.iter().cycle().flat_map(|&byte| vec![byte % 4; 1 + byte as usize / 4]);
    let array = Array { size, connectivity, values: values.take(cells).collect() };
    let case = Case::new(array, Asking::seeded(u32::from_le_bytes(*seed).into()));
    for question in QUESTIONS.iter().filter(|question| cells <= SMALL || !question.is_slow) {
        (question.check)(&case);
    }
});

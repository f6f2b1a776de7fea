#![no_main]

use floodline::format::{PixelRule, read_map_with_walls};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for walls in ["#0█", "0"] {
        let read = read_map_with_walls(data, PixelRule::default(), walls);
        if let Ok(map) = &read {
            for letter in ['#', '0', 'A', '1'] {
                let is_open = map.find_letter(letter).map(|at| map.grid().is_open(at));
                assert!(is_open.ok().is_none_or(|is_open| is_open != walls.contains(letter)));
            }
        }
        floodline_fuzz::check_read(read, data, floodline_fuzz::may_be_binary(data));
    }
});

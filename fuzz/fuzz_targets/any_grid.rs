#![no_main]

use floodline::format::{PixelRule, read_map_with_walls};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let read = read_map_with_walls(data, PixelRule::default(), "#0█");
    if let Ok(map) = &read {
        for (letter, is_open) in [('#', false), ('0', false), ('A', true), ('1', true)] {
            assert!(
                map.find_letter(letter).ok().is_none_or(|at| map.grid().is_open(at) == is_open)
            );
        }
    }
    floodline_fuzz::check_read(read, data, floodline_fuzz::may_be_binary(data));
});

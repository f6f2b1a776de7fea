#![no_main]

// The magic number keeps every input in this parser.
libfuzzer_sys::fuzz_target!(|data: &[u8]| floodline_fuzz::check_map(
    &[b"\x93NUMPY", data].concat(),
    true
));

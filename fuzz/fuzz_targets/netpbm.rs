#![no_main]

// The first letter keeps every input in this parser.
libfuzzer_sys::fuzz_target!(|data: &[u8]| floodline_fuzz::check_map(&[b"P", data].concat(), true));

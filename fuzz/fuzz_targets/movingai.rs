#![no_main]

// The first word keeps every input in this parser.
libfuzzer_sys::fuzz_target!(|data: &[u8]| floodline_fuzz::check_map(
    &[b"type", data].concat(),
    false
));

#![no_main]

// The decoder skips checksums when it is built for fuzzing, so changed bytes reach our code.
libfuzzer_sys::fuzz_target!(|data: &[u8]| floodline_fuzz::check_map(data, true));

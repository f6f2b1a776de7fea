#![no_main]

// Any bytes at all, so this also tries how formats are told apart.
libfuzzer_sys::fuzz_target!(|data: &[u8]| floodline_fuzz::check_map(
    data,
    floodline_fuzz::may_be_binary(data)
));

//! A text layer's engine data.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| glyphshade_fuzz::photoshop::check_engine_data(input));

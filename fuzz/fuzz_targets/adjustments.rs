//! The blocks of adjustment layers, in grey, RGB and CMYK files.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| glyphshade_fuzz::photoshop::check_adjustment(input));

//! Whole .psd and .psb files.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| glyphshade_fuzz::photoshop::check_psd(input));

//! Descriptors, as effects and as fills.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| glyphshade_fuzz::photoshop::check_descriptor(input));

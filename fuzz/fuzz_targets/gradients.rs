//! Colours and gradients.
#![no_main]

use glyphshade_fuzz::{check, small_scene};

libfuzzer_sys::fuzz_target!(|input: &str| check(Ok(small_scene().background(input))));

//! Whole scenes, in TOML and JSON.
#![no_main]

use glyphshade::Scene;
use glyphshade_fuzz::check;

libfuzzer_sys::fuzz_target!(|input: &str| check(if input.starts_with('{') {
    Scene::from_json(input)
} else {
    Scene::from_toml(input)
}));

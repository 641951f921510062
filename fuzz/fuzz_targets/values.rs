//! Lines of `key text`, as flags give them to a scene and its text layer.
#![no_main]

use glyphshade::{Layer, Text};
use glyphshade_fuzz::{check, small_scene};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut pairs = input.lines().filter_map(|line| line.split_once(' '));
    let built = pairs.try_fold(
        (small_scene(), Layer::from(Text::new("Ag <b>fi</b> 你好"))),
        |(scene, layer), (key, text)| match key {
            "canvas" | "padding" | "scale" | "background" => Ok((scene.set(key, text)?, layer)),
            _ => Ok((scene, layer.set(key, text)?)),
        },
    );
    check(built.map(|(scene, layer)| scene.layer(layer)));
});

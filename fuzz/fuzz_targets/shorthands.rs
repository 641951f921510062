//! Lines of `effect shorthand`, and CSS shadow lists.
#![no_main]

use glyphshade::{DropShadow, Effect, Text};
use glyphshade_fuzz::{check, small_scene};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.lines().map(|line| line.split_once(' ').unwrap_or((line, "")));
    let text = lines.try_fold(Text::new("Ag").size(24), |text, (kind, shorthand)| match kind {
        "css" => DropShadow::from_css(shorthand).map(|shadows| text.effects(shadows)),
        _ => Effect::parse(kind, shorthand).map(|effect| text.effect(effect)),
    });
    check(text.map(|text| small_scene().layer(text)));
});

//! Text with span tags, through shaping, breaking and fitting.
#![no_main]

use glyphshade::{Highlight, MissingGlyphs, Overflow, Span, Text, Transform};
use glyphshade_fuzz::{check, small_scene};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let text = Text::new(input).ruby(true).min_size(8).span("a", Span::new().fill("red").underline(true));
    let text = text.span("b", Span::new().size(1.5).italic(true).nowrap(true).highlight(Highlight::new()));
    let text = match input.len() % 3 {
        0 => text.missing_glyphs(MissingGlyphs::Skip).overflow(Overflow::Ellipsis),
        1 => text.missing_glyphs(MissingGlyphs::Box).transform(Transform::Capitalize),
        _ => text.missing_glyphs(MissingGlyphs::Skip).arc(90),
    };
    check(Ok(small_scene().layer(text)));
});

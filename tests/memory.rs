//! Compares what a render really allocates with what the limit `memory` counts. It needs a process to itself, since
//! it replaces the allocator.

use glyphshade::*;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// The limit leaves out about this many bytes, for fonts, the scene itself and rows of working memory.
const UNCOUNTED: usize = 2 << 20;

/// Lists a layer for each kind of content, each built-in style and each type of effect, alone and on a group.
fn layers() -> Vec<Layer> {
    let photo = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pictures/launch.jpg");
    let schema: serde_json::Value = serde_json::from_str(&Scene::schema()).unwrap();
    let every_effect = schema["$defs"]["effect"]["anyOf"].as_array().unwrap().iter();
    let every_effect =
        every_effect.map(|option| (option["$ref"].as_str().unwrap().trim_start_matches("#/$defs/"), ""));
    let heavier = [
        ("drop-shadow", "2 2 3 4 tint=multiply"),
        ("drop-shadow", "300 2 3 4 ignore_border=0.1 0.1 0.1 0.1"),
        ("long-shadow", "90 20 blur=4"),
        ("floor-shadow", "600 60 blur=90"),
        ("reflection", "900 0 40"),
        ("backdrop-blur", "300 opacity=0.5"),
        ("bevel", "20 chisel pillow"),
        ("stroke", "40 center"),
    ];
    let text = || Text::new("HAMBURG sphinx of <a>quartz</a>");
    let mut layers: Vec<Layer> = vec![
        text().span("a", Span::new().fill("red")).highlight(Highlight::new()).into(),
        text().fill(Paint::image(photo).blur(3)).blend(Blend::Dissolve).into(),
        text().fill("white").min_contrast(7).into(),
        Image::new(photo).fit(Fit::Cover).rotate(3).into(),
    ];
    layers.extend(Style::all().iter().map(|style| text().style(style.name()).into()));
    for (kind, values) in every_effect.chain(heavier) {
        let effect = Effect::parse(kind, values).unwrap();
        layers.push(text().effect(effect.clone()).into());
        layers.push(Group::new().layer(text().opacity(0.5)).effect(effect).into());
    }
    layers
}

#[test]
fn a_render_stays_within_its_memory_and_a_dropped_renderer_keeps_none() {
    for layer in layers() {
        let scene = Scene::new().canvas(1400, 1100).system_fonts(false).background("white").layer(layer);
        let within = |bytes: usize| Renderer::new().limits(Limits::new().memory(bytes as u64));
        // This is enough to work out the outlines, and less than the canvas takes.
        let refusal = within(5_000_000).render(&scene).unwrap_err();
        let Some(&Missing::Limit { needed: Some(needed), .. }) = refusal.missing() else {
            panic!("{refusal}")
        };
        let limit = needed as usize;
        let before = HEAP.current_usage();

        // With less, the scene is refused part of the way through, and before the memory is taken.
        let too_little = limit / 4 * 3;
        HEAP.reset_peak_usage();
        let refused = within(too_little).render(&scene).map(drop).map_err(|error| error.kind());
        let peak = HEAP.peak_usage() - before;
        assert!(peak <= too_little + UNCOUNTED, "{peak} of {too_little}");
        assert_eq!(refused, Err(ErrorKind::Limit));

        HEAP.reset_peak_usage();
        drop(within(limit).render(&scene).unwrap());
        let peak = HEAP.peak_usage() - before;
        let kept = HEAP.current_usage().saturating_sub(before);
        println!(
            "{:5.2} of {:3} MB: {}",
            peak as f64 / limit as f64,
            limit >> 20,
            scene.to_json().unwrap().replace([' ', '\n'], "")
        );
        assert!(
            peak <= limit + UNCOUNTED && limit < 3 * peak && kept < 200_000,
            "{peak} of {limit}, and {kept} kept"
        );
    }

    // The first buffer of this scene is within the default limit, and the sum is not.
    let softened = Scene::new().canvas(24, 16).layer(Shape::rect().effect(Bevel::new().soften(4000)));
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    assert_eq!(Renderer::new().render(&softened).unwrap_err().kind(), ErrorKind::Limit);
    assert!(HEAP.peak_usage() - before < 256 << 20);
}

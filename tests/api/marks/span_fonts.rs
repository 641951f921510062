//! A span's own features, variations and vertical alignment.

use glyphshade::*;

use crate::support::*;

fn red(pixel: [u8; 4]) -> bool {
    pixel[0] > 0 && pixel[1] == 0 && pixel[3] > 127
}

#[test]
fn a_span_has_features_and_variations_of_its_own() {
    let plain = alone(word("0 0"));
    let cases = [
        (Span::new().features(["zero"]), word("0 0").features(["zero"])),
        (Span::new().variation("wght", 200), word("0 0").variation("wght", 200)),
        (Span::new().auto_optical_size(), word("0 0").auto_optical_size()),
    ];
    for (span, like_span) in cases {
        let drawn = alone(word("0 <a>0</a>").span("a", span));
        assert_eq!(drawn.crop(0, 0, 105, 200), plain.crop(0, 0, 105, 200));
        assert_ne!(drawn, plain);
        let own_ink = drawn.crop(105, 0, 295, 200).ink();
        assert!((own_ink / (alone(like_span).ink() / 2.0) - 1.0).abs() < 0.005);
    }
}

#[test]
fn a_span_overrides_only_the_settings_that_it_names() {
    let layer = word("<a>0a</a>").features(["zero", "cv11"]).variation("wght", 200).variation("opsz", 32);
    let drawn = alone(layer.span("a", Span::new().features(["-zero"]).variation("wght", 900)));
    assert_eq!(drawn, alone(word("0a").features(["cv11"]).variation("wght", 900).variation("opsz", 32)));
}

#[test]
fn an_axis_that_a_spans_font_lacks_is_a_warning() {
    let text = word("<a>a</a>").span("a", Span::new().variation("wdth", 80));
    assert_says(&render(scene(400, 200).layer(text)).warnings()[0], &["no axis", "wdth"]);
}

#[test]
fn a_span_aligns_its_top_with_its_own_lines() {
    let cents = Span::new().size(0.4).fill("red").font("Anton").valign(Valign::Top);
    let text = Text::new("<big>HH</big> HE<a>HE</a>").size(40).fill("white").span("a", cents);
    let text = text.span("big", Span::new().size(2).fill("cyan"));
    // On one line the large letters set the top. Once the text wraps, those beside the span do.
    for (width, neighbour) in [(400, [0, 255, 255, 255]), (130, [255; 4])] {
        let drawn = alone(text.clone().in_box(0, 0, width, 200));
        let top = drawn.bounds_of(|pixel| pixel == neighbour)[1];
        assert!((drawn.bounds_of(red)[1] - top).abs() <= 1, "in a box {width} wide");
    }
}

#[test]
fn a_raised_span_takes_its_underline_along() {
    let cents = Span::new().size(0.4).fill("red").underline(true);
    let bounds = |span| alone(word("H<a>H</a>").span("a", span)).bounds_of(red);
    let (low, high) = (bounds(cents.clone()), bounds(cents.valign(Valign::Top)));
    assert!(low[1] - high[1] > 30 && ((low[3] - high[3]) - (low[1] - high[1])).abs() <= 1);
}

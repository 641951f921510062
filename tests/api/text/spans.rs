//! Spans with their own spacing and case.

use glyphshade::*;

use crate::support::*;

#[test]
fn a_span_has_its_own_letter_spacing() {
    let width = |text: Text| measure(text.size(100)).lines()[0].width();
    let spaced = |words: &str, by: Length| Text::new(words).span("s", Span::new().letter_spacing(by));
    let plain = width(Text::new("HHHHH"));
    for (text, added) in [
        (spaced("H<s>HHH</s>H", 10.into()), 30.0),
        (spaced("HH<s>HHH</s>", Length::em(0.2)), 40.0),
        (spaced("H<s>HHH</s>H", 0.into()).letter_spacing(7), 7.0),
    ] {
        assert!((width(text) - plain - added).abs() < 0.01, "{added}");
    }
}

#[test]
fn only_the_spaced_letters_lose_their_ligatures() {
    let text = |words: &str| word(words).font("Kalam").span("s", Span::new().letter_spacing(0.001));
    let [one_spaced, none_spaced] = ["fi <s>fi</s>", "fi fi"].map(|words| alone(text(words)));
    one_spaced.crop(0, 0, 115, 200).assert_near(&none_spaced.crop(0, 0, 115, 200), 0.0);
    assert!(one_spaced.difference(&none_spaced).1 > 200.0);
}

#[test]
fn spaced_spans_count_in_breaking_and_fitting() {
    let text = Text::new("HH <s>HH</s> HH").span("s", Span::new().letter_spacing(150));
    assert_eq!(lines(&measure(text.clone().size(100).in_box(0, 0, 400, 800))), ["HH", "HH", "HH"]);
    let [left, _, width, _] = measure(text.max_lines(1).in_box(100, 0, 900, 800)).bounds();
    assert!(left >= 99 && (880..=902).contains(&width), "{left} {width}");
}

#[test]
fn a_span_has_its_own_case_and_the_innermost_wins() {
    let text = Text::new("new <a>iPhone <b>pro max</b></a> out")
        .transform(Transform::Uppercase)
        .span("a", Span::new().transform(Transform::None))
        .span("b", Span::new().transform(Transform::Capitalize));
    assert_eq!(lines(&measure(text.size(50))), ["NEW iPhone Pro Max OUT"]);
}

//! The boxes of words and spans.

use glyphshade::*;

use crate::support::*;

fn listed(words: &[WordMeasurement]) -> Vec<(&str, usize)> {
    words.iter().map(|word| (word.text(), word.line())).collect()
}

#[test]
fn words_come_in_reading_order_in_any_script() {
    for (text, want) in [
        (
            "My T-shirt,  10 kg\nto\u{ad}day",
            &[("My", 0), ("T-shirt,", 0), ("10", 0), ("kg", 0), ("today", 1)][..],
        ),
        ("你好设计", &[("你好", 0), ("设计", 0)]),
        ("שלום עולם", &[("שלום", 0), ("עולם", 0)]),
        (" ", &[]),
    ] {
        assert_eq!(listed(measure(word(text)).words()), want);
    }
    let hebrew = measure(word("שלום עולם"));
    assert!(hebrew.words()[0].rect()[0] > hebrew.words()[1].rect()[0]);
}

#[test]
fn a_spans_box_holds_its_letters_wherever_the_layer_puts_them() {
    let title = || Text::new("HH <a>HHH</a>\nH").size(60).fill("white").span("a", Span::new().fill("red"));
    for title in [
        title(),
        title().rotate(90),
        title().writing(Writing::Vertical),
        title().arc(40),
        title().flip(Flip::Both),
    ] {
        let rendered = render(Scene::new().layer(title.clone()));
        let layer = &rendered.measurement().layers()[0];
        let [x, y, width, height] = layer.spans()[0].rect();
        let ink = Pixels::from(rendered.picture()).bounds_of(|pixel| pixel[3] > 128 && pixel[1] < 99);
        let near = [x, y, x + width, y + height]
            .iter()
            .zip(ink)
            .all(|(edge, ink)| (edge - f64::from(ink)).abs() < 10.0);
        assert!(
            near && layer.words()[1].rect() == [x, y, width, height],
            "{title:?}: {ink:?} and {:?}",
            layer.spans()
        );
    }
}

#[test]
fn each_use_of_a_span_is_listed_line_by_line() {
    let title = word("<a>one <b>two\nthree</b></a> of<b>f</b>ice <a>four</a>");
    let layer = measure(title.font("Anton").span("a", Span::new()).span("b", Span::new().fill("red")));
    let want = [("one two", 0), ("two", 0), ("three", 1), ("three", 1), ("f", 1), ("four", 1)];
    assert_eq!(listed(layer.spans()), want);
    assert_eq!(layer.spans().iter().filter_map(WordMeasurement::name).collect::<String>(), "ababba");
}

//! Text within the ellipse in its box.

use glyphshade::*;

use crate::support::*;

const SPEECH: &str = "It was the best of times, it was the worst of times, it was the age of wisdom";

fn oval(words: &str) -> Text {
    Text::new(words).in_box(20, 10, 360, 180).box_shape(BoxShape::Ellipse)
}

/// Returns how far the ink reaches from the middle, where the ellipse is at 1.
fn reach(text: Text) -> f64 {
    let drawn = alone(text);
    let inked =
        (0..400 * 200).map(|index| (index % 400, index / 400)).filter(|&(x, y)| drawn.at(x, y)[3] > 127);
    inked
        .map(|(x, y)| ((f64::from(x) - 199.5) / 180.0).hypot((f64::from(y) - 99.5) / 90.0))
        .fold(0.0, f64::max)
}

#[test]
fn fitted_text_fills_the_ellipse_and_stays_in_it() {
    let cases = [
        oval("WOW"),
        oval(SPEECH),
        oval(SPEECH).wrap(Wrap::Greedy),
        oval(SPEECH).effect(Stroke::new().width(6)),
        oval(SPEECH).highlight(Highlight::new()),
        oval("Two typed\n\nlines, and <a>more</a>").span("a", Span::new().size(1.6)),
        oval(SPEECH).writing(Writing::Vertical),
        oval("Arched over it").arc(60),
        oval(SPEECH).size("fit-lines"),
    ];
    for (index, text) in cases.into_iter().enumerate() {
        let reach = reach(text);
        assert!((0.88..1.005).contains(&reach), "case {index} reaches {reach}");
    }
}

#[test]
fn lines_take_the_shape_of_the_ellipse_and_keep_it_at_the_reported_size() {
    let fitted = measure(oval(SPEECH));
    let widths: Vec<_> = fitted.lines().iter().map(|line| line.width()).collect();
    assert!(widths[widths.len() / 2] > 1.2 * widths[0].max(widths[widths.len() - 1]), "{widths:?}");
    assert_eq!(lines(&measure(oval(SPEECH).size(fitted.size().unwrap()))), lines(&fitted));
    assert!(fitted.size() > measure(Text::new(SPEECH).in_box(0, 0, 254, 127)).size());
}

#[test]
fn aligned_text_slides_to_the_edge() {
    let text = oval("Short\nlines").size(20);
    assert!(reach(text.clone()) < 0.4);
    let left = text.clone().align(Align::Left);
    let top = text.valign(Valign::Top);
    assert!(alone(left.clone()).bounds()[2] < 100 && alone(top.clone()).bounds()[3] < 70);
    let justified = oval(SPEECH).size(18).justify(true);
    for text in [left, top, justified] {
        assert!((0.95..1.005).contains(&reach(text)));
    }
}

#[test]
fn text_that_leaves_the_ellipse_is_warned_of_or_cut() {
    // This size fits the box itself.
    let large = oval(SPEECH).size(34);
    assert_says(&render(scene(400, 200).layer(large.clone())).warnings()[0], &["ellipse"]);
    let cut = large.overflow(Overflow::Ellipsis);
    let rendered = render(scene(400, 200).layer(cut.clone()));
    let shown = lines(&rendered.measurement().layers()[0]).join(" ");
    assert!(rendered.warnings().is_empty() && shown.ends_with('…') && shown.len() > 40, "{shown}");
    assert!(reach(cut) < 1.005);
}

#[test]
fn an_ellipse_needs_a_box() {
    assert_says(
        refusal(scene(400, 200).layer(word("a").box_shape(BoxShape::Ellipse))),
        &["box_shape", "box"],
    );
}

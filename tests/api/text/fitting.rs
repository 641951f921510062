//! Fitting text that is turned, bent or scaled.

use glyphshade::*;

use crate::support::*;

const TITLES: [&str; 5] = [
    "fly SALE",
    "I SPENT 50 HOURS BURIED ALIVE",
    "Why typography matters more than you think",
    "今天我们来聊一聊《如何在短时间内》",
    "example.org/docs/getting/started is a well-known page",
];

/// Nothing is drawn on so small a canvas, which makes many cases cheap.
fn laid_out(text: Text, scale: f64) -> LayerMeasurement {
    render(scene(4, 4).scale(scale).layer(text)).measurement().layers()[0].clone()
}

fn on_canvas(text: Text, width: u32, height: u32) -> LayerMeasurement {
    render(scene(width, height).layer(text)).measurement().layers()[0].clone()
}

#[test]
fn scale_changes_no_line_break() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let text = Text::new(TITLES[random.usize(..TITLES.len())])
            .in_box(9, 9, random.u32(1..8) * 100, random.u32(40..600))
            .arc([0, 0, 20, -150, 300][random.usize(..5)])
            .wrap([Wrap::Balance, Wrap::Greedy][random.usize(..2)])
            .align([Align::Center, Align::Left][random.usize(..2)])
            .overflow([Overflow::Warn, Overflow::Ellipsis][random.usize(..2)])
            .letter_spacing(random.i32(0..2) * 3)
            .min_size([12, 50][random.usize(..2)]);
        let text = if random.bool() { text } else { text.size(random.u32(1..5) * 25) };
        let text = if random.bool() { text } else { text.highlight(Highlight::new()) };
        let plain = laid_out(text.clone(), 1.0);
        for scale in [0.3, 1.1, 2.0, 7.0] {
            let scaled = laid_out(text.clone(), scale);
            assert_eq!(lines(&scaled), lines(&plain), "{text:?} at {scale}");
            assert!((scaled.size().unwrap() / scale / plain.size().unwrap() - 1.0).abs() < 1e-4, "{text:?}");
        }
    }
}

/// Lists every way to break the words into lines.
fn wrappings(title: &str) -> impl Iterator<Item = String> {
    let words: Vec<_> = title.split(' ').collect();
    (0..1 << (words.len() - 1)).map(move |breaks| {
        let joined = words.iter().enumerate();
        joined
            .map(|(i, word)| format!("{word}{}", [" ", "\n"][breaks >> i & 1]))
            .collect::<String>()
            .trim()
            .into()
    })
}

#[test]
fn a_fitted_arc_takes_the_breaks_that_give_the_largest_text() {
    for (arc, width, height) in [(20, 301, 514), (180, 500, 300), (-120, 400, 400), (360, 300, 300)] {
        let size = |text: Text| laid_out(text.arc(arc).in_box(9, 9, width, height), 1.0).size().unwrap();
        let by_hand = wrappings("HH HH HH HH").map(|words| size(Text::new(words).wrap(Wrap::None)));
        let chosen = size(Text::new("HH HH HH HH"));
        let largest = by_hand.fold(0.0, f64::max);
        assert!(chosen > 0.97 * largest, "{chosen} against {largest} at {arc} degrees");
    }
}

#[test]
fn the_default_box_holds_turned_text_and_is_filled_by_it() {
    for degrees in [-12, 45, 90, 200] {
        for align in [Align::Center, Align::Left] {
            let text = Text::new("A ROTATED TITLE").align(align).effect(Stroke::new().width("0.05em"));
            let [left, top, right, bottom] =
                draw(scene(600, 200).padding(20).layer(text.rotate(degrees))).bounds();
            let margins = [left, 600 - right, top, 200 - bottom];
            // Letters are measured by their boxes, whose corners are a little beyond a round letter's ink.
            assert!((20..32).contains(margins.iter().min().unwrap()), "{margins:?} at {degrees} degrees");
            assert!(align == Align::Center || left < 32, "{margins:?} at {degrees} degrees");
        }
    }
}

#[test]
fn a_quarter_turn_fits_as_on_the_turned_canvas() {
    for title in TITLES {
        let turned = on_canvas(Text::new(title).rotate(90), 200, 500);
        let plain = on_canvas(Text::new(title), 500, 200);
        assert_eq!(lines(&turned), lines(&plain));
        assert!((turned.size().unwrap() - plain.size().unwrap()).abs() < 0.01);
    }
}

#[test]
fn a_style_that_leans_stays_on_the_canvas() {
    let text = Text::new("I SPENT 50 HOURS BURIED ALIVE").style("comic");
    let [left, top, right, bottom] = draw(scene(640, 360).layer(text)).bounds();
    assert!(left > 0 && top > 0 && right < 640 && bottom < 360);
}

#[test]
fn a_given_box_is_fitted_before_it_is_turned() {
    let text = Text::new("Turned in its box").in_box(100, 100, 600, 200);
    assert_eq!(measure(text.clone().rotate(30)).size(), measure(text).size());
}

#[test]
fn mapped_text_grows_with_its_box_and_keeps_its_lines_at_the_reported_size() {
    for title in TITLES {
        for text in [Text::new(title).arc(-70), Text::new(title).rotate(-20).effect(Extrude::new())] {
            let mut smaller = 0.0;
            for width in (150..420).step_by(53) {
                let fitted = on_canvas(text.clone(), width, 150);
                let size = fitted.size().unwrap();
                assert_eq!(lines(&on_canvas(text.clone().size(size), width, 150)), lines(&fitted));
                assert!(std::mem::replace(&mut smaller, size) <= size, "{title} in {width}");
            }
        }
    }
}

#[test]
fn turned_text_that_is_too_long_is_cut_to_stay_on_the_canvas() {
    for degrees in [-12, 90] {
        let text = Text::new("A very long title ".repeat(9)).min_size(40).overflow(Overflow::Ellipsis);
        let rendered = render(scene(500, 300).layer(text.rotate(degrees)));
        let kept = lines(&rendered.measurement().layers()[0]).join(" ");
        assert!(rendered.warnings().is_empty() && kept.ends_with('…') && kept.len() > 50, "{kept}");
    }
}

#[test]
fn fitting_is_paid_for_from_the_limit_on_work() {
    let words = "a b c d e f g h i j k l m n o p q r s t u v w x y z ".repeat(7);
    let text = Text::new(words).min_size(1).in_box(9, 9, 900, 900);
    let renderer = Renderer::new().limits(Limits::new().work(25_000_000));
    let draw = |text: Text| renderer.render(&scene(4, 4).system_fonts(false).layer(text));
    assert!(draw(text.clone().size(20)).is_ok());
    let refusal = draw(text.arc(90)).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
    assert_says(refusal, &["layers[0]", "fitting", "work"]);
}

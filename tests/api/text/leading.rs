//! Line spacing that opens where ink would touch.

use glyphshade::*;

use crate::support::*;

fn pitches(text: Text) -> Vec<f64> {
    measure(text.size(100)).lines().windows(2).map(|pair| pair[1].baseline() - pair[0].baseline()).collect()
}

/// Counts the pixels that both of two lines cover.
fn overprint(first: &str, second: &str, style: impl Fn(Text) -> Text) -> usize {
    let [upper, lower] = [["white", "transparent"], ["transparent", "white"]].map(|[a, b]| {
        let text = Text::new(format!("<a>{first}</a>\n<b>{second}</b>")).size(100);
        draw(scene(500, 400).layer(style(text.span("a", Span::new().fill(a)).span("b", Span::new().fill(b)))))
    });
    upper.rgba.iter().zip(&lower.rgba).filter(|(a, b)| a[3] > 0 && b[3] > 0).count()
}

#[test]
fn lines_open_until_their_ink_is_apart_and_no_further() {
    for (first, second, font) in
        [("कुछ दूर", "किसी में", "Kalam"), ("gggg", "ỖỖỖ", "Inter"), ("ỤỢỤ", "ẪỂẪ", "Anton")]
    {
        let height = pitches(Text::new(format!("{first}\n{second}")).font(font))[0] / 100.0;
        assert!(height > 1.16, "{first}: {height}");
        assert_eq!(overprint(first, second, |text| text.font(font)), 0, "{first}");
        assert!(overprint(first, second, |text| text.font(font).line_height(height - 0.1)) > 0, "{first}");
        assert_eq!(overprint(first, second, |text| text.font(font).arc(40)), 0, "{first} on an arc");
    }
}

#[test]
fn ink_that_only_passes_by_opens_nothing() {
    for words in ["Typography\nÉlan", "gHHHH\nHHHHỖ", "🔥\n🔥", "g\n\nỖ"] {
        let pitches = pitches(Text::new(words));
        assert!(pitches.iter().all(|pitch| (pitch - 115.0).abs() < 0.01), "{words}: {pitches:?}");
    }
}

#[test]
fn all_lines_open_evenly_and_a_given_height_is_obeyed() {
    let text = Text::new("HH\ngg\nỖỖ\nHH");
    let opened = pitches(text.clone());
    assert!(opened.iter().all(|pitch| (pitch - opened[1]).abs() < 0.01 && *pitch > 120.0), "{opened:?}");
    assert!(pitches(text.line_height(1.15)).iter().all(|pitch| (pitch - 115.0).abs() < 0.01));
}

#[test]
fn opened_lines_fit_and_grow_with_their_box() {
    let text = Text::new("कुछ दूर किसी में कुछ और दूर किसी में").font("Kalam");
    let mut smaller = 0.0;
    for width in (100..700).step_by(23) {
        let boxed = text.clone().in_box(20, 20, width, 200);
        let fitted = measure(boxed.clone());
        let [_, top, _, height] = fitted.bounds();
        let size = fitted.size().unwrap();
        assert!(
            top >= 19 && top + height <= 221 && std::mem::replace(&mut smaller, size) <= size,
            "{fitted:?}"
        );
        assert_eq!(measure(boxed.size(size)).lines(), fitted.lines());
    }
}

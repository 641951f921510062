//! Ruby and emphasis marks. The positions that these tests expect are those of Chromium, with the same font.

use glyphshade::*;

use crate::support::*;

fn japanese(text: &str) -> Text {
    let font = font("vertical/Japanese.otf");
    Text::new(text)
        .font(font)
        .language("ja")
        .ruby(true)
        .size(60)
        .fill("white")
        .at(40, 130)
        .anchor(Anchor::BaselineLeft)
}

fn ruby(base: &str, reading: &str) -> String {
    format!("<ruby>{base}<rt>{reading}</rt></ruby>")
}

/// Returns the length of a text's first line, in em.
fn length(text: Text) -> f64 {
    (measure(text).lines()[0].width() / 60.0 * 100.0).round() / 100.0
}

/// Draws several texts together.
fn all(texts: impl IntoIterator<Item = Text>) -> Pixels {
    draw(texts.into_iter().fold(scene(400, 200), Scene::layer))
}

#[test]
fn a_reading_is_half_size_and_stands_on_its_base() {
    let want = all([japanese("一春江"), japanese("ちょっと").size(30).at(100, 130.0 - 0.94 * 60.0)]);
    alone(japanese(&format!("一{}", ruby("春江", "ちょっと")))).assert_near(&want, 8.0);
}

#[test]
fn a_reading_lies_on_the_right_of_its_column() {
    for writing in [Writing::VerticalRl, Writing::VerticalLr] {
        let column = |text: &str| japanese(text).writing(writing).at(100, 20);
        let want = all([column("春江"), column("ちょっと").size(30).at(145, 20)]);
        alone(column(&ruby("春江", "ちょっと"))).assert_near(&want, 8.0);
    }
}

#[test]
fn the_shorter_of_base_and_reading_is_spread() {
    let small = |text, x| japanese(text).size(30).at(x, 73.6);
    let short = all([japanese("春江"), small("ち", 55), small("と", 115)]);
    alone(japanese(&ruby("春江", "ちと"))).assert_near(&short, 8.0);
    let long = all([japanese("春").at(55, 130), japanese("江").at(145, 130), small("ちょっとちと", 40)]);
    alone(japanese(&ruby("春江", "ちょっとちと"))).assert_near(&long, 8.0);
}

#[test]
fn letter_spacing_in_pixels_keeps_a_reading_centred() {
    for reading in ["Rust", "ちょと"] {
        let spaced = |spacing: Length| alone(japanese(&ruby("春江", reading)).letter_spacing(spacing));
        let (mean, _) = spaced(30.into()).difference(&spaced(Length::em(0.5)));
        assert!(mean < 0.01, "{reading} differs by {mean}");
    }
}

#[test]
fn a_long_reading_overhangs_only_plain_neighbours() {
    let long = ruby("春", "ちょっと");
    assert_eq!(length(japanese(&format!("と{long}と"))), 3.5);
    assert_eq!(length(japanese(&format!("{long}{long}"))), 4.0);
    // Readings in an alphabet keep a little apart, which they do not in Chromium.
    let latin = length(japanese(&ruby("春", "RustRust")));
    assert!(latin > length(japanese("RustRust")) / 2.0 + 0.1);
}

#[test]
fn html_as_people_write_it_gives_the_same_picture() {
    let want = alone(japanese(&(ruby("春", "ち") + &ruby("江", "と"))));
    for html in [
        "<ruby>春<rt>ち</rt>江<rt>と</ruby>",
        "<RUBY lang=\"ja\"><rb>春</rb><rp>（</rp><rt>ち</rt><rp>）</rp><rb>江<rp>(<rt>と<rp>)</RUBY>",
        "<ruby>\n  春\n  <rt> ち </rt>\n  江<rt>と</rt>\n</ruby>",
        "<a><ruby>春</a><rt><a>ち</a></rt></ruby><ruby><a>江</a><rt>と</rt></ruby>",
    ] {
        let rendered = render(scene(400, 200).layer(japanese(html).span("a", Span::new())));
        assert!(Pixels::from(rendered.picture()) == want && rendered.warnings().is_empty(), "{html}");
    }
}

#[test]
fn broken_ruby_is_drawn_as_text_with_a_warning() {
    for text in ["<ruby>a<rt>b</rt>", "a<rt>b</rt>", "a</ruby>", "<ruby><rt>b</rt></ruby>"] {
        let rendered =
            render(scene(1600, 200).layer(word(&format!("{text} {}", ruby("c", "d"))).size(30).ruby(true)));
        assert_eq!(lines(&rendered.measurement().layers()[0]), [format!("{text} c")]);
        assert_eq!(Vec::from_iter(rendered.warnings().iter().map(Warning::kind)), [WarningKind::Markup]);
    }
    assert_eq!(lines(&measure(word(&ruby("c", "d")))), [ruby("c", "d")]);
}

#[test]
fn a_base_is_never_broken_or_cut() {
    let boxed = |text: String, width| Text::new(text).ruby(true).size(40).in_box(0, 0, width, 400);
    assert_eq!(
        lines(&measure(boxed(format!("In {}", ruby("New York", "NY")), 200).wrap(Wrap::Greedy))),
        ["In", "New York"]
    );
    let cut =
        boxed(format!("In {}", ruby("New York City", "NYC")), 250).max_lines(1).overflow(Overflow::Ellipsis);
    assert_eq!(lines(&measure(cut)), ["In…"]);
}

#[test]
fn a_reading_counts_in_fitting_leading_and_plates() {
    let word = ruby("春江", "ちょっと");
    let fitted = Text::new(&word).font(font("vertical/Japanese.otf")).ruby(true).in_box(0, 50, 400, 100);
    let [_, top, _, bottom] = alone(fitted).bounds();
    assert!(top >= 50 && bottom <= 150 && bottom - top > 85, "{top} to {bottom}");

    let two_lines = japanese(&format!("春江\n{word}"));
    for text in [two_lines.clone(), two_lines.line_height(1)] {
        let layer = measure(text);
        assert!(layer.lines()[1].baseline() - layer.lines()[0].baseline() > 1.4 * 60.0);
    }
    let plated = alone(japanese(&word).highlight(Highlight::new())).bounds();
    assert!(plated[1] < alone(japanese(&word)).bounds()[1] && plated[3] < 130 + 20);
}

#[test]
fn a_reading_takes_the_look_of_its_base() {
    let text = japanese(&format!("<a>{}</a>", ruby("春江", "ちょっと"))).span("a", Span::new().fill("red"));
    assert_eq!(alone(text), alone(japanese(&ruby("春江", "ちょっと")).fill("red")));
}

/// Returns the bounds of the emphasis marks on the span `a`, which must move no letter.
fn marks(text: Text, mark: Emphasis) -> [i32; 4] {
    let [plain, marked] =
        [Emphasis::None, mark].map(|mark| alone(text.clone().span("a", Span::new().emphasis(mark))));
    assert!(plain.rgba.iter().zip(&marked.rgba).all(|(plain, marked)| plain[3] < 128 || marked[3] > 120));
    Pixels::from_fn(400, 200, |x, y| if plain.at(x, y)[3] == 0 { marked.at(x, y) } else { [0; 4] })
        .bounds_of(|pixel| pixel[3] > 60)
}

#[test]
fn marks_lie_above_japanese_below_chinese_and_right_of_a_column() {
    let middle = |[left, top, right, bottom]: [i32; 4]| [(left + right) / 2, (top + bottom) / 2];
    for mark in [Emphasis::Dot, Emphasis::Sesame, Emphasis::Circle] {
        let text = japanese("一<a>春</a>");
        let column = text.clone().writing(Writing::Vertical).at(100, 20);
        for (text, want) in [
            (text.clone(), [130, 63]),
            (text.language("zh"), [130, 151]),
            (column.language("zh"), [144, 110]),
        ] {
            let got = middle(marks(text, mark));
            assert!((got[0] - want[0]).abs() <= 1 && (got[1] - want[1]).abs() <= 1, "{mark:?} is at {got:?}");
        }
    }
    // With no language, the letters decide.
    for (text, is_below) in [("<a>春</a>", true), ("<a>春</a>と", false), ("<a>u</a>", false)] {
        let text = word(text).font(font("vertical/Plain.otf"));
        assert_eq!(marks(text, Emphasis::Dot)[1] > 130, is_below);
    }
}

#[test]
fn punctuation_takes_no_mark_and_a_reading_pushes_marks_out() {
    let plain = marks(japanese("一<a>春</a>、"), Emphasis::Dot);
    assert_eq!(marks(japanese("一<a>春、 </a>"), Emphasis::Dot), plain);
    assert_eq!(marks(japanese(&format!("一<a>{}</a>", ruby("春", "ち"))), Emphasis::Dot)[1], plain[1] - 30);
}

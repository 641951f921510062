//! Full-width marks, and the ellipsis that layout adds.

use glyphshade::*;

use crate::support::*;

#[test]
fn an_inserted_ellipsis_is_drawn_as_a_typed_one() {
    for title in [
        "今天我们来聊一聊如何在短时间内写出标题",
        "Hi\n日本語のタイトルを作る日本語のタイトルを作る",
        "<s>今天我们来聊一聊如何在短时间内写出标题</s>",
        "مرحبا بالعالم مرحبا بالعالم مرحبا بالعالم",
        "HHH HHH HHH HHH HHH HHH HHH",
    ] {
        let text = |words: &str| {
            Text::new(words).size(40).in_box(20, 0, 360, 200).span("s", Span::new().weight(400))
        };
        let cut = text(title).wrap(Wrap::None).overflow(Overflow::Ellipsis);
        let kept = lines(&measure(cut.clone())).join("\n");
        assert!(kept.ends_with('…'), "{kept}");
        let typed = if title.starts_with("<s>") { format!("<s>{kept}</s>") } else { kept };
        alone(cut).assert_near(&alone(text(&typed)), 0.0);
    }
}

/// Returns the widths in em, with trimmed marks and with full ones. The face `Plain` has no `halt` or any other feature.
fn widths(words: &str, style: impl Fn(Text) -> Text) -> [f64; 2] {
    [Punctuation::Trim, Punctuation::Full].map(|punctuation| {
        let text = Text::new(words).font(font("vertical/Plain.otf")).size(100).punctuation(punctuation);
        measure(style(text)).lines()[0].width() / 100.0
    })
}

#[test]
fn marks_give_up_their_empty_halves_at_the_ends_and_beside_each_other() {
    for (words, trimmed) in [
        ("好，好", 3.0),
        ("好《好》，好", 5.5),
        ("好，《好》好", 5.5),
        ("好（《好》）好", 6.0),
        ("好》？好", 3.5),
        ("好》・好", 3.5),
        ("「好」", 2.0),
        ("好！", 1.5),
        ("“好。”", 2.5),
    ] {
        assert_eq!(widths(words, |text| text), [trimmed, words.chars().count() as f64], "{words}");
    }
}

#[test]
fn centred_and_narrow_marks_keep_their_room() {
    let traditional = widths("好，好。", |text| text.font(font("Han.ttc#2")).language("zh-TW"));
    assert_eq!(traditional, [4.0, 4.0]);
    let [trimmed, full] = widths("“Hi.”", |text| text.font("Inter"));
    assert_eq!(trimmed, full);
}

#[test]
fn a_line_that_ends_in_a_mark_is_centred_and_fills_its_box() {
    for words in ["你好？", "《你好", "（你好）"] {
        let [left, _, right, _] =
            draw(scene(600, 400).layer(Text::new(words).in_box(50, 0, 500, 400))).bounds();
        assert!((left - (600 - right)).abs() < 30 && left.min(600 - right) < 52, "{words}: {left} {right}");
    }
}

#[test]
fn marks_are_trimmed_where_a_line_wraps() {
    let layer = measure(Text::new("你好，《设计》").size(100).in_box(0, 0, 310, 400));
    let widths: Vec<_> = layer.lines().iter().map(|line| (line.text(), line.width())).collect();
    assert_eq!(widths, [("你好，", 250.0), ("《设计》", 300.0)]);
}

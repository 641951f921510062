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

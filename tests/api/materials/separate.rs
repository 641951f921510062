use glyphshade::{DropShadow, Front, Group, Highlight, Separate, Span, Stroke, Text};

use crate::support::*;

fn title(text: &str) -> Text {
    let effects = word(text)
        .effect(Stroke::new().width(8).color("red"))
        .effect(DropShadow::new().offset(-20, -8).blur(4));
    effects
        .fill("linear-gradient(to right, gold, teal)")
        .letter_spacing(-22)
        .line_height(0.5)
        .span("hidden", Span::new().opacity(0))
}

/// Returns a layer for each of the parts, in which all the other parts are hidden.
fn layers(parts: &[&str]) -> Vec<Text> {
    let alone = |shown: usize| {
        let hidden = |parts: &[&str]| format!("<hidden>{}</hidden>", parts.concat());
        title(&format!("{}{}{}", hidden(&parts[..shown]), parts[shown], hidden(&parts[shown + 1..])))
    };
    (0..parts.len()).map(alone).collect()
}

fn group(layers: impl Iterator<Item = Text>) -> Group {
    layers.fold(Group::new(), Group::layer)
}

#[test]
fn separate_parts_are_stacked_layers() {
    for (separate, parts) in [
        (Separate::Letter, &["H", "O", "W"][..]),
        (Separate::Word, &["HI ", "HO"]),
        (Separate::Line, &["HO HO\n", "OH"]),
    ] {
        let whole = title(&parts.concat());
        let last_in_front = alone(whole.clone().separate(separate));
        last_in_front.assert_near(&alone(group(layers(parts).into_iter())), 1.0);
        let first_in_front = alone(whole.clone().separate(separate).front(Front::First));
        first_in_front.assert_near(&alone(group(layers(parts).into_iter().rev())), 1.0);
        assert!(last_in_front.difference(&alone(whole)).1 > 100.0);
    }
}

#[test]
fn the_layer_s_opacity_fades_the_whole_pile() {
    let faded = alone(title("HOW").separate(Separate::Letter).opacity(0.5));
    faded.assert_near(&alone(group(layers(&["H", "O", "W"]).into_iter()).opacity(0.5)), 2.0);
}

#[test]
fn plates_lie_under_all_the_parts() {
    for front in [Front::First, Front::Last] {
        let letters = word("HOW").separate(Separate::Letter).front(front);
        let plated = |text: Text| alone(text.highlight(Highlight::new()));
        plated(letters).assert_near(&plated(word("HOW")), 1.0);
    }
}

#[test]
fn joined_letters_separate_by_word() {
    let joined =
        |separate| alone(title("ببب ببب").letter_spacing(0).font(font("Arabic.ttf")).separate(separate));
    assert_eq!(joined(Separate::Letter), joined(Separate::Word));
}

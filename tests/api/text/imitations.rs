//! Bold, italics and small capitals that are made from a font's own letters.

use glyphshade::{Span, Text, Transform, Writing};

use crate::support::*;

#[test]
fn faux_bold_thickens_and_spaces_out_even_a_bold() {
    let plain = alone(word("II")).bounds();
    let thick = alone(word("II").faux_bold(true)).bounds();
    // Each edge moves out by 1.4 px, and the second letter on by 2.7.
    assert!(
        (1..=2).contains(&(plain[0] - thick[0])) && (3..=5).contains(&(thick[2] - plain[2])),
        "{plain:?} {thick:?}"
    );
}

#[test]
fn faux_italic_leans_a_span_about_its_baseline() {
    let leaning = alone(word("<i>I</i>").span("i", Span::new().faux_italic(true)));
    let left_at = |y| leaning.crop(0, y, 400, 1).bounds()[0];
    assert!((14..=16).contains(&(left_at(69) - left_at(129))));
}

#[test]
fn a_font_without_small_capitals_gets_smaller_ones() {
    let imitated = word("H<s>H</s> H").font("Kalam").span("s", Span::new().size(0.7));
    alone(word("Hh H").font("Kalam").transform(Transform::SmallCaps)).assert_near(&alone(imitated), 0.0);
}

#[test]
fn a_whole_layer_takes_rules_as_a_span_does() {
    let spanned = word("<r>Hi</r>").span("r", Span::new().underline(true).strike(true));
    alone(word("Hi").underline(true).strike(true)).assert_near(&alone(spanned), 0.0);
}

#[test]
fn upright_stands_latin_letters_in_cells() {
    let column = Text::new("III").size(50).writing(Writing::Vertical);
    let [left, top, right, bottom] = alone(column.upright(true)).bounds();
    assert!(right - left < 12 && (135..140).contains(&(bottom - top)));
}

#[test]
fn turned_capitals_can_be_centred_on_their_column() {
    let column = Text::new("H").font("Kalam").size(100).writing(Writing::Vertical);
    let [left, _, right, _] = alone(column.center_capitals(true)).bounds();
    assert!((left + right - 400).abs() <= 4, "{left} {right}");
}

#[test]
fn a_fonts_own_small_capitals_reach_the_last_letter() {
    let anton = word("agog").font("Anton");
    assert_eq!(alone(anton.clone().transform(Transform::SmallCaps)), alone(anton.features(["smcp"])));
}

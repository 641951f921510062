//! Text that keeps its size until it must not.

use glyphshade::{Align, Anchor, Overflow, Stroke, Text, Valign, WarningKind, Wrap};

use crate::support::*;

fn on_point(words: &str) -> Text {
    Text::new(words).size(60).shrink(true).at(100, 120).anchor(Anchor::BaselineLeft)
}

fn boxed(words: &str) -> Text {
    let text = Text::new(words).size(40).shrink(true).in_box(20, 20, 300, 100);
    text.align(Align::Left).valign(Valign::Top).wrap(Wrap::Greedy)
}

fn size(text: Text) -> f64 {
    render(scene(400, 200).layer(text)).measurement().layers()[0].size().unwrap()
}

#[test]
fn what_fits_keeps_its_size_whatever_its_effects() {
    let thick = Stroke::new().width(90);
    assert_eq!(size(on_point("Hi").effect(thick.clone())), 60.0);
    let wrapped = measure(boxed("One two three four").effect(thick));
    assert_eq!((wrapped.size(), lines(&wrapped)), (Some(40.0), vec!["One two three", "four"]));
}

#[test]
fn text_on_a_point_shrinks_to_the_canvas_and_stays_on_its_point() {
    let [left, _, right, bottom] = alone(on_point("HHHHHHHHHHHH")).bounds();
    assert!(
        (100..104).contains(&left) && (397..=400).contains(&right) && bottom == 120,
        "{left} {right} {bottom}"
    );
}

#[test]
fn text_that_must_shrink_makes_room_for_its_stroke() {
    let rendered = render(scene(400, 200).layer(on_point("HHHHHHHHHHHH").effect(Stroke::new().width(9))));
    assert_eq!(rendered.warnings(), []);
    assert!((398..=399).contains(&Pixels::from(rendered.picture()).bounds()[2]));
}

#[test]
fn the_room_holds_the_ink_where_geometry_puts_it() {
    let turned = on_point("HHHHHH").rotate(90).pivot(100, 120).shrink_box(0, 0, 400, 180);
    let [left, top, _, bottom] = alone(turned).bounds();
    assert!((99..=100).contains(&left) && (120..123).contains(&top) && (178..=180).contains(&bottom));
}

#[test]
fn text_in_a_box_wraps_before_it_shrinks() {
    let long = "One two three four five six seven eight nine ten";
    let [_, _, right, bottom] = alone(boxed(long)).bounds();
    assert!(right <= 321 && bottom <= 121 && (25.0..36.0).contains(&size(boxed(long))));
    assert_eq!(lines(&measure(boxed("Incomprehensibilities"))), ["Incomprehensibilities"]);
}

#[test]
fn what_cannot_fit_follows_overflow() {
    let long = on_point("HHHHHHHHHHHH").min_size(50).shrink_box(0, 0, 300, 200);
    let rendered = render(scene(900, 200).layer(long.clone()));
    assert_eq!(rendered.warnings()[0].kind(), WarningKind::Overflow);
    assert_says(refusal(scene(900, 200).layer(long.overflow(Overflow::Error))), &["min_size"]);
    assert_says(refusal(scene(90, 90).layer(Text::new("a").shrink(true))), &["shrink", "size"]);
}

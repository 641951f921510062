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

/// Returns one line of size 40 in the middle of a room that is 200 by 160.
fn in_room(words: &str) -> Text {
    let text = Text::new(words).font("Anton").size(40).shrink(true).room(100, 20, 200, 160);
    text.at(200, 115).anchor(Anchor::BaselineCenter)
}

#[test]
fn words_that_fit_their_room_stay_as_they_are() {
    alone(in_room("Hello")).assert_near(
        &alone(Text::new("Hello").font("Anton").size(40).at(200, 115).anchor(Anchor::BaselineCenter)),
        0.0,
    );
}

#[test]
fn one_line_in_a_room_wraps_only_for_a_large_gain() {
    let a_little_long = "HHHH HHHH HHH";
    assert_eq!(lines(&measure(in_room(a_little_long))).len(), 1);
    assert!((29.0..39.0).contains(&size(in_room(a_little_long))));
    assert_eq!(size(in_room(a_little_long).room_lines(2)), 40.0);

    let long = "HHHHHH HHHHHH HHHHHH";
    assert_eq!((size(in_room(long)), lines(&measure(in_room(long))).len()), (40.0, 3));
    assert_eq!(lines(&measure(in_room(long).wrap(Wrap::None))).len(), 1);
}

#[test]
fn other_lines_keep_a_side_of_the_planned_ones_and_stay_in_the_room() {
    let [_, top, _, bottom] = alone(in_room("H")).bounds();
    let two_lines = |valign| alone(in_room("HHHHHHHH HHHHHHHH").valign(valign)).bounds();
    assert_eq!(two_lines(Valign::Top)[1], top);
    assert_eq!(two_lines(Valign::Bottom)[3], bottom);
    let [_, new_top, _, new_bottom] = two_lines(Valign::Center);
    assert!((new_top + new_bottom).abs_diff(top + bottom) <= 1);
    assert_eq!(alone(in_room("HHHHHH HHHHHH HHHHHH").valign(Valign::Top)).bounds()[3], 180);
}

#[test]
fn wrapped_lines_in_a_room_never_overlap() {
    let [_, top, _, bottom] = alone(in_room("Hy")).bounds();
    let wrapped = measure(in_room("HyHyHyHy HyHyHyHy").line_height(0.5));
    let pitch = wrapped.lines()[1].baseline() - wrapped.lines()[0].baseline();
    assert!(pitch > (bottom - top) as f64, "{pitch}");
}

#[test]
fn a_room_turns_with_its_layer_and_holds_columns_too() {
    let long = "H".repeat(30);
    let [left, top, right, bottom] = alone(in_room(&long).rotate(90).pivot(200, 100)).bounds();
    assert!(top <= 2 && bottom >= 198 && right - left < 20, "{left} {top} {right} {bottom}");

    let columns = in_room("HHHHH HHHHH HHHHH").writing(glyphshade::Writing::Vertical).at(200, 100);
    let [left, top, right, bottom] = alone(columns.clone()).bounds();
    assert!(left >= 100 && top >= 20 && right <= 300 && bottom <= 180 && size(columns) == 40.0);
}

#[test]
fn a_room_draws_text_in_from_a_point_outside_it() {
    let [left, top, right, bottom] = alone(in_room("HH").at(20, 10)).bounds();
    assert!((left + right).abs_diff(400) <= 1 && top == 20, "{left} {top} {right} {bottom}");
}

#[test]
fn shrinking_too_far_is_a_warning() {
    let kinds = |text: Text| {
        let rendered = render(scene(400, 200).layer(text.warn_shrink(0.5)));
        Vec::from_iter(rendered.warnings().iter().map(|warning| warning.kind()))
    };
    assert_eq!(kinds(in_room(&"H".repeat(15))), []);
    assert_eq!(kinds(in_room(&"H".repeat(30))), [WarningKind::SmallText]);
    assert_eq!(kinds(boxed(&"H".repeat(25))), [WarningKind::SmallText]);
    assert_eq!(kinds(in_room(&"H".repeat(30)).min_size(30).wrap(Wrap::None)), [WarningKind::Overflow]);
}

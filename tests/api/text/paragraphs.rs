//! Indents, justification, the space between paragraphs, and the frame's edges.

use glyphshade::{Align, Span, Text, Valign, Wrap};

use crate::support::*;

fn body(words: &str) -> Text {
    let text = Text::new(words).size(20).line_height(1.5).in_box(50, 20, 200, 170);
    text.align(Align::Left).valign(Valign::Top).wrap(Wrap::Greedy)
}

const WORDS: &str = "HHH HH HHH HHH HH HHH HHHHH HHHH";

/// Returns the left and right of each line's ink.
fn sides(text: Text) -> Vec<(i32, i32)> {
    let pixels = alone(text.clone());
    let measured = measure(text);
    let of_line = |baseline: f64| pixels.crop(0, baseline as i32 - 12, 400, 10).bounds();
    measured
        .lines()
        .iter()
        .map(|line| of_line(line.baseline()))
        .map(|[left, _, right, _]| (left, right))
        .collect()
}

#[test]
fn justified_lines_reach_both_sides_but_for_the_last() {
    let ragged = sides(body(WORDS));
    let even = sides(body(WORDS).justify(true));
    assert_eq!((even.len(), even[2]), (3, ragged[2]));
    assert!(
        ragged[1].1 < 245 && even[..2].iter().all(|&(left, right)| left == 51 && right == 249),
        "{even:?}"
    );
}

#[test]
fn an_indent_sets_in_the_first_line_or_else_the_others() {
    let lefts = |indent: i32| Vec::from_iter(sides(body(WORDS).indent(indent)).iter().map(|sides| sides.0));
    assert_eq!((&lefts(70)[..2], &lefts(-30)[..2]), (&[121, 51][..], &[51, 81][..]));
    assert!(sides(body(WORDS).indent(70))[0].1 <= 250);
}

#[test]
fn paragraph_spacing_comes_only_at_line_breaks() {
    let measured = measure(body("HHHHHHH HHHHHHH\nH").paragraph_spacing(11));
    let gaps: Vec<_> =
        measured.lines().windows(2).map(|pair| (pair[1].baseline() - pair[0].baseline()).round()).collect();
    assert_eq!(gaps, [30.0, 41.0]);
}

#[test]
fn the_edges_say_where_the_frame_starts_and_ends() {
    let baseline = |text: Text| measure(text).lines()[0].baseline();
    // Inter's typographic ascender is 1984 of its 2048 units.
    assert!((baseline(body("H").top_edge("ascender")) - 39.375).abs() < 0.01);
    assert!((baseline(body("H").top_edge("2em")) - 60.0).abs() < 0.01);
    assert!((baseline(body("H").valign(Valign::Bottom).bottom_edge(25)) - 165.0).abs() < 0.01);
}

#[test]
fn a_line_takes_the_largest_leading_of_its_letters() {
    let text = body("H\n<a>H</a>\nH<a>H</a>\n<b>H</b>H");
    let measured = measure(text.span("a", Span::new().leading(0.5)).span("b", Span::new().leading(3)));
    let gaps = measured.lines().windows(2).map(|pair| (pair[1].baseline() - pair[0].baseline()).round());
    assert_eq!(Vec::from_iter(gaps), [10.0, 30.0, 60.0]);
}

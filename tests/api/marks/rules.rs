//! Underlines and strikes with looks of their own.

use glyphshade::*;

use crate::support::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn red(width: i32) -> Rule {
    Rule::new().color("red").width(width)
}

fn red_bounds(text: Text) -> [i32; 4] {
    alone(text).bounds_of(|pixel| pixel == RED)
}

/// Counts the separate stretches of red along a row or a column.
fn red_stretches(pixels: impl Iterator<Item = [u8; 4]>) -> usize {
    let is_red: Vec<_> =
        pixels.map(|[red, green, _, alpha]| red > 200 && green < 60 && alpha > 127).collect();
    is_red.chunk_by(|a, b| a == b).filter(|stretch| stretch[0]).count()
}

#[test]
fn an_underline_grows_and_moves_away_from_its_letters() {
    let [_, top, _, bottom] = red_bounds(word("HHH").underline(red(10)));
    assert!(top > 130 && (9..=10).contains(&(bottom - top)));
    assert_eq!(red_bounds(word("HHH").underline(red(30)))[1], top);
    assert_eq!(red_bounds(word("HHH").underline(red(10).offset(20)))[1], top + 20);
}

#[test]
fn a_table_with_no_keys_draws_the_fonts_own_rule() {
    alone(word("HHH").underline(Rule::new())).assert_near(&alone(word("HHH").underline(true)), 2.0);
}

#[test]
fn each_style_has_its_pattern_and_reaches_both_ends() {
    let [left, top, right, _] = red_bounds(word("HHHH").underline(red(6)));
    let styles = [
        (RuleStyle::Double, 2, 1),
        (RuleStyle::Dashed, 1, 10),
        (RuleStyle::Wavy, 1, 7),
        (RuleStyle::Brush, 1, 1),
    ];
    for (style, down, across) in styles {
        let drawn = alone(word("HHHH").underline(red(6).style(style)));
        let bounds = drawn.bounds_of(|[_, green, _, alpha]| green == 0 && alpha > 60);
        assert!((bounds[0] - left).abs() <= 2 && (bounds[2] - right).abs() <= 2, "{style:?}: {bounds:?}");
        assert_eq!(red_stretches((0..200).map(|y| drawn.at(left + 8, y))), down, "{style:?}");
        assert_eq!(red_stretches((0..400).map(|x| drawn.at(x, top + 2))), across, "{style:?}");
    }
}

#[test]
fn an_underline_skips_descenders_or_lies_under_them() {
    let drawn = |rule: Rule| alone(word("nnpnn").underline(rule.offset(-4)));
    let [left, top, right, _] = drawn(red(6)).bounds_of(|pixel| pixel == RED);
    let row = |pixels: &Pixels| Vec::from_iter((left..right).map(|x| pixels.at(x, top + 2)));
    let (skipping, whole) = (row(&drawn(red(6))), row(&drawn(red(6).skip_ink(false))));
    assert!(skipping.iter().filter(|pixel| pixel[3] == 0).count() >= 8);
    assert!(whole.iter().all(|pixel| pixel[3] == 255) && whole.contains(&[255; 4]));
}

#[test]
fn a_strike_lies_over_the_letters_with_its_stroke() {
    let title = word("HHH").effect(Stroke::new().width(4).color("blue"));
    let drawn = alone(title.clone().strike(red(10)));
    let [left, top, right, bottom] = drawn.bounds_of(|pixel| pixel == RED);
    for x in left..right {
        assert_eq!([top - 3, top + 4, bottom + 2].map(|y| drawn.at(x, y)), [BLUE, RED, BLUE], "at {x}");
    }
    drawn.crop(0, 0, 400, top - 6).assert_near(&alone(title).crop(0, 0, 400, top - 6), 1.0);
}

#[test]
fn a_strike_has_its_own_bevel_all_along() {
    let drawn = alone(word("HHH").effect(Bevel::new()).strike(red(14)));
    assert!((60..220).all(|x| (98..104).all(|y| drawn.at(x, y) == drawn.at(60, y))));
}

#[test]
fn letters_show_through_a_translucent_strike() {
    let drawn = alone(word("H").strike(Rule::new().color("#ff000080").width(40)));
    assert_color(drawn.at(52, 100), [255, 127, 127, 255]);
}

#[test]
fn a_strikes_shadow_lies_under_the_letters() {
    let shadow = DropShadow::new().offset(0, 20).blur(0).color("black");
    let drawn = alone(word("H").effect(Stroke::new().width(1)).effect(shadow).strike(red(10)));
    assert_eq!(drawn.at(52, 121), [255; 4]);
}

#[test]
fn a_rule_runs_past_the_spans_within_its_own_and_fades_with_it() {
    let title = |span: Span| {
        let text = word("<a>H <b>H</b></a>H").span("b", Span::new().fill("blue").size(1.2).opacity(0.0));
        alone(text.span("a", span.fill("red").underline(Rule::new().width(6).offset(10))))
    };
    let drawn = title(Span::new());
    let [.., bottom] = drawn.bounds();
    assert_eq!(red_stretches((0..400).map(|x| drawn.at(x, bottom - 3))), 1);
    assert_eq!(drawn.at(190, bottom - 3), RED);
    assert_color(title(Span::new().opacity(0.5)).at(190, bottom - 3), [255, 0, 0, 128]);
}

#[test]
fn a_span_switches_the_layers_rule_off() {
    let text = word("HH<a>HH</a>").underline(red(6)).span("a", Span::new().underline(false));
    assert_eq!(red_bounds(text), red_bounds(word("HH").underline(red(6))));
}

#[test]
fn a_turned_rule_counts_in_fitting() {
    let text = Text::new("HHHHHH").in_box(50, 70, 300, 60).strike(red(6).angle(-20));
    let [_, top, _, bottom] = alone(text).bounds();
    assert!(top >= 70 && (129..=131).contains(&bottom), "{top} to {bottom}");
}

#[test]
fn one_word_is_a_style_or_a_colour() {
    let flag = |text| alone(Layer::from(word("HHH")).set("underline", text).unwrap());
    assert_eq!(flag("wavy"), alone(word("HHH").underline(Rule::new().style(RuleStyle::Wavy))));
    assert_eq!(flag("red width=6"), alone(word("HHH").underline(red(6))));
    let misspelt = Layer::from(word("HHH")).set("underline", "wavvy").unwrap();
    assert_says(refusal(scene(400, 200).layer(misspelt)), &["underline", "wavy"]);
}

#[test]
fn a_hairline_on_a_very_long_text_is_drawn() {
    let rule = Rule::new().style(RuleStyle::Wavy).width(0.001);
    assert!(alone(word("HH").letter_spacing(900_000).underline(rule)).ink() > 1000.0);
}

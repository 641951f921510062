//! Other tools' values, and shorthands, against the keys that they stand for.

use glyphshade::*;

use crate::support::*;

#[track_caller]
fn same(a: impl Into<Effect>, b: impl Into<Effect>) {
    let drawn =
        |effect: Effect| alone(word("Hg").fill("#88f8").effect(Stroke::new().width(2)).effect(effect));
    drawn(a.into()).assert_near(&drawn(b.into()), 1.0);
}

#[test]
fn css_shadows_keep_their_numbers_and_filters_double_their_blur() {
    let shadows = DropShadow::from_css("text-shadow: red 1px 2px, -3px 0 6px rgb(0, 0, 0, 0.5);").unwrap();
    same(shadows[0].clone(), DropShadow::new().offset(1, 2).blur(0).color("red"));
    same(shadows[1].clone(), DropShadow::new().offset(-3, 0).blur(6).color("#00000080"));
    same(
        DropShadow::from_css("drop-shadow(1px 2px 4px red)").unwrap().remove(0),
        DropShadow::new().offset(1, 2).blur(8).color("red"),
    );
    assert!(DropShadow::from_css("red").is_err());
}

#[test]
fn wpf_shaders_and_unreal_convert() {
    same(
        DropShadow::from_wpf(315.0, 5.0, 9.0, 0.7),
        DropShadow::new().angle(45).distance(5).blur(6).color("black").opacity(0.7),
    );
    same(InnerShadow::from_wpf(270.0, 5.0, 9.0, 1.0), InnerShadow::new().offset(0, 5).blur(6).color("black"));
    same(DropShadow::from_shader(225.0, 0.03, 400.0, 200.0), DropShadow::new().offset(8.485, 4.243).blur(0));
    same(LongShadow::from_shader(30.0), LongShadow::new().angle(45).length(30f64.hypot(30.0)).fade(1));
    let unreal = DropShadow::from_unreal([1.0, 0.0, 0.0, 1.0], 0.75, 8.0, 10.0, [0.2, 0.0, 0.0, 0.0]);
    same(unreal, DropShadow::new().offset(0, 8).blur(6.366).color("red").ignore_border(0.2, 0, 0, 0));
}

#[test]
fn shorthands_and_pairs_are_the_keys() {
    let parse = |kind, text| Effect::parse(kind, text).unwrap();
    same(
        parse("drop-shadow", "10 -4 24 2 #0009 knockout"),
        DropShadow::new().offset(10, -4).blur(24).spread(2).color("#0009").knockout(true),
    );
    same(parse("Drop_Shadow", "4 4"), DropShadow::new().offset(4, 4).blur(0));
    same(
        parse("drop-shadow", "offset=4,6 color = rgb(0 0 255 / 50%)"),
        DropShadow::new().offset(4, 6).color("#0000ff80"),
    );
    same(
        parse("stroke", "linear-gradient(to right, red, blue) 0.1em inside"),
        Stroke::new().width(9).position(StrokePosition::Inside).color("linear-gradient(90deg, red, blue)"),
    );
    same(
        parse("long-shadow", "edge 30 red fade=0"),
        LongShadow::new().length("edge").angle(30).color("red").fade(0),
    );
    for (kind, text) in [
        ("drop-shadow", "4"),
        ("stroke", "1 2"),
        ("stroke", "red blue"),
        ("stroke", "width=1 width=2"),
        ("shadow", ""),
    ] {
        assert!(Effect::parse(kind, text).is_err(), "{kind} {text}");
    }
}

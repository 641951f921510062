//! Colours, gradients and blend modes.

mod css;
mod mixing;
mod placement;
mod tiles;

use glyphshade::*;

use crate::support::*;

fn spread(paint: &str) -> Pixels {
    draw(scene(201, 101).background(paint))
}

#[test]
fn gradients_run_as_in_css() {
    for (gradient, x, y, grey) in [
        ("linear-gradient(black, white)", 7, 25, 64),
        ("linear-gradient(90deg, black, white)", 50, 7, 64),
        ("linear-gradient(to left, black 50%, white)", 50, 7, 127),
        ("linear-gradient(to top right, black, white)", 0, 0, 128),
        ("linear-gradient(90deg, black, 25%, white)", 50, 0, 128),
        ("linear-gradient(90deg, white, black, black 100px, white 101px)", 25, 0, 125),
        ("repeating-linear-gradient(90deg, black 0, white 10px)", 42, 0, 64),
        ("radial-gradient(black, white)", 200, 50, 179),
        ("RADIAL-GRADIENT(circle closest-side, black, white)", 125, 50, 126),
        ("radial-gradient(40px at left top, black, white)", 19, 0, 124),
        ("conic-gradient(black, white)", 150, 50, 64),
        ("conic-gradient(from 90deg, black, white)", 100, 90, 64),
    ] {
        let got = spread(gradient).at(x, y);
        assert!(got[0].abs_diff(grey) <= 1 && got[3] == 255, "{gradient} is {got:?}");
    }
}

#[test]
fn gradients_mix_premultiplied_and_antialias_hard_stops() {
    assert_color(spread("linear-gradient(red, transparent)").at(0, 50), [255, 0, 0, 128]);
    assert!(matches!(
        [49, 50, 51].map(|y| spread("linear-gradient(black 50%, white 50%)").at(0, y)[0]),
        [0, 127 | 128, 255]
    ));
}

#[test]
fn one_gradient_spans_the_block_while_others_keep_their_paint() {
    let text = Text::new("HH\nH<hot>H</hot>")
        .size(80)
        .fill("linear-gradient(#f00, #f0f)")
        .span("hot", Span::new().fill("lime"));
    let drawn = alone(
        text.effect(Stroke::new().width(3).color("blue"))
            .effect(DropShadow::new().offset(8, 8).blur(0).color("black")),
    );
    let [left, top, _, bottom] = drawn.bounds_of(|pixel| pixel[0] == 255);
    let blue_at = |y| drawn.at(left + 3, y)[2];
    assert!(
        blue_at(top + 1) < 6
            && blue_at(bottom - 2) > 249
            && blue_at(top + 50) < 128
            && blue_at(bottom - 50) > 128
    );
    for own in [[0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255]] {
        assert!(drawn.count(|pixel| pixel == own) > 300);
    }
}

#[test]
fn every_blend_mode_gives_its_formulas_value_on_layers_and_effects() {
    // (51, 153, 204) under (230, 102, 51), worked from each mode's definition.
    for (mode, [r, g, b]) in [
        (Blend::Normal, [230, 102, 51]),
        (Blend::Dissolve, [230, 102, 51]),
        (Blend::Darken, [51, 102, 51]),
        (Blend::Multiply, [46, 61, 41]),
        (Blend::ColorBurn, [29, 0, 0]),
        (Blend::LinearBurn, [26, 0, 0]),
        (Blend::DarkerColor, [51, 153, 204]),
        (Blend::Lighten, [230, 153, 204]),
        (Blend::Screen, [235, 194, 214]),
        (Blend::ColorDodge, [255, 255, 255]),
        (Blend::LinearDodge, [255, 255, 255]),
        (Blend::LighterColor, [230, 102, 51]),
        (Blend::Overlay, [92, 133, 173]),
        (Blend::SoftLight, [102, 141, 180]),
        (Blend::HardLight, [215, 122, 82]),
        (Blend::VividLight, [255, 128, 128]),
        (Blend::LinearLight, [255, 102, 51]),
        (Blend::PinLight, [205, 153, 102]),
        (Blend::HardMix, [255, 255, 255]),
        (Blend::Difference, [179, 51, 153]),
        (Blend::Exclusion, [189, 133, 173]),
        (Blend::Subtract, [0, 51, 153]),
        (Blend::Divide, [57, 255, 255]),
        (Blend::Hue, [209, 100, 56]),
        (Blend::Saturation, [38, 157, 217]),
        (Blend::Color, [223, 95, 44]),
        (Blend::Luminosity, [58, 160, 211]),
    ] {
        let on_blue = |shape: Shape| draw(scene(8, 8).background("#39c").layer(shape)).at(4, 4);
        assert_color(on_blue(Shape::rect().fill("#e66633").blend(mode)), [r, g, b, 255]);
        assert_color(
            on_blue(Shape::rect().fill_opacity(0).effect(Overlay::new().color("#e66633").blend(mode))),
            [r, g, b, 255],
        );
        assert_color(
            draw(scene(8, 8).layer(Shape::rect().fill("#e66633").blend(mode))).at(4, 4),
            [230, 102, 51, 255],
        );
    }
}

#[test]
fn dissolve_turns_opacity_into_grain() {
    for layer in [Shape::rect().opacity(0.25), Shape::rect().fill("#ff000040")] {
        let drawn = alone(layer.blend(Blend::Dissolve));
        assert_eq!(drawn.count(|pixel| pixel[3] != 0 && pixel[3] != 255), 0);
        assert!((drawn.ink() / 80_000.0 - 0.25).abs() < 0.01);
    }
}

//! The keys that act on all of a layer's effects.

use glyphshade::*;

use crate::support::*;

fn square() -> Shape {
    Shape::rect().in_box(20, 20, 20, 20)
}

fn over(background: &str, layer: impl Into<Layer>) -> Pixels {
    draw(scene(60, 60).background(background).layer(layer))
}

#[test]
fn style_scale_multiplies_pixels_and_ems_but_not_in_extra_effects() {
    let styled = |width: f64, offset: f64| {
        let shadow = DropShadow::new().offset(Length::em(offset), 0).blur(0);
        square()
            .effect(Stroke::new().width(width))
            .effect(shadow)
            .extra_effect(Stroke::new().width(1).color("red"))
    };
    assert_eq!(over("white", styled(2.0, 0.25).style_scale(2)), over("white", styled(4.0, 0.5)));
}

#[test]
fn faint_edges_stroke_what_never_reaches_one_half() {
    let faint = Image::from(Pixels::from_fn(20, 20, |_, _| [255, 0, 0, 51]).picture());
    let stroked = faint.effect(Stroke::new().width(3).color("blue"));
    assert_eq!(over("white", stroked.clone()).at(18, 30), [255; 4]);
    let pixels = over("white", stroked.faint_edges(true));
    // The last ring is as faint as the edge, and the stroke lies under the content too.
    let expected =
        [(16, [255; 4]), (17, [204, 204, 255, 255]), (18, [0, 0, 255, 255]), (30, [51, 0, 204, 255])];
    for (x, color) in expected {
        assert_color(pixels.at(x, 30), color);
    }
}

#[test]
fn blend_interior_gives_overlays_the_contents_blend_and_opacity() {
    let layer = square().blend(Blend::Multiply).fill_opacity(0.5);
    let overlaid = layer.clone().effect(Overlay::new().color("lime"));
    assert_eq!(over("#8080ff", overlaid.clone()).at(30, 30), [0, 255, 0, 255]);
    over("#8080ff", overlaid.blend_interior(true)).assert_near(&over("#8080ff", layer.fill("lime")), 1.0);
}

#[test]
fn fade_to_neutral_weakens_the_colour_and_not_the_result() {
    // A level of 0.4 lies under a level of 0.8, or 0.2 for the burns, which is painted at half strength.
    let cases = [
        (Blend::LinearBurn, "#333", 0.0),
        (Blend::ColorBurn, "#333", 0.0),
        (Blend::ColorDodge, "#ccc", 0.4 / 0.6),
        (Blend::LinearDodge, "#ccc", 0.8),
        (Blend::LinearLight, "#ccc", 0.7),
        (Blend::Difference, "#ccc", 0.0),
        (Blend::HardMix, "#ccc", 0.6),
        (Blend::Multiply, "#ccc", 0.36),
    ];
    for (blend, color, level) in cases {
        let content = square().fill(color).blend(blend).fill_opacity(0.5);
        let effect = square().fill_opacity(0).effect(Overlay::new().color(color).blend(blend).opacity(0.5));
        let level = (level * 255.0f64).round() as u8;
        for layer in [content, effect] {
            assert_color(over("#666", layer.fade_to_neutral(true)).at(30, 30), [level, level, level, 255]);
        }
    }
}

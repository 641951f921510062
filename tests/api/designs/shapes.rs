//! Tests fill layers, paths and their strokes.

use glyphshade::Picture;
use serde_json::json;

use super::*;

const ALL: &[[f64; 2]] = &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
const LEFT_HALF: &[[f64; 2]] = &[[0.0, 0.0], [0.5, 0.0], [0.5, 1.0], [0.0, 1.0]];
const TOP_HALF: &[[f64; 2]] = &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [0.0, 0.5]];
const WEDGE: &[[f64; 2]] = &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.1], [0.0, 0.9]];

fn filled(layer: Layer) -> Layer {
    layer.described("SoCo", json!({ "Clr": rgb(255, 0, 0) }))
}

fn stroked(layer: Layer, alignment: &str) -> Layer {
    let content = json!({ "Clr": rgb(0, 0, 255) });
    let alignment = format!("@strokeStyleAlign{alignment}");
    let stroke = json!({ "strokeEnabled": true, "strokeStyleLineWidth": 4, "strokeStyleLineAlignment": alignment, "strokeStyleContent": content });
    filled(layer).described("vstk", stroke)
}

#[test]
fn a_fill_with_no_pixels_covers_the_canvas_or_its_path() {
    assert_quarters(&template([filled(Layer::empty("A"))]), [RED; 4]);
    for (operation, want) in [
        (1, [RED, RED, RED, CLEAR]),
        (2, [CLEAR, CLEAR, RED, CLEAR]),
        (3, [RED, CLEAR, CLEAR, CLEAR]),
        (0, [CLEAR, RED, RED, CLEAR]),
    ] {
        assert_quarters(
            &template([filled(Layer::empty("A")).path(&[(1, LEFT_HALF), (operation, TOP_HALF)])]),
            want,
        );
    }
}

#[test]
fn a_path_masks_a_picture_and_may_start_by_subtracting() {
    assert_quarters(
        &template([Layer::solid("A", WHOLE, GREEN).path(&[(1, TOP_HALF)])]),
        [GREEN, GREEN, CLEAR, CLEAR],
    );
    assert_quarters(
        &template([Layer::solid("A", WHOLE, GREEN).path(&[(2, TOP_HALF)])]),
        [CLEAR, CLEAR, GREEN, GREEN],
    );
}

#[test]
fn a_stroke_lies_inside_across_or_outside_its_path() {
    for (alignment, left) in [("Inside", 16), ("Center", 18), ("Outside", 20)] {
        let drawn = pixels(&template([stroked(Layer::empty("A"), alignment).path(&[(1, LEFT_HALF)])]));
        assert_eq!(drawn.crop(10, 10, 30, 1).bounds_of(|pixel| pixel == BLUE), [left - 10, 0, left - 6, 1]);
    }
}

#[test]
fn a_stroke_stays_above_clipped_layers() {
    let shape = stroked(Layer::solid("A", WHOLE, RED), "Inside").path(&[(1, ALL)]);
    let drawn = pixels(&template([shape, Layer::solid("B", WHOLE, GREEN).but(|layer| layer.clipped = true)]));
    assert_eq!((drawn.at(3, 10), drawn.at(4, 10)), (BLUE, GREEN));
}

#[test]
fn an_overlay_covers_the_stroke_only_of_a_shape_with_no_fill() {
    for (is_filled, want) in [(true, BLUE), (false, GREEN)] {
        let content = json!({ "Clr": rgb(0, 0, 255) });
        let stroke = json!({ "strokeEnabled": true, "fillEnabled": is_filled, "strokeStyleLineWidth": 4, "strokeStyleContent": content });
        let shape = filled(Layer::empty("A")).described("vstk", stroke).path(&[(1, LEFT_HALF)]);
        let overlaid = shape.effects(json!({ "SoFi": { "Clr": rgb(0, 255, 0) } }));
        assert_color(pixels(&template([overlaid])).at(20, 10), want);
    }
}

#[test]
fn a_stroke_effect_follows_the_path_of_a_see_through_fill() {
    let gradient = json!({ "Grad": { "Clrs": [{ "Clr": rgb(255, 0, 0), "Lctn": 0 }], "Trns": [{ "Opct": 0, "Lctn": 0 }] } });
    let shape = Layer::solid("A", [0, 0, 2, 2], RED).described("GdFl", gradient).path(&[(1, LEFT_HALF)]);
    let drawn = pixels(&template([shape.effects(json!({ "FrFX": { "Sz": 4, "Clr": rgb(0, 0, 255) } }))]));
    assert_eq!((drawn.at(18, 10), drawn.at(22, 10)), (CLEAR, BLUE));
}

#[test]
fn a_shape_draws_from_its_pixels_until_it_is_given_a_colour_or_a_picture() {
    let shape = template([filled(Layer::solid("Badge", LEFT, GREEN)).path(&[(1, WEDGE)])]);
    assert_quarters(&shape, [GREEN, CLEAR, GREEN, CLEAR]);
    let covered = |template: Template| pixels(&template).crop(30, 1, 1, 18).rgba;
    let colored = covered(shape.clone().set("Badge", "blue"));
    let pictured = covered(shape.set_picture("Badge", Picture::from_rgba(1, 1, GREY).unwrap()));
    assert_eq!([colored[0], colored[17], pictured[0], pictured[17]], [BLUE, CLEAR, GREY, CLEAR]);
}

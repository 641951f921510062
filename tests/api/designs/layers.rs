//! Tests groups, blending, masks and clipping, and the warnings about what is not drawn.

use glyphshade::WarningKind;
use serde_json::json;

use super::*;

fn ground() -> Layer {
    Layer::solid("Background", WHOLE, GREY).but(|layer| layer.opaque = true)
}

fn multiplied(area: [i32; 4]) -> Layer {
    Layer::solid("Tint", area, RED).but(|layer| layer.blend = "mul")
}

#[test]
fn opacity_fades_effects_and_fill_does_not() {
    let overlay = json!({ "SoFi": { "Clr": rgb(0, 0, 255) } });
    let left = Layer::solid("A", [0, 0, 20, 10], RED).effects(overlay.clone()).block("iOpa", &[0]);
    let right = Layer::solid("B", [20, 0, 20, 10], RED).effects(overlay).but(|layer| layer.opacity = 128);
    let hidden = Layer::solid("C", WHOLE, GREEN).but(|layer| layer.hidden = true);
    assert_quarters(&template([left, right, hidden]), [BLUE, [0, 0, 255, 128], CLEAR, CLEAR]);
}

#[test]
fn only_a_group_that_passes_through_blends_with_what_is_below() {
    let group = || Layer::group("Group", [multiplied(WHOLE)]);
    let top_left = |group: Layer| pixels(&template([ground(), group])).at(0, 0);
    assert_color(top_left(group()), [128, 0, 0, 255]);
    assert_color(top_left(group().but(|group| group.blend = "norm")), RED);
    assert_color(top_left(group().but(|group| group.opacity = 128)), [128, 64, 64, 255]);
    assert_says(&rendered(&template([group().block("iOpa", &[128])])).warnings()[0], &["Fill", "\"Group\""]);
    assert_color(top_left(group().effects(json!({ "DrSh": { "Dstn": 9 } }))), [128, 0, 0, 255]);
}

#[test]
fn a_group_passes_through_although_a_layer_is_clipped_to_it() {
    let half_green = Layer::solid("Top", TOP, [0, 255, 0, 128]).but(|layer| layer.clipped = true);
    let layers = |group: Layer| template([ground(), group, half_green.clone()]);
    let group = Layer::group("Group", [multiplied(LEFT)]);
    assert_quarters(&layers(group.clone()), [[64, 128, 0, 255], GREY, [128, 0, 0, 255], GREY]);
    assert_quarters(&layers(group.but(|group| group.blend = "norm")), [[127, 128, 0, 255], GREY, RED, GREY]);
    // The clipped layer shows only as much as the group does.
    let faint = Layer::group("Group", [multiplied(LEFT).but(|layer| layer.opacity = 128)]);
    assert_quarters(&layers(faint), [[96, 128, 64, 255], GREY, [128, 64, 64, 255], GREY]);
}

#[test]
fn a_shadow_does_not_show_through_a_see_through_stroke() {
    let stroke = json!({ "Sz": 4, "Opct": 50, "Clr": rgb(0, 0, 255) });
    let shadow = json!({ "Dstn": 12, "lagl": 180, "Opct": 100 });
    let layer = Layer::solid("A", LEFT, RED).effects(json!({ "FrFX": stroke, "DrSh": shadow }));
    let drawn = pixels(&template([ground(), layer]));
    assert_color(drawn.at(22, 10), [64, 64, 191, 255]);
    assert_color(drawn.at(27, 10), [0, 0, 0, 255]);
}

/// Lights a white block straight from the left, and returns how much darker each pixel is towards its right side.
fn shaded_side(mut bevel: serde_json::Value) -> Vec<f64> {
    let light = json!({ "lagl": 180, "Lald": 45, "sdwO": 100, "hglO": 0 });
    bevel.as_object_mut().unwrap().extend(light.as_object().unwrap().clone());
    let block = Layer::solid("A", [0, 0, 60, 60], [255; 4]).effects(json!({ "ebbl": bevel }));
    let drawn = pixels(&open(&Design::new(60, 60, [block])));
    (0..20).map(|inwards| 255.0 - f64::from(drawn.at(59 - inwards, 30)[0])).collect()
}

/// Returns how much darker than level ground a `slope` is that faces away from a light at 45°, in levels.
fn shade(slope: f64) -> f64 {
    255.0 * (1.0 - (1.0 - slope) / slope.hypot(1.0)).min(1.0)
}

#[test]
fn a_hard_chisel_takes_a_pixel_more_than_its_size() {
    let got = shaded_side(json!({ "bvlT": "@PrBL", "blur": 5, "srgR": 100 }));
    let slope = 5.0 / 12.0;
    assert!((got[2] - shade(slope)).abs() < 2.0 && (got[5] - shade(slope / 2.0)).abs() < 2.0, "{got:?}");
    assert!(got[7] < 1.0, "{got:?}");
}

#[test]
fn a_deep_smooth_bevel_ends_at_its_size() {
    let got = shaded_side(json!({ "blur": 12, "srgR": 800 }));
    assert!(got[9] > 250.0 && got[13] < 2.0, "{got:?}");
}

#[test]
fn a_mask_has_a_level_outside_it_a_switch_and_a_density() {
    let masked = |settings: &[u8]| {
        template([Layer::solid("A", WHOLE, RED).mask(TOP, settings, |x, _| if x < 20 { 255 } else { 0 })])
    };
    assert_quarters(&masked(&[0, 0]), [RED, CLEAR, CLEAR, CLEAR]);
    assert_quarters(&masked(&[255, 0]), [RED, CLEAR, RED, RED]);
    assert_quarters(&masked(&[0, 2]), [RED; 4]);
    assert_quarters(&masked(&[255, 16, 1, 204]), [RED, [255, 0, 0, 51], RED, RED]);
    let feathered = pixels(&masked(&[&[0, 16, 2], &2f64.to_be_bytes()[..]].concat()));
    // Two and a half pixels is 1.25 sigma from the edge.
    assert_color(feathered.at(22, 5), [255, 0, 0, 27]);
}

#[test]
fn a_mask_shapes_effects_unless_it_hides_them() {
    let stroke = json!({ "FrFX": { "Sz": 4, "Clr": rgb(0, 0, 255) } });
    let layer = Layer::solid("A", WHOLE, RED).mask(LEFT, &[0, 0], |_, _| 255).effects(stroke);
    assert_color(pixels(&template([layer.clone()])).at(22, 10), BLUE);
    assert_color(pixels(&template([layer.block("lmgm", &[1])])).at(22, 10), CLEAR);
}

#[test]
fn a_masked_group_has_no_edge_where_the_canvas_ends() {
    let stroke = json!({ "FrFX": { "Sz": 4, "Styl": "@InsF", "Clr": rgb(0, 0, 255) } });
    let group = Layer::group("Group", [Layer::solid("A", [-20, -20, 80, 60], RED)]).effects(stroke);
    assert_color(pixels(&template([group.mask([30, 0, 10, 20], &[255, 0], |_, _| 0)])).at(0, 0), RED);
}

#[test]
fn a_clipped_layer_shows_within_its_base_and_under_its_overlay() {
    let (base, clipped) =
        (Layer::solid("Base", LEFT, RED), Layer::solid("Top", TOP, GREEN).but(|layer| layer.clipped = true));
    assert_quarters(&template([base.clone(), clipped.clone()]), [GREEN, CLEAR, RED, CLEAR]);
    assert_quarters(&template([base.clone().but(|base| base.hidden = true), clipped.clone()]), [CLEAR; 4]);
    let overlaid = base.effects(json!({ "SoFi": { "Clr": rgb(0, 0, 255) } }));
    assert_quarters(&template([overlaid.clone(), clipped.clone()]), [BLUE, CLEAR, BLUE, CLEAR]);
    assert_quarters(&template([overlaid.block("infx", &[1]), clipped]), [GREEN, CLEAR, BLUE, CLEAR]);
}

#[test]
fn a_knockout_cuts_down_to_its_group_or_the_background() {
    let cutter = Layer::solid("Hole", LEFT, BLUE).block("knko", &[1]).block("iOpa", &[0]);
    assert_quarters(
        &template([ground(), Layer::solid("A", TOP, RED), cutter.clone()]),
        [GREY, RED, GREY, GREY],
    );
    let group = Layer::group("Group", [multiplied(WHOLE), cutter]);
    let dark = [128, 0, 0, 255];
    assert_quarters(
        &template([ground(), Layer::solid("A", TOP, GREEN), group]),
        [GREEN, [0, 0, 0, 255], GREY, dark],
    );
}

#[test]
fn a_channel_that_is_not_ticked_keeps_what_was_below() {
    let layer = Layer::solid("A", TOP, BLUE).block("brst", &[0, 0, 0, 1]);
    assert_quarters(&template([ground(), layer]), [[0, 128, 255, 255], [0, 128, 255, 255], GREY, GREY]);
    let isolated = glyphshade::Group::new().channels(["red"]);
    assert_says(refusal(scene(9, 9).layer(isolated)), &["channels", "isolate = false"]);
}

#[test]
fn an_artboard_has_a_background_and_crops_its_layers() {
    let board = json!({ "artboardRect": { "Left": 0, "Top": 0, "Rght": 20, "Btom": 20 }, "artboardBackgroundType": 1 });
    let layers = [Layer::group("Board", [Layer::solid("A", TOP, RED)]).described("artb", board)];
    assert_quarters(&template(layers), [RED, CLEAR, [255; 4], CLEAR]);
}

#[test]
fn what_is_not_drawn_is_named_with_its_layer_and_the_rest_is_drawn() {
    let selective = Layer::empty("Warm, and brighter").block("selc", &[0; 8]);
    let split = Layer::solid("Smoke", LEFT, RED).but(|layer| layer.ranges[0] = 40);
    let template = template([
        ground(),
        selective,
        split,
        Layer::empty("Off").block("nvrt", &[]).but(|layer| layer.hidden = true),
    ]);
    let drawn = rendered(&template);
    let [first, second] = drawn.warnings() else { panic!("{:?}", drawn.warnings()) };
    assert_says(first, &["Selective Color", "\"Warm, and brighter\""]);
    assert_says(second, &["Blend If", "\"Smoke\""]);
    assert_eq!((first.kind(), Pixels::from(drawn.picture()).at(0, 0)), (WarningKind::Unsupported, RED));
    assert_quarters(&template.set("warm, and brighter", "").set("Smoke", ""), [GREY; 4]);
}

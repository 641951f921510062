//! Compares each of Photoshop's settings with the scene keys that mean the same.

use glyphshade::*;
use serde_json::{Value, json};

use crate::support::*;
use crate::writers::asl::{overlay, pack, pattern, rgb};

fn drawn(style: Value, keys: Value) -> Rendered {
    let tile = pattern("p", 1, 2, &[], &[(8, 0, &[0, 255])]);
    let renderer = Renderer::new().style_data("pack", pack(&tile, &[("One", style)])).unwrap();
    let mut layer = json!({ "shape": "ellipse", "box": [12, 10, 40, 28], "fill": "#c84" });
    layer.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let scene = json!({ "canvas": [64, 48], "background": "#579", "layers": [layer] });
    renderer.render(&Scene::from_json(&scene.to_string()).unwrap()).unwrap()
}

fn notes(style: Value) -> Vec<String> {
    drawn(style, json!({ "style": "pack" }))
        .warnings()
        .iter()
        .map(|warning| warning.message().into())
        .collect()
}

#[track_caller]
fn assert_means(style: Value, keys: Value) {
    assert_eq!(notes(style.clone()), [""; 0]);
    let imported = drawn(style.clone(), json!({ "style": "pack" }));
    let written = drawn(style, keys);
    assert!(imported.picture() == written.picture());
    assert!(imported.picture() != drawn(json!({}), json!({})).picture());
}

fn black_to_red() -> Value {
    json!({
        "Intr": 2048,
        "Clrs": [{ "Clr": rgb(0, 0, 0), "Lctn": 0 }, { "Clr": rgb(255, 0, 0), "Lctn": 3072, "Mdpn": 20 }],
        "Trns": [{ "Opct": 100, "Lctn": 0 }, { "Opct": 50, "Lctn": 4096 }],
    })
}

#[test]
fn shadows_and_glows_split_their_size_into_spread_and_blur() {
    let shadow =
        json!({ "Md": "@Mltp", "Opct": 80, "uglg": true, "lagl": 150, "Dstn": 6, "blur": 10, "Ckmt": 30 });
    let glow = json!({ "Md": "@colorDodge", "Clr": rgb(0, 99, 0), "blur": 5, "Inpr": 50, "glwS": "@SrcC" });
    let effects = json!([
        { "type": "drop-shadow", "offset": [5, 3], "spread": 3, "blur": 5.8, "color": "black", "opacity": 0.8, "blend": "multiply" },
        { "type": "inner-glow", "blur": 4.1, "intensity": 2, "source": "center", "color": "#006300", "blend": "color-dodge" },
    ]);
    let style = json!({ "Lefx": { "DrSh": shadow, "IrGl": glow, "OrGl": { "enab": false, "blur": 9 } } });
    assert_means(style, json!({ "effects": effects, "fade_to_neutral": true }));
}

#[test]
fn repeats_stack_with_the_first_on_top_and_a_faint_stroke_replaces_the_content() {
    let strokes = json!([
        { "Sz": 2, "Styl": "@InsF", "Opct": 50, "Clr": rgb(255, 255, 255) },
        { "Sz": 8, "Styl": "@CtrF", "PntT": "@GrFl", "Type": "@shapeburst", "Grad": black_to_red(), "overprint": true },
    ]);
    let gradient = json!({ "gradient": "black, 15%, red 75%", "opacities": "1, 0.5", "smoothness": 0.5 });
    let effects = json!([
        { "type": "stroke", "width": 2, "position": "inside", "color": "white", "opacity": 0.5, "knockout": true },
        { "type": "stroke", "width": 8, "position": "center", "color": gradient, "burst": true },
    ]);
    assert_means(json!({ "Lefx": { "frameFXMulti": strokes } }), json!({ "effects": effects }));
}

#[test]
fn a_gradient_is_reversed_and_placed() {
    let overlay = json!({
        "Grad": black_to_red(), "Rvrs": true, "Type": "@Dmnd", "Angl": 30, "Scl": 80, "Algn": false,
        "Ofst": { "Hrzn": 10, "Vrtc": 0 }, "gs99": "@Lnr ",
    });
    let gradient = json!({
        "gradient": "red 25%, 85%, black", "opacities": "0.5, 1", "smoothness": 0.5, "color_space": "srgb-linear",
        "shape": "diamond", "angle": -30, "scale": 0.8, "offset": [0.1, 0], "fixed": true,
    });
    assert_means(
        json!({ "Lefx": { "GrFl": overlay } }),
        json!({ "effects": [{ "type": "overlay", "color": gradient }] }),
    );
}

#[test]
fn a_bevel_keeps_its_light_gloss_and_softening() {
    let gloss = json!({ "Crv": [{ "Hrzn": 0, "Vrtc": 0 }, { "Hrzn": 102, "Vrtc": 255, "Cnty": false }, { "Hrzn": 255, "Vrtc": 51 }] });
    let bevel = json!({
        "bvlS": "@PlEb", "bvlD": "@Out", "blur": 8, "srgR": 150, "Sftn": 3, "lagl": 90, "Lald": 45, "TrnS": gloss,
        "hglM": "@Scrn", "hglC": rgb(255, 255, 255), "hglO": 40, "sdwC": rgb(0, 0, 0), "sdwO": 20,
        "useShape": true, "Inpr": 50,
    });
    let effect = json!({
        "type": "bevel", "style": "pillow", "size": 8, "depth": -3, "soften": 2.4, "angle": 90, "altitude": 45,
        "highlight": "#fff6", "highlight_blend": "screen", "shadow": "#0003", "contour": "0 0, 0.4 1 corner, 1 0.2",
    });
    assert_means(json!({ "Lefx": { "ebbl": bevel } }), json!({ "effects": [effect] }));
}

#[test]
fn blending_options_become_the_layers_own_keys() {
    let mut style = overlay(rgb(0, 255, 0));
    style["blendOptions"] =
        json!({ "Md": "@multiply", "Opct": 80, "fillOpacity": 60, "blendInterior": true });
    assert_means(style, json!({ "fill": "lime", "blend": "multiply", "opacity": 0.8, "fill_opacity": 0.6 }));
}

#[test]
fn a_layer_never_blends_with_its_own_shadow() {
    let shadow = json!({ "Dstn": 3, "lagl": 90, "layerConceals": false });
    let style = json!({ "Lefx": { "DrSh": shadow }, "blendOptions": { "Md": "@Mltp" } });
    let effect =
        json!({ "type": "drop-shadow", "offset": [0, 3], "blur": 0, "color": "black", "knockout": true });
    assert_means(style, json!({ "blend": "multiply", "effects": [effect] }));
}

#[test]
fn colours_come_in_every_model() {
    let cases = [
        (json!({ "redFloat": 1, "greenFloat": 0.2, "blueFloat": 0 }), [255, 51, 0]),
        (json!({ "H": 210, "Strt": 50, "Brgh": 80 }), [102, 153, 204]),
        (json!({ "Lmnc": 54.29, "A": 80.8, "B": 69.89 }), [255, 0, 0]),
        (json!({ "Gry": 80 }), [51, 51, 51]),
        (json!({ "Cyn": 0, "Mgnt": 100, "Ylw": 100, "Blck": 0 }), [237, 28, 36]),
    ];
    for (color, [red, green, blue]) in cases {
        let pixels = Pixels::from(drawn(overlay(color), json!({ "style": "pack" })).picture());
        assert_color(pixels.at(32, 24), [red, green, blue, 255]);
    }
}

#[test]
fn what_would_look_otherwise_in_photoshop_is_named() {
    let effects = [
        (json!({ "ebbl": { "bvlT": "@Slmt", "blur": 4 } }), "chisel"),
        (json!({ "ebbl": { "bvlS": "@strokeEmboss", "blur": 4 } }), "Stroke Emboss"),
        (json!({ "OrGl": { "GlwT": "@PrBL", "blur": 4 } }), "Precise"),
        (json!({ "IrGl": { "Grad": black_to_red(), "blur": 4 } }), "glow's gradient"),
        (json!({ "patternFill": { "Ptrn": { "Idnt": "p" }, "Angl": 30 } }), "pattern that is turned"),
        (json!({ "SoFi": { "Md": "@hardMix", "Opct": 50 } }), "Hard Mix"),
        (json!({ "GrFl": { "Grad": black_to_red(), "gs99": "@Perc" } }), "opacities of a Perceptual"),
        (json!({ "DrSh": { "Nose": 40 } }), "noise"),
        (json!({ "SoFi": { "Md": "@Dslv", "Opct": 50 } }), "Dissolve"),
        (json!({ "SoFi": { "Md": "@sparkle" } }), "\"sparkle\""),
        (json!({ "SoFi": { "Clr": { "Bk": "PANTONE" } } }), "colour book"),
        (json!({ "GrFl": { "Grad": { "GrdF": "@ClNs", "RndS": 7 } } }), "noise gradient"),
    ];
    let options = json!({ "blendOptions": { "Blnd": [{ "SrcB": 0, "SrcW": 200 }] } });
    for (style, feature) in
        effects.map(|(root, word)| (json!({ "Lefx": root }), word)).into_iter().chain([(options, "Blend If")])
    {
        let [note] = &notes(style)[..] else { panic!("{feature} has not one note") };
        assert_says(note, &["\"One\"", feature]);
    }
}

#[test]
fn effects_that_are_switched_off_draw_nothing() {
    let mut style = overlay(rgb(0, 255, 0));
    style["Lefx"]["masterFXSwitch"] = false.into();
    assert!(drawn(style.clone(), json!({ "style": "pack" })).picture() == drawn(style, json!({})).picture());
}

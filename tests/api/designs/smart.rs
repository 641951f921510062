//! Tests smart objects: their shapes, their shared contents, and the documents that they embed.

use glyphshade::{Format, Picture, Renderer};
use serde_json::{Value, json};

use super::*;
use crate::writers::smart::{placed, warped};

const ALL_CORNERS: [f64; 8] = [0.0, 0.0, 40.0, 0.0, 40.0, 20.0, 0.0, 20.0];

/// Makes an object whose stored pixels are grey.
fn object(name: &str, settings: &Value) -> Layer {
    Layer::solid(name, WHOLE, GREY).smart(settings)
}

fn upright(name: &str, id: &str) -> Layer {
    object(name, &placed(id, [80, 40], ALL_CORNERS))
}

/// Makes a picture whose left half is red, and whose right half is blue.
fn halves() -> Picture {
    Pixels::from_fn(80, 40, |x, _| if x < 40 { RED } else { BLUE }).picture()
}

/// Makes a document of 80 × 40 pixels with a red Left and a blue Right.
fn document() -> Vec<u8> {
    Design::new(
        80,
        40,
        [Layer::solid("Left", [0, 0, 40, 40], RED), Layer::solid("Right", [40, 0, 40, 40], BLUE)],
    )
    .bytes()
}

fn holding(layers: impl Into<Vec<Layer>>, contents: &[u8]) -> Design {
    Design::new(40, 20, layers).embedding(&[("a", contents)])
}

#[test]
fn a_picture_takes_the_objects_turn() {
    let upside_down = placed("a", [80, 40], [40.0, 20.0, 0.0, 20.0, 0.0, 0.0, 40.0, 0.0]);
    let template = template([object("Art", &upside_down)]);
    assert_quarters(&template, [GREY; 4]);
    assert_quarters(&template.set_picture("Art", halves()), [BLUE, RED, BLUE, RED]);
}

#[test]
fn an_even_mesh_leaves_the_perspective_to_the_corners() {
    // The far side is half as tall, so the picture's middle lies two thirds of the way across.
    let corners = [0.0, 0.0, 39.0, 5.0, 39.0, 15.0, 0.0, 20.0];
    let even =
        warped(placed("a", [60, 30], corners), |column, row| [20.0 * column as f64, 10.0 * row as f64]);
    let drawn = pixels(&template([object("Art", &even)]).set_picture("Art", halves()));
    assert!(drawn.at(25, 10)[0] > 200 && drawn.at(26, 10)[2] > 200);
}

#[test]
fn the_corners_belong_to_the_bounds_of_the_mesh() {
    // The handles reach 40 pixels above the contents, and so the top edge rises by 30.
    let arch = |column: usize, row: usize| {
        [80.0 * column as f64 / 3.0, 40.0 * row as f64 / 3.0 - [0.0, 40.0, 40.0, 0.0][column]]
    };
    let template = template([object("Art", &warped(placed("a", [80, 40], ALL_CORNERS), arch))]);
    let drawn = pixels(&template.set_picture("Art", halves()));
    assert_eq!([1, 3, 11, 14].map(|y| drawn.at(17, y)), [CLEAR, RED, RED, CLEAR]);
    assert_eq!([drawn.at(39, 7), drawn.at(39, 15)], [CLEAR, BLUE]);
}

#[test]
fn a_mask_reaches_as_far_as_new_contents_do() {
    let logo = Layer::solid("Art", [8, 4, 4, 4], GREY).smart(&placed("a", [80, 40], ALL_CORNERS));
    let template = template([logo.mask([0, 10, 20, 10], &[255, 0], |_, _| 0)]);
    assert_quarters(&template.set_picture("Art", halves()), [RED, BLUE, CLEAR, BLUE]);
}

#[test]
fn copies_show_the_new_picture_unless_they_have_their_own() {
    let strip = |name, top: f64| {
        let corners = [0.0, top, 40.0, top, 40.0, top + 10.0, 0.0, top + 10.0];
        Layer::solid(name, [0, top as i32, 40, 10], GREY).smart(&placed("a", [80, 40], corners))
    };
    let handle = upright("Handle", "a").but(|layer| layer.hidden = true);
    let template = template([strip("Top", 0.0), strip("Bottom", 10.0), handle]);
    let green = Pixels::from_fn(1, 1, |_, _| GREEN).picture();
    assert_quarters(&template.clone().set_picture("Top", halves()), [RED, BLUE, RED, BLUE]);
    let two = template.set_picture("Top", green).set_picture("Handle", halves());
    assert_quarters(&two, [GREEN, GREEN, RED, BLUE]);
}

#[test]
fn an_embedded_documents_layers_are_listed_once_and_take_values() {
    let handle = upright("Handle", "a").but(|layer| layer.hidden = true);
    let template = open(&holding([upright("Art", "a"), handle], &document()));
    let listed = template.layers();
    let listed = Vec::from_iter(listed.iter().map(|layer| (layer.name().unwrap(), layer.depth())));
    assert_eq!(listed, [("Handle", 0), ("Right", 1), ("Left", 1), ("Art", 0)]);
    assert_quarters(&template.clone().set("Left", "yes"), [GREY; 4]);
    let changed = template.set("Handle/Left.overlay", "lime");
    assert_quarters(&changed, [GREEN, BLUE, GREEN, BLUE]);
    assert_eq!(rendered(&changed).measurement().layers().len(), 1);
    assert_quarters(&changed.set_picture("Art", halves()), [RED, BLUE, RED, BLUE]);
}

#[test]
fn a_value_reaches_through_two_documents_and_an_import() {
    let middle = Design::new(80, 40, [object("Inner", &placed("b", [80, 40], ALL_CORNERS))]);
    let template = open(&holding([upright("Art", "a")], &middle.embedding(&[("b", &document())]).bytes()));
    let folder = tempfile::tempdir().unwrap();
    for name in ["scene.toml", "scene.json"] {
        let path = folder.path().join(name);
        template.save(&path, true).unwrap();
        let imported = Template::open(&path).unwrap();
        assert_quarters(&imported, [GREY; 4]);
        let as_json = imported.to_scene().unwrap().to_json().unwrap();
        assert_quarters(&Template::from_json(&as_json).unwrap(), [GREY; 4]);
        let drawn = pixels(&imported.set("Right", "no"));
        assert_eq!([drawn.at(4, 4), drawn.at(15, 4), drawn.at(4, 15)], [RED, CLEAR, CLEAR]);

        let written = std::fs::read_to_string(&path).unwrap();
        std::fs::write(&path, written.replace("Right", "Edited")).unwrap();
        assert_color(pixels(&Template::open(&path).unwrap()).at(15, 4), BLUE);
    }
}

#[test]
fn an_object_that_is_moved_keeps_its_picture() {
    let png = halves().encode(Format::Png).unwrap();
    let embedded = open(&holding([upright("Art", "a")], &png));
    let folder = tempfile::tempdir().unwrap();
    embedded.save(folder.path().join("a.toml"), false).unwrap();
    for template in [embedded, Template::open(folder.path().join("a.toml")).unwrap()] {
        assert_quarters(&template, [GREY; 4]);
        assert_quarters(&template.set("Art.box", "0 10 40 10"), [CLEAR, CLEAR, RED, BLUE]);
    }
    let linked = template([Layer::solid("Art", LEFT, GREY).smart(&placed("a", [80, 40], ALL_CORNERS))]);
    assert_quarters(&linked.set("Art.flip", "horizontal"), [CLEAR, GREY, CLEAR, GREY]);
}

#[test]
fn effects_span_what_the_new_contents_paint() {
    let stops = json!([{ "Clr": rgb(0, 0, 0), "Lctn": 0 }, { "Clr": rgb(255, 255, 255), "Lctn": 4096 }]);
    let effects = json!({ "GrFl": { "Angl": 0, "Grad": { "Clrs": stops, "Intr": 0 } } });
    let mirrored = placed("a", [80, 40], [40.0, 0.0, 0.0, 0.0, 0.0, 20.0, 40.0, 20.0]);
    let template = open(&holding([object("Art", &mirrored).effects(effects)], &document()));
    let drawn = pixels(&template.set("Left", "no"));
    assert!(drawn.at(1, 10)[0] < 30 && drawn.at(18, 10)[0] > 225 && drawn.at(30, 10) == CLEAR);
}

#[test]
fn a_stroke_keeps_its_width_round_contents_that_are_made_smaller() {
    let bar =
        Design::new(80, 40, [Layer::solid("Bar", [30, 0, 20, 40], RED), Layer::solid("Other", LEFT, RED)]);
    let stroke = json!({ "FrFX": { "Sz": 4, "Styl": "@OutF", "Clr": rgb(0, 0, 255) } });
    let drawn =
        pixels(&open(&holding([upright("Art", "a").effects(stroke)], &bar.bytes())).set("Other", "no"));
    // The bar ends at 25, and resizing softens its edge by one pixel.
    assert_eq!([drawn.at(28, 10), drawn.at(30, 10)], [BLUE, CLEAR]);
}

#[test]
fn a_blur_is_applied_to_new_contents_and_other_filters_are_named() {
    let blur = json!({ "filterID": u32::from_be_bytes(*b"GsnB"), "Fltr": { "Rds": 2 } });
    let mut settings = placed("a", [80, 40], ALL_CORNERS);
    settings["placed"] = "b".into();
    settings["filterFX"] =
        json!({ "filterFXList": [blur, { "Nm": "Wave..." }, { "Nm": "Off", "enab": false }] });
    let template = template([object("Art", &settings)]);
    assert_quarters(&template, [GREY; 4]);
    let drawn = rendered(&template.set_picture("Art", halves()));
    let [warning] = drawn.warnings() else { panic!("{:?}", drawn.warnings()) };
    assert!(warning.message().contains("\"Wave\"") && warning.message().contains("\"Art\""));
    // This pixel's centre lies three quarters of a sigma from the edge.
    assert!(Pixels::from(drawn.picture()).at(21, 10)[0].abs_diff(58) <= 4);
}

#[test]
fn contents_that_are_damaged_or_past_a_limit_cost_only_their_layers() {
    let nested = |inner: Vec<u8>, _| holding([upright("Art", "a")], &inner).bytes();
    for (contents, limits, cause) in [
        (document()[..200].to_vec(), Limits::new(), "cut short"),
        (document(), Limits::new().side(60), "a canvas"),
        (document(), Limits::new().memory(12_000), "memory"),
        (nested(document(), 0), Limits::new().layers(2), "3 layers"),
        (nested(document(), 0), Limits::new().group_depth(1), "documents inside"),
        ((0..12).fold(document(), nested), Limits::new(), "deep"),
    ] {
        let template = Template::from_psd(&nested(contents, 0), &limits).unwrap();
        assert_quarters(&template, [GREY; 4]);
        assert_says(template.set("Left", "no").to_scene().unwrap_err(), &["cannot be opened", cause]);
    }
}

#[test]
fn an_object_whose_settings_cannot_be_read_is_a_picture_with_a_warning() {
    let drawn =
        rendered(&template([Layer::solid("Art", WHOLE, GREY).block("SoLd", b"soLD\0\0\0\x04\0\0\0\x10cut")]));
    assert_color(Pixels::from(drawn.picture()).at(5, 5), GREY);
    assert!(drawn.warnings()[0].message().contains("cannot be read"));
}

#[test]
fn a_document_that_shows_itself_is_refused() {
    let toml = "layers = [{ image = '#a' }]\ncontents.a = { canvas = [4, 4], layers = [{ image = '#a' }] }";
    let scene = Template::from_toml(toml).unwrap().to_scene().unwrap();
    assert_says(Renderer::new().render(&scene).unwrap_err(), &["contents.a", "circle"]);
}

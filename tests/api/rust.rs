//! What makes the library at home in a Rust program.

use glyphshade::interop::{fontdb, image, tiny_skia, with_font_database};
use glyphshade::*;
use serde::{Deserialize, Serialize};

use crate::support::*;

#[test]
fn a_scene_travels_inside_a_callers_own_types() {
    #[derive(Serialize, Deserialize)]
    struct Job {
        scene: Scene,
        style: Style,
    }
    let scene = scene(40, 20).layer(Text::new("{{a}}").size(9.5).effect(Stroke::new()));
    let style = Style::all().into_iter().find(|style| style.name() == "neon").unwrap();
    let json = serde_json::to_value(Job { scene: scene.clone(), style }).unwrap();
    assert_eq!((&json["scene"]["canvas"][0], &json["style"]), (&40.into(), &"neon".into()));
    let job: Job = serde_json::from_value(json).unwrap();
    assert_eq!((draw(job.scene), job.style.name()), (draw(scene.clone()), "neon"));
    assert_eq!(serde_json::from_str::<Scene>(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);

    let text = r#"{ "padding": null, "layers": [{ "text": "{{title}}", "when": null }] }"#;
    let template: Template = serde_json::from_str(text).unwrap();
    assert_eq!(template.to_scene().unwrap(), Scene::from_json(text).unwrap());
    for (json, cause) in [
        ("3", "a table"),
        ("null", "a table"),
        (r#"{"version": 2}"#, "version 2"),
        (r#"{"background": "{{a}}"}"#, "no value"),
    ] {
        assert_says(serde_json::from_str::<Scene>(json).unwrap_err(), &[cause]);
    }
    let nested = (0..200).fold(serde_json::json!(1), |inner, _| serde_json::json!({ "layers": inner }));
    assert_says(serde_json::from_value::<Scene>(nested).unwrap_err(), &["depth"]);
    assert_says(serde_json::from_str::<Style>("\"noen\"").unwrap_err(), &["\"neon\"?"]);
}

#[test]
fn builders_take_the_numbers_tuples_and_arrays_at_hand() {
    let text = || Text::new("a");
    for length in [Length::from(12usize), 12i64.into(), 12u64.into(), 12u8.into(), 12i16.into(), 12f32.into()]
    {
        assert_eq!(text().size(length), text().size(12));
    }
    for sized in [
        Scene::new().canvas_size((4usize, 3u64)),
        Scene::new().canvas_size([4, 3]),
        Scene::new().canvas_size(image::RgbImage::new(4, 3).dimensions()),
    ] {
        assert_eq!(sized, scene(4, 3));
    }
    assert_eq!(text().at_point(("50%", 2.5)), text().at("50%", 2.5));
    assert_eq!(text().at_point([1usize, 2]), text().at(1, 2));
    assert_eq!(text().in_rect([1, 2, 3, 4]), text().in_box(1, 2, 3, 4));
    assert_eq!(text().in_rect((-1, 2, 3u32, "9%")), text().in_box(-1, 2, 3, "9%"));
}

#[test]
fn a_paint_takes_the_colours_at_hand() {
    let opaque: [Paint; 4] = [
        [255, 102, 0].into(),
        (255, 102, 0).into(),
        (1.0, 0.4, 0.0).into(),
        image::Rgb([255u8, 102, 0]).into(),
    ];
    let translucent: [Paint; 6] = [
        [255, 102, 0, 102].into(),
        (255, 102, 0, 102).into(),
        (1.0, 0.4, 0.0, 0.4).into(),
        image::Rgba([255u8, 102, 0, 102]).into(),
        tiny_skia::Color::from_rgba8(255, 102, 0, 102).into(),
        tiny_skia::ColorU8::from_rgba(255, 102, 0, 102).into(),
    ];
    for (paint, alpha) in
        opaque.map(|paint| (paint, 255)).into_iter().chain(translucent.map(|paint| (paint, 102)))
    {
        assert_color(draw(scene(1, 1).background(paint)).at(0, 0), [255, 102, 0, alpha]);
    }
    // These compile only while `&str` is the one reference that converts, and `[u8; 4]` the one such array.
    let name = String::from("red");
    let level = "9";
    assert_eq!(Shape::rect().fill(name.as_ref()), Shape::rect().fill("red"));
    assert_eq!(Shape::rect().fill([level.parse().unwrap(); 4]), Shape::rect().fill("#09090909"));
}

#[test]
fn a_renderer_takes_a_callers_font_database_in_place_of_the_installed_fonts() {
    let mut database = fontdb::Database::new();
    database.load_font_file(font("Thai.ttf")).unwrap();
    database.load_font_data(std::fs::read(font("Hebrew.ttf")).unwrap());
    let renderer = with_font_database(Renderer::new(), database);
    let scene = Scene::new().layer(Text::new("โลก שלום").size(20));
    assert_eq!(renderer.measure(&scene).unwrap().layers()[0].fonts(), ["Noto Sans Thai", "Noto Sans Hebrew"]);
    assert_eq!(renderer.fonts("").len(), 10, "the built-in eight, and these");
}

#[test]
fn a_padded_mask_has_room_to_grow() {
    let dot = Mask::new(2, 1, &[255, 128]).unwrap();
    let padded = dot.pad(1).unwrap();
    assert_eq!((padded.width(), padded.height()), (4, 3));
    assert_eq!(padded.coverage(), [0, 0, 0, 0, 0, 255, 128, 0, 0, 0, 0, 0]);
    let grown = dot.pad(6).unwrap().grow(4).unwrap();
    assert!(grown.coverage().iter().filter(|&&level| level == 255).count() > 40);
    assert_eq!(dot.pad(u32::MAX).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn an_error_that_leaves_main_prints_its_message() {
    let error = refusal(scene(9, 9).background("gren"));
    assert_eq!(format!("{error:?}"), error.to_string());
    assert_says(format!("{error:#?}"), &["kind: Invalid", "gren"]);
}

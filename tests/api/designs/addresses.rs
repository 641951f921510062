//! Tests naming layers by their numbers and their groups, and setting their keys.

use glyphshade::{Batch, ErrorKind, Missing, Renderer, Result, Rows};
use serde_json::json;

use super::*;

fn text(name: &str, words: &'static str) -> Layer {
    Layer::solid(name, [0, 0, 2, 2], RED).text(&Type::at(words, 0.0, 40.0))
}

fn hidden(layer: Layer) -> Layer {
    layer.but(|layer| layer.hidden = true)
}

fn wide(layers: impl Into<Vec<Layer>>) -> Template {
    open(&Design::new(120, 60, layers))
}

/// Lists the lines that are set anew, bottom first.
fn new_words(template: &Template) -> Vec<String> {
    fn gather(layers: &[glyphshade::LayerMeasurement]) -> Vec<String> {
        let within = |layer| lines(layer).into_iter().map(String::from).chain(gather(layer.layers()));
        layers.iter().flat_map(within).collect()
    }
    gather(rendered(template).measurement().layers())
}

fn first_row(template: &Template, csv: &str) -> Result<Rendered> {
    RENDERER.render(&Batch::new(template.clone(), Rows::from_text(csv)).scene(&RENDERER, 1)?)
}

#[test]
fn a_number_or_a_group_tells_namesakes_apart() {
    let template =
        wide([Layer::group("A/B", [text("Line", "Low")]), Layer::group("Top", [text("Line", "High")])]);
    assert_eq!(Vec::from_iter(template.layers().iter().map(|layer| layer.number())), [1, 2, 3, 4]);
    let with = |top, bottom| new_words(&template.clone().set(top, "a").set(bottom, "b"));
    assert_eq!(with("#2", "#4"), ["b", "a"]);
    assert_eq!(with("top / line", "a/b/Line"), ["b", "a"]);
    assert_says(
        template.clone().set("Line", "a").to_scene().unwrap_err(),
        &["#2 \"High\" in \"Top\"", "#4 \"Low\""],
    );
    assert_says(template.set("#5", "a").to_scene().unwrap_err(), &["unknown layer"]);
}

#[test]
fn a_hidden_draft_with_other_words_is_no_rival() {
    let template = wide([hidden(text("Line", "Draft")), text("Line", "Final")]);
    assert_eq!(new_words(&template.set("Line", "a")), ["a"]);
}

#[test]
fn a_number_reaches_every_copy_of_its_layer() {
    let cutter = text("Cutter", "Old").block("knko", &[1, 0, 0, 0]).block("iOpa", &[0; 4]);
    let template = wide([Layer::solid("Plate", WHOLE, BLUE), cutter]);
    assert_eq!(Vec::from_iter(template.layers().iter().map(|layer| layer.number())), [1, 1, 2]);
    assert_eq!(new_words(&template.set("#1", "a")), ["a", "a"]);
}

#[test]
fn words_go_to_the_text_and_a_picture_to_the_picture() {
    let template = wide([Layer::solid("Brand", [100, 0, 20, 20], BLUE), text("Brand", "Old")]);
    for words in ["a", "no", ""] {
        assert_color(pixels(&template.clone().set("Brand", words)).at(110, 10), BLUE);
    }
    let pictured = template.set_picture("Brand", Pixels::from_fn(1, 1, |_, _| GREEN).picture());
    assert_color(pixels(&pictured).at(110, 10), GREEN);
    assert_eq!(new_words(&pictured), [""; 0]);
}

#[test]
fn a_value_shows_a_hidden_group_unless_another_hides_it() {
    let template = wide([hidden(Layer::group("Extras", [text("Bonus", "Old")]))]);
    assert_eq!(new_words(&template.clone().set("Bonus", "a")), ["a"]);
    assert_eq!(new_words(&template.clone().set("Extras", "no").set("Bonus", "a")), [""; 0]);
    assert_eq!(new_words(&template.set("Bonus.fill", "blue")), [""; 0]);
}

#[test]
fn a_key_is_set_from_a_value_or_a_column_and_an_empty_one_stays() {
    let template =
        template([Layer::solid("Tag", TOP, RED), Layer::solid("Tag.opacity", [0, 10, 20, 10], BLUE)]);
    assert_quarters(&template.clone().set("Tag.box", "20 0 20 20"), [CLEAR, RED, BLUE, RED]);
    assert_quarters(&template.clone().set("Tag.opacity", "0"), [RED, RED, CLEAR, CLEAR]);
    let drawn = first_row(&template, "#2.overlay,Tag.box\nlime,\n").unwrap();
    assert_color(Pixels::from(drawn.picture()).at(30, 5), GREEN);
    assert_says(template.set("Tag.opactiy", "1").to_scene().unwrap_err(), &["did you mean \"opacity\""]);
}

#[test]
fn point_text_stays_inside_a_box_that_it_is_given() {
    let template = wide([text("Title", "Old")]).set("Title", "held").set("Title.font", "Inter");
    let drawn = pixels(&template.set("Title.box", "10 20 100 40").set("Title.valign", "top"));
    assert!((0..120).all(|x| drawn.at(x, 19) == CLEAR) && (0..120).any(|x| drawn.at(x, 21) == RED));
}

#[test]
fn an_effect_takes_the_place_of_the_designers() {
    let stroke = json!({ "FrFX": { "Sz": 4, "Styl": "@OutF", "Clr": rgb(0, 0, 255) } });
    let template = template([Layer::solid("Tag", [10, 8, 20, 4], RED).effects(stroke)]);
    let drawn = pixels(&template.set("Tag.stroke", "2 lime"));
    assert_eq!([drawn.at(20, 7), drawn.at(20, 4)], [GREEN, CLEAR]);
}

#[test]
fn a_key_from_data_names_only_the_jobs_own_files() {
    let outside = tempfile::tempdir().unwrap();
    let file = outside.path().join("private.png");
    Pixels::from_fn(2, 2, |_, _| GREEN).picture().save(&file).unwrap();
    let file = file.display();
    let template = wide([Layer::solid("Photo", TOP, RED), text("Title", "Old")]);
    for (address, value) in [
        ("Photo.image", format!("{file}")),
        ("Photo.mask", format!("{file} darken=0.1")),
        ("Photo.overlay", format!("url({file})")),
        ("Photo.filter", format!("displace(url({file}) 2 2)")),
        ("Photo.style", format!("{file}")),
        ("Title.fill", format!("{file}")),
        ("Title.fill", format!("url({file}), red")),
        ("Title.font", format!("{file}.ttf")),
        ("Title.spans", format!("hot.fill=url({file})")),
        ("Title.highlight", format!("url({file})")),
    ] {
        let error = RENDERER.render(&template.clone().set(address, &value).to_scene().unwrap()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Denied, "{address}: {error}");
        let error = first_row(&template, &format!("{address}\n\"{value}\"\n")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Denied, "{address}: {error}");
    }
    assert_color(pixels(&template.set_trusted("Photo.image", file.to_string())).at(30, 5), GREEN);
}

#[test]
fn columns_that_name_nothing_are_an_error_and_near_misses_are_warnings() {
    let template = template([Layer::solid("Title", TOP, RED), Layer::solid("Note", LEFT, RED)]);
    let batch = Batch::new(template.clone(), Rows::from_text("id,heading\na,b\n")).check(true);
    let refusal = batch.save(&RENDERER, "{{id}}.png", |_| std::ops::ControlFlow::Continue(())).unwrap_err();
    assert_says(refusal, &["no column names a layer", "\"heading\"", "Title"]);
    for (heading, count) in [("Titel", 1), ("Titel.opacity", 1), ("Title.opactiy", 1), ("customer", 0)] {
        let drawn = first_row(&template, &format!("Note,{heading}\nyes,1\n")).unwrap();
        assert_eq!(drawn.warnings().len(), count, "{heading}");
    }
}

#[test]
fn all_missing_fonts_are_named_at_once() {
    let template = wide([text("A", "a"), text("B", "b"), text("C", "c")]);
    let scene = template.set("A.font", "Absent One").set("C.font", "Absent Two").to_scene().unwrap();
    let error = Renderer::new().render(&scene.system_fonts(false)).unwrap_err();
    assert!(matches!(error.missing(), Some(Missing::Font { others, .. }) if others.len() == 1));
    assert_says(error, &["Absent One", "Absent Two"]);
}

#[test]
fn contrast_is_reported_only_for_a_new_colour() {
    let template = wide([Layer::solid("Ground", [0, 0, 120, 60], [240, 0, 0, 255]), text("Title", "Old")]);
    assert_eq!(rendered(&template.clone().set("Title", "New")).warnings(), []);
    assert_eq!(rendered(&template.set("Title.fill", "#e00")).warnings().len(), 1);
}

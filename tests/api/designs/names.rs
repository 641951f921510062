//! Tests layers' names as placeholders.

use std::ops::ControlFlow;

use glyphshade::{Batch, Format, Picture, Rows, Status};

use super::*;

#[test]
fn a_picture_covers_the_old_ones_rectangle_under_its_mask() {
    let photo = Layer::solid("Photo", TOP, RED).mask([30, 0, 10, 10], &[255, 0], |_, _| 0);
    let tall = Pixels::from_fn(40, 30, |_, y| if (10..20).contains(&y) { GREEN } else { BLUE });
    assert_quarters(&template([photo]).set_picture(" photo ", tall.picture()), [GREEN, CLEAR, CLEAR, CLEAR]);
}

#[test]
fn an_empty_value_hides_every_layer_of_the_name() {
    let layers = [
        Layer::solid("Tag", TOP, RED),
        Layer::solid("Other", LEFT, BLUE),
        Layer::group("TAG", [Layer::solid("In", WHOLE, GREEN)]),
    ];
    assert_quarters(&template(layers).set("tag", ""), [BLUE, CLEAR, BLUE, CLEAR]);
}

#[test]
fn a_value_shows_a_hidden_layer_unless_it_has_a_visible_namesake() {
    let hidden = Layer::solid("Badge", TOP, RED).but(|layer| layer.hidden = true);
    assert_quarters(&template([hidden.clone()]).set("Badge", "yes"), [RED, RED, CLEAR, CLEAR]);
    assert_quarters(
        &template([hidden, Layer::solid("Badge", LEFT, BLUE)]).set("Badge", "yes"),
        [BLUE, CLEAR, BLUE, CLEAR],
    );
}

#[test]
fn a_group_takes_only_a_switch_and_text_takes_any_words() {
    let title = Layer::empty("Title").text(&Type::at("Old", 0.0, 19.0));
    let template =
        template([Layer::group("Title", [title]), Layer::group("Extras", [Layer::solid("A", WHOLE, BLUE)])]);
    let drawn = rendered(&template.clone().set("Title", "No").set("Extras", "no"));
    let drawn = Pixels::from(drawn.picture());
    assert!(drawn.count(|pixel| pixel == RED) > 20 && drawn.count(|pixel| pixel == BLUE) == 0);
    assert_says(
        template.set("Extras", "Hello").to_scene().unwrap_err(),
        &["\"Extras\"", "no words or picture"],
    );
}

#[test]
fn a_name_that_no_layer_has_is_refused_with_those_there_are() {
    let template = template([Layer::solid("Title", TOP, RED), Layer::solid("{{Photo}}", TOP, RED)]);
    assert_eq!(template.names().unwrap(), [""; 0]);
    assert_says(template.set("Titel", "x").to_scene().unwrap_err(), &["did you mean \"Title\"", "{{Photo}}"]);
}

#[test]
fn a_name_that_is_a_placeholder_too_keeps_that_use() {
    let template = Template::from_toml("layers = [{ name = 'title', text = '<{{title}}>' }]").unwrap();
    assert_eq!(lines(&rendered(&template.set("title", "a")).measurement().layers()[0]), ["<a>"]);
}

#[test]
fn each_row_of_a_batch_is_as_it_would_be_alone() {
    let title = Layer::solid("Title", [0, 0, 5, 5], GREEN).text(&Type::at("Old", 0.0, 19.0));
    let clipped = Layer::solid("Shine", TOP, BLUE).but(|layer| layer.clipped = true);
    let inner = Layer::group("Group", [Layer::solid("Plate", LEFT, GREY), title, clipped]);
    let template =
        template([Layer::solid("Ground", WHOLE, [255; 4]), inner, Layer::solid("Badge", [30, 0, 9, 9], RED)]);
    let rows = [["", "yes"], ["New", ""], ["Old", "yes"], ["Hi", "1"]];
    let csv: String = rows.iter().map(|[title, badge]| format!("7,{title},{badge}\n")).collect();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rows.csv"), format!("Exported today\nid,TITLE,Badge\n{csv}")).unwrap();
    let batch = Batch::new(template.clone(), Rows::open(folder.path().join("rows.csv")).unwrap())
        .output(Format::Png)
        .jobs(1);
    let pattern = folder.path().join("{{#}}.png");
    let summary = batch.save(&RENDERER, pattern.to_str().unwrap(), |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(summary.count(Status::Error), 0);
    for (number, [title, badge]) in (1..).zip(rows) {
        let alone = rendered(&template.clone().set("Title", title).set("Badge", badge));
        let in_batch = Picture::open(folder.path().join(format!("{number}.png"))).unwrap();
        Pixels::from(&in_batch).assert_near(&alone.picture().into(), 0.0);
    }
}

//! What a batch keeps from row to row changes no picture.

use std::ops::ControlFlow;

use glyphshade::*;

use crate::support::*;

fn assert_rows_are_as_if_alone(layers: &[Layer]) {
    let rows =
        [["Hi", "red", "yes"], ["Wg", "", "no"], ["", "blue", "yes"], ["i", "red", ""], ["Hi", "red", "yes"]];
    let rows = rows.map(|cells| ["title", "color", "shown"].into_iter().zip(cells).collect::<Vec<_>>());
    let template =
        Template::from(layers.iter().cloned().fold(scene(120, 60).background("#9ab"), Scene::layer));
    let alone = rows.iter().map(|row| {
        let filled = row.iter().fold(template.clone(), |template, (name, cell)| template.set(name, *cell));
        render(filled.to_scene().unwrap()).encode(Format::Pam).unwrap()
    });
    let (batch, mut bytes) = (Batch::new(template.clone(), Rows::from_records(rows.clone())), Vec::new());
    batch.jobs(1).output(Format::Pam).stream(&RENDERER, &mut bytes, |_| ControlFlow::Continue(())).unwrap();
    assert!(bytes == alone.collect::<Vec<_>>().concat(), "{layers:?}");
}

fn title() -> Text {
    Text::new("{{title}}").size(24).at(40, 30).effect(DropShadow::new())
}

fn disc() -> Shape {
    Shape::ellipse()
        .in_box(10.5, 5, 90, 50)
        .fill("linear-gradient(#f008, #00f8)")
        .effect(Stroke::new().width(2))
}

fn group(layers: impl IntoIterator<Item = Layer>) -> Group {
    layers.into_iter().fold(Group::new(), Group::layer)
}

#[test]
fn fixed_layers_below_above_and_beside_the_varying_ones() {
    let sandwich = || group([disc().into(), title().into(), disc().blend(Blend::Multiply).rotate(20).into()]);
    let variants = [
        sandwich(),
        sandwich().when("{{shown}}"),
        sandwich().opacity(0.7),
        sandwich().isolate(false).masked_by("linear-gradient(black, transparent)"),
        sandwich().rotate(10),
        sandwich().at(50, 30),
        sandwich().background("navy"),
        group([sandwich().into(), Text::new("{{title}}").size(9).at(100, 50).min_contrast(9).into()]),
    ];
    for middle in variants {
        assert_rows_are_as_if_alone(&[disc().into(), middle.into(), disc().opacity(0.3).into()]);
    }
}

#[test]
fn fixed_layers_that_drop_out_are_clipped_or_read_what_is_below() {
    let tint = || Layer::from(Shape::rect().fill("{{color}}").when("{{color}}").clip(true));
    let stripe = || Layer::from(Shape::rect().in_box(0, 25, 120, 8).fill("gold").clip(true));
    let cases: [&[Layer]; 5] = [
        &[title().into(), disc().when("{{shown}}").into(), disc().rotate(90).into()],
        &[title().into(), stripe(), disc().into(), stripe()],
        &[group([disc().into()]).into(), tint(), stripe(), title().into(), disc().into()],
        &[disc().when("{{shown}}").into(), stripe(), title().into()],
        &[title().into(), disc().effect(BackdropBlur::new().blur(8)).into()],
    ];
    cases.into_iter().for_each(assert_rows_are_as_if_alone);
}

#[test]
fn each_row_gets_its_own_clipped_layer() {
    let clipped = |color: &str, when: &str| Layer::from(Shape::rect().fill(color).when(when).clip(true));
    let rows = [["yes", "no"], ["yes", "no"], ["yes", "no"], ["no", "yes"]];
    let rows = rows.map(|cells| ["red", "blue"].into_iter().zip(cells).collect::<Vec<_>>());
    let scene = scene(120, 60)
        .layer(Text::new("{{#}}").size(9).at(5, 5))
        .layer(Shape::ellipse().in_box(60, 10, 40, 40))
        .layer(clipped("red", "{{red}}"))
        .layer(clipped("blue", "{{blue}}"));
    let mut bytes = Vec::new();
    let batch = Batch::new(Template::from(scene), Rows::from_records(rows)).jobs(1).output(Format::Pam);
    batch.stream(&RENDERER, &mut bytes, |_| ControlFlow::Continue(())).unwrap();
    let last_frame = bytes[bytes.len() - 120 * 60 * 4..].as_chunks::<4>().0;
    assert_eq!(last_frame[30 * 120 + 80], [0, 0, 255, 255]);
}

//! What a renderer keeps from one scene for the next changes no picture.

use std::ops::ControlFlow;

use glyphshade::*;

use crate::support::*;

/// Returns all that a caller can see of a drawn scene.
fn outcome(rendered: &Rendered) -> (Vec<u8>, Vec<u8>, String) {
    let [pam, jpeg] = [Format::Pam, Format::Jpeg].map(|format| rendered.encode(format).unwrap());
    (pam, jpeg, format!("{:?} {:?}", rendered.measurement(), rendered.inputs()))
}

/// Draws the scenes three times round with one renderer, and each once with a renderer of its own. A result is
/// kept from its second use, so the third round finds all that can be kept.
#[track_caller]
fn assert_each_is_as_if_alone(scenes: &[Scene]) {
    let alone: Vec<_> = scenes.iter().map(|scene| outcome(&Renderer::new().render(scene).unwrap())).collect();
    let shared = Renderer::new();
    for round in 0..3 {
        for (scene, alone) in scenes.iter().zip(&alone) {
            assert!(outcome(&shared.render(scene).unwrap()) == *alone, "in round {round}: {scene:?}");
        }
    }
}

/// Fills these layers from rows that repeat some cells and not others, in a loop of calls and in a batch.
fn assert_rows_are_as_if_alone(layers: &[Layer]) {
    let rows =
        [["Hi", "red", "yes"], ["Wg", "", "no"], ["", "blue", "yes"], ["i", "red", ""], ["Hi", "red", "yes"]];
    let rows = rows.map(|cells| ["title", "color", "shown"].into_iter().zip(cells).collect::<Vec<_>>());
    for background in ["#9ab", "linear-gradient(20deg, #9ab8, navy)"] {
        let canvas = scene(120, 60).system_fonts(false).background(background);
        let template = Template::from(layers.iter().cloned().fold(canvas, Scene::layer));
        let scenes = rows.clone().map(|row| {
            let filled =
                row.iter().fold(template.clone(), |template, (name, cell)| template.set(name, *cell));
            filled.to_scene().unwrap()
        });
        assert_each_is_as_if_alone(&scenes);

        let mut streamed = Vec::new();
        let batch = Batch::new(template, Rows::from_records(rows.clone())).jobs(2).output(Format::Pam);
        batch.stream(&Renderer::new(), &mut streamed, |_| ControlFlow::Continue(())).unwrap();
        let alone = scenes.map(|scene| Renderer::new().render(&scene).unwrap().encode(Format::Pam).unwrap());
        assert!(streamed == alone.concat(), "{layers:?}");
    }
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
    let veil = || group([disc().into()]).isolate(false).masked_by("radial-gradient(black, transparent)");
    let faded = || Text::new("a<f>b</f>c").size(40).at(50, 30).span("f", Span::new().opacity(0.5));
    let corner = || Shape::rect().in_box(110, 50, 8, 8);
    let cases: [&[Layer]; 9] = [
        &[title().into(), disc().when("{{shown}}").into(), disc().rotate(90).into()],
        &[title().into(), stripe(), disc().into(), stripe()],
        &[group([disc().into()]).into(), tint(), stripe(), title().into(), disc().into()],
        &[disc().when("{{shown}}").into(), stripe(), title().into()],
        &[title().into(), disc().effect(BackdropBlur::new().blur(8)).into()],
        &[title().into(), veil().into()],
        &[title().into(), faded().effect(Stroke::new().width(3)).into()],
        &[title().into(), corner().into()],
        &[title().into(), corner().blend(Blend::Erase).into()],
    ];
    cases.into_iter().for_each(assert_rows_are_as_if_alone);
}

#[test]
fn a_fixed_layer_follows_the_varying_layer_that_moves_it() {
    let fixed = || Layer::from(Text::new("by").size(14));
    let varying = || Layer::from(Text::new("{{title}}").size(24));
    let pair = || group([varying(), fixed()]).stack(Stack::Horizontal);
    for holder in [pair(), pair().rotate(15), pair().tilt(0, 30), pair().background("red").padding(2, 2)] {
        assert_rows_are_as_if_alone(&[holder.into()]);
    }
}

#[test]
fn each_scene_gets_its_own_clipped_layer() {
    let renderer = Renderer::new();
    for (is_red, color) in [(true, [255, 0, 0, 255]); 3].into_iter().chain([(false, [0, 0, 255, 255])]) {
        let clipped = |color: &str, shows: bool| Shape::rect().fill(color).when(shows.to_string()).clip(true);
        let scene = scene(120, 60)
            .layer(Shape::ellipse().in_box(60, 10, 40, 40))
            .layer(clipped("red", is_red))
            .layer(clipped("blue", !is_red));
        assert_eq!(Pixels::from(renderer.render(&scene).unwrap().picture()).at(80, 30), color);
    }
}

#[test]
fn the_same_layer_is_drawn_anew_in_another_scene() {
    let layer = || Text::new("Hi").fill("gold").effect(Stroke::new().width(2));
    let plain = || scene(120, 60).system_fonts(false);
    let scenes = [
        plain(),
        plain().scale(2),
        plain().padding(20),
        plain().font_alias("Inter", "Anton"),
        plain().background("navy"),
        plain().background(photo()),
        scene(60, 120).system_fonts(false),
    ];
    assert_each_is_as_if_alone(&scenes.map(|scene| scene.layer(layer().font("Inter"))));
}

#[test]
fn a_file_that_is_replaced_is_drawn_anew() {
    let folder = tempfile::tempdir().unwrap();
    let [picture, font] = ["picture.png", "font.ttf"].map(|name| folder.path().join(name));
    let [picture_name, font_name] = [&picture, &font].map(|path| path.to_str().unwrap());
    let scenes = [
        scene(120, 60).background(picture_name),
        scene(120, 60).layer(Text::new("Hi").fill(picture_name)),
        scene(120, 60).layer(Text::new("Hi").font(font_name)),
        scene(120, 60).layer(Text::new("<a>Hi</a>").span("a", Span::new().font(font_name))),
        scene(120, 60).font_alias("Brand", font_name).layer(Text::new("Hi").font("Brand")),
    ];
    let shared = Renderer::new();
    // The files differ in size, so that they differ even where the clock is coarse.
    for (side, color, face) in [(4, [255, 0, 0, 255], "Anton-Regular"), (90, [0, 0, 255, 255], "Kalam-Bold")]
    {
        Pixels::from_fn(side, side, |_, _| color).picture().save(&picture).unwrap();
        std::fs::copy(repository(&format!("fonts/{face}.ttf")), &font).unwrap();
        for scene in scenes.iter().flat_map(|scene| [scene; 3]) {
            let alone = outcome(&Renderer::new().render(scene).unwrap());
            assert!(outcome(&shared.render(scene).unwrap()) == alone, "with {face}: {scene:?}");
        }
    }
}

#[test]
fn a_picture_that_the_caller_holds_is_never_drawn_on() {
    let renderer = Renderer::new();
    let card = |number: u32| scene(120, 60).background("white").layer(Text::new(number.to_string()));
    let held: Vec<_> = (0..6).map(|number| renderer.render(&card(number)).unwrap()).collect();
    for (number, rendered) in (0..).zip(&held) {
        assert!(outcome(rendered) == outcome(&Renderer::new().render(&card(number)).unwrap()));
    }
}

#[test]
fn a_renderer_that_is_changed_forgets_its_layers() {
    let scene = scene(120, 60).system_fonts(false).layer(Text::new("Hi").font("Inter"));
    let used = Renderer::new();
    for _ in 0..3 {
        used.render(&scene).unwrap();
    }
    let [changed, fresh] = [used, Renderer::new()].map(|renderer| renderer.font_alias("Inter", "Anton"));
    assert!(outcome(&changed.render(&scene).unwrap()) == outcome(&fresh.render(&scene).unwrap()));
}

#[test]
fn a_row_under_an_adjustment_is_repainted_in_part_to_the_same_bytes() {
    let masked = Adjust::new("hue-saturation(90deg) grain(0.3)").masked_by(photo());
    let fading = Adjust::new("opacity(0.5)").in_box(100, 0, 20, 20);
    let top = Adjust::new("invert(1) vignette(0.5)").blend(Blend::Overlay).opacity(0.7);
    assert_rows_are_as_if_alone(&[disc().into(), title().into(), masked.into(), top.into()]);
    assert_rows_are_as_if_alone(&[title().into(), fading.into()]);
}

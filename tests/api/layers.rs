//! Picture layers, shapes, groups, rotation and styles.

use glyphshade::*;

use crate::support::*;

/// Makes a transparent picture of 100 × 100 whose part from 10 to 50 is orange on the left and blue on the right.
fn sprite(inverted: bool) -> Image {
    let pixel = |x: i32, y: i32| {
        let inside = (10..50).contains(&x) && (10..50).contains(&y);
        let [r, g, b] = if x < 30 { [255, 153, 0] } else { [0, 102, 255] };
        [r, g, b, if inside != inverted { 255 } else { 0 }]
    };
    Image::from(Pixels::from_fn(100, 100, pixel).picture())
        .at(0, 0)
        .anchor(Anchor::TopLeft)
        .invert_alpha(inverted)
}

fn hard() -> DropShadow {
    DropShadow::new().offset(45, 45).blur(0).color("gray")
}

#[test]
fn a_picture_takes_effects_on_its_alpha_inverted_or_not() {
    let sticker = |inverted| alone(sprite(inverted).effect(Stroke::new().width(6).color("white")));
    assert_eq!(sticker(false).bounds(), [4, 4, 56, 56]);
    assert_eq!(sticker(true), sticker(false));
}

#[test]
fn a_tinted_shadow_takes_the_pictures_colours_without_darkening_its_blur() {
    let drawn = alone(sprite(false).effect(hard().tint(Blend::Multiply)));
    assert_color(drawn.at(60, 70), [128, 77, 0, 255]);
    assert_color(drawn.at(90, 70), [0, 51, 128, 255]);
    let [r, g, b, a] =
        alone(sprite(false).effect(hard().blur(6).color("white").tint(Blend::Multiply))).at(54, 75);
    assert!(r == 255 && g.abs_diff(153) < 3 && b == 0 && (90..128).contains(&a));
}

#[test]
fn an_ignored_border_casts_nothing() {
    assert_eq!(
        alone(sprite(false).effect(hard().ignore_border(0.3, 0, 0, 0.6))).crop(50, 50, 50, 50).bounds(),
        [25, 5, 45, 35]
    );
}

#[test]
fn pictures_take_their_fit_and_focus() {
    let halves =
        Pixels::from_fn(40, 20, |x, _| if x < 20 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }).picture();
    let fitted = |image: Image| alone(image.in_box(100, 0, 100, 100));
    let image = || Image::from(halves.clone());
    assert_eq!(fitted(image()).bounds(), [100, 25, 200, 75]);
    assert_eq!(fitted(image().fit(Fit::Stretch)).bounds(), [100, 0, 200, 100]);
    assert_eq!(fitted(image().fit(Fit::Cover).focus(1, 0.5)).at(120, 50), [0, 0, 255, 255]);
    assert_eq!(
        [110, 130, 150, 205].map(|x| fitted(image().fit(Fit::Tile)).at(x, 90)),
        [[255, 0, 0, 255], [0, 0, 255, 255], [255, 0, 0, 255], [0; 4]]
    );
    assert_eq!(alone(image()).bounds(), [180, 90, 220, 110]);
    let backdrop = draw(scene(200, 100).background(Paint::from(halves.clone()).blur(20).darken(0.5)));
    assert_color(backdrop.at(0, 0), [128, 0, 0, 255]);
    assert!(backdrop.at(95, 50)[2] > 30);
    assert!(alone(word("HHH").fill(halves)).count(|pixel| pixel == [0, 0, 255, 255]) > 1000);
}

#[test]
fn shapes_have_their_exact_areas() {
    let pi = std::f64::consts::PI;
    for (shape, area) in [
        (Shape::rect(), 8000.0),
        (Shape::rect().radius(20), 6400.0 + 400.0 * pi),
        (Shape::ellipse(), 2000.0 * pi),
        (Shape::path("M0 0H10V8z"), 4000.0),
    ] {
        assert!((alone(shape.in_box(10.25, 20.5, 100, 80)).ink() - area).abs() < 3.0, "{area}");
    }
}

#[test]
fn rotation_turns_the_layer_and_not_its_shadow() {
    let bar = Shape::rect().in_box(150, 90, 100, 20).rotate(90);
    assert_eq!(alone(bar.clone()).bounds(), [190, 50, 210, 150]);
    assert_eq!(alone(bar.effect(hard().offset(30, 0))).bounds(), [190, 50, 240, 150]);
    assert_color(alone(sprite(false).rotate(90)).at(70, 20), [255, 153, 0, 255]);
}

#[test]
fn a_group_is_one_shape_for_opacity_and_erasing() {
    let square = |x: i32| Shape::rect().in_box(x, 0, 100, 100).fill("black");
    assert_eq!(
        alone(Group::new().layer(square(0)).layer(square(50)).opacity(0.5)).count(|pixel| pixel[3] == 128),
        15_000
    );
    let holed = Group::new().layer(square(0)).layer(square(50).blend(Blend::Erase));
    assert_eq!(draw(scene(200, 100).background("red").layer(holed)).at(75, 50), [255, 0, 0, 255]);
    let blending = Group::new().layer(square(0).fill("yellow").blend(Blend::Multiply));
    assert_eq!(draw(scene(200, 100).background("cyan").layer(blending)).at(75, 50), [0, 255, 0, 255]);
}

#[test]
fn stacks_set_layers_one_after_another() {
    let stack = |way| {
        Group::new()
            .stack(way)
            .gap(10)
            .in_box(0, 0, 400, 200)
            .layer(Shape::rect().in_box(0, 0, 40, 20))
            .layer(Text::new(""))
            .layer(Shape::rect().in_box(0, 0, 60, 50))
    };
    let places = |group: Group| [0, 2].map(|i| measure(group.clone()).layers()[i].bounds());
    assert_eq!(places(stack(Stack::Vertical)), [[180, 60, 40, 20], [170, 90, 60, 50]]);
    assert_eq!(
        places(stack(Stack::Horizontal).align(Align::Left).valign(Valign::Bottom)),
        [[0, 180, 40, 20], [50, 150, 60, 50]]
    );
}

#[test]
fn a_style_file_builds_on_another_and_the_layer_wins() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("base.toml"),
        "font = 'Anton'\nfill = 'red'\neffects = [{ type = 'stroke', width = 3 }]",
    )
    .unwrap();
    std::fs::write(folder.path().join("brand.json"), r#"{"style": "base.toml", "fill": "blue", "size": 10}"#)
        .unwrap();
    let style = folder.path().join("brand.json").to_str().unwrap().to_owned();
    assert_eq!(
        alone(Text::new("Hg").size(90).style(&style)),
        alone(Text::new("Hg").size(90).font("Anton").fill("blue").effect(Stroke::new().width(3)))
    );
    assert_eq!(alone(sprite(false).style(style)).bounds(), [7, 7, 53, 53]);
}

#[test]
fn drawing_onto_existing_pixels_touches_only_the_scene() {
    use glyphshade::interop::{draw_on_image, draw_on_pixmap, image::RgbaImage, tiny_skia::Pixmap};
    let square = Scene::new().layer(Shape::rect().in_box(0, 0, "50%", "100%").fill("red"));
    let mut image = RgbaImage::from_pixel(8, 4, [10, 200, 30, 3].into());
    draw_on_image(&RENDERER, &square, &mut image).unwrap();
    assert_eq!((image[(1, 1)].0, image[(6, 1)].0), ([255, 0, 0, 255], [10, 200, 30, 3]));
    assert_eq!(RgbaImage::from(&Picture::try_from(image.clone()).unwrap()), image);
    let mut pixmap = Pixmap::from(render(scene(8, 4).background("blue")).picture());
    draw_on_pixmap(&RENDERER, &square, &mut pixmap).unwrap();
    assert_eq!(Pixels::from(&Picture::from(pixmap)), draw(square.canvas(8, 4).background("blue")));
}

#[test]
fn pictures_and_groups_move_by_fractions_of_a_pixel() {
    let group = |x: f64| {
        Group::new().layer(Shape::rect().in_box(0, 0, 40, 40)).at(x + 10.0, 10).anchor(Anchor::TopLeft)
    };
    for drawn in [alone(sprite(false).at(0.25, 0)), alone(group(0.25))] {
        assert_color([9, 10, 49, 50].map(|x| drawn.at(x, 30)[3]), [0, 191, 255, 64]);
    }
}

#[test]
fn a_picture_that_the_canvas_crops_unasked_is_a_warning() {
    let photo = || Image::new(repository("examples/pictures/launch.jpg"));
    assert_says(&render(scene(99, 99).layer(photo())).warnings()[0], &["cropped"]);
    assert!(render(scene(99, 99).layer(photo().fit(Fit::Cover))).warnings().is_empty());
}

#[test]
fn a_span_that_lies_off_the_canvas_is_left_out() {
    let title =
        |x: i32, y: i32| Text::new("<a>BIG</a> SALE").span("a", Span::new().fill("red")).size(200).at(x, y);
    let whole = draw(scene(1400, 1000).layer(title(600, 550)));
    draw(scene(640, 360).layer(title(100, 50))).assert_near(&whole.crop(500, 500, 640, 360), 1.0);
}

#[test]
fn a_render_lists_the_files_that_it_read() {
    let mut want = ["examples/pictures/gem.png", "styles/gold.toml", "tests/fonts/Thai.ttf"].map(repository);
    let [picture, style, font] = want.each_ref().map(|path| path.to_str().unwrap());
    let layers =
        scene(40, 40).fonts([font]).layer(Image::new(picture).style(style)).layer(Image::new(picture));
    let rendered = render(layers);
    want.sort();
    assert_eq!(rendered.inputs(), want);
}

#[test]
fn whatever_erases_stays_in_its_group() {
    let bevel = Bevel::new().size(15).shadow("black").highlight("white");
    let erasers: [Effect; 3] = [
        bevel.clone().shadow_blend(Blend::Erase).into(),
        bevel.highlight_blend(Blend::Erase).into(),
        Stroke::new().width(9).position(StrokePosition::Inside).blend(Blend::Erase).into(),
    ];
    for effect in erasers {
        let group = Group::new().layer(Shape::rect().in_box(40, 20, 120, 80).effect(effect));
        assert!(alone(group.clone()).crop(40, 20, 120, 80).count(|pixel| pixel[3] < 200) > 100);
        assert_eq!(draw(scene(200, 120).background("navy").layer(group)).count(|pixel| pixel[3] < 255), 0);
    }
}

#[test]
fn em_is_the_final_size_or_else_an_error() {
    let pair = Group::new().stack(Stack::Vertical).gap("0.5em").layer(Text::new("A")).layer(Text::new("B"));
    let fitted = || Text::new("Hi");
    let refused = [
        (scene(600, 300).layer(fitted().max_size("3em")), "layers[0].max_size"),
        (scene(600, 300).layer(fitted().min_size("3em")), "layers[0].min_size"),
        (Scene::new().layer(pair), "layers[0].gap"),
        (scene(600, 300).background("linear-gradient(red 1em, blue)"), "background"),
    ];
    for (scene, key) in refused {
        assert_says(refusal(scene), &[key, "em cannot be used"]);
    }
    let huge = word("Hi").size(900);
    assert_says(
        refusal(scene(9, 9).layer(huge.clone().letter_spacing("9000em"))),
        &["letter_spacing", "limit"],
    );
    assert_says(
        refusal(scene(9, 9).layer(huge.effect(OuterGlow::new().blur("20em")))),
        &["effects[0].blur", "limit"],
    );

    let mask = Shape::mask(Mask::new(4, 4, &[255; 16]).unwrap()).in_box(0, 0, 100, 100);
    assert_eq!(
        alone(mask.clone().fill("linear-gradient(red 0.5em, blue 0)")),
        alone(mask.fill("linear-gradient(red 50px, blue 0)"))
    );
}

#[test]
fn a_batch_notices_each_kind_of_fixed_file_being_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let photo = |color: &str| render(scene(8, 8).background(color)).encode(Format::Png).unwrap();
    let face = |name: &str| std::fs::read(repository(name)).unwrap();
    let blank = scene(30, 30).system_fonts(false);
    let letter = Text::new("A").size(30);
    let cases = [
        (blank.clone().background(Paint::image(file("a.png"))), "a.png", [photo("red"), photo("#00f8")]),
        (
            blank.clone().layer(Text::new("{{n}}")).layer(Image::new(file("b.png"))),
            "b.png",
            [photo("red"), photo("#00f8")],
        ),
        (
            blank.clone().layer(letter.clone().style(file("c.toml"))),
            "c.toml",
            ["fill = 'red'".into(), "fill = 'navy'".into()],
        ),
        (
            blank.layer(letter.font(file("d.ttf"))),
            "d.ttf",
            [face("fonts/Anton-Regular.ttf"), face("fonts/Kalam-Bold.ttf")],
        ),
    ];
    for (scene, name, [old, new]) in cases {
        let template = Template::from(scene.layer(Text::new("{{n}}")));
        let alone = || {
            RENDERER
                .render(&template.clone().set("n", ".").to_scene().unwrap())
                .unwrap()
                .encode(Format::Pam)
                .unwrap()
        };
        std::fs::write(file(name), old).unwrap();
        let before = alone();
        let mut streamed = Vec::new();
        let batch = Batch::new(template.clone(), Rows::from_text("n\n.\n.")).jobs(1).output(Format::Pam);
        let replace = |_: &Outcome| {
            std::fs::write(file(name), &new).unwrap();
            std::ops::ControlFlow::Continue(())
        };
        batch.stream(&RENDERER, &mut streamed, replace).unwrap();
        assert!(before != alone() && streamed == [before, alone()].concat(), "{name}");
    }
}

#[test]
fn path_data_is_read_as_svg_reads_it() {
    for (written, spelt_out) in [
        ("M0 0L1e2-5 50 80Z", "M0 0L100 -5L50 80Z"),
        ("M10 10L90+10+50+90z", "M10 10L90 10L50 90z"),
        ("M0 0Q40 0 40 40S80 90 0 90Z", "M0 0Q40 0 40 40C40 40 80 90 0 90Z"),
        ("M0 0C20 0 40 9 40 40T0 90Z", "M0 0C20 0 40 9 40 40Q40 40 0 90Z"),
        ("m.5.5 80 0 0 60zl-40 70h40", "M0.5 0.5L80.5 0.5L80.5 60.5ZM0.5 0.5L-39.5 70.5L0.5 70.5"),
        ("M0 0a40 40 0 0180 0z", "M0 0A40 40 0 0 1 80 0Z"),
    ] {
        alone(Shape::path(written)).assert_near(&alone(Shape::path(spelt_out)), 1.0);
    }
    assert_says(
        refusal(scene(9, 9).layer(Shape::path("M0 0L9 x"))),
        &["layers[0].shape", "cannot read the path"],
    );
    for vast in ["M0 0A1e300 1 0 1 1 9 9z", "M0 0l9e5 0 9e5 9z"] {
        assert_eq!(refusal(scene(9, 9).layer(Shape::path(vast))).kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_dissolved_layers_holes_are_still_inside_it() {
    let plate = Shape::rect().in_box(40, 20, 120, 80).fill("blue").fill_opacity(0.5).blend(Blend::Dissolve);
    let inside = |layer: Shape| alone(layer).crop(40, 20, 120, 80);
    let outer: [Effect; 4] = [
        Stroke::new().width(6).into(),
        OuterGlow::new().into(),
        DropShadow::new().knockout(true).into(),
        Extrude::new().into(),
    ];
    for effect in outer {
        assert!(inside(plate.clone().effect(effect.clone())) == inside(plate.clone()), "{effect:?}");
    }
    let overlaid = inside(plate.effect(Overlay::new().color("red")));
    assert_eq!(overlaid.count(|pixel| pixel == [255, 0, 0, 255]), 120 * 80);
}

#[test]
fn a_groups_effects_follow_a_see_through_layers_edge() {
    let disc = || Shape::ellipse().in_box(60, 40, 150, 110).fill("blue");
    let edged: [Effect; 2] =
        [Stroke::new().width(8).color("red").into(), Extrude::new().length(20).color("red").shade(0).into()];
    for (effect, opacity) in edged.iter().flat_map(|effect| [0.3, 0.5, 0.8].map(|opacity| (effect, opacity)))
    {
        let want = alone(disc().fill_opacity(opacity).effect(effect.clone()));
        let layers: [Layer; 4] = [
            disc().opacity(opacity).into(),
            disc().fill_opacity(opacity).into(),
            disc().fill(format!("rgb(0 0 255 / {opacity})")).into(),
            Group::new().layer(disc()).opacity(opacity).into(),
        ];
        for layer in layers {
            let got = alone(Group::new().layer(layer).effect(effect.clone()));
            assert_color(got.at(135, 95), want.at(135, 95));
            // The tolerance allows for how far a traced edge lies from the true one.
            assert!(
                got.difference(&want).0 < 0.1 && got.difference(&want).1 < 32.0,
                "{:?}",
                got.difference(&want)
            );
        }
    }
}

#[test]
fn strokes_that_meet_leave_no_hairline() {
    for (angle, x) in
        [0, 20, 45, 90, 160].into_iter().flat_map(|angle| [200.1, 200.5, 200.8].map(|x| (angle, x)))
    {
        let middle = |data: &str, stroke: Stroke| {
            alone(Shape::path(data).at(x, 100.3).rotate(angle).effect(stroke.color("black")))
                .crop(194, 94, 12, 12)
        };
        let bars = |gap: f64| {
            middle(&format!("M0 0h10v80h-10zM{} 0h10v80h-10z", 10.0 + gap), Stroke::new().width(8))
        };
        assert_eq!(bars(15.8).count(|pixel| pixel[3] < 250), 0, "{angle}° at {x}");
        // A real slit keeps its width. At 45° the pixels' centres cross it at too few places to tell.
        let open = 144.0 - bars(16.5).ink();
        let slant = f64::from(angle).to_radians();
        let width = open * slant.cos().abs().max(slant.sin().abs()) / 12.0;
        assert!(angle == 45 || (width - 0.5).abs() < 0.06, "{width} at {angle}°");
        let stem = middle("M0 0h15.8v80h-15.8z", Stroke::new().width(8).position(StrokePosition::Inside));
        assert_eq!(stem.count(|pixel| pixel[0] > 5), 0, "{angle}° at {x}");
    }
}

#[test]
fn grain_moves_with_its_layer() {
    let grainy = |x: i32, y: i32| {
        let disc = Shape::ellipse().in_box(x, y, 120, 70);
        let layers: [Layer; 2] = [
            disc.clone().blend(Blend::Dissolve).opacity(0.5).into(),
            Group::new().layer(disc).effect(Overlay::new().opacity(0.5).blend(Blend::Dissolve)).into(),
        ];
        layers.map(|layer| alone(layer).crop(x, y, 120, 70))
    };
    let first = grainy(0, 0);
    assert!((1..40).all(|step| grainy(step * 7, step * 3) == first));
}

#[test]
fn a_greatly_enlarged_picture_paint_does_not_change_with_the_crop() {
    let photo = || Paint::image(repository("examples/pictures/coffee.jpg"));
    for paint in [photo(), photo().blur(5), photo().fit(Fit::Stretch).darken(0.2)] {
        let stroke = Stroke::new().width(150).color(paint.clone());
        let plate = |x: i32, y: i32| {
            Shape::rect().in_box(150 - x, 150 - y, 2700, 1500).fill(paint.clone()).effect(stroke.clone())
        };
        let whole = draw(scene(3000, 700).layer(plate(0, 0)));
        for (x, y) in [(100, 100), (10, 10), (1500, 300), (2880, 20)] {
            draw(scene(100, 100).layer(plate(x, y))).assert_near(&whole.crop(x, y, 100, 100), 2.0);
        }
    }
}

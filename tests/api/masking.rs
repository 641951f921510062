//! Masks, clipped layers and isolation.

use glyphshade::*;

use crate::support::*;

const FADE: &str = "linear-gradient(90deg, black, transparent)";

fn rect(x: i32, y: i32, width: i32, height: i32, fill: &str) -> Shape {
    Shape::rect().in_box(x, y, width, height).fill(fill)
}

fn layered(layers: impl IntoIterator<Item = Layer>) -> Pixels {
    draw(layers.into_iter().fold(scene(400, 200), Scene::layer))
}

#[test]
fn a_mask_fades_every_kind_of_layer_before_its_effects() {
    let shadow = DropShadow::new().offset(0, 100).blur(0).color("black");
    let red = Pixels::from_fn(400, 50, |_, _| [255, 0, 0, 255]).picture();
    let layers: [Layer; 3] = [
        rect(0, 0, 400, 50, "red").masked_by(FADE).into(),
        Image::from(red).in_box(0, 0, 400, 50).masked_by(FADE).into(),
        Group::new().layer(rect(0, 0, 400, 50, "red")).masked_by(FADE).into(),
    ];
    for layer in layers {
        let got = alone(layer.effect(shadow.clone()));
        for (x, alpha) in [(0, 255), (100, 191), (200, 127), (300, 63)] {
            assert_color(got.at(x, 20), [255, 0, 0, alpha]);
            assert_color(got.at(x, 120), [0, 0, 0, alpha]);
        }
    }
}

#[test]
fn a_mask_reaches_a_texts_spans_and_plates() {
    let hot = Span::new().fill("gold").effect(Overlay::new().color("blue"));
    let title = word("H <a>H</a> H").span("a", hot).highlight(Highlight::new().color("red"));
    let left_half = title.clone().masked_by("black").mask_box(0, 0, 170, 200);
    let whole = alone(title);
    let masked = alone(left_half);
    masked.crop(0, 0, 170, 200).assert_near(&whole.crop(0, 0, 170, 200), 1.0);
    assert!(whole.bounds()[2] > 250 && masked.bounds()[2] == 170);
}

#[test]
fn a_mask_box_stays_while_its_layer_turns() {
    let got =
        alone(rect(-200, -300, 800, 800, "red").rotate(30).masked_by("black").mask_box(10, 20, 100, 50));
    assert_eq!((got.bounds(), got.ink()), ([10, 20, 110, 70], 5000.0));
    assert_says(
        refusal(scene(9, 9).layer(Shape::rect().mask_box(0, 0, 1, 1))),
        &["mask_box", "needs a \"mask\""],
    );
}

#[test]
fn a_clipped_layer_replaces_its_bases_fill_and_overlay_under_the_other_effects() {
    let letters = |fill: &str| {
        let stroke = Stroke::new().width(6).position(StrokePosition::Center).color("lime");
        word("HO")
            .fill(fill)
            .effect(stroke)
            .effect(InnerShadow::new())
            .effect(DropShadow::new())
            .effect(Reflection::new())
    };
    let cover = || Layer::from(rect(-50, -50, 500, 300, "red").clip(true));
    let want = alone(letters("red"));
    layered([letters("blue").into(), cover()]).assert_near(&want, 2.0);
    layered([letters("blue").effect(Overlay::new().color("gold")).into(), cover()]).assert_near(&want, 2.0);
    let with_span = word("H<a>O</a>").span("a", Span::new().effect(Overlay::new().color("gold")));
    layered([with_span.into(), cover()]).assert_near(&alone(word("HO").fill("red")), 2.0);
}

#[test]
fn clipped_layers_blend_with_their_base_and_share_its_opacity_and_blend() {
    let base = || rect(0, 0, 100, 100, "yellow");
    let over = || Layer::from(rect(50, 0, 100, 100, "cyan").blend(Blend::Multiply).clip(true));
    let got = layered([base().into(), over(), rect(0, 50, 400, 100, "blue").clip(true).into()]);
    let seen = [(20, 20), (70, 20), (70, 70), (120, 20), (70, 120)].map(|(x, y)| got.at(x, y));
    assert_eq!(seen, [[255, 255, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0; 4], [0; 4]]);
    for faded in [base().opacity(0.5), base().fill_opacity(0.5), base().fill("#ffff0080")] {
        assert_color(layered([faded.into(), over()]).at(70, 20), [0, 255, 0, 128]);
    }
    let on_grey =
        layered([Shape::rect().fill("#808080").into(), base().blend(Blend::Multiply).into(), over()]);
    assert_color(on_grey.at(70, 20), [0, 128, 0, 255]);
}

#[test]
fn a_base_looks_the_same_whether_or_not_its_clipped_layer_is_on_the_canvas() {
    let beside_clip = |x: i32| {
        let base =
            rect(0, 0, 900, 200, "white").blend(Blend::Multiply).effect(Overlay::new().color("yellow"));
        let clipped = rect(x, 0, 50, 200, "red").clip(true);
        layered([rect(0, 0, 400, 200, "cyan").into(), base.into(), clipped.into()]).at(10, 10)
    };
    assert_color(beside_clip(300), [0, 255, 0, 255]);
    assert_color(beside_clip(800), [0, 255, 0, 255]);
}

#[test]
fn a_plain_group_can_be_a_base_and_what_is_clipped_takes_no_room() {
    let base = Group::new().layer(rect(0, 0, 20, 20, "red")).layer(rect(40, 0, 20, 20, "red"));
    let got = draw(Scene::new().padding(0).layer(base).layer(rect(-100, -100, 300, 300, "blue").clip(true)));
    assert_eq!((got.width, got.height, got.count(|pixel| pixel == [0, 0, 255, 255])), (60, 20, 800));
}

#[test]
fn a_clip_with_no_base_is_refused() {
    let clipped = || Shape::rect().clip(true);
    assert_says(refusal(scene(9, 9).layer(clipped())), &["layers[0].clip", "no layer below"]);
    let stack = Group::new().stack(Stack::Vertical).layer(Shape::rect()).layer(clipped());
    assert_says(refusal(scene(9, 9).layer(stack)), &["layers[1].clip", "stack"]);
}

#[test]
fn a_batch_keeps_a_fixed_base_together_with_the_layer_that_varies() {
    let template = Template::from(
        scene(8, 4).layer(rect(0, 0, 4, 4, "red")).layer(Shape::rect().fill("{{color}}").clip(true)),
    );
    let rows = Rows::from_text("color\nblue\nlime\n");
    let mut bytes = Vec::new();
    let batch = Batch::new(template.clone(), rows).jobs(1).output(Format::Pam);
    batch.stream(&RENDERER, &mut bytes, |_| std::ops::ControlFlow::Continue(())).unwrap();
    let one = |color| render(template.clone().set("color", color).to_scene().unwrap());
    assert_eq!(bytes, ["blue", "lime"].map(|color| one(color).encode(Format::Pam).unwrap()).concat());
    assert_eq!(Pixels::from(one("lime").picture()).count(|pixel| pixel == [0, 255, 0, 255]), 16);
}

#[test]
fn isolate_decides_whether_layers_blend_with_what_is_below_their_group() {
    let group = || Group::new().layer(rect(0, 0, 400, 200, "cyan").blend(Blend::Multiply));
    let on_yellow = |group: Group| layered([Shape::rect().fill("yellow").into(), group.into()]).at(200, 100);
    assert_color(on_yellow(group()), [0, 255, 0, 255]);
    assert_color(on_yellow(group().isolate(true)), [0, 255, 255, 255]);
    assert_color(on_yellow(group().opacity(0.5)), [128, 255, 128, 255]);
    assert_color(on_yellow(group().opacity(0.5).isolate(false)), [128, 255, 0, 255]);
    assert_color(on_yellow(group().masked_by(FADE).opacity(0.5).isolate(false)), [191, 255, 0, 255]);
    assert_says(
        refusal(scene(9, 9).layer(group().isolate(false).effect(Stroke::new()))),
        &["isolate", "always"],
    );
}

#[test]
fn a_scrim_does_not_part_a_clipped_layer_from_its_base() {
    let title = Text::new("Hi").size(60).at(60, 100).fill("white").min_contrast(4.5).clip(true);
    let got = layered([
        rect(0, 0, 400, 150, "white").into(),
        title.into(),
        rect(380, 0, 20, 200, "red").clip(true).into(),
    ]);
    assert_eq!([got.at(390, 100), got.at(390, 170)], [[255, 0, 0, 255], [0; 4]]);
    assert!(got.count(|pixel| pixel[3] == 255 && pixel[0] < 140) > 500);
}

fn alphas(mask: impl Into<Paint>, mode: MaskChannel) -> [u8; 3] {
    let got = draw(scene(100, 4).layer(Shape::rect().masked_by(mask).mask_mode(mode)));
    [0, 50, 99].map(|x| got.at(x, 2)[3])
}

#[test]
fn an_opaque_mask_with_a_pattern_is_read_by_its_luma() {
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let bands = Pixels::from_fn(100, 4, |x, _| colors[x as usize / 34]).picture();
    assert_eq!(alphas(bands.clone(), MaskChannel::Auto), [77, 150, 28]);
    assert_eq!(alphas(bands, MaskChannel::Alpha), [255; 3]);
    for paint in ["linear-gradient(90deg, black, white)", "linear-gradient(90deg, black, transparent), white"]
    {
        assert_eq!(alphas(paint, MaskChannel::Auto), [1, 129, 254]);
    }
    assert_eq!(alphas("#666", MaskChannel::Luminance), [102; 3]);
    assert_eq!(alphas("#ffffff80", MaskChannel::Luminance), [128; 3]);
}

#[test]
fn a_mask_is_judged_whole_and_not_by_the_part_that_shows() {
    // The crop leaves out the only pixel that is see-through, and then the only one that is not black.
    let black_but =
        |corner| Pixels::from_fn(100, 40, |x, y| if x + y == 0 { corner } else { [0, 0, 0, 255] });
    assert_eq!(alphas(black_but([0; 4]).picture(), MaskChannel::Auto), [255; 3]);
    assert_eq!(alphas(black_but([255; 4]).picture(), MaskChannel::Auto), [0; 3]);
}

/// These are the forms in which the first release's imports, scenes and styles hold masks. None has a `mask_mode`.
#[test]
fn masks_that_were_stored_without_a_mode_are_read_by_their_alpha() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, alpha: fn(i32) -> u8| {
        Pixels::from_fn(20, 10, |x, _| [0, 0, 0, alpha(x)]).picture().save(folder.path().join(name)).unwrap();
    };
    save("painted.png", |x| (x * 13) as u8);
    save("full.png", |_| 255);
    let opened = |layer: &str| {
        let path = folder.path().join("scene.toml");
        std::fs::write(&path, format!("version = 1\ncanvas = [30, 10]\n[[layers]]\nshape = 'rect'\n{layer}"))
            .unwrap();
        draw(Template::open(path).unwrap().to_scene().unwrap())
    };
    for (index, mask) in [
        "{ image = 'painted.png' }",
        "{ image = 'full.png' }",
        "'black'",
        "'linear-gradient(black, black)'",
        "'linear-gradient(90deg, black 60%, transparent)'",
    ]
    .into_iter()
    .enumerate()
    {
        let keys = format!("mask = {mask}\nmask_box = [5, 0, 20, 10]\n");
        let want = opened(&format!("{keys}mask_mode = 'alpha'"));
        assert!(want.ink() > 90.0, "{mask}");
        assert_eq!(opened(&keys), want, "{mask}");
        std::fs::write(folder.path().join(format!("{index}.toml")), keys).unwrap();
        assert_eq!(opened(&format!("style = '{index}.toml'")), want, "{mask}");
    }
}

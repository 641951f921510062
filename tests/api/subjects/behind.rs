//! Layers that go behind a subject.

use super::*;

fn title() -> Text {
    let shadow = DropShadow::new().offset(4, 4).blur(3).color("blue");
    Text::new("HHH").size(50).at(60, 55).fill("white").effect(Stroke::new().width(3)).effect(shadow)
}

fn on_black(layers: impl IntoIterator<Item = Layer>) -> Pixels {
    draw(layers.into_iter().fold(scene(120, 120).background("black"), Scene::layer))
}

/// Mixes `back` into `front` by the red of `share`.
fn mixed(front: &Pixels, back: &Pixels, share: &Pixels) -> Pixels {
    Pixels::from_fn(front.width, front.height, |x, y| {
        let (a, b, share) = (front.at(x, y), back.at(x, y), f32::from(share.at(x, y)[0]) / 255.0);
        std::array::from_fn(|c| (f32::from(a[c]) * (1.0 - share) + f32::from(b[c]) * share).round() as u8)
    })
}

#[test]
fn a_subject_hides_a_layer_and_its_effects_wherever_its_picture_shows() {
    let matte = grey_blob([96, 60]);
    let placed = |image: Image| image.fit(Fit::Cover).focus(0.3, 0.5).in_box(5, 5, 110, 110);
    let base = || Layer::from(Shape::ellipse().in_box(0, 30, 70, 70).fill("black"));
    let arrangements: [&dyn Fn(Image) -> Vec<Layer>; 6] = [
        &|image| vec![image.into()],
        &|image| vec![set(image.radius(50), &[("flip", "horizontal"), ("rotate", "20")])],
        &|image| vec![image.blur(6).into()],
        &|image| vec![image.masked_by("linear-gradient(90deg, black, transparent)").into()],
        &|image| vec![Group::new().layer(image).masked_by("black").mask_box(0, 0, 45, 120).into()],
        &|image| vec![base(), image.clip(true).into()],
    ];
    for arranged in arrangements {
        let photo = arranged(placed(Image::from(chart(|_, _| 255))).subject(matte.clone()));
        let under = |top: Layer| on_black(photo.iter().cloned().chain([top]));
        let share = on_black(arranged(placed(matte.clone().into())));
        let want = mixed(&under(title().into()), &on_black(photo.clone()), &share);
        under(title().behind(true).into()).assert_near(&want, 3.0);
        under(Group::new().layer(title()).behind(true).into()).assert_near(&want, 3.0);
        under(Group::new().layer(title().behind(true)).isolate(true).into()).assert_near(&want, 3.0);
    }
}

#[test]
fn a_paints_subject_hides_a_layer_only_within_its_shape() {
    let photo = portrait([120, 120], &[[0, 0, 120, 120]]);
    let veil = Shape::rect().fill("blue").behind(true);
    let got = on_black([Shape::rect().in_box(10, 10, 30, 40).fill(photo).into(), veil.into()]);
    assert_eq!(got.bounds_of(|pixel| pixel[0] > 0), [10, 10, 40, 50]);
}

#[test]
fn an_adjustment_behind_the_subject_changes_only_the_rest() {
    let photo = portrait([40, 20], &[[0, 0, 10, 20]]);
    let got = draw(scene(40, 20).background(photo).layer(Adjust::new("invert(1)").behind(true)));
    assert_eq!([got.at(5, 5), got.at(30, 5)], [RED, WHITE]);
}

#[test]
fn behind_needs_a_matte_below_it() {
    let photo = || Image::from(chart(|_, _| 255));
    let behind = || title().behind(true);
    for scene in [
        scene(9, 9).layer(photo()).layer(behind()),
        scene(9, 9).layer(photo().subject([0.0, 0.0, 0.5, 0.5])).layer(behind()),
        scene(9, 9).layer(Shape::rect()).layer(behind()).layer(photo().subject(grey_blob([9, 9]))),
    ] {
        assert_says(refusal(scene), &["layers[1].behind", "matte"]);
    }
}

#[test]
fn hidden_letters_cost_no_contrast_and_too_many_are_a_warning() {
    // Ten white letters lie 28 px apart, and the first few are behind a white subject.
    let hiding = |letters: i32| {
        let subject = boxes_on_black([320, 60], &[[0, 0, 14 + 28 * letters, 60]], WHITE);
        let row = Text::new("I".repeat(10)).size(40).letter_spacing(17).fill("white").behind(true);
        let photo = Paint::from(subject.clone()).subject(subject);
        render(scene(320, 60).background(photo).layer(row.at(20, 45).anchor(Anchor::BaselineLeft)))
    };
    let few = hiding(3);
    assert_eq!(few.warnings(), []);
    assert!(few.measurement().layers()[0].contrast() > Some(20.0));
    assert_says(&hiding(5).warnings()[0], &["layers[0]", "% of the text", "[subject]"]);
    assert_eq!(kinds(&hiding(10)), [WarningKind::Subject]);
}

#[test]
fn the_hidden_share_of_large_letters_is_that_of_their_pixels() {
    let text = Text::new("Go").size(180).at(160, 90).fill("white").min_contrast(1);
    let ink = draw(scene(320, 180).layer(text.clone()));
    for width in [120, 200, 260] {
        let got = render(
            scene(320, 180)
                .background(portrait([320, 180], &[[0, 0, width, 180]]))
                .layer(text.clone().behind(true)),
        );
        let want = 100.0 * ink.crop(0, 0, width, 180).ink() / ink.ink();
        let percent =
            |warning: &Warning| warning.message().split([' ', '%']).find_map(|word| word.parse::<f64>().ok());
        match got.warnings().first().and_then(percent) {
            Some(percent) => assert!((percent - want).abs() < 3.0, "{percent} against {want}"),
            None => assert!(want < 40.0, "{want}"),
        }
    }
}

#[test]
fn a_scrim_does_not_shade_the_subject() {
    let light = Pixels::from_fn(120, 120, |_, _| [220, 220, 220, 255]).picture();
    let photo = Paint::from(light).subject(boxes_on_black([120, 120], &[[50, 0, 20, 120]], WHITE));
    let text = Text::new("HHH").size(40).fill("white").min_contrast(4.5).behind(true);
    let got = draw(scene(120, 120).background(photo).layer(text));
    assert_eq!(got.at(60, 60), [220, 220, 220, 255]);
    assert!(got.count(|pixel| pixel[0] < 150) > 500);
}

#[test]
fn the_caches_know_that_a_layer_depends_on_the_subjects_below_it() {
    let photo = chart(|_, _| 255);
    let scenes = [10, 60].map(|left| {
        let matte = boxes_on_black([96, 60], &[[left, 0, 25, 60]], WHITE);
        // The group has pixels of its own, which are kept.
        let group = Group::new().layer(title().behind(true)).opacity(0.9);
        let background = Paint::from(photo.clone()).subject(matte);
        scene(96, 60)
            .system_fonts(false)
            .background(background)
            .layer(group)
            .layer(Text::new("Hi").avoid(true))
    });
    let warm = Renderer::new();
    for index in [0, 0, 0, 1, 1, 1, 0] {
        let want = Renderer::new().render(&scenes[index]).unwrap();
        assert_eq!(warm.render(&scenes[index]).unwrap().picture(), want.picture());
    }
}

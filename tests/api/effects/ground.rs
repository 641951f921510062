//! Floor shadows and reflections.

use glyphshade::*;

use crate::support::*;

fn post() -> Shape {
    Shape::rect().in_box(150, 20, 60, 80).fill("red")
}

fn sharp(angle: f64, length: f64) -> FloorShadow {
    FloorShadow::new().angle(angle).length(length).fade(0).blur(0).color("black")
}

fn mirror() -> Reflection {
    Reflection::new().gap(0).length(10_000).opacity(1)
}

/// Returns the rows from `ground` down, turned the right way up again.
fn unmirrored(pixels: &Pixels, ground: i32, rows: i32) -> Pixels {
    Pixels::from_fn(pixels.width, rows, |x, y| pixels.at(x, ground + rows - 1 - y))
}

#[test]
fn a_floor_shadow_is_the_shape_sheared_onto_the_ground() {
    for (angle, path, corner) in [
        (45.0, "M0 0H60L110 50H50Z", (150, 100)),
        (-135.0, "M0 0H60L110 50H50Z", (100, 50)),
        (135.0, "M50 0H110L60 50H0Z", (100, 100)),
    ] {
        let want = alone(Shape::path(path).at(corner.0, corner.1).anchor(Anchor::TopLeft).fill("black"));
        alone(post().fill_opacity(0).effect(sharp(angle, 50.0 * 2f64.sqrt()))).assert_near(&want, 1.0);
    }
    assert_eq!(alone(post().effect(sharp(0.0, 50.0))), alone(post()));
    assert_eq!(alone(post().effect(sharp(90.0, 0.0))), alone(post()));
}

#[test]
fn a_floor_shadow_matches_a_blur_of_its_own_for_each_row() {
    let shadow = |shadow: FloorShadow| alone(word("Hog").fill_opacity(0).effect(shadow));
    let hard = shadow(sharp(60.0, 60.0));
    let got = shadow(sharp(60.0, 60.0).blur(12).fade(0.5));
    let slowly = |x: i32, y: i32| {
        let along = ((f64::from(y) + 0.5 - 130.0) / (60.0 * 60f64.to_radians().sin())).clamp(0.0, 1.0);
        let sigma = (6.0 * along).max(1e-3);
        let reach = (4.0 * sigma) as i32;
        let mut sum = 0.0;
        let mut total = 0.0;
        for (dx, dy) in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy))) {
            let weight = (-f64::from(dx * dx + dy * dy) / (2.0 * sigma * sigma)).exp();
            (sum, total) = (sum + weight * f64::from(hard.at(x + dx, y + dy)[3]), total + weight);
        }
        [0, 0, 0, (sum / total * (1.0 - 0.5 * along)).round() as u8]
    };
    assert!(got.ink() > 1000.0);
    got.assert_near(&Pixels::from_fn(400, 200, slowly), 6.0);
}

#[test]
fn strokes_cast_a_floor_shadow_and_descenders_do_not() {
    let cast = |cast| {
        let layer = post().effect(Stroke::new().width(10)).effect(sharp(90.0, 60.0).color("blue").cast(cast));
        alone(layer)
            .crop(0, 110, 400, 90)
            .bounds_of(|[red, _, blue, alpha]| blue > 200 && red < 9 && alpha > 127)
    };
    assert_eq!((cast(Cast::Outline), cast(Cast::Fill)), ([140, 0, 220, 50], [150, 0, 210, 50]));
    let [_, top, ..] = alone(word("gypsy").fill_opacity(0).effect(sharp(70.0, 40.0))).bounds();
    assert_eq!(top, 130);
}

#[test]
fn the_ground_is_the_last_baseline_or_the_bottom_of_the_ink() {
    let padded =
        Pixels::from_fn(100, 150, |_, y| if (45..100).contains(&y) { [0, 99, 0, 255] } else { [0; 4] });
    let picture = || Image::from(padded.picture()).at(50, 0).anchor(Anchor::TopLeft);
    let shadowed = post().effect(DropShadow::new().offset(0, -5).blur(0));
    let layers: [Layer; 5] = [
        Text::new("T\nHE").size(40).at(50, 60).anchor(Anchor::BaselineLeft).line_height(1).into(),
        post().into(),
        picture().into(),
        Group::new().layer(picture()).layer(shadowed).into(),
        Group::new().layer(Shape::rect().in_box(9, 9, 50, 86).effect(Stroke::new().width(5))).into(),
    ];
    for layer in layers {
        let reflected = alone(layer.clone().effect(mirror()));
        unmirrored(&reflected, 100, 95).assert_near(&alone(layer.clone()).crop(0, 5, 400, 95), 4.0);
        let shadow = alone(layer.effect(sharp(90.0, 50.0))).crop(0, 100, 400, 100);
        assert_eq!((shadow.bounds()[1], shadow.at(0, 0)), (0, [0; 4]));
        assert!((50..=54).contains(&shadow.bounds()[3]), "{:?}", shadow.bounds());
    }
}

#[test]
fn a_reflection_shows_plates_emoji_and_effects_but_no_cast_shadow() {
    let title = || {
        let title = Text::new("H🔥").size(60).at(50, 100).anchor(Anchor::BaselineLeft).opacity(0.7);
        title.highlight(Highlight::new().color("gold")).effect(Bevel::new()).effect(Stroke::new())
    };
    let shadows = title().effect(DropShadow::new().offset(0, -40).blur(0)).effect(sharp(-90.0, 90.0));
    let got = alone(shadows.effect(LongShadow::new().angle(-90)).effect(mirror().gap(30)));
    unmirrored(&got, 130, 70).assert_near(&alone(title()).crop(0, 30, 400, 70), 3.0);
}

#[test]
fn a_reflection_fades_evenly_after_its_gap() {
    let got = alone(post().effect(Reflection::new().gap(10).length(50).opacity(0.8)));
    assert_eq!([109, 110, 134, 159, 160].map(|y| got.at(180, y)[3]), [0, 202, 104, 2, 0]);
    let half = alone(Shape::rect().in_box(150, 20, 60, 80.25).effect(mirror().color("blue")));
    assert_color(half.at(180, 150), [0, 0, 255, 254]);
    assert_eq!([179, 180, 181].map(|y| half.at(180, y)[3] / 8), [31, 15, 0]);
}

#[test]
fn a_reflection_blends_as_its_layer_does() {
    for blend in [Blend::Multiply, Blend::Screen, Blend::Difference, Blend::Erase] {
        let layer = post().fill("#c63").blend(blend).effect(Stroke::new().width(4).color("white"));
        let got = draw(scene(400, 200).background("#48a").layer(layer.effect(mirror())));
        assert_color(got.at(147, 110), [255; 4]);
        got.crop(170, 110, 9, 1).assert_near(&got.crop(170, 89, 9, 1), 2.0);
    }
}

#[test]
fn a_layer_off_the_canvas_still_reaches_it() {
    let effects: [Effect; 3] = [mirror().into(), mirror().blur(9).into(), sharp(60.0, 90.0).blur(9).into()];
    for effect in effects {
        let at = |y: i32| alone(word("Hog").at(40.3, y).effect(Bevel::new()).effect(effect.clone()));
        let seen = at(-28).crop(0, 0, 400, 60);
        assert!(seen.ink() > 500.0);
        seen.assert_near(&at(100).crop(0, 128, 400, 60), 1.0);
    }
}

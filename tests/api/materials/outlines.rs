use glyphshade::{Anchor, ErrorKind, Group, Layer, Roughen, Shape, Stack, Stroke, Text};

use super::{assert_fixed_to_layer, supersampled};
use crate::support::*;

fn path(data: &str) -> Shape {
    Shape::path(data).at(20, 20).anchor(Anchor::TopLeft).fill("white")
}

fn disc(radius: f64) -> Shape {
    Shape::ellipse().in_box(100.0 - radius, 100.0 - radius, 2.0 * radius, 2.0 * radius).fill("white")
}

/// Counts the patches of pixels for which `test` holds.
fn patches(pixels: &Pixels, test: impl Fn([u8; 4]) -> bool) -> usize {
    let mut open: Vec<_> = pixels.rgba.iter().map(|&pixel| test(pixel)).collect();
    let mut count = 0;
    while let Some(first) = open.iter().position(|&is_open| is_open) {
        count += 1;
        let mut waiting = vec![first as i32];
        while let Some(index) = waiting.pop() {
            if open.get_mut(index as usize).is_some_and(std::mem::take) {
                waiting.extend([-1, 1, -pixels.width, pixels.width].map(|step| index + step));
            }
        }
    }
    count
}

fn is_ink(pixel: [u8; 4]) -> bool {
    pixel[3] > 100
}

#[test]
fn growing_is_a_round_stroke_and_effects_follow_it() {
    let stroked = word("Rag").effect(Stroke::new().width(4).color("white"));
    assert!(alone(word("Rag").grow(4)).difference(&alone(stroked)).0 < 0.1);
    for by in [9.5, -9.5] {
        let [grown, larger] =
            [disc(60.0).grow(by), disc(60.0 + by)].map(|disc| alone(disc.effect(Stroke::new().width(5))));
        grown.assert_near(&larger, 16.0);
    }
    assert_eq!(alone(disc(20.0).grow(-21).round(3).roughen(2).effect(Stroke::new())).ink(), 0.0);
}

#[test]
fn rounding_a_thick_shape_is_shrinking_and_growing_it() {
    let arcs = "M20 0H50A20 20 0 0 1 70 20V50A20 20 0 0 0 90 70H130A20 20 0 0 1 150 90V130A20 20 0 0 1 130 150H20\
                A20 20 0 0 1 0 130V20A20 20 0 0 1 20 0Z";
    let want = alone(path(arcs));
    // A chamfer and a tighter curve are each one corner.
    for data in ["M0 0H70V70H150V150H0Z", "M4 0H70V64Q70 70 76 70H150V142Q150 150 142 150H0V4Z"] {
        alone(path(data).round(20)).assert_near(&want, 8.0);
    }
    let square = |x: f64, side: f64| Shape::rect().in_box(x, x, side, side).fill("white");
    alone(square(30.0, 100.0).grow(5).round(25)).assert_near(&alone(square(25.0, 110.0).radius(25)), 8.0);
    alone(square(30.0, 40.0).round(500)).assert_near(&alone(square(30.0, 40.0).radius(20)), 8.0);
    alone(disc(12.0).round(50)).assert_near(&alone(disc(12.0)), 16.0);
}

#[test]
fn rounding_keeps_thin_parts_and_gaps() {
    // The handle is 6 pixels thick and the slit 4 pixels wide, and each gets a half circle for its end.
    let pan = alone(path("M0 0H50V80H54V0H120V50H300V56H120V120H0Z").round(20));
    assert_eq!(pan.crop(200, 0, 110, 200).ink(), 6.0 * 110.0);
    assert_eq!((pan.at(318, 73)[3], pan.at(71, 97)[3], pan.at(21, 21)[3]), (255, 0, 0));

    // The holes have no room for arcs as large as those outside them, which would cut through the frame.
    let frame = alone(path("M0 0H120V120H0ZM3 3V117H9V3ZM111 3V117H117V3Z").round(30));
    assert_eq!(patches(&frame, |pixel| !is_ink(pixel)), 3);
    for radius in [4, 15, 200] {
        let [plain, rounded] = [0, radius].map(|radius| alone(word("B&e4x").weight(250).round(radius)));
        assert_eq!(patches(&rounded, is_ink), patches(&plain, is_ink), "{radius}");
        // Concave corners fill in, so the ink may well increase.
        assert!(rounded.ink() > 0.9 * plain.ink(), "{radius}");
    }
}

#[test]
fn a_rough_edge_stays_within_its_amount() {
    let (inner, outer) = (alone(disc(74.0)), alone(disc(86.0)));
    for roughen in [Roughen::new(6), Roughen::new(6).size(3), Roughen::new(6).size(60).detail(8).seed(4)] {
        let rough = alone(disc(80.0).roughen(roughen));
        let mut bounded = inner.rgba.iter().zip(&rough.rgba).zip(&outer.rgba);
        assert!(bounded.all(|((inner, rough), outer)| (inner[3]..=outer[3]).contains(&rough[3])));
        assert!(rough.difference(&alone(disc(80.0))).0 > 1.0);
    }
    assert!(
        alone(disc(80.0).roughen(Roughen::new(6).seed(1))).difference(&alone(disc(80.0).roughen(6))).0 > 1.0
    );
}

#[test]
fn a_changed_outline_is_fixed_to_its_layer_at_any_scale() {
    let text = |x, y| Text::new("Rag").size(70).at(x, y).anchor(Anchor::TopLeft).grow(1).round(4).roughen(3);
    assert_fixed_to_layer(|x, y| text(x, y).into());
    assert_fixed_to_layer(|x, y| Shape::star().in_box(x, y, 120, 70).round(5).roughen(4).tilt(20, 0).into());
    let [once, thrice] = [1, 3].map(|factor| supersampled(160, 100, text(10.0, 10.0), factor));
    assert!(once.difference(&thrice).0 < 1.0);
}

#[test]
fn joined_letters_stay_joined() {
    let joined = || word("ببب").font(font("Arabic.ttf"));
    let plain = patches(&alone(joined()), is_ink);
    for changed in [joined().grow(-1), joined().round(3), joined().roughen(1)] {
        assert_eq!(patches(&alone(changed), is_ink), plain);
    }
}

#[test]
fn fitting_stacks_and_automatic_canvases_make_room() {
    let title = || Text::new("HIGH").grow("0.08em").roughen(4);
    let [left, top, right, bottom] = alone(title().in_box(50, 20, 300, 160)).bounds();
    assert!(left >= 50 && top >= 20 && right <= 350 && bottom <= 180 && right - left > 280);

    let unfitted = draw(glyphshade::Scene::new().padding(0).layer(title().size(60)));
    assert!((unfitted.ink() - alone(title().size(60)).ink()).abs() < 5.0);

    let block = || Text::new("I").size(50).grow(10);
    assert_eq!(
        patches(&alone(Group::new().stack(Stack::Vertical).gap(3).layer(block()).layer(block())), is_ink),
        2
    );
}

#[test]
fn too_fine_a_roughness_is_smoothed_and_too_wild_a_one_refused() {
    alone(disc(80.0).roughen(Roughen::new(50).size(1e-6))).assert_near(&alone(disc(80.0)), 1.0);
    let error = refusal(
        scene(99, 99).layer(Shape::rect().in_box(0, 0, 30_000, 30_000).roughen(Roughen::new(4000).size(2))),
    );
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_says(error, &["roughen"]);
}

#[test]
fn a_flag_gives_the_table() {
    let flagged = Layer::from(disc(50.0)).set("roughen", "3 size=20 seed=2").unwrap();
    assert_eq!(alone(flagged), alone(disc(50.0).roughen(Roughen::new(3).size(20).seed(2))));
}

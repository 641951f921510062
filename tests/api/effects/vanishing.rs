//! Extrusions that run to a vanishing point.

use glyphshade::*;

use crate::support::*;

/// Makes an O with a notch, 120 × 60 about (150, 80).
fn ring() -> Shape {
    Shape::path("M0 0H50L60 9L70 0H120V60H0ZM20 20V45H45V20Z").at(150, 80).fill("white")
}

#[test]
fn it_is_the_union_of_ever_smaller_copies() {
    // The vanishing point lies below the ring, beside it, inside it, and in its hole.
    for (dx, dy) in [(0.0f64, 200.0), (-140.0, -30.0), (10.0, 0.0), (-28.0, 2.0f64)] {
        let smallest = 1.0 - 30.0 / (dx.abs() + 60.0).hypot(dy.abs() + 30.0);
        let copies = (0..=150).fold(scene(300, 170).scale(4), |scene, step| {
            let scale = 1.0 + (smallest - 1.0) * f64::from(step) / 150.0;
            scene
                .layer(ring().at(150.0 + dx * (1.0 - scale), 80.0 + dy * (1.0 - scale)).stretch(scale, scale))
        });
        let copies = draw(copies);
        let mean = |x: i32, y: i32| {
            (0..16).map(|i| u32::from(copies.at(x * 4 + i % 4, y * 4 + i / 4)[3])).sum::<u32>() / 16
        };
        let sides = Extrude::new().vanishing_point(dx, dy).length(30).color("white");
        let got = draw(scene(300, 170).layer(ring().effect(sides)));
        // Stacked soft edges add up to a quarter of a pixel.
        let is_off = |x, y| mean(x, y).abs_diff(got.at(x, y)[3].into()) > 70;
        assert_eq!(
            Pixels::from_fn(300, 170, |x, y| [u8::from(is_off(x, y)) * 255; 4]).ink(),
            0.0,
            "{dx} {dy}"
        );
    }
}

#[test]
fn a_far_point_is_an_angle_in_its_shading_and_its_shadow_too() {
    let with = |sides: Extrude| {
        draw(
            scene(300, 170)
                .background("gray")
                .layer(ring().effect(sides.length(20).color("orange")).effect(DropShadow::new())),
        )
    };
    let (mean, _) =
        with(Extrude::new().vanishing_point(9000, 9000)).difference(&with(Extrude::new().angle(45)));
    assert!(mean < 0.15, "{mean}");
    let both = Extrude::new().angle(9).vanishing_point(0, 9);
    assert_says(refusal(scene(9, 9).layer(ring().effect(both))), &["angle", "vanishing_point"]);
}

#[test]
fn shading_a_page_of_text_is_paid_for_from_the_limit_on_work() {
    let page = Text::new("word ".repeat(2000)).size(14).in_box(0, 0, 1900, 1000);
    let scene = scene(1920, 1080).layer(page.effect(Extrude::new().vanishing_point(0, 0).length(5000)));
    let error = renderer().limits(Limits::new().work(4_000_000_000)).render(&scene).unwrap_err();
    assert_says(error, &["work", "extrusions"]);
}

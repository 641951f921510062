//! Frosted glass.

use std::ops::ControlFlow;

use glyphshade::*;

use crate::support::*;

const STRIPES: &str = "repeating-linear-gradient(70deg, black 0 9px, gold 9px 20px)";

fn pane(x: i32, y: i32) -> Shape {
    Shape::rect().in_box(x, y, 60, 40).fill_opacity(0).effect(BackdropBlur::new().blur(10))
}

fn page(paint: &str) -> Scene {
    scene(120, 80).system_fonts(false).layer(Shape::rect().in_box(0, 0, 120, 80).fill(paint))
}

/// This is the reference: it blurs `behind` by a Gaussian of sigma 5 where a pane lies, and mixes that in by `strength`.
fn reference_blur(behind: &Pixels, (left, top): (i32, i32), strength: f64) -> Pixels {
    let fold = |at: i32, length: i32| if at < 0 { -1 - at } else { at.min(2 * length - 1 - at) };
    let premultiplied =
        |[r, g, b, a]: [u8; 4]| [r, g, b, 255].map(|level| f64::from(level) * f64::from(a) / 255.0);
    let weight =
        |dx: i32, dy: i32| (-f64::from(dx * dx + dy * dy) / 50.0).exp() / (50.0 * std::f64::consts::PI);
    Pixels::from_fn(behind.width, behind.height, |x, y| {
        if !(left..left + 60).contains(&x) || !(top..top + 40).contains(&y) {
            return behind.at(x, y);
        }
        let mut sum = premultiplied(behind.at(x, y)).map(|level| level * (1.0 - strength));
        for (dx, dy) in (-20..=20).flat_map(|dx| (-20..=20).map(move |dy| (dx, dy))) {
            let pixel = premultiplied(behind.at(fold(x + dx, behind.width), fold(y + dy, behind.height)));
            for (total, channel) in sum.iter_mut().zip(pixel) {
                *total += channel * weight(dx, dy) * strength;
            }
        }
        [0, 1, 2, 3].map(|c| (sum[c] * if c < 3 { 255.0 / sum[3] } else { 1.0 }).round() as u8)
    })
}

#[test]
fn it_is_a_gaussian_of_what_is_below_mirrored_at_the_canvas() {
    for paint in [STRIPES, "repeating-linear-gradient(70deg, transparent 0 9px, teal 9px 20px)"] {
        let behind = draw(page(paint));
        for place in [(30, 20), (-9, 50), (70, 0)] {
            draw(page(paint).layer(pane(place.0, place.1)))
                .assert_near(&reference_blur(&behind, place, 1.0), 3.0);
        }
        let weak = Shape::rect()
            .in_box(30, 20, 60, 40)
            .fill_opacity(0)
            .effect(BackdropBlur::new().blur(10).opacity(0.4));
        for faint in [pane(30, 20).opacity(0.4), weak] {
            draw(page(paint).layer(faint)).assert_near(&reference_blur(&behind, (30, 20), 0.4), 3.0);
        }
    }
}

fn lens(x: i32, width: i32) -> Shape {
    let glass = BackdropBlur::new().blur(0).refraction(12);
    Shape::rect().in_box(x, -50, width, 180).fill_opacity(0).effect(glass)
}

#[test]
fn a_rim_shifts_the_backdrop_inwards_by_a_gaussian_of_the_distance() {
    // The level tells which column is seen. The lens runs off the top and the bottom, where it must have no rim.
    let ramp = || page("linear-gradient(90deg, black, #f0f0f0)");
    let drawn = draw(ramp().layer(lens(20, 80)));
    let shift = |inside: f64| 12.0 * (-inside * inside / 32.0).exp();
    let want = Pixels::from_fn(120, 80, |x, _| {
        let middle = f64::from(x) + 0.5;
        let moved = if (20..100).contains(&x) { shift(middle - 20.0) - shift(100.0 - middle) } else { 0.0 };
        let level = (2.0 * (middle + moved)).round() as u8;
        [level, level, level, 255]
    });
    drawn.assert_near(&want, 1.0);
    assert_eq!(draw(page(STRIPES).layer(lens(-50, 220))), draw(page(STRIPES)));
}

#[test]
fn a_span_or_a_clipped_layer_takes_a_style_of_glass_without_its_backdrop() {
    for style in ["glass", "frosted"] {
        let plain = || Text::new("<a>o</a>").size(60).at(60, 40);
        let in_span = plain().span("a", Span::new().style(style));
        let whole = Text::new("o").size(60).at(60, 40).style(style);
        let layers: [Layer; 3] =
            [in_span.into(), whole.clone().clip(true).into(), Group::new().layer(whole).clip(true).into()];
        for layer in layers {
            assert_ne!(draw(page("navy").layer(layer)), draw(page("navy")));
        }
    }
    assert_says(refusal(page("navy").layer(pane(0, 0).clip(true))), &["cannot have a backdrop-blur"]);
}

#[test]
fn it_sees_through_a_plain_group_and_not_out_of_an_isolated_one() {
    let want = draw(page(STRIPES).layer(pane(30, 20)));
    assert_eq!(draw(page(STRIPES).layer(Group::new().layer(pane(30, 20)))), want);
    let isolated = |group: Group| group.layer(pane(30, 20)).effect(Overlay::new().opacity(0));
    assert_eq!(draw(page(STRIPES).layer(isolated(Group::new()))), draw(page(STRIPES)));
    let card = || isolated(Group::new().layer(Shape::rect().in_box(0, 0, 120, 80).fill(STRIPES)));
    draw(scene(120, 80).layer(card())).assert_near(&want, 1.0);
    draw(scene(50, 33).layer(card())).assert_near(&want.crop(0, 0, 50, 33), 1.0);
}

#[test]
fn each_row_of_a_batch_is_blurred_anew() {
    let with = |words: &str| {
        let title = Text::new(words).size(40).at(60, 40).fill("white");
        page(STRIPES).layer(title.effect(Reflection::new())).layer(pane(30, 20).fill_opacity(0.2))
    };
    let rows = ["HH", "i", "WOW"];
    let mut bytes = Vec::new();
    let batch =
        Batch::new(Template::from(with("{{t}}")), Rows::from_records(rows.map(|words| [("t", words)])));
    batch.jobs(1).output(Format::Pam).stream(&RENDERER, &mut bytes, |_| ControlFlow::Continue(())).unwrap();
    assert!(bytes == rows.map(|words| render(with(words)).encode(Format::Pam).unwrap()).concat());
}

#[test]
fn a_scrim_is_judged_through_the_glass() {
    // The white lies beyond the pixels that contrast is read from, and reaches them only by the blur.
    let dark = Shape::rect().in_box(128, 78, 144, 44).fill("black");
    let glass = Shape::rect().in_box(0, 0, 400, 200).fill_opacity(0).effect(BackdropBlur::new().blur(80));
    let title = Text::new("Legible").size(30).at(200, 100).fill("white").min_contrast(5);
    let rendered = render(scene(400, 200).background("white").layer(dark).layer(glass).layer(title));
    let contrast = rendered.measurement().layers()[2].contrast().unwrap();
    assert!((5.0..5.5).contains(&contrast), "{contrast}");
}

//! Contours and noise.

use glyphshade::*;

use crate::support::*;

const SOFT: [&str; 6] = [
    "drop-shadow 0 0 30",
    "outer-glow 30",
    "inner-shadow 9 9 30",
    "inner-glow 30",
    "inner-glow 30 center",
    "satin 20 9 20 invert",
];

fn mask(spelt: &str, more: &str, x: i32) -> Pixels {
    let (kind, values) = spelt.split_once(' ').unwrap();
    let effect = Effect::parse(kind, &format!("{values} color=black {more}")).unwrap();
    alone(Shape::rect().in_box(x, 60, 150, 80).fill_opacity(0).effect(effect))
}

#[test]
fn a_mask_goes_through_its_contour() {
    // A natural spline through (0, 0), (1/2, 1) and (1, 0) is 3x - 4x³ as far as its peak.
    let arch = |x: f64| 3.0 * x.min(1.0 - x) - 4.0 * x.min(1.0 - x).powi(3);
    let curves: [(&str, &dyn Fn(f64) -> f64); 4] = [
        ("[[0, 0], [1, 0.5]]", &|x| x / 2.0),
        ("0 0, 0.5 1, 1 0", &arch),
        ("cone", &|x| 2.0 * x.min(1.0 - x)),
        ("0.25 0, 0.75 1", &|x| (2.0 * x - 0.5).clamp(0.0, 1.0)),
    ];
    for spelt in SOFT {
        let plain = mask(spelt, "", 100);
        for (contour, curve) in curves {
            let through =
                |x, y| [0, 0, 0, (curve(f64::from(plain.at(x, y)[3]) / 255.0) * 255.0).round() as u8];
            mask(spelt, &format!("contour={contour}"), 100)
                .assert_near(&Pixels::from_fn(400, 200, through), 3.0);
        }
    }
}

#[test]
fn a_contour_that_starts_high_shows_no_box() {
    let high = || Contour::new().point(0, 1).corner(0.5, 0.2).point(1, 1);
    let effects: [Effect; 3] = [
        DropShadow::new().blur(20).contour(high()).into(),
        OuterGlow::new().blur(20).intensity(3).contour(high()).into(),
        Bevel::new().size(12).style(BevelStyle::Emboss).contour(high()).into(),
    ];
    for effect in effects {
        let got = draw(Scene::new().padding(0).layer(Shape::rect().in_box(0, 0, 90, 90).effect(effect)));
        let is_side = |x, y| x == 0 || y == 0 || x == got.width - 1 || y == got.height - 1;
        let sides =
            Pixels::from_fn(got.width, got.height, |x, y| if is_side(x, y) { got.at(x, y) } else { [0; 4] });
        assert!(got.ink() > 8500.0 && sides.count(|pixel| pixel[3] > 2) == 0);
    }
}

#[test]
fn gloss_maps_the_light_before_it_is_split() {
    let with = |bevel: Bevel| alone(word("Og").fill("gray").effect(bevel.size(8)));
    with(Bevel::new().contour("linear")).assert_near(&with(Bevel::new()), 1.0);
    // At an altitude of 30 degrees, level ground has half the light.
    with(Bevel::new().contour([[0.0, 0.5], [1.0, 0.5]])).assert_near(&alone(word("Og").fill("gray")), 1.0);
    assert!(with(Bevel::new().contour("ring")).difference(&with(Bevel::new())).1 > 100.0);
}

#[test]
fn noise_keeps_the_mean_adds_nothing_outside_and_moves_with_the_layer() {
    for spelt in &SOFT[..5] {
        let smooth = mask(spelt, "", 100);
        let grainy = mask(spelt, "noise=1", 100);
        assert!(
            (grainy.ink() / smooth.ink() - 1.0).abs() < 0.02 && grainy.difference(&smooth).1 > 80.0,
            "{spelt}"
        );
        assert!(smooth.rgba.iter().zip(&grainy.rgba).all(|(smooth, grainy)| smooth[3] > 0 || grainy[3] <= 1));
        mask(spelt, "noise=1", 137).crop(37, 0, 363, 200).assert_near(&grainy.crop(0, 0, 363, 200), 3.0);
    }
}

#[test]
fn what_is_not_a_curve_is_refused() {
    for (contour, cause) in [
        (Contour::new(), "this has 0"),
        ([[0.0, 0.0]].into(), "this has 1"),
        ([[0.0, 0.0], [0.7, 1.0], [0.3, 0.0]].into(), "0.3 follows 0.7"),
        ([[0.5, 0.0], [0.5, 1.0]].into(), "x must increase"),
        ([[0.0, 0.0], [1.0, 255.0]].into(), "from 0 to 1"),
        ("0 0, 1".into(), "a point"),
        ("rng".into(), "ring"),
    ] {
        let error = refusal(scene(9, 9).layer(word("a").effect(Satin::new().contour(contour))));
        assert_says(error, &["effects[0].contour", cause]);
    }
}

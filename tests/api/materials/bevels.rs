use glyphshade::{Bevel, BevelProfile, BevelStyle, Group, Shape, Stroke};

use super::{assert_fixed_to_layer, supersampled};
use crate::support::*;

fn unlit(profile: BevelProfile) -> Bevel {
    Bevel::new().profile(profile).highlight("none").shadow("none")
}

/// This mirrors a paint whose red is (1 + x) / 2 and whose green is (1 + y) / 2.
fn showing_normals(bevel: Bevel) -> Bevel {
    let level = |place: i32| (place * 2 + 1) as u8;
    bevel.environment(Pixels::from_fn(128, 128, |x, y| [level(x), level(y), 0, 255]).picture())
}

fn normal_at(pixels: &Pixels, x: i32, y: i32) -> [f64; 2] {
    [0, 1].map(|channel| f64::from(pixels.at(x, y)[channel]) / 127.5 - 1.0)
}

fn ball(radius: f64, bevel: Bevel) -> Shape {
    Shape::ellipse()
        .in_box(70.0 - radius, 70.0 - radius, 2.0 * radius, 2.0 * radius)
        .fill("black")
        .effect(bevel)
}

/// Lists the pixels within 56 of the centre of a ball of the radius 60, each with a hemisphere's normal there.
fn hemisphere() -> impl Iterator<Item = (i32, i32, [f64; 3])> {
    (0..140 * 140).filter_map(|index| {
        let (x, y) = (index % 140, index / 140);
        let [across, down] = [x, y].map(|place| (f64::from(place) + 0.5 - 70.0) / 60.0);
        let from_centre = across.hypot(down);
        (from_centre < 56.0 / 60.0).then(|| (x, y, [across, down, (1.0 - from_centre * from_centre).sqrt()]))
    })
}

#[test]
fn an_inflated_disc_is_a_hemisphere() {
    let bevel = showing_normals(unlit(BevelProfile::Inflate));
    let as_pixels = Group::new().layer(Shape::ellipse().in_box(10, 10, 120, 120)).effect(bevel.clone());
    for pixels in [draw(scene(140, 140).layer(ball(60.0, bevel))), draw(scene(140, 140).layer(as_pixels))] {
        for (x, y, want) in hemisphere() {
            let got = normal_at(&pixels, x, y);
            assert!((got[0] - want[0]).hypot(got[1] - want[1]) < 0.03, "{got:?} is not {want:?}");
        }
    }
}

#[test]
fn a_huge_shape_is_inflated_whole_although_little_of_it_shows() {
    let bevel = showing_normals(unlit(BevelProfile::Inflate));
    let pixels = draw(scene(8, 8).layer(Shape::ellipse().in_box(-3150, -1260, 4200, 4200).effect(bevel)));
    let [x, y] = normal_at(&pixels, 4, 4);
    assert!((x - 0.5).abs() < 0.015 && (y + 0.4).abs() < 0.015, "{x} {y}");
}

#[test]
fn an_inflated_surface_does_not_depend_on_the_part_that_is_drawn() {
    let bevel = Bevel::new()
        .profile(BevelProfile::Inflate)
        .specular(1)
        .environment("linear-gradient(white 50%, navy 50%)");
    for style in [BevelStyle::Inner, BevelStyle::Stroke] {
        let star = |x, y| Shape::star().in_box(x, y, 120, 70).effect(Stroke::new().width(7));
        assert_fixed_to_layer(|x, y| star(x, y).effect(bevel.clone().style(style)).into());
    }
}

#[test]
fn a_specular_highlight_follows_blinn_and_phong() {
    let bevel = unlit(BevelProfile::Inflate).angle(200).altitude(40).specular(0.8).shininess(25);
    let pixels = draw(scene(140, 140).layer(ball(60.0, bevel)));
    let (angle, lean) = (200f64.to_radians(), 25f64.to_radians());
    let halfway = [-angle.cos() * lean.sin(), -angle.sin() * lean.sin(), lean.cos()];
    for (x, y, normal) in hemisphere() {
        let cosine: f64 = normal.iter().zip(halfway).map(|(a, b)| a * b).sum();
        let (got, want) = (f64::from(pixels.at(x, y)[0]), 255.0 * 0.8 * cosine.max(0.0).powi(25));
        assert!((got - want).abs() < 4.0, "{got} is not {want}");
    }
}

#[test]
fn a_highlight_thinner_than_a_pixel_does_not_break_into_beads() {
    let bevel = unlit(BevelProfile::Inflate).angle(97).altitude(50).specular(1).shininess(600);
    let rod = Shape::rect().in_box(-40, 16, 140, 9).rotate(7).fill("black").effect(bevel);
    let [once, larger] = [1, 6].map(|factor| supersampled(60, 40, rod.clone(), factor));
    let light = |pixels: &Pixels, x: i32| (0..40).map(|y| f64::from(pixels.at(x, y)[0])).sum::<f64>();
    for x in 0..60 {
        let share = light(&once, x) / light(&larger, x);
        assert!((0.75..1.3).contains(&share), "column {x} has {share} of its light");
    }
}

#[test]
fn an_environment_lies_on_the_slope_alone_and_under_the_light() {
    let square = |bevel: Bevel| alone(Shape::rect().in_box(60, 60, 80, 80).fill("black").effect(bevel));
    let outer = square(
        unlit(BevelProfile::Chisel).style(BevelStyle::Outer).size(10).environment("red").specular(0.01),
    );
    assert_color(outer.at(55, 100), [255, 0, 0, 255]);
    assert_eq!((outer.at(100, 100), outer.at(47, 100)[3]), ([0, 0, 0, 255], 0));

    let mirrored = square(Bevel::new().size(10).environment("white").environment_opacity(0.4));
    mirrored.assert_near(
        &alone(Shape::rect().in_box(60, 60, 80, 80).fill("#666").effect(Bevel::new().size(10))),
        1.0,
    );
}

#[test]
fn a_large_round_bevel_has_no_crease() {
    let bevel = showing_normals(unlit(BevelProfile::Round).size(70).depth(0.5));
    let pixels = alone(Shape::rect().in_box(20, 60, 360, 80).effect(bevel));
    // A crease down the middle would turn the normal by 0.8 within a few pixels.
    for y in 65..135 {
        let turn = normal_at(&pixels, 200, y + 1)[1] - normal_at(&pixels, 200, y)[1];
        assert!((-0.02..0.06).contains(&turn), "{turn} at {y}");
    }
}

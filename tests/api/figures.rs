//! Stars, and pictures that are rounded, trimmed or give the canvas its size.

use glyphshade::*;

use crate::support::*;

#[test]
fn a_star_has_its_area_and_turns_about_its_middle() {
    for (points, inner) in [(5, 0.5), (8, 0.7), (3, 0.2)] {
        let star = Shape::star().points(points).inner(inner).in_box(110, 10, 180, 180);
        let got = alone(star.clone());
        let sector = std::f64::consts::PI / f64::from(points);
        assert!((got.ink() / (f64::from(points) * inner * sector.sin() * 90.0 * 90.0) - 1.0).abs() < 0.002);
        assert!(got.at(200, 16)[3] > 0 && got.at(200, 9)[3] == 0);
        alone(star.rotate(360.0 / f64::from(points))).assert_near(&got, 1.0);
    }
    assert_says(refusal(scene(9, 9).layer(Shape::star().points(2))), &["points", "from 3 to 1000"]);
    assert_says(refusal(scene(9, 9).layer(Shape::rect().inner(0.3))), &["inner", "only a star"]);
}

fn red_within(left: i32, top: i32, right: i32, bottom: i32) -> Picture {
    let is_red = |x, y| (left..right).contains(&x) && (top..bottom).contains(&y);
    Pixels::from_fn(60, 40, |x, y| if is_red(x, y) { [255, 0, 0, 255] } else { [0; 4] }).picture()
}

#[test]
fn a_rounded_picture_has_the_edge_of_a_rounded_rect() {
    for angle in [0, 20] {
        let picture = Image::from(red_within(0, 0, 60, 40)).fit(Fit::Cover).in_box(100.5, 50.3, 180, 100);
        let rect = Shape::rect().fill("red").in_box(100.5, 50.3, 180, 100);
        alone(picture.radius("0.3em").rotate(angle)).assert_near(&alone(rect.radius(30).rotate(angle)), 1.0);
    }
}

#[test]
fn a_trimmed_picture_is_placed_by_its_ink_and_keeps_a_sharp_edge() {
    let logo = || Image::from(red_within(7, 3, 47, 23)).trim(true);
    alone(logo().in_box(0, 0, 400, 200)).assert_near(&alone(Shape::rect().fill("red")), 0.0);
    assert_eq!(alone(logo().at(0, 0).anchor(Anchor::TopLeft)).bounds(), [0, 0, 40, 20]);
    assert_eq!(alone(Image::from(red_within(0, 0, 0, 0)).trim(true)).ink(), 0.0);
}

#[test]
fn the_canvas_can_take_the_size_of_each_rows_background() {
    let sized = || Scene::new().canvas_named("background");
    assert_eq!(render(sized().scale(2).background(red_within(0, 0, 1, 1))).measurement().canvas(), (120, 80));
    assert_says(refusal(sized().background("red")), &["canvas", "a picture"]);

    let template =
        Template::from(sized().background(Paint::image("{{photo}}")).layer(Shape::ellipse()).scale(0.1));
    let photos = ["gem.png", "coffee.jpg"]
        .map(|name| repository("examples/pictures").join(name).display().to_string());
    let rows = Rows::from_records(photos.iter().map(|photo| [("photo", photo.clone())]));
    let mut bytes = Vec::new();
    let batch = Batch::new(template.clone(), rows).jobs(1).output(Format::Png);
    batch.stream(&RENDERER, &mut bytes, |_| std::ops::ControlFlow::Continue(())).unwrap();
    let one = |photo: String| {
        render(template.clone().set("photo", photo).to_scene().unwrap()).encode(Format::Png).unwrap()
    };
    assert!(bytes == photos.map(one).concat());
}

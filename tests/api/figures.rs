//! Stars, and pictures that are rounded, trimmed or give the canvas its size.

use glyphshade::*;

use crate::support::*;

#[test]
fn a_star_has_its_area_and_turns_about_its_middle() {
    for (points, inner) in [(5, 0.5), (8, 0.7), (3, 0.2)] {
        let star = Shape::star().points(points).inner(inner).in_box(110, 10, 180, 180);
        let (got, sector) = (alone(star.clone()), std::f64::consts::PI / f64::from(points));
        assert!((got.ink() / (f64::from(points) * inner * sector.sin() * 90.0 * 90.0) - 1.0).abs() < 0.002);
        assert!(got.at(200, 16)[3] > 0 && got.at(200, 9)[3] == 0);
        alone(star.rotate(360.0 / f64::from(points))).assert_near(&got, 1.0);
    }
    assert_says(refusal(scene(9, 9).layer(Shape::star().points(2))), &["points", "from 3 to 1000"]);
    assert_says(refusal(scene(9, 9).layer(Shape::rect().inner(0.3))), &["inner", "only a star"]);
}

//! Shapes that are drawn as lines.

use std::f64::consts::PI;

use glyphshade::*;

use crate::support::*;

const LEVEL: &str = "M50 100H350";

fn line(path: &str, pen: impl Into<Pen>) -> Pixels {
    alone(Shape::path(path).line(pen))
}

#[test]
fn a_line_keeps_its_coordinates_and_has_its_caps() {
    for (cap, left, ends) in
        [(LineCap::Butt, 50, 0.0), (LineCap::Square, 40, 400.0), (LineCap::Round, 40, PI * 100.0)]
    {
        let drawn = line(LEVEL, Pen::new(20).cap(cap));
        assert_eq!(drawn.bounds(), [left, 90, 400 - left, 110], "{cap:?}");
        assert!((drawn.ink() - 6000.0 - ends).abs() < 2.0, "{cap:?} has {} px of ink", drawn.ink());
    }
}

#[test]
fn a_corner_has_its_join() {
    let ink = |join| line("M50 50H150V150", Pen::new(20).cap(LineCap::Butt).join(join)).ink();
    for (join, corner) in [(LineJoin::Miter, 100.0), (LineJoin::Round, PI * 25.0), (LineJoin::Bevel, 50.0)] {
        assert!((ink(join) - 3900.0 - corner).abs() < 1.0, "{join:?}");
    }
}

#[test]
fn a_box_or_a_point_places_a_line() {
    let pen = || Pen::new(10).cap(LineCap::Butt);
    assert_eq!(alone(Shape::path(LEVEL).line(pen()).in_box(20, 20, 100, 40)).bounds(), [20, 35, 120, 45]);
    let at_point = Shape::path(LEVEL).line(pen()).at(0, 0).anchor(Anchor::TopLeft);
    assert_eq!(alone(at_point).bounds(), [0, 0, 300, 10]);
}

#[test]
fn dashes_start_along_the_top_of_a_rect() {
    let pen = Pen::new(4).cap(LineCap::Butt).dash([30, 1000]);
    assert_eq!(
        alone(Shape::rect().in_box(50, 50, 200, 100).radius(20).line(pen)).bounds(),
        [70, 48, 100, 52]
    );
}

#[test]
fn a_loop_that_is_narrower_than_its_line_has_no_hole() {
    let disc = alone(Shape::ellipse().in_box(190, 90, 20, 20).line(60));
    disc.assert_near(&alone(Shape::ellipse().in_box(160, 60, 80, 80)), 12.0);
}

#[test]
fn an_arrows_tip_is_the_paths_end_whatever_the_cap() {
    for cap in [LineCap::Round, LineCap::Square] {
        let drawn = line(LEVEL, Pen::new(10).cap(cap).start(LineEnd::Arrow).end(LineEnd::Arrow));
        let [left, top, right, _] = drawn.bounds();
        assert_eq!([left, right], [50, 350]);
        assert!(top < 85);
        // The head and the line overlap, and must add up there.
        assert!((54..346).all(|x| drawn.at(x, 100)[3] == 255));
    }
}

#[test]
fn an_arrow_moves_no_dash() {
    let dashed = |start| line(LEVEL, Pen::new(6).dash([14, 16]).start(start)).crop(100, 0, 300, 200);
    dashed(LineEnd::Arrow).assert_near(&dashed(LineEnd::None), 2.0);
}

#[test]
fn a_dot_lies_about_the_paths_end() {
    let [left, top, _, bottom] = line(LEVEL, Pen::new(8).start(LineEnd::Dot)).bounds();
    assert!(bottom - top > 16 && 50 - left == 100 - top);
}

#[test]
fn scale_enlarges_a_line_with_its_heads_and_dashes() {
    let arrow = Shape::path("M50 150Q200 0 350 120").line(Pen::new(3).dash([9, 9]).end(LineEnd::Arrow));
    let doubled = draw(scene(400, 200).scale(2).layer(arrow.clone()));
    assert!((doubled.ink() / alone(arrow).ink() - 4.0).abs() < 0.02);
}

#[test]
fn a_dash_too_fine_to_see_is_solid_or_refused() {
    let fine = Pen::new(10).dash([0.001]);
    assert_eq!(line(LEVEL, fine.clone()), line(LEVEL, 10));
    let error = refusal(scene(400, 200).layer(Shape::path(LEVEL).line(fine.cap(LineCap::Butt))));
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_says(error, &["line.dash", "too fine"]);
}

#[test]
fn a_level_path_has_no_em() {
    assert_says(refusal(scene(400, 200).layer(Shape::path(LEVEL).line("0.1em"))), &["line.width", "pixels"]);
}

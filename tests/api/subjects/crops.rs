//! The crops that keep a subject in view, and the ways to write its boxes.

use super::*;

fn is_red(pixel: [u8; 4]) -> bool {
    pixel[0] > 127 && pixel[3] > 127
}

fn square(photo: Paint) -> Pixels {
    draw(scene(100, 100).background(photo))
}

#[test]
fn a_crop_keeps_all_of_a_subject_that_fits_however_it_is_written() {
    let boxes = [[265, 20, 15, 50], [320, 30, 35, 50]];
    let photo = boxes_on_black([400, 100], &boxes, RED);
    let matte = boxes_on_black([400, 100], &boxes, WHITE);
    let paint = || Paint::from(photo.clone());
    for paint in [
        paint().subject(matte.clone()),
        paint().matte(matte),
        paint().subject([0.6625, 0.2, 0.225, 0.6]),
        paint().subject(vec![[0.6625, 0.2, 0.0375, 0.5], [0.8, 0.3, 0.0875, 0.5]]),
        paint().subject("66.25% 20% 22.5% 60%"),
        paint().subject("[[265px, 20px, 15px, 50px], [320px, 30px, 35px, 50px]]"),
    ] {
        assert_eq!(square(paint).count(is_red), 2500);
    }
    for nothing in [Subject::from(""), "none".into(), "[]".into(), Vec::new().into()] {
        assert_eq!(square(paint().subject(nothing)), square(paint()));
    }
}

#[test]
fn a_rows_list_of_boxes_is_a_subject() {
    let photo = boxes_on_black([400, 100], &[[320, 30, 35, 50]], RED);
    let template = Template::from(scene(100, 100).background(Paint::from(photo).subject("{{faces}}")));
    let row = serde_json::json!({ "faces": [[0.8, 0.3, 0.05, 0.5], [0.85, 0.3, 0.05, 0.5]] });
    assert_eq!(draw(template.set_row(&row).unwrap().to_scene().unwrap()).count(is_red), 1750);
}

#[test]
fn a_tall_subject_keeps_its_top_with_headroom_unless_there_is_a_focus() {
    let photo = portrait([100, 400], &[[30, 120, 40, 270]]);
    let [_, top, ..] = square(photo.clone()).bounds_of(is_red);
    assert!((4..=9).contains(&top), "{top}");
    assert_eq!(square(photo.focus(0.5, 1)).bounds_of(is_red), [30, 0, 70, 90]);
}

#[test]
fn a_wide_subject_keeps_its_head() {
    // An animal stands sideways, with its head at the right end.
    let got = square(portrait([400, 100], &[[40, 50, 300, 50], [290, 5, 50, 45]]));
    let [left, _, right, _] = got.crop(0, 0, 100, 45).bounds_of(is_red);
    assert!(right - left >= 49 && right < 95, "{left} to {right}");
}

#[test]
fn a_speck_in_a_matte_does_not_move_the_crop() {
    let subject = [300, 10, 60, 90];
    assert_eq!(
        square(portrait([400, 100], &[subject, [10, 10, 4, 4]])),
        square(portrait([400, 100], &[subject]))
    );
}

#[test]
fn a_subject_is_in_fractions_of_the_untrimmed_picture() {
    let color = |x| if (340..380).contains(&x) { RED } else { BLACK };
    let photo = Pixels::from_fn(800, 100, |x, _| if x < 400 { color(x) } else { [0; 4] }).picture();
    let layer = Image::from(photo).trim(true).fit(Fit::Cover).subject([0.425, 0.0, 0.05, 1.0]);
    assert_eq!(draw(scene(100, 100).layer(layer)).count(is_red), 4000);
}

#[test]
fn a_box_outside_the_picture_is_refused_but_a_face_may_run_off_its_edge() {
    let with = |subject: &str| scene(9, 9).background(Paint::from(chart(|_, _| 255)).subject(subject));
    for (subject, cause) in [
        ("0.8 0.2 0.5 0.5", "outside the picture"),
        ("10 10 40 40", "\"120px\""),
        ("100px 0px 40px 40px", "96 × 60"),
        ("0.5 0.5 0 0.2", "no area"),
        ("0.1 0.2 0.3", "3 numbers"),
    ] {
        assert_says(refusal(with(subject)), &["background.subject", cause]);
    }
    assert_ne!(draw(with("-5px -5px 30px 30px")), draw(with("none")));
}

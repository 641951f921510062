//! Layers that keep clear of a subject.

use super::*;

const CANVAS: [i32; 2] = [320, 180];
const WORDS: &str = "Ten tips for better sleep";

fn green(words: &str) -> Text {
    Text::new(words).fill("lime").min_size(4).min_contrast(1)
}

fn page(subjects: &[[i32; 4]]) -> Scene {
    scene(320, 180).padding(12).background(portrait(CANVAS, subjects))
}

fn size_of(rendered: &Rendered) -> f64 {
    rendered.measurement().layers().last().unwrap().size().unwrap()
}

fn ink_bounds(rendered: &Rendered) -> [i32; 4] {
    Pixels::from(rendered.picture()).bounds_of(|pixel| pixel[1] > 0)
}

#[test]
fn text_takes_the_clearing_in_which_it_is_largest() {
    for (words, subjects, [x, y, width, height]) in [
        (WORDS, &[[200, 24, 104, 156]][..], [12, 12, 188, 156]),
        (WORDS, &[[0, 0, 72, 180], [248, 0, 72, 180]], [72, 12, 176, 156]),
        // The left part has more area, but the top suits one long word.
        ("Extraordinary", &[[176, 76, 120, 104]], [12, 12, 296, 64]),
    ] {
        let got = render(page(subjects).layer(green(words).avoid(true)));
        let best = render(page(subjects).layer(green(words).in_box(x, y, width, height)));
        assert!(size_of(&got) > 0.88 * size_of(&best), "{} against {}", size_of(&got), size_of(&best));
        let [left, top, right, bottom] = ink_bounds(&got);
        assert!(left >= x - 1 && top >= y - 1 && right <= x + width + 1 && bottom <= y + height + 1);
        assert_eq!(got.warnings(), []);
    }
}

#[test]
fn the_search_comes_near_the_best_of_all_the_rectangles_beside_a_slope() {
    // The subject is the triangle under the diagonal from the bottom left to the top right.
    let slope = Pixels::from_fn(320, 180, |x, y| if x * 9 + y * 16 > 2880 { WHITE } else { BLACK }).picture();
    let page = || scene(320, 180).padding(0).background(Paint::from(slope.clone()).subject(slope.clone()));
    for words in ["Hi", "Extraordinary", WORDS, "One of us is up to no good at all"] {
        // Each of these rectangles keeps 8 px from the slope, across and down.
        let in_corner = |width: i32| {
            let text = green(words).in_box(0, 0, width, (2880 - (width + 8) * 9) / 16 - 8);
            size_of(&render(scene(1, 1).layer(text)))
        };
        let best = (60..=260).step_by(10).map(in_corner).fold(0.0, f64::max);
        let got = size_of(&render(page().layer(green(words).avoid(true))));
        assert!(got > 0.92 * best, "{words}: {got} against {best}");
    }
}

#[test]
fn a_layer_that_is_clear_already_stays_as_it_is() {
    let text = green("Hi").max_size(30).align(Align::Left);
    for page in [page(&[[200, 24, 104, 156]]), page(&[]), scene(320, 180)] {
        assert_eq!(draw(page.clone().layer(text.clone().avoid(true))), draw(page.layer(text.clone())));
    }
}

#[test]
fn stacks_groups_and_turned_layers_avoid_a_picture_wherever_it_is_placed() {
    // Once the picture is flipped, its subject takes x from 180 to 300.
    let photo = Image::from(boxes_on_black([10, 10], &[], RED)).subject([0.0, 0.0, 0.6, 1.0]);
    let photo = photo.fit(Fit::Stretch).in_box(100, 0, 200, 180).flip(Flip::Horizontal);
    let stack = || Group::new().stack(Stack::Vertical).gap(4).layer(green("Better")).layer(green("sleep"));
    let layers: [Layer; 5] = [
        stack().avoid(true).into(),
        stack().in_box(10, 10, 300, 160).rotate(-8).avoid(true).into(),
        green(WORDS).rotate(10).avoid(true).into(),
        Group::new().layer(green(WORDS).avoid(true)).into(),
        Group::new().layer(green(WORDS)).background("green").padding(4, 4).avoid(true).into(),
    ];
    for layer in layers {
        let got = render(scene(320, 180).padding(10).layer(Group::new().layer(photo.clone())).layer(layer));
        let [left, _, right, _] = ink_bounds(&got);
        assert!(right <= 180 && right - left > 100, "{left} to {right}");
        assert_eq!(got.warnings(), []);
    }
}

#[test]
fn the_outline_of_a_cut_out_is_avoided_too() {
    let cut_out = Image::from(boxes_on_black(CANVAS, &[], RED)).matte(boxes_on_black(
        CANVAS,
        &[[220, 0, 100, 180]],
        WHITE,
    ));
    let outlined = cut_out.effect(Stroke::new().width(30).color("red"));
    let got = render(
        scene(320, 180).padding(10).layer(outlined).layer(green(WORDS).align(Align::Right).avoid(true)),
    );
    assert!((170..=190).contains(&ink_bounds(&got)[2]));
}

#[test]
fn a_gap_that_holds_only_tiny_text_is_no_room() {
    let got = render(page(&[[48, 0, 272, 180]]).layer(green(WORDS).avoid(true)));
    assert_eq!(kinds(&got), [WarningKind::Subject]);
    assert!(size_of(&got) > 16.0);
}

#[test]
fn with_no_room_there_is_a_warning_and_the_head_is_spared() {
    let got = render(page(&[[4, 4, 312, 176]]).layer(green(WORDS).avoid(true)));
    assert_eq!(kinds(&got), [WarningKind::Subject]);
    assert!(ink_bounds(&got)[1] > 135);
}

#[test]
fn a_layer_that_cannot_move_is_refused() {
    let text = || green(WORDS).avoid(true);
    let cases: [(Layer, _); 3] = [
        (text().at(9, 9).into(), "needs a \"box\""),
        (Group::new().stack(Stack::Vertical).layer(text()).into(), "to the stack"),
        (Group::new().rotate(5).layer(text()).into(), "group is turned"),
    ];
    for (layer, cause) in cases {
        assert_says(refusal(page(&[[200, 24, 104, 156]]).layer(layer)), &["avoid", cause]);
    }
}

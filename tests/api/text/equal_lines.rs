//! `size = "fit-lines"`.

use glyphshade::*;

use crate::support::*;

const POSTER: &str = "END OF SEASON\nSale\njust this weekend";

fn poster(words: &str, height: u32) -> Text {
    Text::new(words).size("fit-lines").fill("white").in_box(50, 20, 500, height)
}

/// Returns the bounds of each band of ink, from the top. A letter's dot is not a band.
fn bands(pixels: &Pixels, min_gap: usize) -> Vec<[i32; 4]> {
    let inked: Vec<_> =
        (0..pixels.height).filter(|&y| (0..pixels.width).any(|x| pixels.at(x, y)[3] > 0)).collect();
    let band = |rows: &[i32]| {
        let top = rows[0];
        let bottom = rows[rows.len() - 1] + 1;
        let [left, _, right, _] = pixels.crop(0, top, pixels.width, bottom - top).bounds();
        [left, top, right, bottom]
    };
    inked.chunk_by(|a, b| b - a <= min_gap as i32).map(band).collect()
}

#[test]
fn lines_are_equally_wide_and_evenly_apart_and_fill_the_box() {
    for (height, spacing) in [(560, 0), (200, 0), (560, 6)] {
        let lines = bands(&draw(scene(600, 600).layer(poster(POSTER, height).letter_spacing(spacing))), 2);
        let [first, second, third] = lines[..] else { panic!("{lines:?}") };
        assert!(lines.iter().all(|line| (line[0] - first[0]).abs() <= 1 && (line[2] - first[2]).abs() <= 1));
        assert!((second[1] - first[3] - (third[1] - second[3])).abs() <= 1, "{lines:?}");
        let width = first[2] - first[0];
        let tall = third[3] - first[1];
        assert!(
            width <= 502 && tall <= height as i32 + 2 && (width >= 499 || tall >= height as i32 - 1),
            "{lines:?}"
        );
        assert!((first[1] + third[3] - 40 - height as i32).abs() <= 1, "it is not centred: {lines:?}");
    }
}

#[test]
fn columns_are_equally_long() {
    let drawn =
        draw(scene(600, 600).layer(poster("设计入门\n封面\n学会设计封面", 400).writing(Writing::Vertical)));
    let columns = bands(&Pixels::from_fn(600, 600, |x, y| drawn.at(y, x)), 5);
    assert_eq!(columns.len(), 3, "{columns:?}");
    assert!(
        columns.iter().all(|column| (column[0] - 20).abs() <= 1 && (column[2] - 420).abs() <= 1),
        "{columns:?}"
    );
}

#[test]
fn one_paragraph_takes_the_breaks_that_cover_most_of_the_box() {
    let count = |text: Text| measure(text).lines().len();
    let words = "THE BIG SUMMER SALE STARTS TODAY";
    assert_eq!([30, 110].map(|height| count(poster(words, height))), [1, 2]);
    assert!(count(poster(words, 800)) >= 5);
    assert_eq!([count(poster(words, 800).max_lines(3)), count(poster(words, 800).wrap(Wrap::None))], [3, 1]);
}

#[test]
fn the_size_is_the_smallest_lines_and_the_bounds_hold_for_every_line() {
    let smallest =
        measure(Text::new("just this weekend").max_lines(1).align(Align::Left).in_box(0, 0, 500, 500));
    assert!((measure(poster(POSTER, 560)).size().unwrap() / smallest.size().unwrap() - 1.0).abs() < 0.01);

    let capped = bands(&draw(scene(600, 600).layer(poster("HHHHHHHHHH\nH", 560).max_size(100))), 2);
    assert!((72..=74).contains(&(capped[1][3] - capped[1][1])), "{capped:?}");
    let cramped = render(scene(600, 600).layer(poster(POSTER, 100).min_size(40)));
    assert_eq!(cramped.warnings()[0].kind(), WarningKind::Overflow);
}

#[test]
fn strokes_plates_and_rules_follow_each_lines_size() {
    let text = poster("<u>HH</u>\nHHHHHHHH", 560).span("u", Span::new().underline(true));
    for text in [text.clone().effect(Stroke::new().width("0.1em")), text.clone().highlight(Highlight::new())]
    {
        let [left, _, right, _] = draw(scene(600, 600).layer(text)).bounds();
        assert!((49..=51).contains(&left) && (549..=551).contains(&right), "{left} {right}");
    }
    let rule = bands(&draw(scene(600, 600).layer(text.line_height(3))), 2)[1];
    assert!(rule[2] - rule[0] > 490 && rule[3] - rule[1] > 15, "{rule:?}");
}

#[test]
fn it_needs_a_box_and_straight_lines() {
    assert_says(refusal(Scene::new().layer(Text::new("Hi").size("fit-lines"))), &["size", "needs a"]);
    assert_says(refusal(scene(600, 600).layer(poster("Hi", 100).arc(30))), &["arc", "fit-lines", "not both"]);
}

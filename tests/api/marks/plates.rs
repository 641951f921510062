//! Highlights and groups' plates that are no rectangles.

use glyphshade::*;

use crate::support::*;

const FILLED: [PlateShape; 4] =
    [PlateShape::Brush, PlateShape::Ribbon, PlateShape::Burst, PlateShape::Bubble];

fn title(words: &str) -> Text {
    Text::new(words).size(24).at(200, 90)
}

/// Draws a text on a red plate in both ways: with a highlight, and in a group.
fn on_plates(text: Text, shape: PlateShape, seed: u32) -> [Pixels; 2] {
    let highlight = Highlight::new().color("red").shape(shape).seed(seed).padding(0, 0);
    let group = Group::new().layer(text.clone()).background("red").padding(0, 0);
    [alone(text.highlight(highlight)), alone(group.plate(GroupPlate::new(shape).seed(seed)))]
}

/// Lists the alpha of a plate under each pixel of a text's ink.
fn under_ink(text: &Text, plate: &Pixels) -> Vec<u8> {
    let ink = alone(text.clone());
    ink.rgba.iter().zip(&plate.rgba).filter(|(ink, _)| ink[3] == 255).map(|(_, plate)| plate[3]).collect()
}

#[test]
fn a_plate_holds_all_ink_even_with_no_padding_and_a_ring_touches_none() {
    for text in [title("I"), title("Égypt, quickly\nof\nWIDE gypsy"), title("Arched over").arc(90)] {
        for shape in FILLED {
            for plate in on_plates(text.clone().fill("transparent"), shape, 5) {
                assert!(under_ink(&text, &plate).iter().all(|&alpha| alpha > 230), "{shape:?}");
            }
        }
        for ring in on_plates(text.clone().fill("transparent"), PlateShape::Ring, 5) {
            assert!(ring.ink() > 50.0 && under_ink(&text, &ring).iter().all(|&alpha| alpha == 0));
        }
    }
}

#[test]
fn a_seed_decides_the_irregular_shapes() {
    for shape in [PlateShape::Brush, PlateShape::Ring, PlateShape::Burst] {
        let [first, again, second] = [1, 1, 2].map(|seed| on_plates(title("Sale"), shape, seed));
        assert!(first == again && first[0] != second[0] && first[1] != second[1], "{shape:?}");
    }
}

#[test]
fn a_ribbons_ends_are_darker_than_its_band() {
    for ribbon in on_plates(title("Sale").fill("transparent"), PlateShape::Ribbon, 0) {
        assert_eq!(ribbon.at(200, 90), [255, 0, 0, 255]);
        assert_color(ribbon.at(172, 95), [204, 0, 0, 255]);
    }
}

#[test]
fn a_tail_reaches_its_point_also_when_the_layer_turns() {
    for turn in [0, 30] {
        let highlighted = title("Hello").rotate(turn).highlight(Highlight::new().tail(380, 190));
        let plate = GroupPlate::new(PlateShape::Burst).tail(380, 190);
        let group =
            Group::new().layer(title("Hello")).background("red").plate(plate).at(150, 70).rotate(turn);
        let span = title("<a>Hello</a>")
            .span("a", Span::new().rise(9).rotate(turn).highlight(Highlight::new().tail(380, 190)));
        for drawn in [alone(highlighted), alone(group), alone(span)] {
            let [.., right, bottom] = drawn.bounds();
            assert!((378..=380).contains(&right) && (188..=190).contains(&bottom), "{right}, {bottom}");
        }
    }
}

#[test]
fn a_bubble_has_a_short_tail_unless_it_is_told_otherwise() {
    let bubble = |flag| alone(Layer::from(title("Hello")).set("highlight", flag).unwrap());
    assert!(bubble("bubble").bounds()[3] > bubble("bubble tail=none").bounds()[3] + 10);
    assert_eq!(bubble("bubble tail=200 90"), bubble("bubble tail=none"));
    let ring = title("Hello").highlight(Highlight::new().shape(PlateShape::Ring).tail(0, 0));
    assert_says(refusal(scene(400, 200).layer(ring)), &["highlight.tail", "bubble"]);
}

#[test]
fn fitting_keeps_a_shaped_plate_in_the_box() {
    for shape in FILLED.into_iter().chain([PlateShape::Ring]) {
        for words in ["SALE", "Everything must go by Sunday"] {
            let highlighted = Text::new(words).justify(true).highlight(Highlight::new().shape(shape));
            let group = Group::new().layer(Text::new(words)).background("red").padding(6, 6).plate(shape);
            for drawn in [alone(highlighted.in_box(50, 20, 300, 160)), alone(group.in_box(50, 20, 300, 160))]
            {
                let bounds @ [left, top, right, bottom] = drawn.bounds();
                assert!(left >= 49 && top >= 19 && right <= 351 && bottom <= 181, "{shape:?}: {bounds:?}");
                assert!(right - left > 240 || bottom - top > 125, "{shape:?}: {bounds:?}");
            }
        }
    }
}

#[test]
fn a_plate_follows_new_words_within_the_same_frame() {
    let ring = |words: &str| {
        let layer = Text::new(words).size(24).in_box(0, 0, 400, 200);
        scene(400, 200).layer(Group::new().layer(layer).background("red").plate(PlateShape::Ring))
    };
    let kept = renderer();
    for words in ["nu", "nu", "nu", "un", "up"] {
        assert_eq!(
            kept.render(&ring(words)).unwrap().picture(),
            renderer().render(&ring(words)).unwrap().picture()
        );
    }
}

#[test]
fn a_groups_plate_needs_a_background() {
    let group = Group::new().layer(title("Sale")).plate(PlateShape::Burst);
    assert_says(refusal(scene(400, 200).layer(group)), &["plate", "background"]);
}

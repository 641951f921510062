//! A group's background and padding.

use glyphshade::*;

use crate::support::*;

fn bar(width: i32, height: i32) -> Shape {
    Shape::rect().in_box(0, 0, width, height).fill("red")
}

#[test]
fn a_plate_hugs_its_layers_and_takes_the_groups_effects() {
    let bars = || Group::new().stack(Stack::Vertical).gap(10).layer(bar(200, 40)).layer(bar(120, 60));
    let plated =
        bars().background("blue").padding(30, 20).radius(16).effect(DropShadow::new().offset(9, 9).blur(8));
    let plate = Shape::rect().in_box(70, 25, 260, 150).fill("blue").radius(16);
    let want =
        draw(scene(400, 200).layer(plate.effect(DropShadow::new().offset(9, 9).blur(8))).layer(bars()));
    alone(plated.clone()).assert_near(&want, 2.0);
    assert_eq!(measure(plated).layers().len(), 2);
    assert_eq!(alone(bars().background("blue")).bounds(), [76, 21, 324, 179]);
}

#[test]
fn a_plates_height_does_not_depend_on_the_letters() {
    let height = |words: &str| {
        let chip = Group::new().background("navy").padding("1em", "0.5em").layer(word(words).size(40));
        let [_, top, _, bottom] = alone(chip).bounds();
        [top, bottom]
    };
    assert_eq!(height("ace"), height("Hjgy"));
    assert_eq!(height("H"), [86, 145]);
}

#[test]
fn fitted_text_leaves_room_for_its_plate() {
    // Room for a padding in em is made before the em is known.
    for (across, down, least) in [("30", "20", 298), ("0.3em", "0.25em", 270)] {
        let group = Group::new().in_box(50, 20, 300, 160).background("navy").padding(across, down);
        let [left, top, right, bottom] = alone(group.layer(Text::new("HH HH HH").font("Anton"))).bounds();
        assert!(left >= 49 && right <= 351 && top >= 19 && bottom <= 181, "{left} {top} {right} {bottom}");
        assert!(right - left >= least, "{left} {top} {right} {bottom}");
    }
}

#[test]
fn padding_alone_takes_room_and_an_empty_group_takes_none() {
    let row = |middle: Group| {
        let row =
            Group::new().stack(Stack::Horizontal).gap(0).layer(bar(20, 20)).layer(middle).layer(bar(20, 20));
        let [left, _, right, _] = alone(row).bounds();
        right - left
    };
    assert_eq!(row(Group::new().padding(15, 0).layer(bar(10, 10))), 80);
    assert_eq!(row(Group::new().background("blue").layer(Text::new(" "))), 40);
    assert_says(refusal(scene(9, 9).layer(Group::new().radius(4))), &["radius", "background"]);
}

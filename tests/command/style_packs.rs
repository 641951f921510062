//! Photoshop's packs of layer styles, in each command that takes one.

use glyphshade::Picture;

use crate::support::*;
use crate::writers::asl::{overlay, pack, rgb};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn two_styles() -> Vec<u8> {
    pack(&[], &[("Red", overlay(rgb(255, 0, 0))), ("Deep\u{1b} Blue", overlay(rgb(0, 0, 255)))])
}

fn has(picture: &Picture, color: [u8; 4]) -> bool {
    picture.to_rgba().as_chunks().0.contains(&color)
}

#[test]
fn styles_lists_a_pack_or_draws_it() {
    let folder = Folder::new().with("two.asl", two_styles());
    assert_eq!(
        String::from_utf8(folder.ok("styles two.asl").stdout).unwrap(),
        "1\tRed\n2\tDeep\\u{1b} Blue\n"
    );
    let sheet = folder.picture("styles two.asl --size 30");
    assert!(has(&sheet, RED) && has(&sheet, BLUE));
    assert_fails(
        &folder.with("none.asl", pack(&[], &[])).run("styles none.asl"),
        1,
        "none.asl has no styles",
    );
}

#[test]
fn a_flag_and_a_batchs_column_pick_styles() {
    let scene = "[[layers]]\ntext = 'Hi'\nsize = 30\nstyle = 'two.asl#{{look}}'";
    let folder = Folder::new()
        .with("two.asl", two_styles())
        .with("scene.toml", scene)
        .with("rows.csv", "look\n2\nred\n");
    assert!(has(&folder.picture("text Hi --size 30 --style 'two.asl#2'"), BLUE));
    folder.ok("batch scene.toml rows.csv -o '{{#}}.png'");
    assert!(has(&Picture::open(folder.path("1.png")).unwrap(), BLUE));
    assert!(has(&Picture::open(folder.path("2.png")).unwrap(), RED));
}

#[test]
fn a_cut_pack_is_named() {
    let folder = Folder::new().with("cut.asl", &two_styles()[..200]);
    for line in ["text Hi --style cut.asl -o out.png", "styles cut.asl"] {
        assert_fails(&folder.run(line), 1, "cut.asl: ");
    }
}

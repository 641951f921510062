//! Tests that every kind of font is either drawn, or refused with its cause.

use glyphshade::*;

use super::blocks::*;
use crate::support::*;

fn drawn(text: Text) -> Rendered {
    with_blocks(&[], text).unwrap()
}

#[test]
fn sbix_glyphs_may_repeat_or_mirror_another() {
    let [own, repeated, mirrored] =
        ["A", "B", "C"].map(|letter| Pixels::from(drawn(listed(letter, &["references.ttf"])).picture()));
    own.assert_near(&repeated, 0.0);
    assert_eq!(own.bounds(), mirrored.bounds());
    assert_color(own.at(60, 100), [255, 0, 0, 255]);
    assert_color(mirrored.at(60, 100), [0, 0, 255, 255]);
}

#[test]
fn static_cff2_and_avar_2_are_drawn() {
    assert_eq!(ink_width(&drawn(listed("H", &["cff2.otf"]))), 50);
    assert_eq!(
        ["variable.ttf", "avar2.ttf"].map(|file| ink_width(&drawn(listed("H", &[file]).weight(900)))),
        [90, 50]
    );
}

#[test]
fn a_variable_file_that_starts_thin_asks_for_a_weight() {
    let text = || listed("H", &["variable.ttf"]);
    assert_says(warning(&drawn(text())), &["variable.ttf", "Set weight"]);
    for text in [text().weight(100), text().variation("wght", 100), listed("H", &["Anton", "variable.ttf"])] {
        assert_eq!(drawn(text).warnings(), []);
    }
}

#[test]
fn a_font_that_draws_nothing_is_passed_over_with_its_cause() {
    for (file, cause) in [("svg-only.ttf", "OpenType-SVG"), ("strikes.ttf", "bitmaps"), ("big5.ttf", "cmap")]
    {
        let rendered = drawn(listed("H", &[file]));
        assert_eq!(fonts_used(&rendered), ["Inter"]);
        assert_says(warning(&rendered), &[file, cause]);
    }
    assert_says(with_blocks(&[], listed("你", &["big5.ttf"])).unwrap_err(), &["U+4F60", "big5.ttf", "cmap"]);
    assert_says(with_blocks(&["big5.ttf"], word("你")).unwrap_err(), &["U+4F60", "big5.ttf", "cmap"]);
}

#[test]
fn a_font_that_is_drawn_in_part_says_what_is_lost() {
    for (file, cause) in [("svg-and-outlines.ttf", "one colour"), ("silf.ttf", "Graphite")] {
        let rendered = drawn(listed("H", &[file]));
        assert_eq!(ink_width(&rendered), 50);
        assert_says(warning(&rendered), &[cause]);
    }
}

#[test]
fn a_kind_that_is_not_read_is_not_called_damaged() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, cause) in [
        ("old.pfb", &b"\x80\x01\x20\0\0\0%!PS-AdobeFont-1.0: Old 001.001\n"[..], "Type 1"),
        ("old.bdf", b"STARTFONT 2.1\n", "bitmaps"),
    ] {
        let path = folder.path().join(name).to_str().unwrap().to_owned();
        std::fs::write(&path, bytes).unwrap();
        assert_says(with_blocks(&[], word("H").font(&path)).unwrap_err(), &[name, cause]);
        assert_says(warning(&drawn(word("H").font(format!("{path}, Anton")))), &[name, cause]);
        assert_says(Renderer::new().font_data(bytes).unwrap_err(), &[cause]);
    }
}

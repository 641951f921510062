//! Tests lists of fonts, and names that travel between machines.

use glyphshade::*;

use super::blocks::*;
use crate::support::*;

#[test]
fn in_a_list_a_name_that_matches_nothing_is_a_warning() {
    for absent in ["No Such Sans", "gone/away.ttf"] {
        let rendered = with_blocks(&[], word("Hi").font(format!("{absent}, Anton, sans-serif"))).unwrap();
        assert_eq!(fonts_used(&rendered), ["Anton"]);
        assert_says(warning(&rendered), &[absent]);
    }
    assert_says(with_blocks(&[], word("Hi").font("No Such, Nor This")).unwrap_err(), &["No Such"]);
}

#[test]
fn a_file_that_may_not_be_read_is_an_error_in_a_list_too() {
    let scene = block_scene(&[], word("Hi").font("gone/away.ttf, Anton"));
    assert_eq!(Renderer::new().no_files().render(&scene).unwrap_err().kind(), ErrorKind::Denied);
}

#[test]
fn an_unknown_name_is_answered_with_a_look_alike_or_a_near_spelling() {
    let advice = |name: &str| refusal(block_scene(&[], word("Hi").font(name))).to_string();
    for (name, answer) in [
        ("Impact", "Anton looks like it"),
        ("微软雅黑", "Noto Sans CJK SC looks like it"),
        ("Comic Sans MS", "Kalam looks like it"),
        ("TimesNewRomanPS-BoldMT", "Liberation Serif is a free font"),
        ("Intre", "nearest names are Inter"),
        ("Anton Bold", "nearest names are Anton"),
    ] {
        assert_says(advice(name), &[answer]);
    }
    assert!(!advice("Work Sans Thin").contains("Noto"));
}

#[test]
fn an_alias_stands_in_without_a_warning_and_the_renderers_comes_first() {
    let scene = |font: &str| block_scene(&[], word("Hi").font(font)).font_alias("Brand Sans", "Anton");
    let used = |renderer: Renderer, scene: Scene| {
        fonts_used(&renderer.strict(true).render(&scene).unwrap()).concat()
    };
    assert_eq!(used(Renderer::new(), scene("brand-sans, Kalam")), "Anton");
    assert_eq!(used(Renderer::new().font_alias("Brand Sans", "Kalam"), scene("Brand Sans")), "Kalam");
    assert_eq!(
        used(Renderer::new(), scene("Anton").font_alias("Anton", "Kalam").font_alias("Kalam", "Anton")),
        "Kalam"
    );
    assert_says(refusal(scene("Logo").font_alias("Logo", "Gone")), &["alias \"Logo\"", "\"Gone\""]);
}

#[test]
fn a_display_font_is_found_by_name_and_is_never_a_fallback() {
    for (name, family) in
        [("titan one", "Titan One"), ("Cinzel-Black", "Cinzel Black"), ("Bangers Regular", "Bangers")]
    {
        assert_eq!(fonts_used(&with_blocks(&[], word("Hi").font(name)).unwrap()), [family]);
    }
    assert_eq!(fonts_used(&with_blocks(&[], word("Hi").font("Cinzel, Anton")).unwrap()), ["Anton"]);
    // Of the built-in fonts, Shrikhand alone has Gujarati.
    assert_eq!(fonts_used(&with_blocks(&[], word("ક").font("Shrikhand")).unwrap()), ["Shrikhand"]);
    assert_says(with_blocks(&[], word("ક")).unwrap_err(), &["no font has U+0A95"]);
}

//! Tests that fallback goes by what a font really draws, gives each script one font, and matches the weight
//! that the eye sees.

use glyphshade::*;

use super::blocks::*;
use super::colorful;
use crate::support::*;

/// Draws `text` with the block fonts in `files` as the scene's fonts.
fn drawn(files: &[&str], text: Text) -> Rendered {
    render(block_scene(files, text))
}

fn pixels(text: Text) -> Pixels {
    drawn(&[], text).picture().into()
}

#[test]
fn a_change_of_font_between_scripts_is_no_warning() {
    for text in ["Hi 你好，2 สวัสดี 🔥", "你好", "Ω Привет", "“引号” OK★\u{fe0f}"]
    {
        assert_eq!(drawn(&[], word(text).font("Anton")).warnings(), [], "{text}");
    }
}

#[test]
fn an_empty_glyph_falls_back_and_its_font_is_named() {
    let rendered = drawn(&[], listed("H é", &["gappy.ttf", "Inter"]));
    assert_eq!(fonts_used(&rendered), ["Gappy", "Inter"]);
    assert_says(warning(&rendered), &["gappy.ttf", "U+00E9", "empty"]);
    assert_eq!(drawn(&[], listed("H H", &["gappy.ttf"])).warnings(), []);
}

#[test]
fn empty_glyphs_that_a_ligature_replaces_stay_in_their_font() {
    let icon = drawn(&[], listed("go", &["icons.ttf"]));
    assert_eq!((ink_width(&icon), icon.warnings()), (60, &[][..]));
    assert_eq!(fonts_used(&drawn(&[], listed("og", &["icons.ttf"]))), ["Inter"]);
}

#[test]
fn a_default_ignorable_character_draws_nothing() {
    for filler in ['\u{3164}', '\u{115f}', '\u{ffa0}', '\u{1bca0}'] {
        assert_eq!(pixels(word(&format!("{filler}H{filler}H"))), pixels(word("HH")));
    }
    assert_eq!(pixels(listed("H\u{3164}", &["gappy.ttf"])), pixels(listed("H", &["gappy.ttf"])));
    assert_eq!(pixels(word("骨\u{3164}")), pixels(word("骨")));
}

#[test]
fn a_font_of_placeholders_is_no_fallback() {
    let error = with_blocks(&["placeholders.ttf"], word("A 你")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MissingGlyph);
    assert_eq!(ink_width(&drawn(&[], listed("你", &["placeholders.ttf"]))), 90);
}

#[test]
fn a_listed_colour_font_draws_what_it_has_but_for_the_digits_of_its_keycaps() {
    assert!(pixels(listed("🌶", &["pepper.ttf"])).count(colorful) > 1000);
    assert!(pixels(listed("1", &["numerals.ttf"])).count(colorful) > 1000);
    for file in ["pepper.ttf", "plain-emoji.ttf"] {
        assert_eq!(fonts_used(&drawn(&[], listed("1", &[file]))), ["Inter"]);
    }
}

#[test]
fn an_emoji_in_one_colour_is_a_warning_unless_its_font_was_asked_for() {
    let wanting = with_blocks(&["plain-emoji.ttf"], word("🔥")).unwrap();
    assert_says(warning(&wanting), &["U+1F525", "one colour", "Noto Color Emoji"]);
    let asked = drawn(&[], listed("🔥", &["plain-emoji.ttf"]));
    assert_eq!((ink_width(&asked), asked.warnings()), (30, &[][..]));
}

#[test]
fn an_emoji_newer_than_its_font_goes_to_another_or_is_a_warning() {
    let family = || listed("👨‍👩‍👧‍👦", &["old-emoji.ttf"]);
    assert_eq!(fonts_used(&drawn(&[], family())), ["Noto Color Emoji"]);
    assert_says(warning(&with_blocks(&[], family()).unwrap()), &["Old Emoji", "as its parts"]);
    assert_says(refusal(block_scene(&[], word("🫠"))), &["U+1FAE0", "Noto Color Emoji is here", "newer"]);
}

#[test]
fn one_font_draws_all_of_a_run_on_every_line_and_in_every_span() {
    let fonts = [block_font("some-han.ttf"), block_font("thin-han.ttf")];
    let text = word("你\n<b>好</b>").span("b", Span::new().fill("red"));
    let rendered =
        Renderer::new().render(&scene(400, 300).system_fonts(false).fonts(fonts).layer(text)).unwrap();
    assert_eq!((fonts_used(&rendered), rendered.warnings()), (&["Thin Han".to_owned()][..], &[][..]));
}

#[test]
fn letters_in_two_designs_are_a_warning_unless_both_are_listed() {
    assert_says(
        warning(&drawn(&[], listed("学会好", &["some-han.ttf"]))),
        &["Some Han lacks U+597D (好)", "CJK SC"],
    );
    assert_says(warning(&drawn(&[], listed("Hé", &["book.ttf"]))), &["Plain lacks U+00E9", "Inter"]);
    let unlisted = with_blocks(&["thin-han.ttf", "some-han.ttf"], word("你学会好")).unwrap();
    assert_says(warning(&unlisted), &["Some Han lacks U+597D", "Thin Han"]);
    assert_eq!(drawn(&[], listed("学会好", &["some-han.ttf", "Noto Sans CJK SC"])).warnings(), []);
}

#[test]
fn a_latin_font_gives_its_pi_to_no_greek_word() {
    let greek = drawn(&[], listed("από", &["heavy.ttf"]));
    assert_eq!((fonts_used(&greek), greek.warnings()), (&["Inter".to_owned()][..], &[][..]));
    assert_eq!(fonts_used(&drawn(&[], listed("Hπ", &["heavy.ttf"]))), ["Display"]);
}

#[test]
fn a_fallback_has_the_weight_that_the_first_font_seems_to_have() {
    let han = |name| pixels(word("你好").font(name));
    assert_eq!(pixels(listed("你好", &["heavy.ttf"])), han("Noto Sans CJK SC Bold"));
    assert_eq!(pixels(listed("你好", &["book.ttf"])), han("Noto Sans CJK SC"));
    assert_eq!(pixels(listed("你好", &["heavy.ttf"]).weight(400)), han("Noto Sans CJK SC"));
}

#[test]
fn of_display_fonts_that_all_claim_regular_the_likest_is_taken_as_it_is() {
    for files in [["thin-han.ttf", "heavy-han.ttf"], ["heavy-han.ttf", "thin-han.ttf"]] {
        let block = |weight| ink_width(&with_blocks(&files, word("你").weight(weight)).unwrap());
        assert_eq!([400, 800].map(block), [7, 20]);
    }
}

#[test]
fn a_named_font_keeps_its_regions_forms_unless_a_language_is_given() {
    let font = |name| word("骨直").font(name);
    assert_eq!(pixels(font("Noto Sans CJK TC")), pixels(font("Noto Sans CJK TC").language("zh-TW")));
    assert_eq!(pixels(font("Noto Sans CJK JP")), pixels(font("Noto Sans CJK JP").language("ja")));
    assert_ne!(pixels(font("Noto Sans CJK TC")), pixels(font("Noto Sans CJK TC").language("zh-CN")));
}

#[test]
fn urdu_prefers_nastaliq_and_arabic_does_not() {
    let used = |language| fonts_used(&drawn(&["nastaliq.ttf"], word("سلام").language(language))).concat();
    assert_eq!(["ur", "ur-PK", "ar"].map(used), ["Test Nastaliq", "Test Nastaliq", "Noto Sans Arabic"]);
}

#[test]
fn with_system_fonts_off_the_advice_is_not_to_install() {
    let error = with_blocks(&[], word("你")).unwrap_err().to_string();
    assert!(error.contains("system_fonts") && !error.contains("Install"), "{error}");
}

#[test]
fn a_family_covers_only_what_it_draws() {
    let files = ["gappy.ttf", "placeholders.ttf", "families.ttc"]
        .map(|file| std::fs::read(block_font(file)).unwrap());
    let renderer = files.into_iter().try_fold(Renderer::new(), Renderer::font_data).unwrap();
    let has = |text, name: &str| renderer.fonts(text).iter().any(|family| family.names()[0] == name);
    assert!(has("H", "Gappy") && !has("é", "Gappy") && !has("H", "Placeholders") && has("żH", "Web"));
}

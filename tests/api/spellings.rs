//! Values as CSS, spreadsheets and the command's flags spell them.

use glyphshade::*;

use crate::support::*;

fn with_keys(keys: &str) -> Scene {
    let size = if keys.contains("size") { "" } else { "size = 32" };
    Scene::from_toml(&format!(
        "canvas = [120, 120]\nscale = 0.5\n[[layers]]\ntext = \"H<a>o</a>\\nH\"\n{size}\n{keys}"
    ))
    .unwrap()
}

#[track_caller]
fn assert_same(pairs: &[(&str, &str)]) {
    for (spelt, plain) in pairs {
        assert!(draw(with_keys(spelt)) == draw(with_keys(plain)), "{spelt} differs from {plain}");
    }
}

#[test]
fn css_units_and_keywords_are_read() {
    assert_same(&[
        ("size = '24pt'", ""),
        ("size = '2rem'", ""),
        ("size = '32px;'", ""),
        ("at = ['0.5in', '4pc']", "at = [48, 64]"),
        ("at = ['1.27cm', '12.7mm']", "at = [48, 48]"),
        ("max_size = '1.5rem'", "max_size = 24"),
        ("line_height = '48px'", "line_height = 1.5"),
        ("line_height = '3rem'", "line_height = 1.5"),
        ("line_height = '1.5em'", "line_height = 1.5"),
        ("line_height = 'normal'\nletter_spacing = 'normal'\nfeatures = 'normal'", ""),
        ("highlight = 'none'\nstyle = 'none'\nmax_lines = 'none'\nrotate = 'none'", ""),
        ("max_size = 'none'", "size = 'fit'"),
        ("style = 'neon'\neffects = 'none'", "style = 'neon'\neffects = []"),
        ("fill = 'none'\nstroke = 2", "fill = 'transparent'\nstroke = 2"),
        ("rotate = '−12,5'\nopacity = '0,125'\nitalic = 1", "rotate = -12.5\nopacity = 0.125\nitalic = true"),
    ]);
}

#[test]
fn a_scene_takes_what_a_flag_takes() {
    let stroke = "effects = [{ type = 'stroke', width = 2, color = 'black' }]";
    let shadows = "effects = [{ type = 'drop-shadow', offset = [-2, 2], blur = 0, color = 'red' }, \
        { type = 'drop-shadow', offset = [4, 4], blur = 6, color = 'blue' }]";
    assert_same(&[
        ("effects = ['stroke 2 black']", stroke),
        ("effects = 'stroke width=2 color=black'", stroke),
        ("stroke = '2px solid black'", stroke),
        ("stroke = '-webkit-text-stroke: 1.5pt black;'", stroke),
        ("stroke = { width = 2, color = 'black' }\nbevel = false\nsatin = ''\nextrude = 'none'", stroke),
        ("drop_shadow = '−2px 2px red, 4px 4px 6px blue'", shadows),
        ("drop-shadow = ['-2 2 red', '4 4 6 blue']", shadows),
        ("drop_shadow = 'drop-shadow(-2px 2px red) drop-shadow(4px 4px 3px blue)'", shadows),
        ("effects = ['drop-shadow -2 2 red']\ndrop_shadow = '4 4 6 blue'", shadows),
        ("inner_shadow = 'inset 2px 2px red'", "inner_shadow = '2 2 red'"),
        ("bevel = true", "effects = [{ type = 'bevel' }]"),
        ("style = 'neon'\nstroke = '2 black'", &format!("style = 'neon'\n{stroke}")),
        ("style = 'neon'\nstroke = false", "style = 'neon'"),
        ("style = 'neon'\nextra_effects = 'stroke 2 black'", &format!("style = 'neon'\nextra_{stroke}")),
        ("spans.a.stroke = '2 black'", &format!("spans.a.{stroke}")),
        ("spans = 'a.stroke=2 black'", &format!("spans.a.{stroke}")),
        ("warp = 'arc bend=0.3'", "warp = { style = 'arc', bend = 0.3 }"),
        ("highlight = 'navy radius=0'", "highlight = { color = 'navy', radius = 0 }"),
        ("variations = 'wght=300'\nletters = 'rise=0 4'", "variations.wght = 300\nletters.rise = [0, 4]"),
    ]);
    let parsed =
        |text| draw(scene(60, 60).layer(Text::new("H").effect(Effect::parse("stroke", text).unwrap())));
    assert_eq!(parsed("none"), draw(scene(60, 60).layer(Text::new("H"))));
    assert!(parsed("1 lime, 3 blue").count(|pixel| pixel == [0, 0, 255, 255]) > 20);
}

#[test]
fn a_style_file_takes_shorthands_with_its_own_pictures() {
    let folder = tempfile::tempdir().unwrap();
    Pixels::from_fn(2, 2, |_, _| [0, 0, 255, 255]).picture().save(folder.path().join("blue.png")).unwrap();
    let style = folder.path().join("style.toml");
    std::fs::write(&style, "stroke = '3 blue.png'").unwrap();
    let styled = word("H").style(style.to_str().unwrap());
    alone(styled.clone()).assert_near(&alone(word("H").effect(Stroke::new().width(3).color("blue"))), 1.0);
    std::fs::write(&style, "\n\nstroke = '3 bleu'").unwrap();
    assert_says(refusal(scene(9, 9).layer(styled)), &["style.toml:3", "\"blue\"?"]);
}

#[test]
fn what_has_no_meaning_here_is_refused_with_its_cause() {
    for (keys, words) in [
        ("size = '1,234'", &["layers[0].size", "ambiguous"][..]),
        ("line_height = 48", &["layers[0].line_height", "\"48px\""]),
        ("size = 'fit'\nline_height = '48px'", &["layers[0].line_height", "fixed \"size\""]),
        ("line_height = '900px'", &["10 times"]),
        ("stroke = '2px dashed red'", &["line 6", "layers[0].stroke", "cannot be dashed"]),
        ("drop_shadow = 'inset 2px 2px red'", &["inner-shadow"]),
        ("effects = ['bevel', 'strok 2']", &["layers[0].effects[1]", "\"stroke\"?"]),
        ("effects = 3\nstroke = 2", &["layers[0].effects", "a list"]),
        ("stroke = { type = 'bevel' }", &["layers[0].stroke"]),
        ("stroke = '1, 2, 3'", &["cannot read the stroke"]),
    ] {
        assert_says(refusal(with_keys(keys)), words);
    }
}

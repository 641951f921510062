//! Tests Photoshop's packs of layer styles: picking from them, and reading them safely.

mod conversion;

use glyphshade::*;
use serde_json::json;

use crate::support::*;
use crate::writers::asl::{overlay, pack, pattern, rgb};

fn metals() -> Vec<u8> {
    let names = ["$$$/Presets/Styles/Gold=Gold", "Steel #2/b", "1"];
    let colors = [rgb(255, 200, 0), rgb(90, 100, 110), rgb(0, 0, 255)];
    pack(&[], &Vec::from_iter(names.into_iter().zip(colors.map(overlay))))
}

fn styled(style: impl Into<String>) -> Scene {
    scene(4, 1).system_fonts(false).layer(Shape::rect().style(style))
}

fn pixels(renderer: &Renderer, style: &str) -> Result<Vec<[u8; 4]>> {
    renderer.render(&styled(style)).map(|rendered| Pixels::from(rendered.picture()).rgba)
}

#[test]
fn a_style_is_picked_by_name_or_number_and_is_otherwise_the_first() {
    let renderer = Renderer::new().no_files().style_data("metals", metals()).unwrap();
    assert_eq!(renderer.style_names("metals").unwrap(), ["Gold", "Steel #2/b", "1"]);
    for (style, red) in
        [("metals", 255), ("metals#gold", 255), ("metals#Steel #2/b", 90), ("metals#3", 0), ("metals#1", 255)]
    {
        assert_eq!(pixels(&renderer, style).unwrap()[0][0], red, "{style}");
    }
    assert_says(
        pixels(&renderer, "metals#Glod").unwrap_err(),
        &["metals", "layers[0].style", "did you mean \"Gold\""],
    );
    assert_says(pixels(&renderer, "metals#4").unwrap_err(), &["no style 4", "1 to 3"]);
}

#[test]
fn a_file_is_read_once_until_it_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let renderer = Renderer::new();
    let path = folder.path().join("Metals.ASL");
    let style = format!("{}#Steel #2/b", path.display());
    std::fs::write(&path, metals()).unwrap();
    assert_eq!(renderer.render(&styled(&style)).unwrap().inputs(), [path.as_path()]);

    let modified = path.metadata().unwrap().modified().unwrap();
    std::fs::write(&path, vec![0; metals().len()]).unwrap();
    std::fs::File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
    assert_eq!(pixels(&renderer, &style).unwrap()[0], [90, 100, 110, 255]);

    std::fs::write(&path, "another kind of file").unwrap();
    assert_says(pixels(&renderer, &style).unwrap_err(), &["Metals.ASL", "not a pack"]);
    assert_eq!(pixels(&Renderer::new().no_files(), &style).unwrap_err().kind(), ErrorKind::Denied);
}

fn tiled(pattern: &[u8]) -> Vec<u8> {
    pack(
        pattern,
        &[("Tiles", json!({ "Lefx": { "patternFill": { "Ptrn": { "Idnt": "p", "Nm": "Dots" } } } }))],
    )
}

fn two_pixels() -> Vec<u8> {
    pattern("p", 3, 2, &[], &[(8, 0, &[255, 0]), (8, 1, &[0, 2, 255, 40]), (8, 0, &[0, 255])])
}

#[test]
fn patterns_come_in_each_mode_depth_and_compression() {
    let mut palette = [0; 772];
    palette[3..9].copy_from_slice(&[1, 2, 3, 4, 5, 6]);
    let cases = [
        (two_pixels(), [[255, 40, 0, 255], [0, 40, 255, 255]]),
        (pattern("p", 1, 2, &[], &[(16, 0, &[128, 0, 32, 0])]), [[255; 4], [64, 64, 64, 255]]),
        (pattern("p", 2, 2, &palette, &[(8, 0, &[2, 1])]), [[4, 5, 6, 255], [1, 2, 3, 255]]),
        (
            pattern("p", 1, 2, &[], &[(8, 0, &[9, 9]), (8, 0, &[255, 0])]),
            [[9, 9, 9, 255], [255, 90, 54, 255]],
        ),
    ];
    for (pattern, tile) in cases {
        let renderer = Renderer::new().style_data("p", tiled(&pattern)).unwrap();
        assert_eq!(pixels(&renderer, "p").unwrap(), tile.repeat(2));
    }
}

#[test]
fn a_pattern_that_cannot_be_had_is_a_warning() {
    for (pattern, cause) in [(vec![], "is not in the file"), (pattern("p", 4, 1, &[], &[]), "neither RGB")] {
        let rendered =
            Renderer::new().style_data("p", tiled(&pattern)).unwrap().render(&styled("p")).unwrap();
        assert_eq!(rendered.warnings()[0].kind(), WarningKind::Unsupported);
        assert_says(&rendered.warnings()[0], &["layers[0]", "\"Tiles\"", "\"Dots\"", cause]);
    }
}

#[test]
fn a_span_takes_a_style_and_its_layer_the_warning() {
    let text = Text::new("a<b>b</b>").size(20).span("b", Span::new().style("p"));
    let rendered =
        Renderer::new().style_data("p", tiled(&[])).unwrap().render(&Scene::new().layer(text)).unwrap();
    assert_says(&rendered.warnings()[0], &["\"Dots\""]);
}

#[test]
fn every_cut_is_named_and_no_damage_panics() {
    let whole = tiled(&two_pixels());
    let draw = |bytes: &[u8]| pixels(&Renderer::new().style_data("cut.asl", bytes)?, "cut.asl");
    for length in 0..whole.len() - 3 {
        assert_says(draw(&whole[..length]).unwrap_err(), &["cut.asl", "cut short"]);
    }
    for index in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[index] ^= 0xff;
        assert!(draw(&damaged).err().is_none_or(|error| error.kind() != ErrorKind::Internal), "byte {index}");
    }
}

#[test]
fn patterns_and_effects_obey_the_limits() {
    let wide = tiled(&pattern("p", 1, 5000, &[], &[(8, 0, &[])]));
    let many = pack(&[], &[("Many", json!({ "Lefx": { "frameFXMulti": [{}, {}, {}] } }))]);
    let cases = [
        (&wide, Limits::new().side(100), "\"side\""),
        (&wide, Limits::new().memory(10_000), "\"memory\""),
        (&wide, Limits::new().file_bytes(100), "\"file_bytes\""),
        (&many, Limits::new().effects(2), "\"effects\""),
    ];
    for (bytes, limits, name) in cases {
        let drawn = Renderer::new()
            .limits(limits)
            .style_data("p.asl", bytes)
            .and_then(|renderer| pixels(&renderer, "p.asl"));
        assert_says(drawn.unwrap_err(), &["p.asl", name]);
    }
}

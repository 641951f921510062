//! What the targets for Photoshop's files do, and the least files that hold one part.

use glyphshade::{Error, ErrorKind, Limits, Picture, Renderer, Scene, Shape, Template};

fn limits() -> Limits {
    Limits::new().pixels(400_000).characters(300).layers(24).edges(20_000).memory(100 << 20).work(400_000_000)
}

fn renderer() -> Renderer {
    Renderer::new().limits(limits()).no_files()
}

/// The library turns a panic into an error of its own kind.
fn checked<T>(result: Result<T, Error>) -> Option<T> {
    let check = |error: &Error| {
        assert!(
            error.kind() != ErrorKind::Internal && !error.to_string().contains(char::is_control),
            "{error:?}"
        )
    };
    result.inspect_err(check).ok()
}

/// Draws the file as it is, with new words in every text layer, and with a new picture in every picture layer.
pub fn check_psd(bytes: &[u8]) {
    thread_local!(static RENDERER: Renderer = renderer());
    let Some(template) = checked(Template::from_psd(bytes, &limits())) else { return };
    let layers = template.layers();
    let addresses = |kind| {
        layers.iter().filter(move |layer| layer.kind() == kind).map(|layer| format!("#{}", layer.number()))
    };
    let retyped =
        addresses("text").fold(template.clone(), |template, name| template.set(&name, "New words\nhere"));
    let picture = Picture::from_rgba(3, 2, [200; 24]).expect("the bytes are of that size");
    let refilled = addresses("image")
        .fold(template.clone(), |template, name| template.set_picture(&name, picture.clone()));
    for template in [template, retyped, refilled] {
        let scene = checked(template.to_scene()).map(|scene| scene.system_fonts(false));
        RENDERER.with(|renderer| scene.and_then(|scene| checked(renderer.render(&scene))));
    }
}

/// Draws the first few styles.
pub fn check_asl(bytes: &[u8]) {
    let Some(renderer) = checked(renderer().style_data("pack", bytes)) else { return };
    for number in 1..=checked(renderer.style_names("pack")).map_or(0, |names| names.len().min(3)) {
        let styled = Shape::ellipse().style(format!("pack#{number}"));
        checked(renderer.render(&Scene::new().canvas(24, 16).layer(styled)));
    }
}

fn block(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32).to_be_bytes(), body].concat()
}

/// A grey file of 40 × 20 pixels with one layer, of one pixel, that has this block.
fn with_block(key: &[u8; 4], body: &[u8]) -> Vec<u8> {
    in_mode_with_block(1, key, body)
}

/// The same in any mode: 1 is grey, 3 is RGB and 4 is CMYK. Each has as many channels as its number says.
fn in_mode_with_block(mode: u8, key: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let extra = block(&[&[0; 8][..], b"\x01A\0\08BIM", key, &block(body)].concat());
    let record =
        [&[0; 8][..], b"\0\0\0\x01\0\0\0\x01\0\x01\0\0\0\0\0\x038BIMnorm\xff\0\0\0", &extra].concat();
    let layers = block(&block(&[b"\0\x01", &record[..], b"\0\0\x80"].concat()));
    let header =
        [&b"8BPS\0\x01\0\0\0\0\0\0\0"[..], &[mode], b"\0\0\0\x14\0\0\0\x28\0\x08\0", &[mode]].concat();
    [header, vec![0; 8], layers, vec![0; 2 + 800 * usize::from(mode)]].concat()
}

/// As a layer's effects, as its fill, and as a smart object.
pub fn check_descriptor(bytes: &[u8]) {
    check_psd(&with_block(b"lfx2", &[b"\0\0\0\0\0\0\0\x10", bytes].concat()));
    check_psd(&with_block(b"SoLd", &[b"soLD\0\0\0\x04\0\0\0\x10", bytes].concat()));
    check_psd(&with_block(b"GdFl", &[b"\0\0\0\x10", bytes].concat()));
}

/// As an adjustment layer. The input is a byte that chooses the mode, the block's key, and then the block.
pub fn check_adjustment(bytes: &[u8]) {
    if let Some((&[mode, ref key @ ..], body)) = bytes.split_first_chunk::<5>() {
        check_psd(&in_mode_with_block([1, 3, 4][usize::from(mode) % 3], key, body));
    }
}

pub fn check_engine_data(bytes: &[u8]) {
    let matrix = [1.0, 0.0, 0.0, 1.0, 2.0, 15.0].map(f64::to_be_bytes).concat();
    let head = b"\0\x01\0\0\0\x10\0\0\0\0\0\0\0\0null\0\0\0";
    let text = [head, &b"\x01\0\0\0\x0aEngineDatatdta"[..], &block(bytes)].concat();
    check_psd(&with_block(b"TySh", &[&b"\0\x01"[..], &matrix, &text, head, b"\0"].concat()));
}

//! The WebAssembly half of the npm package. Scenes cross as JSON, and the TypeScript half shapes the API.
//!
//! One instance serves one renderer, so that JavaScript's collector frees both together.

#![cfg(glyphshade_hosted)]

mod dictionaries;
mod failure;
mod host;
mod request;

use std::cell::{Cell, RefCell};

use glyphshade::interop::premultiplied;
use glyphshade::interop::tiny_skia::{IntSize, Pixmap};
use glyphshade::{Limits, Output, Picture, Rendered, Renderer, Scene, Style, Template, WarningKind};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use failure::{Failure, Result};
use request::{GivenFile, HeldFile};

thread_local! {
    static RENDERER: RefCell<Renderer> = RefCell::default();
    static LIMITS: Cell<Limits> = Cell::default();
    /// The picture that `encode` and `rgba` act on.
    static HELD: RefCell<Option<Held>> = const { RefCell::new(None) };
}

enum Held {
    /// The latest result is held whole, so that its JPEG can reuse the tiles of the one before.
    Drawn(Box<Rendered>),
    /// An earlier result has come back from JavaScript as pixels alone.
    Restored(Picture),
}

/// A renderer's options, as src/renderer.ts writes them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    strict: bool,
    limits: Vec<(String, u64)>,
    aliases: Vec<(String, String)>,
    allow: Vec<String>,
    files: Vec<(String, HeldFile)>,
    allow_files: Vec<String>,
    confine: Option<String>,
    no_files: bool,
}

/// Makes this instance's renderer. JavaScript calls this once, before anything but `describe`.
#[wasm_bindgen]
pub fn start(host: host::Link, settings: &str) -> Result<()> {
    host::install(host);
    let settings: Settings = serde_json::from_str(settings)?;
    let mut limits = Limits::new();
    for (name, amount) in settings.limits {
        limits = limits.set(&name, amount)?;
    }
    let files: Vec<_> = settings.files.into_iter().map(|(path, file)| (path, file.attached())).collect();
    let mut renderer =
        Renderer::new().limits(limits).strict(settings.strict).hosted_files(host::JavaScript, &files);
    for kind in settings.allow {
        renderer = renderer.allow(kind.parse()?);
    }
    for (name, font) in settings.aliases {
        renderer = renderer.font_alias(name, font);
    }
    for folder in settings.allow_files {
        renderer = renderer.allow_files(folder);
    }
    if let Some(folder) = settings.confine {
        renderer = renderer.confine(folder);
    }
    if settings.no_files {
        renderer = renderer.no_files();
    }
    LIMITS.set(limits);
    RENDERER.set(renderer);
    Ok(())
}

fn template(request: &str) -> Result<Template> {
    RENDERER.with_borrow(|renderer| request::template(request, renderer, &LIMITS.get()))
}

/// Adds a font to the renderer. A failure loses the renderer, so JavaScript must then discard the instance.
#[wasm_bindgen]
pub fn add_font(bytes: Vec<u8>) -> Result<()> {
    RENDERER.set(RENDERER.take().font_data(bytes)?);
    Ok(())
}

/// Draws a request and holds the picture. It gives the measurement and the warnings for JPEG, as JSON.
#[wasm_bindgen]
pub fn draw(request: &str) -> Result<String> {
    // The old picture is dropped first, so that its memory serves the new one.
    HELD.set(None);
    let scene = template(request)?.to_scene()?;
    let rendered = RENDERER.with_borrow(|renderer| renderer.render(&scene))?;
    let report = serde_json::to_string(&(rendered.measurement(), rendered.jpeg_warnings()))?;
    HELD.set(Some(Held::Drawn(Box::new(rendered))));
    Ok(report)
}

fn held() -> Result<Picture> {
    HELD.with_borrow(|held| match held {
        Some(Held::Drawn(rendered)) => Ok(rendered.picture().clone()),
        Some(Held::Restored(picture)) => Ok(picture.clone()),
        None => Err(Failure::internal("no picture is held")),
    })
}

/// Shows the host the held picture's premultiplied bytes, which `hold` takes back.
#[wasm_bindgen]
pub fn lend() -> Result<()> {
    held().map(|picture| host::lend(premultiplied(&picture)))
}

/// Holds a picture again, from the bytes that `lend` showed.
#[wasm_bindgen]
pub fn hold(width: u32, height: u32, premultiplied: Vec<u8>) -> Result<()> {
    let pixmap = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(premultiplied, size));
    let pixmap = pixmap.ok_or_else(|| Failure::internal("these pixels are of another size"))?;
    HELD.set(Some(Held::Restored(pixmap.into())));
    Ok(())
}

/// Holds a picture again, from its PNG. Premultiplying undoes the division that made the PNG, so the pixels are
/// exactly those that it was made from.
#[wasm_bindgen]
pub fn hold_png(png: &[u8]) -> Result<()> {
    HELD.set(Some(Held::Restored(Picture::decode(png)?)));
    Ok(())
}

/// Gives the held picture's pixels, with straight alpha.
#[wasm_bindgen]
pub fn rgba() -> Result<Vec<u8>> {
    Ok(held()?.to_rgba())
}

/// Gives the held picture as a file's bytes.
#[wasm_bindgen]
pub fn encode(
    format: &str,
    quality: Option<u8>,
    max_bytes: Option<f64>,
    subsampling: Option<String>,
    smallest: bool,
) -> Result<Vec<u8>> {
    let mut output = Output::new().format(format.parse()?).smallest(smallest);
    if let Some(name) = subsampling {
        output = output.subsampling(name.parse()?);
    }
    if let Some(quality) = quality {
        output = output.quality(quality);
    }
    if let Some(max_bytes) = max_bytes {
        output = output.max_bytes(max_bytes as u64);
    }
    HELD.with_borrow(|current| match current {
        Some(Held::Drawn(rendered)) => Ok(rendered.encode(output)?),
        _ => Ok(held()?.encode(output)?),
    })
}

/// Gives the names that a template still needs values for, as JSON.
#[wasm_bindgen]
pub fn names(request: &str) -> Result<String> {
    Ok(serde_json::to_string(&template(request)?.names()?)?)
}

/// Gives a template's layers, as JSON.
#[wasm_bindgen]
pub fn layers(request: &str) -> Result<String> {
    Ok(serde_json::to_string(&template(request)?.layers())?)
}

/// Gives the font families that have every character of `text`, as JSON.
#[wasm_bindgen]
pub fn families(text: &str) -> Result<String> {
    let families = RENDERER.with_borrow(|renderer| renderer.fonts(text));
    Ok(serde_json::to_string(&Vec::from_iter(families.iter().filter_map(|family| family.names().first())))?)
}

/// Gives the names of an .asl file's styles, as JSON. `pack` is the JSON of a given file.
#[wasm_bindgen]
pub fn style_names(pack: &str) -> Result<String> {
    Ok(serde_json::to_string(&names_in_pack(serde_json::from_str(pack)?)?)?)
}

#[cfg(feature = "full")]
fn names_in_pack(pack: GivenFile) -> Result<Vec<String>> {
    Ok(match pack {
        GivenFile::Path(path) => RENDERER.with_borrow(|renderer| renderer.style_names(path))?,
        // A renderer of its own reads the pack, so that this instance's renderer does not keep it.
        GivenFile::Held(file) => {
            Renderer::new().limits(LIMITS.get()).style_data("pack", file.read()?)?.style_names("pack")?
        }
    })
}

#[cfg(not(feature = "full"))]
fn names_in_pack(_: GivenFile) -> Result<Vec<String>> {
    Err(Failure::lacking_feature("photoshop"))
}

/// Gives the schema, the built-in styles and the kinds of warning, as JSON. Only the package's build asks.
#[wasm_bindgen]
pub fn describe() -> Result<String> {
    if !cfg!(feature = "full") {
        return Err(Failure::lacking_feature("schema"));
    }
    let describe_style = |style: &Style| json!({ "name": style.name(), "description": style.description(), "backdrop": style.backdrop() });
    let styles = Vec::from_iter(Style::all().iter().map(describe_style));
    let warning_kinds = Vec::from_iter(WarningKind::all().iter().map(ToString::to_string));
    Ok(json!({ "schema": Scene::schema(), "styles": styles, "warningKinds": warning_kinds }).to_string())
}

//! The WebAssembly half of the npm package. Scenes cross as JSON, and the TypeScript half shapes the API.
//!
//! One instance serves one renderer, so that JavaScript's collector frees both together.

#![cfg(glyphshade_hosted)]

mod dictionaries;
mod failure;
mod host;

use std::cell::{Cell, RefCell};

use glyphshade::interop::premultiplied;
use glyphshade::interop::tiny_skia::{IntSize, Pixmap};
use glyphshade::{Limits, Output, Picture, Renderer, Scene, Style, Template, WarningKind};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use failure::{Failure, Result};

thread_local! {
    static RENDERER: RefCell<Renderer> = RefCell::default();
    static LIMITS: Cell<Limits> = Cell::default();
    static OPENED: RefCell<Option<(String, Template)>> = const { RefCell::new(None) };
    /// The picture that `encode` and `rgba` act on.
    static HELD: RefCell<Option<Picture>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
struct Settings {
    strict: bool,
    limits: Vec<(String, u64)>,
    aliases: Vec<(String, String)>,
    allow: Vec<String>,
}

/// A scene's file or else its JSON, and the values of its names.
#[derive(Deserialize)]
struct Source {
    file: Option<String>,
    json: String,
    values: Vec<(String, String)>,
}

/// The latest file stays open while it is unchanged, since opening a Photoshop file decodes its layers.
fn opened(file: &str) -> glyphshade::Result<Template> {
    let version = host::version(file);
    let kept = OPENED.take().filter(|(kept, _)| Some(kept) == version.as_ref());
    let template =
        kept.map_or_else(|| Template::open_with(file, &LIMITS.get()), |(_, template)| Ok(template))?;
    OPENED.set(version.map(|version| (version, template.clone())));
    Ok(template)
}

fn template(source: &str) -> Result<Template> {
    let Source { file, json, values } = serde_json::from_str(source)?;
    let template = file.map_or_else(|| Template::from_json(&json), |file| opened(&file))?;
    Ok(values.into_iter().fold(template, |template, (name, value)| template.set(&name, value)))
}

#[wasm_bindgen]
pub fn start(host: host::Link, settings: &str) -> Result<()> {
    host::install(host);
    let Settings { strict, limits, aliases, allow } = serde_json::from_str(settings)?;
    let limits = limits.iter().try_fold(Limits::new(), |limits, (name, most)| limits.set(name, *most))?;
    LIMITS.set(limits);
    let renderer = Renderer::new().limits(limits).strict(strict);
    let renderer =
        allow.iter().try_fold(renderer, |renderer, kind| kind.parse().map(|kind| renderer.allow(kind)))?;
    RENDERER
        .set(aliases.into_iter().fold(renderer, |renderer, (name, font)| renderer.font_alias(name, font)));
    Ok(())
}

/// A failure loses the renderer, so the instance must be discarded.
#[wasm_bindgen]
pub fn add_font(bytes: Vec<u8>) -> Result<()> {
    RENDERER.set(RENDERER.take().font_data(bytes)?);
    Ok(())
}

/// Holds the picture, and gives the rest of the result as JSON.
#[wasm_bindgen]
pub fn draw(source: &str) -> Result<String> {
    // Its memory serves the new one.
    HELD.set(None);
    let scene = template(source)?.to_scene()?;
    let rendered = RENDERER.with_borrow(|renderer| renderer.render(&scene))?;
    HELD.set(Some(rendered.picture().clone()));
    Ok(serde_json::to_string(&(rendered.measurement(), rendered.jpeg_warnings()))?)
}

fn held() -> Result<Picture> {
    HELD.with_borrow(Clone::clone).ok_or_else(|| Failure::internal("no picture is held"))
}

/// Shows the host the held picture's premultiplied bytes, which `hold` takes back.
#[wasm_bindgen]
pub fn lend() -> Result<()> {
    held().map(|picture| host::lend(premultiplied(&picture)))
}

#[wasm_bindgen]
pub fn hold(width: u32, height: u32, premultiplied: Vec<u8>) -> Result<()> {
    let pixmap = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(premultiplied, size));
    HELD.set(Some(pixmap.ok_or_else(|| Failure::internal("these pixels are of another size"))?.into()));
    Ok(())
}

/// Premultiplying undoes the division that made the PNG, so these are the pixels that it was made from.
#[wasm_bindgen]
pub fn hold_png(png: &[u8]) -> Result<()> {
    HELD.set(Some(Picture::decode(png)?));
    Ok(())
}

#[wasm_bindgen]
pub fn rgba() -> Result<Vec<u8>> {
    Ok(held()?.to_rgba())
}

#[wasm_bindgen]
pub fn encode(
    format: &str,
    quality: Option<u8>,
    max_bytes: Option<f64>,
    subsampling: Option<String>,
    smallest: bool,
) -> Result<Vec<u8>> {
    let output = Output::new().format(format.parse()?).smallest(smallest);
    let output =
        subsampling.map(|name| name.parse()).transpose()?.into_iter().fold(output, Output::subsampling);
    let output = quality.map_or(output, |quality| output.quality(quality));
    Ok(held()?.encode(max_bytes.map_or(output, |most| output.max_bytes(most as u64)))?)
}

/// The names that a template still needs values for, as JSON.
#[wasm_bindgen]
pub fn names(source: &str) -> Result<String> {
    Ok(serde_json::to_string(&template(source)?.names()?)?)
}

/// A template's layers, as JSON.
#[wasm_bindgen]
pub fn layers(source: &str) -> Result<String> {
    Ok(serde_json::to_string(&template(source)?.layers())?)
}

/// The families that have every character of `text`, as JSON.
#[wasm_bindgen]
pub fn families(text: &str) -> Result<String> {
    let families = RENDERER.with_borrow(|renderer| renderer.fonts(text));
    Ok(serde_json::to_string(&Vec::from_iter(families.iter().filter_map(|family| family.names().first())))?)
}

/// The names of an .asl file's styles, as JSON.
#[wasm_bindgen]
#[cfg_attr(not(feature = "full"), expect(unused_variables))]
pub fn style_names(file: &str) -> Result<String> {
    #[cfg(feature = "full")]
    return Ok(serde_json::to_string(&RENDERER.with_borrow(|renderer| renderer.style_names(file))?)?);
    #[cfg(not(feature = "full"))]
    Err(Failure::internal("it needs the full module"))
}

/// The schema, the built-in styles and the kinds of warning, as JSON. Only the package's build asks.
#[wasm_bindgen]
pub fn describe() -> Result<String> {
    if !cfg!(feature = "full") {
        return Err(Failure::internal("it needs the full module"));
    }
    let style = |style: &Style| json!({ "name": style.name(), "description": style.description(), "backdrop": style.backdrop() });
    let styles = Vec::from_iter(Style::all().iter().map(style));
    let warning_kinds = Vec::from_iter(WarningKind::all().iter().map(ToString::to_string));
    Ok(json!({ "schema": Scene::schema(), "styles": styles, "warningKinds": warning_kinds }).to_string())
}

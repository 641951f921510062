//! The renderer, which runs the steps from a scene to its pixels and keeps caches between scenes.

mod caches;
mod contents;
mod files;
mod frames;
mod jpeg_tiles;
mod missing_fonts;
mod painter;
mod pipeline;
mod rendered;
#[cfg(feature = "photoshop")]
mod style_packs;
mod template_fonts;

pub use rendered::Rendered;

use std::fmt;
use std::sync::Arc;

use self::caches::Caches;
use crate::budget::Budget;
use crate::cpu::scratch::Scratch;
use crate::error::Result;
use crate::files::{Access, Files};
use crate::font::{FontFamily, Fonts, Library};
use crate::inspect::Measurement;
use crate::limits::Limits;
use crate::picture::Store;
use crate::scene::{Scene, StylePacks};
use crate::warning::WarningKind;

/// Draws scenes. It holds fonts, limits and bounded caches, so keep one and share it between threads.
/// Whatever a scene has in common with earlier ones, such as a photo, a logo or a fixed line of text, is not
/// worked out again.
pub struct Renderer {
    pub(crate) library: Library,
    pictures: Store,
    style_packs: StylePacks,
    /// A change of fonts or limits starts these afresh, since no key stands for those. Files have their stamps.
    caches: Caches,
    scratch: Arc<Scratch>,
    pub(crate) limits: Limits,
    pub(crate) files: Arc<Files>,
    strict: bool,
    allowed: Vec<WarningKind>,
}

impl Renderer {
    /// Makes a renderer with the default limits. Nothing is loaded until it is needed.
    pub fn new() -> Self {
        Self {
            library: Library::new(),
            pictures: Store::new(&Limits::new()),
            style_packs: StylePacks::default(),
            caches: Caches::new(&Limits::new()),
            scratch: Scratch::new(Limits::new().spare_bytes()),
            limits: Limits::new(),
            files: Arc::default(),
            strict: false,
            allowed: Vec::new(),
        }
    }

    /// Sets how much a scene may ask for.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.library.limit_caches(&limits);
        Self { limits, pictures: Store::new(&limits), scratch: Scratch::new(limits.spare_bytes()), ..self }
            .afresh()
    }

    /// Draws in `font` wherever a scene asks for `name`, whatever aliases the scene has. It may be a name, a
    /// file or a list.
    #[must_use]
    pub fn font_alias(mut self, name: impl Into<String>, font: impl Into<String>) -> Self {
        self.library.add_alias(name.into(), font.into());
        self.afresh()
    }

    /// Turns every warning into an error.
    #[must_use]
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Gives no warnings of this kind, which therefore pass even if the renderer is strict.
    #[must_use]
    pub fn allow(mut self, kind: WarningKind) -> Self {
        self.allowed.push(kind);
        self
    }

    /// Adds the faces in a font file's bytes, for scenes to name and to fall back on.
    pub fn font_data(mut self, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        self.library.add(bytes.into()).map(|()| self.afresh())
    }

    /// Lists the font families that have every character of `text`. For `""`, that is all of them.
    pub fn fonts(&self, text: &str) -> Vec<FontFamily> {
        Fonts::new(&self.library, &Access::new(&self.files, &Budget::new(self.limits)), &self.limits, true)
            .families(text)
    }

    /// Draws a scene.
    pub fn render(&self, scene: &Scene) -> Result<Rendered> {
        self.draw(scene, None).map(|rendered| self.with_record(rendered, scene))
    }

    /// Returns what [`render`](Self::render) reports of a scene. It draws the scene, since contrast is read
    /// from pixels.
    pub fn measure(&self, scene: &Scene) -> Result<Measurement> {
        self.draw(scene, None).map(|rendered| rendered.measurement)
    }

    /// Forgets what earlier scenes have left in the caches.
    pub(crate) fn afresh(self) -> Self {
        Self { caches: Caches::new(&self.limits), ..self }
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer")
            .field("limits", &self.limits)
            .field("access", &self.files.confinement)
            .finish_non_exhaustive()
    }
}

//! The fonts that one scene may use, and loading their faces in a layer's style.

use std::sync::{Arc, OnceLock};

use super::catalog::{Entry, Family};
use super::details::{OPTICAL_SIZE, SEMIBOLD, Slant, Variations, WEIGHT};
use super::face::{Face, Settings};
use super::library::Library;
use super::matching::Member;
use super::preference::Need;
use super::request::{FontName, Request};
use crate::cache::Cache;
use crate::error::{Error, ErrorKind, Result, shown};
use crate::files::{Access, File, FileName};
use crate::limits::Limits;

const FORMATS: &str = ".ttf, .otf, .ttc, .woff or .woff2";

pub(crate) struct Fonts<'a> {
    pub(super) library: &'a Library,
    /// The scene's own, then the renderer's.
    pub(super) own: Vec<Arc<Entry>>,
    /// `own`, in the order that each need prefers.
    pub(super) ranked: Cache<Need, Arc<[Family]>>,
    /// The renderer's, then the scene's.
    pub(super) aliases: Vec<(String, Vec<FontName>)>,
    pub(super) use_system: bool,
    pub(super) limits: &'a Limits,
    pub(super) access: &'a Access,
}

/// Faces that are tried in turn as one font. Each is loaded when a character first needs it.
pub(super) struct CompositeFace {
    pub family: String,
    pub parts: Vec<(Member, OnceLock<Option<Arc<Face>>>)>,
    pub variations: Variations,
    pub is_fallback: bool,
    /// A warning to give if it draws anything.
    pub caveat: Option<String>,
}

impl CompositeFace {
    pub fn new(family: String, parts: Vec<Member>, variations: Variations) -> Self {
        let parts = parts.into_iter().map(|part| (part, OnceLock::new())).collect();
        Self { family, parts, variations, is_fallback: false, caveat: None }
    }

    /// Its first part, once that is loaded.
    pub fn first_face(&self) -> Option<&Arc<Face>> {
        self.parts.first()?.1.get()?.as_ref()
    }
}

impl<'a> Fonts<'a> {
    pub fn new(library: &'a Library, access: &'a Access, limits: &'a Limits, use_system: bool) -> Self {
        Self {
            library,
            own: library.added.clone(),
            aliases: library.aliases.clone(),
            ranked: Cache::new(64),
            use_system,
            limits,
            access,
        }
    }

    pub fn limits(&self) -> &Limits {
        self.limits
    }

    /// Adds the faces of a font file, or of the font files in a folder.
    pub fn load(&mut self, name: &FileName) -> Result<()> {
        let entries = self.library.gather(name, self.access, self.limits)?;
        if entries.is_empty() {
            let message = format!("{} holds no font files ({FORMATS})", shown(&name.path));
            return Err(Error::new(ErrorKind::Font, message));
        }
        self.add(entries);
        Ok(())
    }

    /// Adds the faces of a font that the scene holds as bytes.
    pub fn load_file(&mut self, file: &File) -> Result<()> {
        self.add(self.library.file(file, self.limits)?.to_vec());
        Ok(())
    }

    fn add(&mut self, entries: Vec<Arc<Entry>>) {
        let before_added = self.own.len() - self.library.added.len();
        self.own.splice(before_added..before_added, entries);
    }

    pub fn add_aliases(&mut self, aliases: &[(String, Vec<FontName>)]) {
        self.aliases.extend_from_slice(aliases);
    }

    /// The system comes last, so that it is scanned only if the others fail.
    pub(super) fn pools(&self) -> impl Iterator<Item = &[Arc<Entry>]> {
        let system = std::iter::once_with(|| &self.library.system()[..]).take(self.use_system.into());
        [&self.own[..], &self.library.bundled[..]].into_iter().chain(system)
    }

    /// Bold and italic are synthesised only if asked for and absent.
    pub(super) fn load_part(
        &self,
        font: &CompositeFace,
        part: &Member,
        request: &Request,
    ) -> Result<Arc<Face>> {
        let details = self.library.details(&part.entry);
        let italic = details.italic_variation().filter(|_| request.italic);
        let within_axis = |&(tag, value): &(_, f32)| {
            details.axis(tag).map(|axis| (tag, value.max(axis.least).min(axis.most)))
        };
        let optical = request.optical_size.map(|size| (OPTICAL_SIZE, size as f32));
        let variations = font.variations.iter().chain(&italic).chain(&optical).chain(&request.variations);
        let lacks_bold = || {
            request.weight.is_some_and(|weight| weight >= SEMIBOLD)
                && details.axis(WEIGHT).is_none()
                && part.weight < SEMIBOLD
                && !(font.is_fallback && self.library.visual_weight(part, self.limits) >= SEMIBOLD)
        };
        let lacks_italic = request.italic && details.slant == Slant::Upright && italic.is_none();
        let settings = Settings {
            variations: variations.filter_map(within_axis).collect(),
            embolden: !details.colored && (request.faux_bold || lacks_bold()),
            lean: !details.colored && (request.faux_italic || lacks_italic),
        };
        self.library.face(&part.entry, &font.family, settings, self.limits)
    }

    /// The parts of `font` that may have `cluster`. One that fails to load is passed over.
    pub(super) fn faces<'f>(
        &'f self,
        font: &'f CompositeFace,
        cluster: &'f str,
        request: &'f Request,
    ) -> impl Iterator<Item = &'f Arc<Face>> {
        let likely = font
            .parts
            .iter()
            .filter(|(part, face)| face.get().is_some() || self.library.maps(&part.entry, cluster));
        likely
            .filter_map(|(part, face)| face.get_or_init(|| self.load_part(font, part, request).ok()).as_ref())
    }
}

//! What is known of a face before it is loaded.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use harfrust::font::Blob;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::details::{Details, OtherNames};
use super::formats::{foreign_format, unusable};
use crate::error::{Result, shown};
use crate::files::File;
use crate::platform::BuiltInFont;

pub(super) type Entries = Arc<[Arc<Entry>]>;

/// The faces of one family. Never empty.
pub(super) type Family = Arc<[Arc<Entry>]>;

pub(super) struct Entry {
    pub id: u64,
    pub origin: Origin,
    pub index: u32,
    /// In every language, English first.
    pub families: Vec<String>,
    pub monospaced: bool,
    pub details: OnceLock<Details>,
    pub other_names: OnceLock<OtherNames>,
    /// As measured, if that is far from regular.
    pub visual_weight: OnceLock<Option<f32>>,
    /// Sorted, inclusive ranges of code points.
    pub characters: OnceLock<Vec<(u32, u32)>>,
}

#[derive(Clone)]
pub(super) enum Origin {
    Bundled(BuiltInFont),
    Memory(Blob),
    File(File),
    System(PathBuf, fontdb::ID),
}

impl Entry {
    fn new(origin: Origin, families: Vec<String>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            id: MADE.fetch_add(1, Ordering::Relaxed),
            origin,
            index: 0,
            families,
            monospaced: false,
            details: OnceLock::new(),
            other_names: OnceLock::new(),
            visual_weight: OnceLock::new(),
            characters: OnceLock::new(),
        }
    }

    pub fn from_info(info: &fontdb::FaceInfo, origin: Origin) -> Arc<Self> {
        let families = info.families.iter().map(|(name, _)| name.clone()).collect();
        Arc::new(Self { index: info.index, monospaced: info.monospaced, ..Self::new(origin, families) })
    }

    /// Every face in a file's bytes.
    pub fn all_in(data: &Blob, origin: &Origin) -> Result<Vec<Arc<Self>>> {
        if let Some(cause) = foreign_format(data) {
            return Err(unusable(&origin.label(), cause));
        }
        let mut database = fontdb::Database::new();
        database.load_font_source(fontdb::Source::Binary(Arc::new(data.clone())));
        let mut entries: Vec<_> =
            database.faces().map(|info| Self::from_info(info, origin.clone())).collect();
        entries.sort_by_key(|entry| entry.index);
        if entries.is_empty() {
            // fontdb passes over a face that lacks some of its names, as a web font's subset may.
            let tables = FontRef::from_index(data, 0)
                .map_err(|_| unusable(&origin.label(), "it is not a font file, or is cut short"))?;
            let family = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME]
                .into_iter()
                .find_map(|id| tables.localized_strings(id).english_or_first())
                .map_or_else(|| origin.label(), |name| name.to_string());
            entries.push(Arc::new(Self::new(origin.clone(), vec![family])));
        }
        Ok(entries)
    }

    pub fn bundled() -> [Arc<Self>; 3] {
        let entry = |font, names: &[&str]| {
            Arc::new(Self::new(Origin::Bundled(font), names.iter().map(|&name| name.into()).collect()))
        };
        [
            entry(BuiltInFont::Inter, &["Inter", "Inter Variable"]),
            entry(BuiltInFont::Anton, &["Anton"]),
            entry(BuiltInFont::Kalam, &["Kalam"]),
        ]
    }

    pub fn family(&self) -> &str {
        self.families.first().map_or("", String::as_str)
    }

    pub fn is_bundled(&self, family: &str) -> bool {
        matches!(self.origin, Origin::Bundled(_)) && self.family() == family
    }
}

impl Origin {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Bundled(_) | Self::Memory(_) => None,
            Self::File(file) => file.path(),
            Self::System(path, _) => Some(path),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Bundled(_) => "built in".into(),
            Self::Memory(_) => "given as bytes".into(),
            Self::File(file) => file.label(),
            Self::System(path, _) => shown(path),
        }
    }
}

pub(super) fn character_ranges(tables: &FontRef<'_>) -> Vec<(u32, u32)> {
    let mut ranges: Vec<(u32, u32)> = Vec::new();
    for (character, _) in tables.charmap().mappings().filter(|(_, glyph)| glyph.to_u32() != 0) {
        match ranges.last_mut() {
            Some((_, last)) if *last + 1 == character => *last = character,
            _ => ranges.push((character, character)),
        }
    }
    ranges.sort_unstable();
    ranges
}

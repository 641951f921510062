//! The catalogue's record of a face, which is all that is known of the face until it is loaded.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use harfrust::font::Blob;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::details::{FaceDetails, OtherNames};
use super::formats::{foreign_format, unusable};
use crate::error::{Result, shown};
use crate::files::File;
use crate::platform::BuiltInFont;
use crate::sort::CompactSort;

/// Faces of any families, such as all those in one file.
pub(super) type FaceEntries = Arc<[Arc<FaceEntry>]>;

/// The faces of one family. There is at least one.
pub(super) type Family = Arc<[Arc<FaceEntry>]>;

/// One face that can be loaded. The fields in a `OnceLock` need a look at the face's tables, so the library
/// fills each of them in when it is first asked for.
pub(super) struct FaceEntry {
    /// A number that no other entry in this process has.
    pub id: u64,
    pub origin: FontOrigin,
    /// The face's index within its file.
    pub index: u32,
    /// The family's name in every language, with the English one first.
    pub families: Vec<String>,
    pub is_monospaced: bool,
    pub details: OnceLock<FaceDetails>,
    pub other_names: OnceLock<OtherNames>,
    /// The weight that the face's strokes show, if that is far from regular.
    pub visual_weight: OnceLock<Option<f32>>,
    /// The first and last code point of each range that the face maps, in rising order.
    pub characters: OnceLock<Vec<(u32, u32)>>,
}

/// Where a face's bytes are.
#[derive(Clone)]
pub(super) enum FontOrigin {
    Bundled(BuiltInFont),
    /// The renderer was given the bytes.
    Memory(Blob),
    /// A scene names the file.
    File(File),
    /// The file is installed on the machine, and fontdb knows the face by this id.
    System(PathBuf, fontdb::ID),
}

impl FaceEntry {
    fn new(origin: FontOrigin, families: Vec<String>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            origin,
            index: 0,
            families,
            is_monospaced: false,
            details: OnceLock::new(),
            other_names: OnceLock::new(),
            visual_weight: OnceLock::new(),
            characters: OnceLock::new(),
        }
    }

    pub fn from_info(info: &fontdb::FaceInfo, origin: FontOrigin) -> Arc<Self> {
        let families = info.families.iter().map(|(name, _language)| name.clone()).collect();
        Arc::new(Self { index: info.index, is_monospaced: info.monospaced, ..Self::new(origin, families) })
    }

    /// Lists every face in a file's bytes, in the file's order. There is at least one.
    pub fn all_in(data: &Blob, origin: &FontOrigin) -> Result<Vec<Arc<Self>>> {
        if let Some(cause) = foreign_format(data) {
            return Err(unusable(&origin.label(), cause));
        }
        let mut database = fontdb::Database::new();
        database.load_font_source(fontdb::Source::Binary(Arc::new(data.clone())));
        let mut entries: Vec<_> =
            database.faces().map(|info| Self::from_info(info, origin.clone())).collect();
        entries.compact_sort_by_key(|entry| entry.index);
        if entries.is_empty() {
            entries.push(Arc::new(Self::with_missing_names(data, origin)?));
        }
        Ok(entries)
    }

    /// Reads a face that fontdb passes over because it lacks some of its names, as a web font's subset may.
    /// If it has no family name either, it is named after its file.
    fn with_missing_names(data: &Blob, origin: &FontOrigin) -> Result<Self> {
        let Ok(tables) = FontRef::from_index(data, 0) else {
            return Err(unusable(&origin.label(), "it is not a font file, or is cut short"));
        };
        let name = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME]
            .into_iter()
            .find_map(|id| tables.localized_strings(id).english_or_first());
        let family = name.map_or_else(|| origin.label(), |name| name.to_string());
        Ok(Self::new(origin.clone(), vec![family]))
    }

    /// Makes the entry of a built-in font, without touching its bytes.
    fn built_in(font: BuiltInFont, names: &[&str]) -> Arc<Self> {
        Arc::new(Self::new(FontOrigin::Bundled(font), names.iter().map(|&name| name.into()).collect()))
    }

    /// Lists the built-in fonts that also serve as fallbacks.
    pub fn bundled() -> [Arc<Self>; 3] {
        [
            Self::built_in(BuiltInFont::Inter, &["Inter", "Inter Variable"]),
            Self::built_in(BuiltInFont::Anton, &["Anton"]),
            Self::built_in(BuiltInFont::Kalam, &["Kalam"]),
        ]
    }

    /// Lists the built-in fonts that are used only where they are named. Cinzel goes by the name of its one weight,
    /// so that whoever asks for the regular does not get the black.
    pub fn display_fonts() -> [Arc<Self>; 5] {
        [
            Self::built_in(BuiltInFont::AlfaSlabOne, &["Alfa Slab One"]),
            Self::built_in(BuiltInFont::Bangers, &["Bangers"]),
            Self::built_in(BuiltInFont::Cinzel, &["Cinzel Black"]),
            Self::built_in(BuiltInFont::Shrikhand, &["Shrikhand"]),
            Self::built_in(BuiltInFont::TitanOne, &["Titan One"]),
        ]
    }

    /// Returns the family's main name, which is its English one if it has that.
    pub fn family(&self) -> &str {
        self.families.first().map_or("", String::as_str)
    }

    /// Returns whether this is the built-in font of that `family`, and not another font of the same name.
    pub fn is_bundled(&self, family: &str) -> bool {
        matches!(self.origin, FontOrigin::Bundled(_)) && self.family() == family
    }
}

impl FontOrigin {
    /// Returns the path of the face's file, if that is on the disk.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Bundled(_) | Self::Memory(_) => None,
            Self::File(file) => file.path(),
            Self::System(path, _) => Some(path),
        }
    }

    /// Returns the words by which messages say where the face came from.
    pub fn label(&self) -> String {
        match self {
            Self::Bundled(_) => "built in".into(),
            Self::Memory(_) => "given as bytes".into(),
            Self::File(file) => file.label(),
            Self::System(path, _) => shown(path),
        }
    }
}

/// Reads a face's character map in the form of [`FaceEntry::characters`].
pub(super) fn character_ranges(tables: &FontRef<'_>) -> Vec<(u32, u32)> {
    let mut ranges: Vec<(u32, u32)> = Vec::new();
    // Glyph 0 stands for a missing glyph.
    for (character, _) in tables.charmap().mappings().filter(|(_, glyph)| glyph.to_u32() != 0) {
        match ranges.last_mut() {
            Some((_, last)) if *last + 1 == character => *last = character,
            _ => ranges.push((character, character)),
        }
    }
    ranges.sort_unstable();
    ranges
}

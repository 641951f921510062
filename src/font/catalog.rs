//! What is known of a face before it is loaded.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use harfrust::Tag;
use harfrust::font::Blob;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::face::{damaged, has_color};
use crate::error::{Result, shown};

pub(super) const WEIGHT: Tag = Tag::new(b"wght");

pub(super) struct Entry {
    pub id: u64,
    pub origin: Origin,
    pub index: u32,
    /// In every language, English first.
    pub families: Vec<String>,
    pub weight: f32,
    pub italic: bool,
    /// Steps away from the normal width.
    pub stretch: u16,
    pub monospaced: bool,
    pub details: OnceLock<Details>,
    /// Sorted, inclusive ranges of code points.
    pub characters: OnceLock<Vec<(u32, u32)>>,
}

#[derive(Clone)]
pub(super) enum Origin {
    Bundled(&'static [u8]),
    Memory(Blob),
    File(PathBuf),
    System(PathBuf, fontdb::ID),
}

/// What takes a look inside the file.
#[derive(Default)]
pub(super) struct Details {
    /// Full, PostScript and instance names, each with the axis values that it stands for.
    pub names: Vec<(String, Vec<(Tag, f32)>)>,
    pub weights: Option<(f32, f32)>,
    pub axes: Vec<Tag>,
    pub colored: bool,
}

impl Entry {
    fn new(origin: Origin, families: Vec<String>, weight: f32) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let id = MADE.fetch_add(1, Ordering::Relaxed);
        let (details, characters) = Default::default();
        Self {
            id,
            origin,
            index: 0,
            families,
            weight,
            italic: false,
            stretch: 0,
            monospaced: false,
            details,
            characters,
        }
    }

    pub fn from_info(info: &fontdb::FaceInfo, origin: Origin) -> Arc<Self> {
        let families = info.families.iter().map(|(name, _)| name.clone()).collect();
        Arc::new(Self {
            index: info.index,
            italic: info.style != fontdb::Style::Normal,
            stretch: info.stretch.to_number().abs_diff(5),
            monospaced: info.monospaced,
            ..Self::new(origin, families, info.weight.0.into())
        })
    }

    /// Every face in a file's bytes.
    pub fn all_in(data: &Blob, origin: &Origin) -> Result<Vec<Arc<Self>>> {
        let mut database = fontdb::Database::new();
        database.load_font_source(fontdb::Source::Binary(Arc::new(data.clone())));
        let mut entries: Vec<_> =
            database.faces().map(|info| Self::from_info(info, origin.clone())).collect();
        entries.sort_by_key(|entry| entry.index);
        if entries.is_empty() {
            // fontdb passes over a face that has no names, as a web font's subset may not.
            FontRef::from_index(data, 0)
                .map_err(|_| damaged(&origin.label(), "it is not a font file, or is cut short"))?;
            entries.push(Arc::new(Self::new(origin.clone(), vec![origin.label()], 400.0)));
        }
        Ok(entries)
    }

    pub fn bundled() -> [Arc<Self>; 3] {
        let entry = |data: &'static [u8], names: &[&str], weight| {
            Arc::new(Self::new(
                Origin::Bundled(data),
                names.iter().map(|&name| name.into()).collect(),
                weight,
            ))
        };
        [
            entry(include_bytes!("../../fonts/InterVariable.ttf"), &["Inter", "Inter Variable"], 400.0),
            entry(include_bytes!("../../fonts/Anton-Regular.ttf"), &["Anton"], 400.0),
            entry(include_bytes!("../../fonts/Kalam-Bold.ttf"), &["Kalam"], 700.0),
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
    pub fn label(&self) -> String {
        match self {
            Self::Bundled(_) => "that is built in".into(),
            Self::Memory(_) => "given as bytes".into(),
            Self::File(path) | Self::System(path, _) => shown(path),
        }
    }
}

impl Details {
    pub fn read(tables: &FontRef<'_>, families: &[String]) -> Self {
        let strings = |id| tables.localized_strings(id).map(|name| name.to_string());
        let own = [StringId::FULL_NAME, StringId::POSTSCRIPT_NAME].into_iter().flat_map(strings);
        // The old four-style family, such as "Roboto Black", names its upright, regular member.
        let regular = strings(StringId::SUBFAMILY_NAME).any(|style| style == "Regular");
        let mut names: Vec<_> = own
            .chain(strings(StringId::FAMILY_NAME).filter(|_| regular))
            .map(|name| (name, Vec::new()))
            .collect();
        let axes: Vec<_> = tables.axes().iter().map(|axis| axis.tag()).collect();
        for instance in tables.named_instances().iter() {
            for (style, family) in strings(instance.subfamily_name_id())
                .flat_map(|s| families.iter().map(move |f| (s.clone(), f)))
            {
                names.push((
                    format!("{family} {style}"),
                    axes.iter().copied().zip(instance.user_coords()).collect(),
                ));
            }
        }
        let weights = tables.axes().get_by_tag(WEIGHT).map(|axis| (axis.min_value(), axis.max_value()));
        Self { names, weights, axes, colored: has_color(tables) }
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

/// Compares font names without regard to letter case, spaces, hyphens or underscores.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    fn plain(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase)
    }
    plain(a).eq(plain(b))
}

//! Every font that a renderer knows of, and the caches that load each once.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use harfrust::font::Blob;
use skrifa::FontRef;

use super::catalog::{Entries, Entry, Family, Origin, character_ranges};
use super::characters::covers;
use super::details::{Details, OtherNames};
use super::face::{Face, Outlines, Settings};
use super::formats::{foreign_format, unusable};
use super::preference::Need;
use super::request::FontName;
use crate::cache::Cache;
use crate::error::{Missing, Result};
use crate::files::{Access, File, FileName, Stamp};
use crate::limits::{CacheKind, Limits};
use crate::platform;

const EXTENSIONS: [&str; 6] = ["ttf", "otf", "ttc", "otc", "woff", "woff2"];
/// Kinds that are not read. A name that ends in one is still a file, so that its message can say why.
const FOREIGN_EXTENSIONS: [&str; 7] = ["pfb", "pfa", "t1", "otb", "bdf", "pcf", "eot"];
const DEEPEST_FOLDER: usize = 8;

pub(crate) struct Library {
    /// Inter, Anton and Kalam.
    pub(super) bundled: [Arc<Entry>; 3],
    pub(super) added: Vec<Arc<Entry>>,
    /// Those of the renderer, the latest first.
    pub(super) aliases: Vec<(String, Vec<FontName>)>,
    system: OnceLock<(fontdb::Database, Entries)>,
    ranked: Cache<Need, Arc<[Family]>>,
    files: Cache<Stamp, Entries>,
    data: Cache<Stamp, Blob>,
    faces: Cache<(u64, String), Arc<Face>>,
    outlines: Arc<Outlines>,
}

impl Library {
    pub fn new() -> Self {
        Self {
            bundled: Entry::bundled(),
            added: Vec::new(),
            aliases: Vec::new(),
            system: OnceLock::new(),
            ranked: Cache::new(64),
            files: Cache::new(8192),
            data: Cache::new(Limits::new().cache_bytes(CacheKind::FontFiles)),
            faces: Cache::new(64),
            outlines: Arc::new(Cache::new(Limits::new().cache_bytes(CacheKind::GlyphOutlines))),
        }
    }

    /// Gives the caches their shares of the limit `memory`, and empties them.
    pub fn limit_caches(&mut self, limits: &Limits) {
        self.data = Cache::new(limits.cache_bytes(CacheKind::FontFiles));
        self.outlines = Arc::new(Cache::new(limits.cache_bytes(CacheKind::GlyphOutlines)));
        // A face holds on to its file's bytes and to the cache of outlines.
        self.faces = Cache::new(64);
    }

    pub fn add(&mut self, bytes: Vec<u8>) -> Result<()> {
        let data = unpacked(bytes, "given as bytes")?;
        let entries = Entry::all_in(&data, &Origin::Memory(data.clone()))?;
        self.face(&entries[0], entries[0].family(), Settings::default(), &Limits::new())?;
        self.added.extend(entries);
        Ok(())
    }

    pub fn add_alias(&mut self, name: String, font: String) {
        self.aliases.insert(0, (name, vec![FontName { text: font, ..FontName::default() }]));
    }

    /// The fonts that the renderer's aliases lead to, as they were given.
    pub fn aliased_fonts(&self) -> impl Iterator<Item = &str> {
        self.aliases.iter().flat_map(|(_, fonts)| fonts).map(|font| font.text.as_str())
    }

    /// Takes these faces for the system's.
    pub fn install(&mut self, database: fontdb::Database) {
        (self.system, self.ranked) = (catalogued(database).into(), Cache::new(64));
    }

    /// Returns a number that changes whenever loaded faces are dropped to make room.
    pub fn face_evictions(&self) -> u64 {
        self.faces.evictions()
    }

    /// Scans on first use.
    pub(super) fn system(&self) -> &Entries {
        let scan = || {
            let mut database = fontdb::Database::new();
            database.load_system_fonts();
            catalogued(database)
        };
        &self.system.get_or_init(scan).1
    }

    pub(super) fn system_for(&self, need: Need) -> Arc<[Family]> {
        self.ranked.get_or_make(need, || Ok((need.ranked(self.system()), 1))).unwrap_or_default()
    }

    pub(super) fn file(&self, file: &File, limits: &Limits) -> Result<Entries> {
        self.files.get_or_make(file.stamp.clone(), || {
            let entries = Entry::all_in(&self.read(file, limits)?, &Origin::File(file.clone()))?;
            self.face(&entries[0], entries[0].family(), Settings::default(), limits)?;
            Ok((entries.into(), 1))
        })
    }

    /// Whether a file is a sound font of a kind that is not read.
    pub(super) fn is_foreign(&self, file: &File, limits: &Limits) -> bool {
        self.read(file, limits).is_ok_and(|data| foreign_format(&data).is_some())
    }

    /// The faces of a file, or of every font file in a folder, by name.
    pub(super) fn gather(
        &self,
        name: &FileName,
        access: &Access,
        limits: &Limits,
    ) -> Result<Vec<Arc<Entry>>> {
        let mut entries = Vec::new();
        for name in font_files_at(name, access)? {
            entries.extend_from_slice(&self.file(&access.open(&name)?, limits)?);
        }
        Ok(entries)
    }

    /// Fonts in use are copied, not mapped, so that replacing the file cannot harm a running job.
    fn read(&self, file: &File, limits: &Limits) -> Result<Blob> {
        self.data.get_or_make(file.stamp.clone(), || {
            let data = unpacked(file.read(limits)?, &file.label())?;
            let cost = data.len();
            Ok((data, cost))
        })
    }

    fn data(&self, entry: &Entry, limits: &Limits) -> Result<Blob> {
        match &entry.origin {
            Origin::Bundled(font) => Ok(Blob::Static(platform::built_in_font(*font))),
            Origin::Memory(data) => Ok(data.clone()),
            Origin::File(file) => self.read(file, limits),
            Origin::System(path, _) => self.read(&File::on_disk(path)?, limits),
        }
    }

    /// `family` is the name that it will be reported under.
    pub(super) fn face(
        &self,
        entry: &Entry,
        family: &str,
        settings: Settings,
        limits: &Limits,
    ) -> Result<Arc<Face>> {
        self.faces.get_or_make((entry.id, format!("{family}{settings:?}")), || {
            let names = [family.to_owned(), entry.origin.label()];
            Ok((
                Arc::new(Face::new(
                    self.data(entry, limits)?,
                    entry.index,
                    names,
                    settings,
                    self.outlines.clone(),
                )?),
                1,
            ))
        })
    }

    /// Looks inside a face without loading it. A damaged one seems empty.
    fn peek<T: Default>(&self, entry: &Entry, look: impl Fn(&FontRef<'_>) -> T) -> T {
        let look = |data: &[u8], index| FontRef::from_index(data, index).ok().map(|tables| look(&tables));
        let seen = match (&entry.origin, self.system.get()) {
            (Origin::System(_, id), Some((database, _))) => database.with_face_data(*id, look).flatten(),
            _ => self.data(entry, &Limits::new()).ok().and_then(|data| look(&data, entry.index)),
        };
        seen.unwrap_or_default()
    }

    pub(super) fn details<'a>(&self, entry: &'a Entry) -> &'a Details {
        entry.details.get_or_init(|| self.peek(entry, |tables| Details::read(tables, entry.family())))
    }

    pub(super) fn other_names<'a>(&self, entry: &'a Entry) -> &'a OtherNames {
        entry.other_names.get_or_init(|| self.peek(entry, |tables| OtherNames::read(tables, &entry.families)))
    }

    /// Whether a face's character map has all of `cluster`.
    pub(super) fn maps(&self, entry: &Entry, cluster: &str) -> bool {
        covers(cluster, |character| self.has(entry, character))
    }

    pub(super) fn has(&self, entry: &Entry, character: char) -> bool {
        let ranges = entry.characters.get_or_init(|| self.peek(entry, character_ranges));
        let after = ranges.partition_point(|&(first, _)| first <= character.into());
        after > 0 && ranges[after - 1].1 >= character.into()
    }
}

/// Lists the font files in a folder and its subfolders, in order. A name that is no folder gives itself.
pub(crate) fn font_files_at(name: &FileName, access: &Access) -> Result<Vec<FileName>> {
    fn add(name: &FileName, access: &Access, depth: usize, files: &mut Vec<FileName>) -> Result<()> {
        let Some(entries) = access.list(name)? else {
            files.push(name.clone());
            return Ok(());
        };
        for (entry, is_folder) in entries {
            // macOS leaves hidden "._" files that are named like fonts.
            let is_hidden = entry.path.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
            let is_wanted =
                if is_folder { depth < DEEPEST_FOLDER } else { has_extension(&entry.path, &EXTENSIONS) };
            if is_wanted && !is_hidden {
                add(&entry, access, depth + 1, files)?;
            }
        }
        Ok(())
    }
    let mut files = Vec::new();
    add(name, access, 0, &mut files)?;
    Ok(files)
}

/// The order is fixed, whatever order the folders gave.
fn catalogued(database: fontdb::Database) -> (fontdb::Database, Entries) {
    let entry = |info: &fontdb::FaceInfo| {
        let origin = match &info.source {
            fontdb::Source::File(path) | fontdb::Source::SharedFile(path, _) => {
                Origin::System(path.clone(), info.id)
            }
            fontdb::Source::Binary(data) => Origin::Memory(Blob::Shared(data.clone())),
        };
        Entry::from_info(info, origin)
    };
    let mut entries: Vec<_> = database.faces().map(entry).collect();
    entries.sort_by_cached_key(|entry| {
        let file = entry.origin.file().map(|path| path.as_os_str().to_owned());
        (entry.family().to_lowercase(), file, entry.index)
    });
    (database, entries.into())
}

pub(super) fn has_font_extension(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS) || has_extension(path, &FOREIGN_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|extension| extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn unpacked(bytes: Vec<u8>, label: &str) -> Result<Blob> {
    let unpacked = match bytes.first_chunk() {
        Some(b"wOFF") => wuff::decompress_woff1(&bytes),
        // Brotli's dictionary alone is 3% of the core module.
        Some(b"wOF2") if platform::IS_CORE_MODULE => {
            return Err(unusable(label, "it needs the full module").lacking(Missing::Feature("woff2")));
        }
        Some(b"wOF2") => wuff::decompress_woff2(&bytes),
        _ => Ok(bytes),
    };
    unpacked.map(Blob::from).map_err(|_| unusable(label, "the web font is damaged or cut short"))
}

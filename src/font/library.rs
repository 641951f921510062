//! Every font that a renderer knows of, and the caches that let it load each font only once.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use harfrust::font::Blob;
use skrifa::FontRef;

use super::catalog::{FaceEntries, FaceEntry, Family, FontOrigin, character_ranges};
use super::characters::covers;
use super::details::{FaceDetails, OtherNames};
use super::face::{Face, FaceSettings, OutlineCache};
use super::formats::{foreign_format, unusable};
use super::preference::Need;
use super::request::FontName;
use crate::cache::Cache;
use crate::error::{Missing, Result};
use crate::files::{Access, File, FileName, Stamp};
use crate::limits::{CacheKind, Limits};
use crate::platform;
use crate::sort::CompactSort;

/// The extensions of the font files that are read.
const EXTENSIONS: [&str; 6] = ["ttf", "otf", "ttc", "otc", "woff", "woff2"];
/// The extensions of formats that are not read. A name that ends in one of them is still taken for a file, so
/// that its message can say what is wrong.
const FOREIGN_EXTENSIONS: [&str; 7] = ["pfb", "pfa", "t1", "otb", "bdf", "pcf", "eot"];
/// How many levels of subfolders are searched for fonts.
const MAX_FOLDER_DEPTH: usize = 8;

// These caches are bounded by their number of entries. The others have a share of the limit `memory`.
pub(super) const MAX_CACHED_RANKINGS: usize = 64;
const MAX_CACHED_FILES: usize = 8192;
const MAX_CACHED_FACES: usize = 64;

pub(crate) struct Library {
    /// The built-in fonts that also serve as fallbacks, which are Inter, Anton and Kalam, in that order.
    pub(super) bundled: [Arc<FaceEntry>; 3],
    /// The built-in fonts that are used only where they are named.
    pub(super) display_fonts: [Arc<FaceEntry>; 5],
    /// The fonts that were given to the renderer as bytes.
    pub(super) added: Vec<Arc<FaceEntry>>,
    /// The renderer's aliases, the latest first. Each is a name, and the fonts that it stands for.
    pub(super) aliases: Vec<(String, Vec<FontName>)>,
    system: OnceLock<SystemFonts>,
    /// The system's families, in the order that each need prefers.
    ranked: Cache<Need, Arc<[Family]>>,
    /// The faces in each file.
    files: Cache<Stamp, FaceEntries>,
    /// The bytes of each file, after a web font has been decompressed.
    data: Cache<Stamp, Blob>,
    /// The loaded faces, by their entry's id and a string that spells out their family and settings.
    faces: Cache<(u64, String), Arc<Face>>,
    outlines: Arc<OutlineCache>,
}

/// The fonts that are installed on the machine.
struct SystemFonts {
    database: fontdb::Database,
    /// The database's faces, in an order that does not depend on how the file system lists its folders.
    entries: FaceEntries,
}

impl Library {
    pub fn new() -> Self {
        Self {
            bundled: FaceEntry::bundled(),
            display_fonts: FaceEntry::display_fonts(),
            added: Vec::new(),
            aliases: Vec::new(),
            system: OnceLock::new(),
            ranked: Cache::new(MAX_CACHED_RANKINGS),
            files: Cache::new(MAX_CACHED_FILES),
            data: Cache::new(Limits::new().cache_bytes(CacheKind::FontFiles)),
            faces: Cache::new(MAX_CACHED_FACES),
            outlines: Arc::new(Cache::new(Limits::new().cache_bytes(CacheKind::GlyphOutlines))),
        }
    }

    /// Gives the caches their shares of the limit `memory`, and empties them.
    pub fn limit_caches(&mut self, limits: &Limits) {
        self.data = Cache::new(limits.cache_bytes(CacheKind::FontFiles));
        self.outlines = Arc::new(Cache::new(limits.cache_bytes(CacheKind::GlyphOutlines)));
        // A face holds on to its file's bytes and to the cache of outlines.
        self.faces = Cache::new(MAX_CACHED_FACES);
    }

    /// Adds the faces in the bytes of a font file, for all scenes.
    pub fn add(&mut self, bytes: Vec<u8>) -> Result<()> {
        let data = decompressed(bytes, "given as bytes")?;
        let entries = self.checked_entries(&data, &FontOrigin::Memory(data.clone()), &Limits::new())?;
        self.added.extend(entries);
        Ok(())
    }

    /// Makes `name` stand for `font` in all scenes. It wins over any earlier alias of that name.
    pub fn add_alias(&mut self, name: String, font: String) {
        self.aliases.insert(0, (name, vec![FontName { text: font, ..FontName::default() }]));
    }

    /// Lists the fonts that the renderer's aliases lead to, as they were given.
    pub fn aliased_fonts(&self) -> impl Iterator<Item = &str> {
        self.aliases.iter().flat_map(|(_, fonts)| fonts).map(|font| font.text.as_str())
    }

    /// Uses the faces in `database` in place of the system's.
    pub fn install(&mut self, database: fontdb::Database) {
        self.system = SystemFonts::new(database).into();
        self.ranked = Cache::new(MAX_CACHED_RANKINGS);
    }

    /// Returns a number that changes whenever loaded faces are dropped to make room.
    pub fn face_evictions(&self) -> u64 {
        self.faces.evictions()
    }

    /// Returns the system's faces. The first call scans the system's font folders, which is slow.
    pub(super) fn system(&self) -> &FaceEntries {
        let scan = || {
            let mut database = fontdb::Database::new();
            database.load_system_fonts();
            SystemFonts::new(database)
        };
        &self.system.get_or_init(scan).entries
    }

    /// Returns the system's families, with the best for `need` first.
    pub(super) fn system_for(&self, need: Need) -> Arc<[Family]> {
        self.ranked.get_or_make(need, || Ok((need.ranked(self.system()), 1))).unwrap_or_default()
    }

    /// Returns the faces in a font file. There is at least one.
    pub(super) fn file(&self, file: &File, limits: &Limits) -> Result<FaceEntries> {
        self.files.get_or_make(file.stamp.clone(), || {
            let entries =
                self.checked_entries(&self.read(file, limits)?, &FontOrigin::File(file.clone()), limits)?;
            Ok((entries.into(), 1))
        })
    }

    /// Lists the faces in `data`. The first of them is loaded, so that a damaged file is refused at once.
    fn checked_entries(
        &self,
        data: &Blob,
        origin: &FontOrigin,
        limits: &Limits,
    ) -> Result<Vec<Arc<FaceEntry>>> {
        let entries = FaceEntry::all_in(data, origin)?;
        self.default_face(&entries[0], limits)?;
        Ok(entries)
    }

    /// Returns whether a file is a sound font in a format that is not read.
    pub(super) fn is_foreign(&self, file: &File, limits: &Limits) -> bool {
        self.read(file, limits).is_ok_and(|data| foreign_format(&data).is_some())
    }

    /// Returns the faces of the file that is called `name`, or those of every font file in the folder of that
    /// name.
    pub(super) fn gather(
        &self,
        name: &FileName,
        access: &Access,
        limits: &Limits,
    ) -> Result<Vec<Arc<FaceEntry>>> {
        let mut entries = Vec::new();
        for name in font_files_at(name, access)? {
            entries.extend_from_slice(&self.file(&access.open(&name)?, limits)?);
        }
        Ok(entries)
    }

    /// Returns a file's bytes. They are copied and not mapped, so that replacing the file cannot harm a
    /// running job.
    fn read(&self, file: &File, limits: &Limits) -> Result<Blob> {
        self.data.get_or_make(file.stamp.clone(), || {
            let data = decompressed(file.read(limits)?, &file.label())?;
            let cost = data.len();
            Ok((data, cost))
        })
    }

    /// Returns the bytes of the file that a face is in.
    fn data(&self, entry: &FaceEntry, limits: &Limits) -> Result<Blob> {
        match &entry.origin {
            FontOrigin::Bundled(font) => Ok(Blob::Static(platform::built_in_font(*font))),
            FontOrigin::Memory(data) => Ok(data.clone()),
            FontOrigin::File(file) => self.read(file, limits),
            FontOrigin::System(path, _) => self.read(&File::on_disk(path)?, limits),
        }
    }

    /// Loads a face with these `settings`. Measurements and messages will call it `family`.
    pub(super) fn face(
        &self,
        entry: &FaceEntry,
        family: &str,
        settings: FaceSettings,
        limits: &Limits,
    ) -> Result<Arc<Face>> {
        self.faces.get_or_make((entry.id, format!("{family}{settings:?}")), || {
            let data = self.data(entry, limits)?;
            let label = entry.origin.label();
            let face =
                Face::new(data, entry.index, family.to_owned(), label, settings, self.outlines.clone())?;
            Ok((Arc::new(face), 1))
        })
    }

    /// Loads a face under its own name, with its axes at their defaults.
    pub(super) fn default_face(&self, entry: &FaceEntry, limits: &Limits) -> Result<Arc<Face>> {
        self.face(entry, entry.family(), FaceSettings::default(), limits)
    }

    /// Lets `read` look at a face's tables, without loading the face. A damaged face gives the default value.
    fn peek<T: Default>(&self, entry: &FaceEntry, read: impl Fn(&FontRef<'_>) -> T) -> T {
        let read = |data: &[u8], index| FontRef::from_index(data, index).ok().map(|tables| read(&tables));
        let found = match (&entry.origin, self.system.get()) {
            // A search may look at hundreds of the system's fonts. fontdb maps each one briefly, and copies
            // none.
            (FontOrigin::System(_, id), Some(system)) => system.database.with_face_data(*id, read).flatten(),
            _ => self.data(entry, &Limits::new()).ok().and_then(|data| read(&data, entry.index)),
        };
        found.unwrap_or_default()
    }

    pub(super) fn details<'a>(&self, entry: &'a FaceEntry) -> &'a FaceDetails {
        entry.details.get_or_init(|| self.peek(entry, |tables| FaceDetails::read(tables, entry.family())))
    }

    pub(super) fn other_names<'a>(&self, entry: &'a FaceEntry) -> &'a OtherNames {
        entry.other_names.get_or_init(|| self.peek(entry, |tables| OtherNames::read(tables, &entry.families)))
    }

    /// Returns whether a face's character map has all that `cluster` needs. The glyphs may still be empty.
    pub(super) fn maps(&self, entry: &FaceEntry, cluster: &str) -> bool {
        covers(cluster, |character| self.has(entry, character))
    }

    /// Returns whether a face's character map has `character` itself.
    pub(super) fn has(&self, entry: &FaceEntry, character: char) -> bool {
        let ranges = entry.characters.get_or_init(|| self.peek(entry, character_ranges));
        let code = u32::from(character);
        let starting_earlier = &ranges[..ranges.partition_point(|&(first, _)| first <= code)];
        starting_earlier.last().is_some_and(|&(_, last)| code <= last)
    }
}

impl SystemFonts {
    fn new(database: fontdb::Database) -> Self {
        let mut entries = Vec::new();
        for info in database.faces() {
            let origin = match &info.source {
                fontdb::Source::File(path) | fontdb::Source::SharedFile(path, _) => {
                    FontOrigin::System(path.clone(), info.id)
                }
                fontdb::Source::Binary(data) => FontOrigin::Memory(Blob::Shared(data.clone())),
            };
            entries.push(FaceEntry::from_info(info, origin));
        }
        entries.compact_sort_by_key(|entry| {
            let file = entry.origin.file().map(|path| path.as_os_str().to_owned());
            (entry.family().to_lowercase(), file, entry.index)
        });
        Self { database, entries: entries.into() }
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
                if is_folder { depth < MAX_FOLDER_DEPTH } else { has_extension(&entry.path, &EXTENSIONS) };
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

/// Returns whether a path ends like a font file, whether or not its format is read.
pub(super) fn has_font_extension(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS) || has_extension(path, &FOREIGN_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|extension| extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Decompresses a WOFF or WOFF2 file, which errors call `label`. Other bytes are returned as they are.
fn decompressed(bytes: Vec<u8>, label: &str) -> Result<Blob> {
    let decompressed = match bytes.first_chunk() {
        Some(b"wOFF") => wuff::decompress_woff1(&bytes),
        // The npm package's core module leaves WOFF2 out, because Brotli's dictionary alone would be 3% of
        // it.
        Some(b"wOF2") if platform::IS_CORE_MODULE => {
            return Err(unusable(label, "it needs the full module").lacking(Missing::Feature("woff2")));
        }
        Some(b"wOF2") => wuff::decompress_woff2(&bytes),
        _ => Ok(bytes),
    };
    decompressed.map(Blob::from).map_err(|_| unusable(label, "the web font is damaged or cut short"))
}

//! Passes the engine's questions about files, fonts and dictionaries on to JavaScript.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glyphshade::hosted::{self, FileSource, Found, Host};
use icu_segmenter::{LineSegmenterBorrowed, WordSegmenterBorrowed};
use wasm_bindgen::prelude::*;

use crate::dictionaries;

#[wasm_bindgen]
extern "C" {
    /// The `Host` of src/host.ts, which documents each method. A method that fails throws a string of JSON, which
    /// [`io_error`] reads.
    pub type Link;

    #[wasm_bindgen(method, catch)]
    fn find(this: &Link, path: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn read(this: &Link, path: &str) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn list(this: &Link, folder: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, js_name = isWithin)]
    fn is_within(this: &Link, path: &str, folder: &str) -> bool;
    #[wasm_bindgen(method, catch, js_name = readHeld)]
    fn read_held(this: &Link, id: u32, max_bytes: f64) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method)]
    fn asset(this: &Link, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn missing(this: &Link, character: char);
    #[wasm_bindgen(method)]
    fn lend(this: &Link, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn panicked(this: &Link, cause: &str);
}

thread_local! {
    static LINK: RefCell<Option<Rc<Link>>> = const { RefCell::new(None) };
    /// The package's own files that have been copied into this instance, by name.
    static ASSETS: RefCell<BTreeMap<&'static str, &'static [u8]>> = const { RefCell::new(BTreeMap::new()) };
}

/// Connects this instance to its JavaScript host.
pub fn install(host: Link) {
    LINK.set(Some(Rc::new(host)));
    hosted::install(&JavaScript);
    // A panic ends in a trap, which carries no message, so the host is told first.
    std::panic::set_hook(Box::new(|panic| link().panicked(&panic.to_string())));
}

fn link() -> Rc<Link> {
    LINK.with_borrow(Clone::clone).expect("`start` is called first")
}

/// Shows bytes to the host, which copies them. That saves a second copy in the module's memory.
pub fn lend(bytes: &[u8]) {
    link().lend(bytes);
}

/// Copies a file that JavaScript holds in its own memory, up to `max_bytes` of it.
pub fn read_held(id: u32, max_bytes: u64) -> io::Result<Vec<u8>> {
    link().read_held(id, max_bytes as f64).map_err(io_error)
}

/// Gives one of the package's own files, if JavaScript has loaded it yet. It stays for the life of the instance.
fn asset(name: &'static str) -> Option<&'static [u8]> {
    ASSETS.with_borrow_mut(|assets| {
        if !assets.contains_key(name) {
            assets.insert(name, link().asset(name)?.leak());
        }
        assets.get(name).copied()
    })
}

/// Reads what the host threw: whether the file is absent, and the cause in words.
fn io_error(thrown: JsValue) -> io::Error {
    let json = thrown.as_string().unwrap_or_default();
    let (is_absent, cause): (bool, String) = serde_json::from_str(&json).unwrap_or_default();
    io::Error::new(if is_absent { io::ErrorKind::NotFound } else { io::ErrorKind::Other }, cause)
}

/// The engine's view of its JavaScript host.
pub struct JavaScript;

impl FileSource for JavaScript {
    fn find(&self, path: &Path) -> io::Result<Found> {
        let json = link().find(&path.to_string_lossy()).map_err(io_error)?;
        let (kind, bytes, version): (&str, u64, u64) = serde_json::from_str(&json)?;
        Ok(match kind {
            "file" => Found::File { bytes, version: version.into() },
            "folder" => Found::Folder,
            _ => Found::Other,
        })
    }

    fn read(&self, path: &Path, _max_bytes: u64) -> io::Result<Vec<u8>> {
        // JavaScript reads a file whole, so a device with no end would never return.
        if self.find(path)? == Found::Other {
            return Err(io::Error::other("it is not a file"));
        }
        link().read(&path.to_string_lossy()).map_err(io_error)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let json = link().list(&folder.to_string_lossy()).map_err(io_error)?;
        let entries: Vec<(String, bool)> = serde_json::from_str(&json)?;
        Ok(entries.into_iter().map(|(name, is_folder)| (folder.join(name), is_folder)).collect())
    }

    fn is_within(&self, path: &Path, folder: &Path) -> bool {
        link().is_within(&path.to_string_lossy(), &folder.to_string_lossy())
    }
}

impl Host for JavaScript {
    fn font(&self, name: &'static str) -> &'static [u8] {
        asset(name).unwrap_or_default()
    }

    fn note_missing(&self, character: char) {
        link().missing(character);
    }

    fn line_segmenter(&self, text: &str) -> LineSegmenterBorrowed<'static> {
        dictionaries::segmenters(text, asset).0
    }

    fn word_segmenter(&self, text: &str) -> WordSegmenterBorrowed<'static> {
        dictionaries::segmenters(text, asset).1
    }
}

//! Passes the engine's questions about files, fonts and dictionaries on to JavaScript.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::rc::Rc;

use glyphshade::hosted::{self, Found, Host};
use icu_segmenter::{LineSegmenterBorrowed, WordSegmenterBorrowed};
use wasm_bindgen::prelude::*;

use crate::dictionaries;

#[wasm_bindgen]
extern "C" {
    /// The `Host` of src/host.ts. What it throws is the cause of a failure, as text.
    pub type Link;

    /// JSON: a kind, a size and a version.
    #[wasm_bindgen(method, catch)]
    fn find(this: &Link, path: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn read(this: &Link, path: &str) -> Result<Vec<u8>, JsValue>;
    /// JSON: a list of names.
    #[wasm_bindgen(method, catch)]
    fn list(this: &Link, folder: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method)]
    fn refusal(this: &Link, path: &str) -> Option<String>;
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
    static ASSETS: RefCell<BTreeMap<&'static str, &'static [u8]>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn install(host: Link) {
    LINK.set(Some(Rc::new(host)));
    hosted::install(&JavaScript);
    // A panic ends in a trap, which carries no message.
    std::panic::set_hook(Box::new(|panic| link().panicked(&panic.to_string())));
}

fn link() -> Rc<Link> {
    LINK.with_borrow(Clone::clone).expect("`start` is called first")
}

pub fn lend(bytes: &[u8]) {
    link().lend(bytes);
}

/// Text that stands for this file with its present contents.
pub fn version(path: &str) -> Option<String> {
    link().find(path).ok().map(|found| found + path)
}

/// One of the package's own files, if JavaScript has it yet. It stays for the life of the instance.
fn asset(name: &'static str) -> Option<&'static [u8]> {
    ASSETS.with_borrow_mut(|assets| {
        if !assets.contains_key(name) {
            assets.insert(name, link().asset(name)?.leak());
        }
        assets.get(name).copied()
    })
}

fn cause(thrown: JsValue) -> io::Error {
    io::Error::other(thrown.as_string().unwrap_or_default())
}

struct JavaScript;

impl Host for JavaScript {
    fn find(&self, path: &Path) -> io::Result<Found> {
        let found = link().find(&path.to_string_lossy()).map_err(cause)?;
        Ok(match serde_json::from_str(&found)? {
            ("file", bytes, version) => Found::File { bytes, version },
            ("folder", ..) => Found::Folder,
            _ => Found::Other,
        })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        link().read(&path.to_string_lossy()).map_err(cause)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        Ok(serde_json::from_str(&link().list(&folder.to_string_lossy()).map_err(cause)?)?)
    }

    fn refusal(&self, path: &Path) -> Option<String> {
        link().refusal(&path.to_string_lossy())
    }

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

//! Errors on their way to JavaScript, where src/engine.ts turns each into a `GlyphshadeError`.

use glyphshade::Missing;
use serde::Serialize;
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Failure>;

/// An error as JavaScript catches it, which is a string of JSON.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    /// The name of a variant of [`glyphshade::ErrorKind`].
    kind: String,
    /// The cause with its place, as the command prints it.
    message: String,
    key_path: Option<String>,
    file: Option<String>,
    line: Option<usize>,
    missing: Option<Lack>,
}

/// A [`Missing`] in one shape for all of its variants.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Lack {
    kind: &'static str,
    name: String,
    /// For a font, this is an available font that looks like it.
    stand_in: Option<String>,
    /// For a limit, this is a value that would be enough.
    needed: Option<u64>,
}

impl Lack {
    fn new(kind: &'static str, name: &str) -> Self {
        Self { kind, name: name.to_owned(), stand_in: None, needed: None }
    }

    fn of(missing: &Missing) -> Option<Self> {
        Some(match missing {
            Missing::Font { name, stand_in, .. } => {
                Self { stand_in: stand_in.clone(), ..Self::new("font", name) }
            }
            Missing::Characters(characters) => Self::new("characters", characters),
            Missing::File(path) => Self::new("file", &path.to_string_lossy()),
            Missing::Permission(folder) => Self::new("permission", &folder.to_string_lossy()),
            Missing::Feature(name) => Self::new("feature", name),
            Missing::Value(name) => Self::new("value", name),
            Missing::Limit { name, needed, .. } => Self { needed: *needed, ..Self::new("limit", name) },
            _ => return None,
        })
    }
}

impl Failure {
    /// Reports a mistake in the package's own JavaScript.
    pub fn internal(message: &str) -> Self {
        Self { kind: "Internal".into(), message: message.into(), ..Self::default() }
    }

    /// Reports that the core module was asked for something that only the full module has.
    pub fn lacking_feature(name: &str) -> Self {
        let missing = Lack::new("feature", name);
        Self { missing: Some(missing), ..Self::internal("this needs the full module") }
    }
}

impl From<glyphshade::Error> for Failure {
    fn from(error: glyphshade::Error) -> Self {
        Self {
            kind: format!("{:?}", error.kind()),
            message: error.to_string(),
            key_path: error.key_path(),
            file: error.file().map(|file| file.display().to_string()),
            line: error.line(),
            missing: error.missing().and_then(Lack::of),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self { kind: "Invalid".into(), message: error.to_string(), ..Self::default() }
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self { kind: "Io".into(), message: error.to_string(), ..Self::default() }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_json::to_string(&failure).unwrap_or_default().into()
    }
}

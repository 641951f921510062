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
}

impl Lack {
    fn of(missing: &Missing) -> Option<Self> {
        let (kind, name) = match missing {
            Missing::Font { name, stand_in, .. } => {
                return Some(Self { kind: "font", name: name.clone(), stand_in: stand_in.clone() });
            }
            Missing::Characters(characters) => ("characters", characters.clone()),
            Missing::File(path) => ("file", path.display().to_string()),
            Missing::Permission(folder) => ("permission", folder.display().to_string()),
            Missing::Feature(name) => ("feature", (*name).to_owned()),
            Missing::Value(name) => ("value", name.clone()),
            Missing::Limit { name, .. } => ("limit", (*name).to_owned()),
            _ => return None,
        };
        Some(Self { kind, name, stand_in: None })
    }
}

impl Failure {
    /// Reports a mistake in the package's own JavaScript.
    pub fn internal(message: &str) -> Self {
        Self { kind: "Internal".into(), message: message.into(), ..Self::default() }
    }

    /// Reports that the core module was asked for something that only the full module has.
    pub fn lacking_feature(name: &str) -> Self {
        let missing = Lack { kind: "feature", name: name.into(), stand_in: None };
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

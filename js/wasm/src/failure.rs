//! Errors on their way to JavaScript.

use serde::Serialize;
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Failure>;

/// It is thrown as a string of JSON.
#[derive(Default, Serialize)]
pub struct Failure {
    kind: String,
    /// With its place, as the command prints it.
    message: String,
    path: Option<String>,
    file: Option<String>,
    line: Option<usize>,
}

impl Failure {
    pub fn internal(message: &str) -> Self {
        Self { kind: "Internal".into(), message: message.into(), ..Self::default() }
    }
}

impl From<glyphshade::Error> for Failure {
    fn from(error: glyphshade::Error) -> Self {
        Self {
            kind: format!("{:?}", error.kind()),
            message: error.to_string(),
            path: error.key_path(),
            file: error.file().map(|file| file.display().to_string()),
            line: error.line(),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self { kind: "Invalid".into(), message: error.to_string(), ..Self::default() }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_json::to_string(&failure).unwrap_or_default().into()
    }
}

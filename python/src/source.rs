//! A scene and its values, on their way from Python to a template.

use std::path::PathBuf;

use glyphshade::{Attachment, Renderer, Template};
use pyo3::prelude::*;

use crate::picture::Picture;

/// A value that is a picture or a path by its type.
#[derive(FromPyObject)]
enum TypedValue {
    Picture(Py<Picture>),
    Path(String),
}

impl TypedValue {
    fn to_attachment(&self) -> Attachment {
        match self {
            Self::Picture(picture) => Attachment::Picture(picture.get().0.clone()),
            Self::Path(path) => Attachment::Text(path.clone()),
        }
    }
}

/// A scene and the values of its names, read from the attributes of `_scene.SceneSource`.
#[derive(FromPyObject)]
pub struct SceneSource {
    /// This is the scene's file. Without one, the scene is `json`.
    file: Option<PathBuf>,
    json: String,
    has_placeholders: bool,
    attachments: Vec<TypedValue>,
    text_values: Vec<(String, String)>,
    typed_values: Vec<(String, TypedValue)>,
}

impl SceneSource {
    pub fn template(&self, renderer: &Renderer) -> glyphshade::Result<Template> {
        let mut template = match &self.file {
            Some(file) => renderer.open_template(file)?,
            None => {
                let attachments: Vec<_> = self.attachments.iter().map(TypedValue::to_attachment).collect();
                Template::from_program(&self.json, self.has_placeholders, &attachments)?
            }
        };
        for (name, text) in &self.text_values {
            template = template.set(name, text);
        }
        for (name, value) in &self.typed_values {
            template = template.set_attachment(name, &value.to_attachment());
        }
        Ok(template)
    }
}

//! The template or scene that a command line names.

use glyphshade::{Scene, Template};

use crate::console::Failure;
use crate::options::Filled;

pub fn template(filled: &Filled) -> Result<Template, Failure> {
    Ok(filled
        .set
        .iter()
        .fold(Template::open(&filled.scene)?, |template, (name, value)| template.set(name, value)))
}

pub fn filled_scene(filled: &Filled) -> Result<Scene, Failure> {
    let template = template(filled)?;
    template.to_scene().map_err(|error| match template.names().unwrap_or_default().first() {
        Some(name) => format!("{error}. To set it, write --set \"{name}=…\"").into(),
        None => error.into(),
    })
}

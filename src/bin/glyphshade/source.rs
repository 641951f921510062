//! The template or scene that a command line names.

use glyphshade::{Scene, Template};

use crate::console::Failure;
use crate::options::{Filled, Policy};

pub fn template(filled: &Filled, policy: &Policy) -> Result<Template, Failure> {
    let template = Template::open_with(&filled.scene, &policy.bounds.limits()?)?;
    Ok(filled.set.iter().fold(template, |template, (name, value)| template.set(name, value)))
}

pub fn filled_scene(filled: &Filled, policy: &Policy) -> Result<Scene, Failure> {
    let template = template(filled, policy)?;
    template.to_scene().map_err(|error| match template.names().unwrap_or_default().first() {
        Some(name) => format!("{error}. To set it, write --set \"{name}=…\"").into(),
        None => error.into(),
    })
}

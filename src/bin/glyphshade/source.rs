//! The template, rows or scene that a command line names.

use std::path::Path;
use std::sync::Once;

use glyphshade::{Batch, Renderer, Rows, Scene, Template, Text};

use crate::console::{Failure, say};
use crate::options::{Filled, OneScene, Policy, RowFormat};

pub fn template(filled: &Filled, policy: &Policy) -> Result<Template, Failure> {
    let template = Template::open_with(&filled.scene, &policy.bounds.limits()?)?;
    let template = template.scale_by(filled.scale.unwrap_or(1.0));
    let template = filled.fonts.iter().fold(template, Template::add_fonts);
    Ok(filled.set.iter().fold(template, |template, (name, value)| template.set_trusted(name, value)))
}

/// It is no warning, for a script may well give the same values to several templates, under --strict.
pub fn note_unused_values(filled: &Filled, template: &Template, pattern: &str) {
    let in_pattern = Template::from(Scene::new().layer(Text::new(pattern))).placeholders();
    let names = [template.placeholders(), in_pattern].concat();
    let is_used =
        |set: &str| set == "#" || names.iter().any(|name| name.to_lowercase() == set.to_lowercase());
    for (name, _) in filled.set.iter().filter(|(name, _)| !is_used(name.trim())) {
        let known =
            if names.is_empty() { "it has none".into() } else { format!("they are {}", names.join(", ")) };
        let scene = filled.scene.display();
        say(format!(
            "note: --set {name} changes nothing: it is not among the placeholders of {scene}; {known}"
        ));
    }
}

pub fn rows(file: &Path, format: &RowFormat) -> Result<Rows, Failure> {
    let rows = Rows::open_encoded(file, format.encoding.as_deref().unwrap_or("utf-8"))?;
    Ok(format.sheet.iter().fold(rows, Rows::sheet).keep_empty(format.keep_empty))
}

pub fn scene(source: &OneScene, policy: &Policy, renderer: &Renderer) -> Result<Scene, Failure> {
    let template = template(&source.filled, policy)?;
    let scene = match &source.rows {
        Some(file) => {
            Batch::new(template.clone(), rows(file, &source.format)?).scene(renderer, source.row)?
        }
        None => template.to_scene()?,
    };
    // --watch comes here again and again.
    static NOTED: Once = Once::new();
    NOTED.call_once(|| note_unused_values(&source.filled, &template, ""));
    Ok(scene)
}

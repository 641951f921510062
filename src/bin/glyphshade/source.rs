//! Opening the template, the rows or the scene that a command line names.

use std::path::Path;
use std::sync::Once;

use glyphshade::{Batch, Renderer, Rows, Scene, Template, Text};

use crate::console::{Failure, say};
use crate::options::{Filled, OneScene, Policy, RowFormat};

/// Opens a template, and applies --scale, --fonts and --set.
pub fn template(filled: &Filled, policy: &Policy) -> Result<Template, Failure> {
    let template = Template::open_with(&filled.scene, &policy.bounds.limits()?)?;
    let template = template.scale_by(filled.scale.unwrap_or(1.0));
    let template = filled.fonts.iter().fold(template, Template::add_fonts);
    Ok(filled.set.iter().fold(template, |template, (name, value)| template.set_trusted(name, value)))
}

/// Notes each --set that neither the template nor the output's `pattern` uses. A note is no warning, because a
/// script may well give the same values to several templates, under --strict.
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
    let mut rows = Rows::open_encoded(file, format.encoding.as_deref().unwrap_or("utf-8"))?;
    if let Some(sheet) = &format.sheet {
        rows = rows.sheet(sheet);
    }
    Ok(rows.keep_empty(format.keep_empty))
}

/// Returns the scene that `render` or `measure` works on: the template, filled from one row if there are rows.
pub fn scene(source: &OneScene, policy: &Policy, renderer: &Renderer) -> Result<Scene, Failure> {
    let template = template(&source.filled, policy)?;
    let scene = match &source.rows {
        Some(file) => {
            Batch::new(template.clone(), rows(file, &source.format)?).scene(renderer, source.row)?
        }
        None => template.to_scene()?,
    };
    // Under --watch, this function runs for each change, and the note is wanted only once.
    static NOTED: Once = Once::new();
    NOTED.call_once(|| note_unused_values(&source.filled, &template, ""));
    Ok(scene)
}

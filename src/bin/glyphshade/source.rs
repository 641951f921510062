//! Opening the template, the rows or the scene that a command line names.

use std::path::Path;
use std::sync::Once;

use glyphshade::{Batch, Renderer, Rows, Scene, Template, Text};

use crate::console::{Failure, say};
use crate::one_layer::unescaped;
use crate::options::{RendererFlags, RowFlags, SceneFlags, TemplateFlags};

/// A name is tried with at most this many equals signs in it, so that a long value stays quick to read.
const MAX_SIGNS_IN_A_NAME: usize = 8;

/// Opens a template, and applies --scale, --fonts and --set.
pub fn template(template_flags: &TemplateFlags, renderer_flags: &RendererFlags) -> Result<Template, Failure> {
    let template = Template::open_with(&template_flags.scene, &renderer_flags.limit_flags.limits()?)?;
    let template = template.scale_by(template_flags.scale.unwrap_or(1.0));
    let template = template_flags.fonts.iter().fold(template, Template::add_fonts);
    let values = values(template_flags, &template);
    Ok(values.into_iter().fold(template, |template, (name, value)| template.set_trusted(&name, value)))
}

/// Returns the name and the value of each --set.
fn values(template_flags: &TemplateFlags, template: &Template) -> Vec<(String, String)> {
    let read = |(name, value): &(String, String)| {
        // A layer's name may hold an equals sign too, and the longest name wins.
        let splits =
            value.rmatch_indices('=').map(|(at, _)| (format!("{name}={}", &value[..at]), &value[at + 1..]));
        let mut splits = splits.skip(value.matches('=').count().saturating_sub(MAX_SIGNS_IN_A_NAME));
        let (name, value) = splits.find(|(name, _)| template.uses(name)).unwrap_or((name.clone(), value));
        let value = if template.takes_words(&name) { unescaped(value) } else { value.to_owned() };
        (name, value)
    };
    template_flags.set.iter().map(read).collect()
}

/// Notes each --set that neither the template nor the output's `pattern` uses. A note is no warning, because a
/// script may well give the same values to several templates, under --strict.
pub fn note_unused_values(template_flags: &TemplateFlags, template: &Template, pattern: &str) {
    let in_pattern = Template::from(Scene::new().layer(Text::new(pattern)));
    let names = [template.placeholders(), in_pattern.placeholders()].concat();
    let is_used = |name: &str| template.uses(name) || in_pattern.uses(name);
    for (name, _) in values(template_flags, template).iter().filter(|(name, _)| !is_used(name.trim())) {
        let known =
            if names.is_empty() { "it has none".into() } else { format!("they are {}", names.join(", ")) };
        let scene = template_flags.scene.display();
        say(format!(
            "note: --set {name} changes nothing: it is not among the placeholders of {scene}; {known}"
        ));
    }
}

pub fn rows(file: &Path, flags: &RowFlags) -> Result<Rows, Failure> {
    let mut rows = Rows::open_encoded(file, flags.encoding.as_deref().unwrap_or("utf-8"))?;
    if let Some(sheet) = &flags.sheet {
        rows = rows.sheet(sheet);
    }
    Ok(rows.keep_empty(flags.keep_empty).hidden_rows(flags.hidden_rows))
}

/// Opens the rows that --rows names, if it is given.
pub fn rows_of_scene(scene_flags: &SceneFlags) -> Result<Option<Rows>, Failure> {
    scene_flags.rows.as_deref().map(|file| rows(file, &scene_flags.row_flags)).transpose()
}

/// Returns the scene that `render` or `measure` works on: the template, filled from one row if there are rows.
pub fn scene(
    scene_flags: &SceneFlags,
    rows: Option<Rows>,
    renderer_flags: &RendererFlags,
    renderer: &Renderer,
) -> Result<Scene, Failure> {
    let template = template(&scene_flags.template_flags, renderer_flags)?;
    let scene = match rows {
        Some(rows) => Batch::new(template.clone(), rows).scene(renderer, scene_flags.row)?,
        None => template.to_scene()?,
    };
    // Under --watch, this function runs for each change, and the note is wanted only once.
    static NOTED: Once = Once::new();
    NOTED.call_once(|| note_unused_values(&scene_flags.template_flags, &template, ""));
    Ok(scene)
}

//! The `layers` and `import` commands.

use std::path::Path;

use glyphshade::{LayerInfo, Template};

use crate::console::{Failure, json_for_terminal, print, printable, say};
use crate::interrupt::{GRACE_FOR_A_FILE, deferred};

pub fn list_layers(template: &Template, as_json: bool) -> Result<(), Failure> {
    let layers = template.layers();
    if as_json {
        return print(json_for_terminal(&serde_json::to_string_pretty(&layers)?) + "\n");
    }
    let label =
        |layer: &LayerInfo| "  ".repeat(layer.depth()) + &printable(layer.name().unwrap_or("(no name)"));
    let width = layers.iter().map(|layer| label(layer).chars().count()).max().unwrap_or(0).min(40);
    let line = |layer: &LayerInfo| {
        let line = format!("{:width$}  {:5}  {}", label(layer), layer.kind(), printable(&details(layer)));
        line.trim_end().to_owned() + "\n"
    };
    print(layers.iter().map(line).collect::<String>())
}

fn details(layer: &LayerInfo) -> String {
    let content = match (layer.text(), layer.size()) {
        (Some(text), _) if layer.fonts().is_empty() => Some(format!("\"{text}\"")),
        (Some(text), _) => Some(format!("\"{text}\" in {}", layer.fonts().join(", "))),
        (None, size) => size.map(|(width, height)| format!("{width:.0} × {height:.0}")),
    };
    let hidden = (!layer.visible()).then(|| "hidden".to_owned());
    content
        .into_iter()
        .chain(hidden)
        .chain(layer.unsupported().iter().cloned())
        .collect::<Vec<_>>()
        .join("; ")
}

pub fn import(template: &Template, output: &Path, force: bool) -> Result<(), Failure> {
    let files = deferred(GRACE_FOR_A_FILE, || template.save(output, force)).map_err(|error| {
        match error.message() {
            message if message.ends_with("it exists already") => {
                format!("{error}. Give -o another name, or add --force").into()
            }
            _ => Failure::from(error),
        }
    })?;
    // A group comes before its layers, so this is the depth of the hidden one that they are in.
    let mut hidden_at = None;
    for layer in template.layers() {
        hidden_at =
            hidden_at.filter(|&depth| depth < layer.depth()).or((!layer.visible()).then_some(layer.depth()));
        for note in layer.unsupported().iter().filter(|_| hidden_at.is_none()) {
            say(format!("warning: the layer \"{}\": {note}", layer.name().unwrap_or_default()));
        }
    }
    let pictures = files.len() - 1;
    print(format!(
        "Wrote {} and {pictures} picture{}\n",
        output.display(),
        if pictures == 1 { "" } else { "s" }
    ))
}

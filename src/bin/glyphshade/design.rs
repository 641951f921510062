//! The `layers` and `import` commands.

use std::path::Path;

use glyphshade::{LayerInfo, Template};

use crate::console::{Failure, json_for_terminal, print, printable, say};
use crate::interrupt::{GRACE_FOR_A_FILE, deferred};

/// The listing pads the names to at most this many characters, so that one long name does not push every line.
const MAX_NAME_WIDTH: usize = 40;

/// Prints a line for each layer, numbered and indented by its depth, or else the same facts as JSON.
pub fn list_layers(template: &Template, as_json: bool) -> Result<(), Failure> {
    let layers = template.layers();
    if as_json {
        return print(json_for_terminal(&serde_json::to_string_pretty(&layers)?) + "\n");
    }
    let longest = layers.iter().map(|layer| indented_name(layer).chars().count()).max();
    let width = longest.unwrap_or(0).min(MAX_NAME_WIDTH);
    let number_width = format!("#{}", layers.len()).len();
    let mut listing = String::new();
    for layer in &layers {
        let number = format!("#{}", layer.number());
        let name = indented_name(layer);
        let line = format!(
            "{number:number_width$}  {name:width$}  {:5}  {}",
            layer.kind(),
            printable(&details(layer))
        );
        listing.extend([line.trim_end(), "\n"]);
    }
    print(listing)
}

fn indented_name(layer: &LayerInfo) -> String {
    "  ".repeat(layer.depth()) + &printable(layer.name().unwrap_or("(no name)"))
}

/// Describes a layer's words or its size, whether it is hidden, and what of it cannot be drawn.
fn details(layer: &LayerInfo) -> String {
    let mut details = Vec::new();
    match (layer.text(), layer.size()) {
        (Some(text), _) if layer.fonts().is_empty() => details.push(format!("\"{text}\"")),
        (Some(text), _) => details.push(format!("\"{text}\" in {}", layer.fonts().join(", "))),
        (None, Some((width, height))) => details.push(format!("{width:.0} × {height:.0}")),
        (None, None) => {}
    }
    if !layer.visible() {
        details.push("hidden".to_owned());
    }
    details.extend_from_slice(layer.unsupported());
    details.join("; ")
}

/// Saves the template as a scene file, with its pictures beside it.
pub fn import(template: &Template, output: &Path, force: bool) -> Result<(), Failure> {
    let files = match deferred(GRACE_FOR_A_FILE, || template.save(output, force)) {
        Err(error) if error.message().ends_with("it exists already") => {
            return Err(format!("{error}. Give -o another name, or add --force").into());
        }
        saved => saved?,
    };
    warn_of_unsupported(template);
    let pictures = files.len() - 1;
    let plural = if pictures == 1 { "" } else { "s" };
    print(format!("Wrote {} and {pictures} picture{plural}\n", output.display()))
}

/// Warns of what cannot be drawn, but only in the layers that show.
fn warn_of_unsupported(template: &Template) {
    // A group comes before its layers. This holds the depth of the hidden group that is being passed over.
    let mut hidden_depth = None;
    for layer in template.layers() {
        if hidden_depth.is_some_and(|depth| layer.depth() > depth) {
            continue;
        }
        if !layer.visible() {
            hidden_depth = Some(layer.depth());
            continue;
        }
        hidden_depth = None;
        for note in layer.unsupported() {
            say(format!("warning: the layer \"{}\": {note}", layer.name().unwrap_or_default()));
        }
    }
}

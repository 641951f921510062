//! The `layers` and `import` commands.

use std::path::{Path, PathBuf};

use glyphshade::{LayerInfo, Limits, Renderer, Template, WarningKind};

use crate::console::{Failure, json_for_terminal, print, printable, say};
use crate::draw::draw;
use crate::interrupt::{GRACE_FOR_A_FILE, deferred};
use crate::layer_sheet::layer_sheet;
use crate::options::Destination;

/// The listing pads the names to at most this many characters, so that one long name does not push every line.
const MAX_NAME_WIDTH: usize = 40;

/// Prints a line for each layer, numbered and indented by its depth, or else the same facts as JSON.
pub fn list_layers(template: &Template, renderer: &Renderer, as_json: bool) -> Result<(), Failure> {
    let layers = template.layers();
    // The listing is of use even if the scene's own fonts cannot be loaded, as when a value is to name them.
    let missing = renderer.missing_fonts(template).unwrap_or_default();
    if as_json {
        let mut listed = Vec::new();
        for layer in &layers {
            let mut facts = serde_json::to_value(layer)?;
            facts["missing_fonts"] =
                layer.fonts().iter().filter(|font| missing.contains(font)).cloned().collect();
            listed.push(facts);
        }
        return print(json_for_terminal(&serde_json::to_string_pretty(&listed)?) + "\n");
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
            printable(&details(layer, &missing))
        );
        listing.extend([line.trim_end(), "\n"]);
    }
    print(listing)?;
    if !missing.is_empty() {
        let fonts = printable(&missing.join(", "));
        say(format!(
            "note: new words need these fonts, which are missing: {fonts}. Add them with --fonts PATH, or replace each with --font-alias NAME=FONT"
        ));
    }
    Ok(())
}

/// Draws the design, and marks its layers on it.
pub fn draw_layers(template: &Template, renderer: &Renderer, output: PathBuf) -> Result<(), Failure> {
    let design = renderer.render(&template.to_scene()?)?;
    if let Some(input) = design.input_at(&output) {
        return Err(format!("the sheet would replace {}. Give -o another name", input.display()).into());
    }
    // Each layer of the design takes two of the sheet's, and may lie off the canvas.
    let renderer = Renderer::new().limits(Limits::new().layers(u64::MAX)).allow(WarningKind::OffCanvas);
    draw(&renderer, &layer_sheet(design.picture(), &template.layers()), &Destination::file(output))
}

fn indented_name(layer: &LayerInfo) -> String {
    "  ".repeat(layer.depth()) + &printable(layer.name().unwrap_or("(no name)"))
}

/// Describes a layer's words and their room, or else its size, whether it is hidden, and what of it cannot be drawn.
fn details(layer: &LayerInfo, missing_fonts: &[String]) -> String {
    let font =
        |name: &String| if missing_fonts.contains(name) { format!("{name} (missing)") } else { name.clone() };
    let fonts = Vec::from_iter(layer.fonts().iter().map(font));
    let mut details = Vec::new();
    match (layer.text(), layer.size()) {
        (Some(text), _) if layer.fonts().is_empty() => details.push(format!("\"{text}\"")),
        (Some(text), _) => details.push(format!("\"{text}\" in {}", fonts.join(", "))),
        (None, Some((width, height))) => details.push(format!("{width:.0} × {height:.0}")),
        (None, None) => {}
    }
    // The numbers are spelt as --set takes them.
    let area = layer.area().map(|area| area.map(|length| format!("{}", length.round() + 0.0)).join(" "));
    match (layer.placement(), area) {
        (Some("point"), Some(room)) => details.push(format!("point, room {room}")),
        (Some(placement), Some(area)) => details.push(format!("{placement} {area}")),
        (Some(placement), None) => details.push(placement.to_owned()),
        (None, _) => {}
    }
    details.extend(layer.spans().iter().map(|(name, words)| format!("<{name}>{words}</{name}>")));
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

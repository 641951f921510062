//! The scene that the `text` and `image` commands draw.

use std::collections::BTreeMap;

use clap::ArgMatches;
use glyphshade::{DropShadow, Effect, Layer, Scene};

use crate::console::{Failure, say};
use crate::key_flags::names;

/// Makes a scene of one layer, with the keys and effects that the flags give. `kind` is `text` or `image`.
pub fn scene(kind: &str, mut layer: Layer, flags: &ArgMatches) -> Result<Scene, Failure> {
    for (key, text) in given(kind, flags) {
        layer = layer.set(key, text)?;
    }
    let effects = effects_as_typed(flags);
    if !effects.is_empty() && flags.contains_id("style") {
        say("note: the effect flags replace the style's own effects. To add to them, write --extra-effects \"stroke 4 red\"".into());
    }
    for (name, text) in effects {
        layer = parse_effects(name, text)?.into_iter().fold(layer, Layer::effect);
    }
    let mut scene = Scene::new().layer(layer);
    for (key, text) in given("scene", flags) {
        scene = scene.set(key, text)?;
    }
    Ok(scene)
}

/// Returns the name and the text of each flag that was given for a key of `table`.
fn given<'a>(table: &'a str, flags: &'a ArgMatches) -> impl Iterator<Item = (&'static str, &'a str)> {
    names(table).flat_map(|key| texts_of(key, flags).map(move |text| (key, text)))
}

fn texts_of<'a>(id: &'a str, flags: &'a ArgMatches) -> impl Iterator<Item = &'a str> {
    flags.get_many::<String>(id).into_iter().flatten().map(String::as_str)
}

/// Returns the name and the text of each effect's flag in the order typed, so that `effects[1]` in an error is
/// the second flag.
fn effects_as_typed(flags: &ArgMatches) -> Vec<(&'static str, &str)> {
    let mut by_position = BTreeMap::new();
    for name in names("effect") {
        let positions = flags.indices_of(name).into_iter().flatten();
        by_position.extend(positions.zip(texts_of(name, flags).map(|text| (name, text))));
    }
    by_position.into_values().collect()
}

/// Reads one flag's effect. `--drop-shadow` also takes a list of shadows, as CSS writes it.
fn parse_effects(name: &str, text: &str) -> glyphshade::Result<Vec<Effect>> {
    let parsed = Effect::parse(name, text);
    if parsed.is_err()
        && name == "drop-shadow"
        && let Ok(shadows) = DropShadow::from_css(text)
    {
        return Ok(shadows.into_iter().map(Effect::from).collect());
    }
    Ok(vec![parsed?])
}

/// Returns the words that the `text` command is to draw. The argument `-` stands for standard input, which has
/// no escapes.
pub fn read_text(argument: &str) -> Result<String, Failure> {
    if argument != "-" {
        return Ok(unescaped(argument));
    }
    let text = std::io::read_to_string(std::io::stdin())
        .map_err(|cause| format!("cannot read the text from standard input: {cause}"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Reads words from an argument, in which `\n` is a line break and `\\` is a backslash.
pub fn unescaped(argument: &str) -> String {
    let parts: Vec<_> = argument.split(r"\\").map(|part| part.replace(r"\n", "\n")).collect();
    parts.join(r"\")
}

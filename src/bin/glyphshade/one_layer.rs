//! The scene that the `text` and `image` commands draw.

use clap::ArgMatches;
use glyphshade::{DropShadow, Effect, Layer, Scene};

use crate::console::{Failure, say};
use crate::key_flags::names;

pub fn scene(kind: &str, layer: Layer, flags: &ArgMatches) -> Result<Scene, Failure> {
    let given =
        |key: &'static str| flags.get_many::<String>(key).into_iter().flatten().map(move |text| (key, text));
    let mut layer = names(kind).flat_map(given).try_fold(layer, |layer, (key, text)| layer.set(key, text))?;
    // In the order typed, so that an error's effects[1] is the second flag.
    let mut typed: Vec<_> = names("effect")
        .flat_map(|name| flags.indices_of(name).into_iter().flatten().zip(given(name)))
        .collect();
    typed.sort_unstable();
    if !typed.is_empty() && flags.contains_id("style") {
        say("note: the effect flags replace the style's own effects. To add to them, write --extra-effects \"stroke 4 red\"".into());
    }
    for (_, (name, text)) in typed {
        let css_list = |error| DropShadow::from_css(text).ok().filter(|_| name == "drop-shadow").ok_or(error);
        layer = match Effect::parse(name, text) {
            Ok(effect) => layer.effect(effect),
            Err(error) => css_list(error)?.into_iter().fold(layer, Layer::effect),
        };
    }
    Ok(names("scene")
        .flat_map(given)
        .try_fold(Scene::new().layer(layer), |scene, (key, text)| scene.set(key, text))?)
}

pub fn read_text(argument: &str) -> Result<String, Failure> {
    if argument != "-" {
        return Ok(argument
            .split(r"\\")
            .map(|part| part.replace(r"\n", "\n"))
            .collect::<Vec<_>>()
            .join(r"\"));
    }
    let text = std::io::read_to_string(std::io::stdin())
        .map_err(|cause| format!("cannot read the text from standard input: {cause}"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

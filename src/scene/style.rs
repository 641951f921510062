//! Styles, which are layer keys kept under a name, and merging their keys into a scene's layers.

use std::sync::OnceLock;

use super::colors::{ColorKeys, inherit_colors};
use super::condition::{holds, is_kept};
use super::contents::{CONTENTS, all_contents, all_contents_mut};
use super::digest::Digests;
use super::document::check_version;
use super::file_kinds::names_style_file;
use super::layer::LayerType;
use super::named::children_mut;
use super::shorthand::{expand, one_or_many};
use super::stored::apply_stored;
use super::style_packs::StylePacks;
use super::text::SpanSpec;
use crate::effect::EffectSpecs;
use crate::error::{Error, Result, Under};
use crate::files::Access;
use crate::keys::{Data, Key, Syntax, Table, Value, choice, parse_document, reject_unknown, same_word};
use crate::limits::Limits;

/// One style as it is built in.
struct BuiltIn {
    name: &'static str,
    kind: &'static str,
    /// This is the text of the style's file in the `styles` folder.
    toml: &'static str,
}

macro_rules! built_in {
    ($($kind:literal: $($name:literal),*;)*) => {
        [$($(BuiltIn { name: $name, kind: $kind, toml: include_str!(concat!("../../styles/", $name, ".toml")) },)*)*]
    };
}

/// The sheet of styles gives each kind a row of five.
const BUILT_IN: [BuiltIn; 45] = built_in! {
    "Thumbnails and captions": "youtube", "sticker", "caption", "outline", "block";
    "Variety shows": "telop", "variety", "festive", "kawaii", "shock";
    "Cartoons": "comic", "halftone", "bounce", "candy", "balloon";
    "Sport and games": "sport", "varsity", "standing", "game", "glitch";
    "Signs and retro": "neon", "neon-tube", "synthwave", "retro", "groovy";
    "Metal": "gold", "chrome", "liquid-chrome", "steel", "holographic";
    "Light and glass": "fire", "ice", "glass", "frosted", "glitter";
    "Carved and pressed": "epic", "stone", "engraved", "wood", "letterpress";
    "Worn and painted": "stamp", "grunge", "chalk", "spray", "horror";
};

/// These keys describe the style itself, and no layer has them.
const ABOUT: [&str; 4] = ["version", "description", "backdrop", "$schema"];

/// This key lists what an imported style has that is not drawn.
const UNSUPPORTED: &str = "unsupported";

/// A built-in style.
#[derive(Clone, Debug)]
pub struct Style {
    name: &'static str,
    kind: &'static str,
    keys: &'static Value,
}

impl Style {
    /// Returns every built-in style, with those of one [kind](Self::kind) together.
    pub fn all() -> Vec<Self> {
        (0..BUILT_IN.len()).map(Self::built_in).collect()
    }

    /// Returns one style of `BUILT_IN`. Each is parsed when it is first needed.
    fn built_in(index: usize) -> Self {
        static PARSED: [OnceLock<Value>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        let BuiltIn { name, kind, toml } = BUILT_IN[index];
        let parse =
            || as_built_in(Syntax::Toml.parse(toml, None).expect("a test parses every built-in style"));
        Self { name, kind, keys: PARSED[index].get_or_init(parse) }
    }

    /// Returns the name that a layer's `style` key takes.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Returns the heading that the style is listed under, such as "Metal".
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// Returns what the style looks like, in a few words.
    pub fn description(&self) -> &str {
        self.keys.get("description").and_then(Value::text).unwrap_or_default()
    }

    /// Returns a CSS colour or gradient that the style looks its best on.
    pub fn backdrop(&self) -> &str {
        self.keys.get("backdrop").and_then(Value::text).unwrap_or("white")
    }
}

/// Marks the values as built in. That drops their line numbers, so that an error points into the user's scene.
fn as_built_in(value: Value) -> Value {
    let data = match value.data {
        Data::List(items) => Data::List(items.into_iter().map(as_built_in).collect()),
        Data::Table(entries) => {
            Data::Table(entries.into_iter().map(|(key, value)| (key, as_built_in(value))).collect())
        }
        other => other,
    };
    Value { is_built_in: true, ..data.into() }
}

/// Where a scene's styles come from.
#[derive(Clone, Copy)]
pub(crate) struct Styles<'a> {
    pub packs: &'a StylePacks,
    pub access: &'a Access,
    pub limits: &'a Limits,
}

impl Styles<'_> {
    /// Checks the number and nesting of a scene's layers, and gives each the keys of its style.
    pub fn applied_to(self, scene: &Value) -> Result<Value> {
        check_version(scene)?;
        self.check_layers(scene)?;
        for (name, entry) in all_contents(scene) {
            self.check_layers(entry).under(name.as_str()).under(CONTENTS)?;
        }
        let digests = Digests::of(scene);
        let apply = |parent: &mut Value| {
            apply_within(parent, false, self).and_then(|()| apply_stored(parent, &digests))
        };
        let mut scene = scene.clone();
        apply(&mut scene)?;
        for (name, entry) in all_contents_mut(&mut scene) {
            apply(entry).under(name.as_str()).under(CONTENTS)?;
        }
        Ok(scene)
    }

    fn check_layers(self, parent: &Value) -> Result<()> {
        let count = count_layers(parent, 0, self.limits).under("layers")?;
        self.limits.layers.check_count(count, "layers").under("layers")?;
        self.limits.layers.check_count(all_contents(parent).len(), "contents").under(CONTENTS)
    }
}

/// Counts the layers at every depth, and refuses groups that nest past the limit.
fn count_layers(parent: &Value, depth: usize, limits: &Limits) -> Result<usize> {
    let Some(layers) = parent.get("layers").and_then(|layers| layers.items().ok()) else { return Ok(0) };
    limits.group_depth.check(depth as f64, || "the depth of these groups".into())?;
    layers.iter().map(|layer| Ok(1 + count_layers(layer, depth + 1, limits)?)).sum()
}

/// Gives each layer in `parent` its style. `is_clipped` tells whether `parent`, or a group round it, is clipped.
fn apply_within(parent: &mut Value, is_clipped: bool, styles: Styles<'_>) -> Result<()> {
    for (index, layer) in children_mut(parent).iter_mut().enumerate().filter(|(_, layer)| is_kept(layer)) {
        apply(layer, styles).under(index).under("layers")?;
        let is_clipped = is_clipped || layer.get("clip").is_some_and(holds);
        if is_clipped {
            drop_built_in_backdrop_blur(layer);
        }
        apply_within(layer, is_clipped, styles).under(index).under("layers")?;
    }
    Ok(())
}

/// A span or a clipped layer cannot read the backdrop, and so takes a built-in style of glass without that effect.
/// A backdrop blur that the user wrote stays, to be refused by name.
fn drop_built_in_backdrop_blur(layer: &mut Value) {
    if let Some(Data::List(effects)) = layer.get_mut("effects").map(|effects| &mut effects.data) {
        let is_blur = |effect: &Value| effect.get("type").and_then(Value::text) == Some("backdrop-blur");
        effects.retain(|effect| !(effect.is_built_in && is_blur(effect)));
    }
}

/// Expands a layer's shorthand, and merges in its style and the styles of its spans. Any style serves any
/// type of layer, and a span too: each takes only the keys that it can have.
fn apply(layer: &mut Value, styles: Styles<'_>) -> Result<()> {
    expand(layer)?;
    if layer.get("style").is_some() {
        let kind = LayerType::of(layer)?;
        let takes_effects = kind != LayerType::Adjust;
        let applies = |key: &str| declares(kind.keys(), key) && (takes_effects || !same_word(key, "effects"));
        inherit(layer, &applies, styles)?;
    }
    let Some(Data::Table(spans)) = layer.get_mut("spans").map(|spans| &mut spans.data) else { return Ok(()) };
    // A span does not take its style's size, which is in pixels where a span's size is a multiple. Nor does it take
    // `valign`, which in a style places text in its box.
    let applies =
        |key: &str| declares(SpanSpec::KEYS, key) && !same_word(key, "size") && !same_word(key, "valign");
    let mut notes = Vec::new();
    for (name, span) in spans.iter_mut().filter(|(_, span)| span.get(UNSUPPORTED).is_none()) {
        inherit(span, &applies, styles).under(name.as_str()).under("spans")?;
        drop_built_in_backdrop_blur(span);
        // Only a layer has warnings, so the notes of a span's style move to the layer.
        if let Data::Table(entries) = &mut span.data {
            notes.extend(entries.extract_if(.., |(key, _)| key == UNSUPPORTED).map(|(_, list)| list));
        }
    }
    for note in notes.iter().flat_map(|list| list.items().unwrap_or_default()) {
        layer.push(UNSUPPORTED, note.clone());
    }
    Ok(())
}

/// Returns whether a table with these sets of keys can take this key from a style.
fn declares(sets: &[&[Key]], key: &str) -> bool {
    same_word(key, "effects")
        || sets.iter().flat_map(|keys| keys.iter()).any(|known| same_word(known.name, key))
}

/// Merges a layer's style into it, and then the style that this one builds on, and so on. `applies` says
/// which keys the layer can take.
fn inherit(layer: &mut Value, applies: &dyn Fn(&str) -> bool, styles: Styles<'_>) -> Result<()> {
    let mut next = layer.get("style").cloned();
    let mut depth = 0;
    let is_color_key = |key: &str| ColorKeys::KEYS.iter().any(|known| same_word(known.name, key));
    // An empty cell in a column of styles asks for none.
    while let Some(name) = next.filter(|name| !name.is_any_of(&["", "none"])) {
        depth += 1;
        let what = || "the chain of styles, which may be a circle,".into();
        styles.limits.style_depth.check(f64::from(depth), what).under("style")?;
        let style = load(&name, styles).under("style")?;
        if applies("effects") {
            add_extra_effects(layer, &style);
        }
        inherit_colors(layer, &style);
        for (key, value) in style.entries().iter().filter(|(key, _)| !is_color_key(key)) {
            inherit_key(layer, key, value, applies);
        }
        next = style.get("style").cloned();
    }
    Ok(())
}

/// Gives a layer one key of its style. The layer's own value wins, except in the keys whose values add up.
fn inherit_key(layer: &mut Value, key: &str, value: &Value, applies: &dyn Fn(&str) -> bool) {
    match layer.get(key) {
        // The notes of what a style cannot draw are added to the layer's own notes.
        own if key == UNSUPPORTED && own.is_none_or(|own| own.items().is_ok()) => {
            for note in one_or_many(value) {
                layer.push(key, note.clone());
            }
        }
        None if applies(key) => layer.set(key, value.clone()),
        // A style's spans are added to the layer's own spans.
        Some(own) if same_word(key, "spans") && own.is_table() => {
            let missing: Vec<_> =
                value.entries().iter().filter(|(name, _)| own.get(name).is_none()).collect();
            for (name, span) in missing {
                layer.set_within(key, name, span.clone());
            }
        }
        _ => {}
    }
}

/// Adds a style's extra effects under the layer's own extra effects. They belong with the style's effects, so
/// a layer that replaces those does not get them.
fn add_extra_effects(layer: &mut Value, style: &Value) {
    const KEY: &str = "extra_effects";
    let Some(extra) = style.get(KEY).filter(|_| layer.get("effects").is_none()) else { return };
    match (layer.get(KEY).map(Value::items), extra.items()) {
        (Some(Ok(_)), Ok(effects)) => effects.iter().for_each(|effect| layer.push(KEY, effect.clone())),
        (Some(Err(_)), _) => {}
        // The layer has none of its own, or the style's are not a list, which reading the layer then refuses.
        _ => layer.set(KEY, extra.clone()),
    }
}

/// Returns the keys of the style that `name` stands for: one in a pack, a built-in one, or one in a file.
fn load(name: &Value, Styles { packs, access, limits }: Styles<'_>) -> Result<Value> {
    if let Some(style) = packs.style(name, access, limits)? {
        return Ok(style);
    }
    let text = name.text().unwrap_or_default().trim();
    if name.bytes().is_none() && !names_style_file(text) {
        let index = choice(name, "style", &BUILT_IN.map(|style| style.name))
            .map_err(|error| error.adding(", or a .toml, .json or .asl file"))?;
        return Ok(Style::built_in(index).keys.clone());
    }
    let file = match name.bytes() {
        Some(file) => file.clone(),
        None => access.open(&name.file_name(text))?,
    };
    let written = parse_document(&file.read(limits)?, file.path())?;
    let mut style = written.clone();
    check_style_file(&mut style).map_err(|error| written.locate(error))?;
    Ok(style)
}

/// Expands the shorthand in a style file, and refuses the keys that no style may have.
fn check_style_file(style: &mut Value) -> Result<()> {
    check_version(style)?;
    expand(style)?;
    if let Some(kind) = LayerType::ALL.iter().find(|kind| style.get(kind.key()).is_some()) {
        return Err(Error::invalid("a style holds a layer's looks, and not its content").under(kind.key()));
    }
    reject_unknown(style, &LayerType::every_key(), &[&ABOUT[..], &EffectSpecs::LISTS].concat())
}

//! Styles: layer keys kept under a name, built in or in a file.

use std::sync::OnceLock;

use super::condition::is_kept;
use super::document::check_version;
use super::file_kinds::names_style_file;
use super::layer::LayerType;
use super::shorthand::expand;
use super::stored::apply_stored;
use super::style_packs::StylePacks;
use super::text::SpanSpec;
use crate::effect::EffectSpecs;
use crate::error::{Error, Result, Under};
use crate::files::Access;
use crate::keys::{Data, Key, Syntax, Value, choice, parse_document, reject_unknown, same_word};
use crate::limits::Limits;

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../styles/", $name, ".toml")))),*] };
}

const BUILT_IN: [(&str, &str); 27] = built_in!(
    "youtube",
    "sticker",
    "comic",
    "neon",
    "gold",
    "chrome",
    "retro",
    "block",
    "letterpress",
    "engraved",
    "glass",
    "caption",
    "candy",
    "fire",
    "outline",
    "frosted",
    "synthwave",
    "epic",
    "sport",
    "bounce",
    "standing",
    "varsity",
    "telop",
    "variety",
    "festive",
    "kawaii",
    "shock"
);

/// Keys about the style itself, which no layer has.
const ABOUT: [&str; 4] = ["version", "description", "backdrop", "$schema"];

const UNSUPPORTED: &str = "unsupported";

/// A built-in style.
#[derive(Clone, Debug)]
pub struct Style {
    name: &'static str,
    keys: &'static Value,
}

impl Style {
    /// Every built-in style.
    pub fn all() -> Vec<Self> {
        (0..BUILT_IN.len()).map(Self::built_in).collect()
    }

    fn built_in(index: usize) -> Self {
        static PARSED: [OnceLock<Value>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        let (name, toml) = BUILT_IN[index];
        let parse =
            || without_lines(Syntax::Toml.parse(toml, None).expect("a test parses every built-in style"));
        Self { name, keys: PARSED[index].get_or_init(parse) }
    }

    /// What a layer's `style` calls it.
    pub fn name(&self) -> &str {
        self.name
    }

    /// What it looks like, in a few words.
    pub fn description(&self) -> &str {
        self.keys.get("description").and_then(Value::text).unwrap_or_default()
    }

    /// A CSS colour or gradient that it looks its best on.
    pub fn backdrop(&self) -> &str {
        self.keys.get("backdrop").and_then(Value::text).unwrap_or("white")
    }
}

fn without_lines(value: Value) -> Value {
    match value.data {
        Data::List(items) => Data::List(items.into_iter().map(without_lines).collect()),
        Data::Table(entries) => {
            Data::Table(entries.into_iter().map(|(key, value)| (key, without_lines(value))).collect())
        }
        other => other,
    }
    .into()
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
        let count = count_layers(scene, 0, self.limits).under("layers")?;
        self.limits.layers.check_count(count, "layers").under("layers")?;
        let mut scene = scene.clone();
        apply_within(&mut scene, self)?;
        apply_stored(&mut scene).map(|()| scene)
    }
}

fn count_layers(parent: &Value, depth: usize, limits: &Limits) -> Result<usize> {
    let Some(layers) = parent.get("layers").and_then(|layers| layers.items().ok()) else { return Ok(0) };
    limits.group_depth.check(depth as f64, || "the depth of these groups".into())?;
    layers.iter().map(|layer| Ok(1 + count_layers(layer, depth + 1, limits)?)).sum()
}

fn apply_within(parent: &mut Value, styles: Styles<'_>) -> Result<()> {
    let Some(Data::List(layers)) = parent.get_mut("layers").map(|layers| &mut layers.data) else {
        return Ok(());
    };
    for (index, layer) in layers.iter_mut().enumerate().filter(|(_, layer)| is_kept(layer)) {
        apply(layer, styles).and_then(|()| apply_within(layer, styles)).under(index).under("layers")?;
    }
    Ok(())
}

/// A style serves every type of layer, and spans too. Each takes the keys that it has.
fn apply(layer: &mut Value, styles: Styles<'_>) -> Result<()> {
    expand(layer)?;
    if layer.get("style").is_some() {
        let keys = LayerType::of(layer)?.keys();
        inherit(layer, &|key| declares(keys, key), styles)?;
    }
    let Some(Data::Table(spans)) = layer.get_mut("spans").map(|spans| &mut spans.data) else { return Ok(()) };
    // A style's size is in pixels, and a span's is a multiple.
    let applies = |key: &str| declares(SpanSpec::KEYS, key) && !same_word(key, "size");
    let mut notes = Vec::new();
    for (name, span) in spans.iter_mut().filter(|(_, span)| span.get(UNSUPPORTED).is_none()) {
        inherit(span, &applies, styles).under(name.as_str()).under("spans")?;
        // Only a layer has warnings.
        if let Data::Table(entries) = &mut span.data {
            notes.extend(entries.extract_if(.., |(key, _)| key == UNSUPPORTED).map(|(_, list)| list));
        }
    }
    for note in notes.iter().flat_map(|list| list.items().unwrap_or_default()) {
        layer.push(UNSUPPORTED, note.clone());
    }
    Ok(())
}

fn declares(sets: &[&[Key]], key: &str) -> bool {
    same_word(key, "effects")
        || sets.iter().flat_map(|keys| keys.iter()).any(|known| same_word(known.name, key))
}

fn inherit(layer: &mut Value, applies: &dyn Fn(&str) -> bool, styles: Styles<'_>) -> Result<()> {
    let (mut next, mut depth) = (layer.get("style").cloned(), 0);
    // An empty cell in a column of styles asks for none.
    while let Some(name) = next.filter(|name| !name.is_any_of(&["", "none"])) {
        depth += 1;
        styles
            .limits
            .style_depth
            .check(f64::from(depth), || "the chain of styles, which may be a circle,".into())
            .under("style")?;
        let style = load(&name, styles).under("style")?;
        add_extra_effects(layer, &style);
        for (key, value) in style.entries() {
            match layer.get(key) {
                // What a style cannot draw is said whatever else the layer says.
                own if key == UNSUPPORTED && own.is_none_or(|own| own.items().is_ok()) => {
                    let notes = value.items().unwrap_or(std::slice::from_ref(value));
                    notes.iter().for_each(|note| layer.push(key, note.clone()));
                }
                None if applies(key) => layer.set(key, value.clone()),
                // A layer's spans add to its style's.
                Some(own) if same_word(key, "spans") && own.is_table() => {
                    let missing: Vec<_> =
                        value.entries().iter().filter(|(name, _)| own.get(name).is_none()).collect();
                    missing.into_iter().for_each(|(name, span)| layer.set_within(key, name, span.clone()));
                }
                _ => {}
            }
        }
        next = style.get("style").cloned();
    }
    Ok(())
}

/// A style's go under the layer's own. They belong to its effects, and so are replaced with those.
fn add_extra_effects(layer: &mut Value, style: &Value) {
    const KEY: &str = "extra_effects";
    let Some(extra) = style.get(KEY).filter(|_| layer.get("effects").is_none()) else { return };
    match (layer.get(KEY).map(Value::items), extra.items()) {
        (Some(Ok(_)), Ok(effects)) => effects.iter().for_each(|effect| layer.push(KEY, effect.clone())),
        (Some(Err(_)), _) => {}
        // Reading refuses what is no list.
        _ => layer.set(KEY, extra.clone()),
    }
}

fn load(name: &Value, Styles { packs, access, limits }: Styles<'_>) -> Result<Value> {
    if let Some(style) = packs.style(name, access, limits)? {
        return Ok(style);
    }
    let text = name.text().unwrap_or_default().trim();
    if name.bytes().is_none() && !names_style_file(text) {
        let index = choice(name, "style", &BUILT_IN.map(|(name, _)| name))
            .map_err(|error| error.adding(", or a .toml, .json or .asl file"))?;
        return Ok(Style::built_in(index).keys.clone());
    }
    let file = match name.bytes() {
        Some(file) => file.clone(),
        None => access.open(&name.file_name(text))?,
    };
    let written = parse_document(&file.read(limits)?, file.path())?;
    let mut style = written.clone();
    let mut check = || {
        check_version(&style)?;
        expand(&mut style)?;
        match LayerType::ALL.iter().find(|kind| style.get(kind.key()).is_some()) {
            Some(kind) => {
                Err(Error::invalid("a style holds a layer's looks, and not its content").under(kind.key()))
            }
            None => {
                reject_unknown(&style, &LayerType::every_key(), &[&ABOUT[..], &EffectSpecs::LISTS].concat())
            }
        }
    };
    check().map_err(|error| written.locate(error))?;
    Ok(style)
}

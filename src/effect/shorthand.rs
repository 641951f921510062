//! Effects written on one line, as flags are.

use std::sync::LazyLock;

use super::TYPES;
use super::declare::{Effect, Type};
use super::spec::type_named;
use crate::error::{Error, Result, quoted};
use crate::keys::{Value, pairs, same_word, split_outside_brackets, starts_as_number};
use crate::paths::is_url;
use crate::picture::names_picture;

impl Effect {
    pub(crate) fn is_type(name: &str) -> bool {
        TYPES.iter().any(|kind| same_word(kind.name, name))
    }

    /// Each type as a layer's key, followed by `others`.
    pub(crate) fn keys_and<'a>(others: &[&'a str]) -> Vec<&'a str> {
        static KEYS: LazyLock<Vec<String>> =
            LazyLock::new(|| TYPES.iter().map(|kind| kind.name.replace('-', "_")).collect());
        KEYS.iter().map(String::as_str).chain(others.iter().copied()).collect()
    }

    /// An effect from its type and the text that its flag takes: nothing, a CSS-like shorthand, `key=value`
    /// pairs, or a shorthand and then pairs. As in CSS, it may be `none`, or several with commas. The values are checked when the scene is drawn.
    ///
    /// ```
    /// use glyphshade::Effect;
    ///
    /// let soft = Effect::parse("drop-shadow", "10 10 24 #0009")?;
    /// let long = Effect::parse("long-shadow", "angle=30 length=200 color=red")?;
    /// # Ok::<(), glyphshade::Error>(())
    /// ```
    pub fn parse(kind: &str, text: &str) -> Result<Self> {
        match <[Self; 1]>::try_from(Self::parse_list(kind, text)?) {
            Ok([only]) => Ok(only),
            // A scene's list of effects takes this text too.
            Err(_) => Ok(Self(format!("{} {text}", type_named(&kind.into())?.1.name).into())),
        }
    }

    pub(crate) fn parse_list(kind: &str, text: &str) -> Result<Vec<Self>> {
        let (_, kind) = type_named(&kind.into())?;
        let is_property =
            |name: &str| name.len() > 1 && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
        let text = text
            .split_once(':')
            .filter(|(name, _)| is_property(name.trim()) && !is_url(text))
            .map_or(text, |(_, value)| value);
        let text = text.trim().trim_end_matches(';');
        if text.eq_ignore_ascii_case("none") {
            return Ok(Vec::new());
        }
        Self::parse_one(kind, text).map(|only| vec![only]).or_else(|error| {
            let listed = split_outside_brackets(text, |c| c == ',');
            // Commas may also stand between one effect's values.
            let whole = |part: &&str| Self::parse_one(kind, part).ok().filter(|_| part.contains(' '));
            listed.iter().map(whole).collect::<Option<_>>().ok_or(error)
        })
    }

    fn parse_one(kind: &Type, text: &str) -> Result<Self> {
        let (loose, named) = pairs(text)?;
        let mut table = Value::table().with("type", kind.name);
        let is_number = |word: &&str| {
            starts_as_number(word)
                || (word.eq_ignore_ascii_case("edge") && kind.shorthand.first() == Some(&"length"))
        };
        let (numbers, words): (Vec<_>, Vec<_>) =
            loose.into_iter().map(|word| word.trim_end_matches(',')).partition(is_number);
        let malformed = || {
            let form = kind.shorthand.join(" ").replace("offset", "dx dy");
            Error::invalid(format!(
                "cannot read the {} {}. Write \"{}\", or key=value pairs",
                kind.name,
                quoted(text),
                format!("{form} color").trim()
            ))
        };
        let mut rest = &numbers[..];
        for &key in kind.shorthand.iter().filter(|_| !numbers.is_empty()) {
            match (key, rest) {
                ("offset", [dx, dy, ..]) => table.set(key, Value::list([*dx, *dy])),
                ("offset", _) => return Err(malformed()),
                (_, [number, ..]) => table.set(key, *number),
                // As in CSS, a shadow that names no blur has none.
                ("blur", []) => table.set(key, 0.0),
                _ => {}
            }
            rest = rest.get(if key == "offset" { 2 } else { 1 }..).unwrap_or_default();
        }
        for word in words {
            match (kind.name, &*word.to_ascii_lowercase()) {
                ("stroke", "solid") | ("inner-shadow", "inset") => continue,
                ("stroke", "dashed" | "dotted" | "double") => {
                    return Err(Error::invalid(format!("a stroke is solid, and cannot be {word}")));
                }
                ("drop-shadow", "inset") => return Err(Error::invalid("an inset shadow is an inner-shadow")),
                _ => {}
            }
            let (key, value) = kind.key_for(word);
            if table.get(key).is_some() {
                return Err(malformed());
            }
            table.set(key, value);
        }
        named.entries().iter().for_each(|(key, value)| table.set(key, value.clone()));
        for key in ["color", "highlight", "shadow"] {
            if let Some(paint) = table.get_mut(key).filter(|paint| paint.text().is_some_and(names_picture)) {
                *paint = Value::table().with("image", paint.clone());
            }
        }
        if rest.is_empty() { Ok(Self(table)) } else { Err(malformed()) }
    }
}

impl Type {
    /// A loose word is a switch's name, a keyword, or else the colour.
    fn key_for(&self, word: &str) -> (&'static str, Value) {
        let keys = self.keys.iter().filter(|key| key.default.is_some());
        let mut known = keys.filter_map(|key| {
            let schema = &(key.schema)()["anyOf"][0];
            let is_keyword = schema["enum"].as_array().is_some_and(|words| {
                words.iter().any(|known| same_word(known.as_str().unwrap_or_default(), word))
            });
            let switches = schema["type"] == "boolean" && same_word(key.name, word);
            (is_keyword || switches).then(|| (key.name, if switches { true.into() } else { word.into() }))
        });
        known.next().unwrap_or(("color", word.into()))
    }
}

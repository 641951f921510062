//! Effects written on one line, as flags are.

use super::declare::{Effect, Type};
use super::spec::type_named;
use crate::error::{Error, Result, quoted};
use crate::keys::{Value, pairs, same_word};
use crate::picture::names_picture;

impl Effect {
    pub(crate) fn is_type(name: &str) -> bool {
        type_named(&name.into()).is_ok()
    }

    /// An effect from its type and the text that its flag takes: nothing, a CSS-like shorthand, `key=value`
    /// pairs, or a shorthand and then pairs. The values are checked when the scene is drawn.
    ///
    /// ```
    /// use glyphshade::Effect;
    ///
    /// let soft = Effect::parse("drop-shadow", "10 10 24 #0009")?;
    /// let long = Effect::parse("long-shadow", "angle=30 length=200 color=red")?;
    /// # Ok::<(), glyphshade::Error>(())
    /// ```
    pub fn parse(kind: &str, text: &str) -> Result<Self> {
        let (_, kind) = type_named(&kind.into())?;
        let (loose, named) = pairs(text)?;
        let mut table = Value::table().with("type", kind.name);
        let is_number = |word: &&str| {
            word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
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

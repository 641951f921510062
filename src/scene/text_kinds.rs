//! The kinds of value that only text has.

use harfrust::{Feature, Tag};
use serde_json::json;

use crate::error::{Error, Result, Under, quoted};
use crate::keys::{
    CANVAS_UNITS, Kind, Numeric, PIXEL_UNITS, Reader, SizeInPixels, Value, Words, any_spelling, choice,
    keyword_schema, pixels, quantity, same_word, text_schema,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FontSize {
    Fit,
    FitLines,
    Pixels(f64),
}

impl FontSize {
    pub fn pixels(self) -> Option<f64> {
        if let Self::Pixels(size) = self { Some(size) } else { None }
    }
}

impl Kind for FontSize {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        match pixels(value) {
            Some(pixels) if pixels >= 0.01 => SizeInPixels::read(value, reader).map(Self::Pixels),
            _ if value.text().is_some_and(|text| text.trim().eq_ignore_ascii_case("fit")) => Ok(Self::Fit),
            _ if value.text().is_some_and(|text| same_word("fit-lines", text.trim())) => Ok(Self::FitLines),
            _ => Err(value.expected("a size in pixels above 0, \"fit\" or \"fit-lines\"")),
        }
    }

    fn schema() -> serde_json::Value {
        let mut schema = Numeric::new(PIXEL_UNITS).at_least(0.01).or(&["fit", "fit-lines"]).schema();
        schema["examples"] = json!(["fit", "fit-lines", 128]);
        schema
    }
}

#[derive(Clone, Copy)]
pub(crate) enum LineHeight {
    Multiple(f64),
    Pixels(f64),
}

impl LineHeight {
    const MOST: f64 = 10.0;

    /// `size` is unknown if the text is fitted.
    pub fn multiple(self, size: Option<f64>) -> Result<f64> {
        match (self, size) {
            (Self::Multiple(multiple), _) => Ok(multiple),
            (Self::Pixels(height), Some(size)) if height <= Self::MOST * size => Ok(height / size),
            (Self::Pixels(_), Some(_)) => {
                Err(Error::invalid(format!("this is over {} times the size", Self::MOST)))
            }
            (Self::Pixels(_), None) => Err(Error::invalid(
                "a length needs a fixed \"size\"; for fitted text, give a multiple of the size such as 1.2",
            )),
        }
    }
}

impl Kind for LineHeight {
    type Out = Self;
    const UNSET: &[&str] = &["normal"];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        let multiple = quantity(value, &["em", "%"])
            .map(|(number, unit)| if unit == "%" { number / 100.0 } else { number });
        match (multiple, pixels(value)) {
            (Some(multiple @ 0.0..=Self::MOST), _) => Ok(Self::Multiple(multiple)),
            (None, Some(height @ 0.0..)) => Ok(Self::Pixels(height * reader.scale)),
            _ => Err(value.expected("a multiple of the size from 0 to 10, or a length such as \"48px\"")),
        }
    }

    fn schema() -> serde_json::Value {
        Numeric::new(CANVAS_UNITS).within(0, Self::MOST).or(Self::UNSET).schema()
    }
}

pub(crate) struct RelativeSize;

impl Kind for RelativeSize {
    type Out = f64;

    fn read(value: &Value, _: &Reader<'_>) -> Result<f64> {
        let multiple = quantity(value, &["em", "%"])
            .map(|(number, unit)| if unit == "%" { number / 100.0 } else { number });
        multiple
            .filter(|multiple| (0.01..=10.0).contains(multiple))
            .ok_or_else(|| value.expected("a multiple of the layer's size, from 0.01 to 10"))
    }

    fn schema() -> serde_json::Value {
        Numeric::new(&["em", "%"]).within(0.01, 10).schema()
    }
}

pub(crate) struct Weight;

const WEIGHTS: [(&str, f32); 11] = [
    ("thin", 100.0),
    ("extralight", 200.0),
    ("light", 300.0),
    ("normal", 400.0),
    ("regular", 400.0),
    ("medium", 500.0),
    ("semibold", 600.0),
    ("bold", 700.0),
    ("extrabold", 800.0),
    ("black", 900.0),
    ("heavy", 900.0),
];

impl Kind for Weight {
    type Out = f32;

    fn read(value: &Value, _: &Reader<'_>) -> Result<f32> {
        match (quantity(value, &[]), value.text()) {
            (Some((weight @ 1.0..=1000.0, _)), _) => Ok(weight as f32),
            (None, Some(name)) => {
                choice(&name.replace(['-', '_', ' '], "").into(), "weight", &WEIGHTS.map(|w| w.0))
                    .map(|i| WEIGHTS[i].1)
            }
            _ => Err(value.expected("a weight from 1 to 1000, or a name such as \"bold\"")),
        }
    }

    fn schema() -> serde_json::Value {
        let joined = ["extra-?light", "semi-?bold", "extra-?bold"];
        keyword_schema(
            &WEIGHTS.map(|weight| weight.0),
            [Numeric::new(&[]).within(1, 1000).or(&joined).schema()],
        )
    }
}

pub(crate) struct Variations;

#[derive(Clone, Default)]
pub(crate) struct AxisValues {
    pub fixed: Vec<(Tag, f32)>,
    /// `opsz` is "auto", and follows the size.
    pub optical: bool,
}

impl Kind for Variations {
    type Out = AxisValues;
    const UNSET: &[&str] = &["normal", "none"];

    fn read(value: &Value, _: &Reader<'_>) -> Result<Self::Out> {
        let axis = |(name, setting): &(String, Value)| {
            // Registered axes are lower case, and all others upper.
            let lower = name.to_ascii_lowercase();
            let tag = if ["wght", "wdth", "opsz", "slnt", "ital"].contains(&&*lower) { &lower } else { name };
            let tag = Tag::new_checked(tag.as_bytes())
                .map_err(|_| Error::invalid("an axis is named by up to four letters, such as wdth"));
            let number = quantity(setting, &[])
                .filter(|(number, _)| number.abs() < 32_768.0)
                .ok_or_else(|| setting.expected("a number"));
            tag.and_then(|tag| Ok((tag, number?.0 as f32))).under(name.as_str())
        };
        let is_auto = |(name, setting): &&(String, Value)| {
            name.eq_ignore_ascii_case("opsz")
                && setting.text().is_some_and(|text| text.eq_ignore_ascii_case("auto"))
        };
        if value.is_table() {
            let (auto, fixed): (Vec<_>, Vec<_>) = value.entries().iter().partition(is_auto);
            Ok(AxisValues {
                fixed: fixed.into_iter().map(axis).collect::<Result<_>>()?,
                optical: !auto.is_empty(),
            })
        } else {
            Err(value.expected("a table such as { wdth = 80 }"))
        }
    }

    fn schema() -> serde_json::Value {
        let setting = Numeric::new(&[]).within(-32_767, 32_767);
        let table = json!({
            "type": "object",
            "properties": { "opsz": setting.or(&["auto"]).schema() },
            "additionalProperties": setting.schema(),
            "propertyNames": { "pattern": "^[ -~]{1,4}$" },
        });
        json!({ "anyOf": [table, text_schema(&any_spelling(Self::UNSET))] })
    }
}

pub(crate) struct Features;

impl Kind for Features {
    type Out = Vec<Feature>;
    const UNSET: &[&str] = &["normal", "none"];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        let feature = |word: &str| {
            let tag = word.trim_start_matches(['+', '-']).split('=').next().unwrap_or_default();
            let parsed = word.to_ascii_lowercase().parse().ok().filter(|_| tag.len() == 4);
            parsed.ok_or_else(|| {
                Error::invalid(format!(
                    "{} is not a feature such as \"ss01\", \"-liga\" or \"cv01=2\"",
                    quoted(word)
                ))
            })
        };
        let items = Words::read(value, reader)?;
        items
            .iter()
            .flat_map(|item| item.text().unwrap_or_default().split([',', ' ']))
            .filter(|word| !word.is_empty())
            .map(feature)
            .collect()
    }

    fn schema() -> serde_json::Value {
        let list = r"[, ]*(?:[-+]?\w{4}(?:=\w+)?(?:[, ]+|$))*";
        let mut schema = text_schema(&format!("{list}|{}", any_spelling(Self::UNSET)));
        (schema["type"], schema["items"]) = (json!(["string", "array"]), text_schema(list));
        schema
    }
}

pub(crate) struct Language;

impl Kind for Language {
    type Out = String;

    fn read(value: &Value, _: &Reader<'_>) -> Result<String> {
        let tag = value.text().map(|tag| tag.trim().replace('_', "-"));
        let well_formed = |tag: &String| {
            tag.split('-').enumerate().all(|(i, part)| {
                if i == 0 { 2..=3 } else { 1..=8 }.contains(&part.len())
                    && part.bytes().all(|b| b.is_ascii_alphanumeric())
            })
        };
        tag.filter(well_formed)
            .ok_or_else(|| value.expected("a language tag such as \"en\", \"zh-CN\" or \"ja\""))
    }

    fn schema() -> serde_json::Value {
        text_schema("[a-zA-Z0-9]{2,3}(?:[-_][a-zA-Z0-9]{1,8})*")
    }
}

//! Reading the kinds of value that only text has, such as a size, a weight or a list of features.

use harfrust::{Feature, Tag};
use serde_json::json;

use crate::error::{Error, Result, Under, quoted};
use crate::font::AskedWeight;
use crate::keys::{
    CANVAS_UNITS, Kind, Numeric, PIXEL_UNITS, Reader, SizeInPixels, Value, Words, any_spelling, choice,
    keyword_schema, pixels, quantity, text_schema,
};

/// A size or a factor below this counts as 0, which is refused.
const MIN_SIZE: f64 = 0.01;

/// A text layer's `size`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FontSize {
    /// The text takes the largest size that fits its box.
    Fit,
    /// Each line takes a size of its own, so that all lines are equally wide.
    FitLines,
    /// The em has this many canvas pixels.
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
        match pixels(value, reader)? {
            Some(pixels) if pixels >= MIN_SIZE => SizeInPixels::read(value, reader).map(Self::Pixels),
            _ if value.is_any_of(&["fit"]) => Ok(Self::Fit),
            _ if value.is_any_of(&["fit-lines"]) => Ok(Self::FitLines),
            _ => Err(value.expected("a size in pixels above 0, \"fit\" or \"fit-lines\"")),
        }
    }

    fn schema() -> serde_json::Value {
        let mut schema = Numeric::new(PIXEL_UNITS).at_least(MIN_SIZE).or(&["fit", "fit-lines"]).schema();
        schema["examples"] = json!(["fit", "fit-lines", 128]);
        schema
    }
}

/// Reads a multiple of the size, which may also be written in em or as a percentage.
fn multiple_of_size(value: &Value) -> Option<f64> {
    let (number, unit) = quantity(value, &["em", "%"])?;
    Some(if unit == "%" { number / 100.0 } else { number })
}

/// The distance from one baseline to the next, as a multiple of the size or in canvas pixels.
#[derive(Clone, Copy)]
pub(crate) enum LineHeight {
    Multiple(f64),
    Pixels(f64),
}

impl LineHeight {
    /// Lines may lie at most this many times their size apart.
    const MAX_MULTIPLE: f64 = 10.0;

    /// Returns the distance as a multiple of the size. `size` is in pixels, and is `None` if the text is
    /// fitted.
    pub fn multiple(self, size: Option<f64>) -> Result<f64> {
        match (self, size) {
            (Self::Multiple(multiple), _) => Ok(multiple),
            (Self::Pixels(height), Some(size)) if height <= Self::MAX_MULTIPLE * size => Ok(height / size),
            (Self::Pixels(_), Some(_)) => {
                Err(Error::invalid(format!("this is over {} times the size", Self::MAX_MULTIPLE)))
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
        match (multiple_of_size(value), pixels(value, reader)?) {
            (Some(multiple @ 0.0..=Self::MAX_MULTIPLE), _) => Ok(Self::Multiple(multiple)),
            (None, Some(height @ 0.0..)) => Ok(Self::Pixels(height * reader.scale)),
            _ => Err(value.expected("a multiple of the size from 0 to 10, or a length such as \"48px\"")),
        }
    }

    fn schema() -> serde_json::Value {
        Numeric::new(CANVAS_UNITS).within(0, Self::MAX_MULTIPLE).or(Self::UNSET).schema()
    }
}

/// Reads a span's `size`, which is a multiple of the size round it.
pub(crate) struct RelativeSize;

impl Kind for RelativeSize {
    type Out = f64;

    fn read(value: &Value, _: &Reader<'_>) -> Result<f64> {
        multiple_of_size(value)
            .filter(|multiple| (MIN_SIZE..=10.0).contains(multiple))
            .ok_or_else(|| value.expected("a multiple of the layer's size, from 0.01 to 10"))
    }

    fn schema() -> serde_json::Value {
        Numeric::new(&["em", "%"]).within(MIN_SIZE, 10).schema()
    }
}

/// Reads `weight`, as a number or a name.
pub(crate) struct Weight;

/// These are the names of weights, on CSS's scale from 1 to 1000.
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
    type Out = AskedWeight;

    fn read(value: &Value, _: &Reader<'_>) -> Result<AskedWeight> {
        let asked = |weight| AskedWeight { weight, is_by_user: !value.is_built_in };
        match (quantity(value, &[]), value.text()) {
            (Some((weight @ 1.0..=1000.0, _)), _) => Ok(asked(weight as f32)),
            (None, Some(name)) => {
                let joined_name = name.replace(['-', '_', ' '], "");
                let index = choice(&joined_name.into(), "weight", &WEIGHTS.map(|(name, _)| name))?;
                let (_, weight) = WEIGHTS[index];
                Ok(asked(weight))
            }
            _ => Err(value.expected("a weight from 1 to 1000, or a name such as \"bold\"")),
        }
    }

    fn schema() -> serde_json::Value {
        let joined = ["extra-?light", "semi-?bold", "extra-?bold"];
        keyword_schema(
            &WEIGHTS.map(|(name, _)| name),
            [Numeric::new(&[]).within(1, 1000).or(&joined).schema()],
        )
    }
}

/// Reads `variations`, a table of a variable font's axes.
pub(crate) struct Variations;

/// The values that a text gives to a variable font's axes.
#[derive(Clone, Default)]
pub(crate) struct AxisValues {
    pub fixed: Vec<(Tag, f32)>,
    /// This is true if `opsz` is "auto", so that the optical size follows the text's size.
    pub optical: bool,
}

impl AxisValues {
    /// Returns these values with those of `inner` on top.
    pub fn overlaid(mut self, inner: &Self) -> Self {
        let is_replaced = |axis: Tag| {
            inner.fixed.iter().any(|&(own, _)| own == axis) || (inner.optical && axis == Tag::new(b"opsz"))
        };
        self.fixed.retain(|&(axis, _)| !is_replaced(axis));
        self.fixed.extend(&inner.fixed);
        Self { optical: self.optical || inner.optical, ..self }
    }
}

fn read_axis(name: &str, setting: &Value) -> Result<(Tag, f32)> {
    /// OpenType holds an axis value in 16.16 fixed point, which cannot reach this.
    const AXIS_BOUND: f64 = 32_768.0;
    /// These registered axes have lower-case tags, however they are typed. A font's own axes have upper-case
    /// tags.
    const REGISTERED_AXES: [&str; 5] = ["wght", "wdth", "opsz", "slnt", "ital"];

    let registered = REGISTERED_AXES.into_iter().find(|axis| axis.eq_ignore_ascii_case(name));
    let tag = Tag::new_checked(registered.unwrap_or(name).as_bytes())
        .map_err(|_| Error::invalid("an axis is named by up to four letters, such as wdth"))?;
    match quantity(setting, &[]) {
        Some((number, _)) if number.abs() < AXIS_BOUND => Ok((tag, number as f32)),
        _ => Err(setting.expected("a number")),
    }
}

impl Kind for Variations {
    type Out = AxisValues;
    const UNSET: &[&str] = &["normal", "none"];

    fn read(value: &Value, _: &Reader<'_>) -> Result<Self::Out> {
        if !value.is_table() {
            return Err(value.expected("a table such as { wdth = 80 }"));
        }
        let mut axes = AxisValues::default();
        for (name, setting) in value.entries() {
            let is_auto = setting.text().is_some_and(|text| text.eq_ignore_ascii_case("auto"));
            if is_auto && name.eq_ignore_ascii_case("opsz") {
                axes.optical = true;
            } else {
                axes.fixed.push(read_axis(name, setting).under(name.as_str())?);
            }
        }
        Ok(axes)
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

/// Reads `features`: OpenType features in a list, or in one text with commas or spaces between them.
pub(crate) struct Features;

fn read_feature(word: &str) -> Result<Feature> {
    let tag = word.trim_start_matches(['+', '-']).split('=').next().unwrap_or_default();
    match word.to_ascii_lowercase().parse() {
        // The shaper would pad a shorter tag with spaces, and so hide the mistake.
        Ok(feature) if tag.len() == 4 => Ok(feature),
        _ => Err(Error::invalid(format!(
            "{} is not a feature such as \"ss01\", \"-liga\" or \"cv01=2\"",
            quoted(word)
        ))),
    }
}

impl Kind for Features {
    type Out = Vec<Feature>;
    const UNSET: &[&str] = &["normal", "none"];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out> {
        let items = Words::read(value, reader)?;
        items
            .iter()
            .flat_map(|item| item.text().unwrap_or_default().split([',', ' ']))
            .filter(|word| !word.is_empty())
            .map(read_feature)
            .collect()
    }

    fn schema() -> serde_json::Value {
        let list = r"[, ]*(?:[-+]?\w{4}(?:=\w+)?(?:[, ]+|$))*";
        let mut schema = text_schema(&format!("{list}|{}", any_spelling(Self::UNSET)));
        schema["type"] = json!(["string", "array"]);
        schema["items"] = text_schema(list);
        schema
    }
}

/// Reads `language`, a BCP 47 tag. Underscores may stand for its hyphens, as in a locale's name.
pub(crate) struct Language;

/// Returns whether a tag has BCP 47's form: a language of two or three characters, and subtags of up to
/// eight.
fn is_well_formed(tag: &str) -> bool {
    tag.split('-').enumerate().all(|(index, subtag)| {
        let lengths = if index == 0 { 2..=3 } else { 1..=8 };
        lengths.contains(&subtag.len()) && subtag.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

impl Kind for Language {
    type Out = String;

    fn read(value: &Value, _: &Reader<'_>) -> Result<String> {
        let tag = value.text().map(|tag| tag.trim().replace('_', "-"));
        tag.filter(|tag| is_well_formed(tag))
            .ok_or_else(|| value.expected("a language tag such as \"en\", \"zh-CN\" or \"ja\""))
    }

    fn schema() -> serde_json::Value {
        text_schema("[a-zA-Z0-9]{2,3}(?:[-_][a-zA-Z0-9]{1,8})*")
    }
}

//! The plain kinds of value: numbers, flags and words.

use serde_json::json;

use super::number::parse_number;
use super::reader::{Kind, Reader};
use super::schema::{Numeric, any_spelling, other_spelling, tuple_schema};
use super::shorthand::split_outside_brackets;
use super::value::{Data, Value, same_word};
use crate::error::{Error, Result, Under};

/// The index of a word among the choices.
pub(crate) fn choice(value: &Value, what: &str, choices: &[&str]) -> Result<usize> {
    let word = value.text().ok_or_else(|| value.expected(&format!("one of {}", choices.join(", "))))?.trim();
    let spelt = word.to_lowercase().replace("centre", "center").replace("colour", "color");
    choices
        .iter()
        .position(|choice| same_word(choice, &spelt))
        .ok_or_else(|| Error::unknown(what, word, choices))
}

/// A finite number, and which of the units follows it, or else "".
pub(crate) fn quantity(value: &Value, units: &[&'static str]) -> Option<(f64, &'static str)> {
    let found = match &value.data {
        Data::Number(number) => (*number, ""),
        Data::Text(text) => {
            let text = text.trim().trim_end_matches(';').to_ascii_lowercase();
            units
                .iter()
                .chain(&[""])
                .find_map(|unit| Some((parse_number(text.strip_suffix(unit)?.trim_end())?, *unit)))?
        }
        _ => return None,
    };
    found.0.is_finite().then_some(found)
}

/// A list's items, or the parts of a text such as "4 6" or "[4, 6]".
pub(crate) fn parts(value: &Value) -> Vec<Value> {
    match &value.data {
        Data::List(items) => items.clone(),
        Data::Text(text) => {
            let parts = split_outside_brackets(text.trim().trim_matches(['[', ']']), |c| {
                c == ',' || c.is_whitespace()
            });
            parts.into_iter().map(|part| value.holding(Data::Text(part.trim_matches('"').into()))).collect()
        }
        _ => vec![value.clone()],
    }
}

pub(crate) fn tuple<T: Copy + Default, const N: usize>(
    value: &Value,
    what: &str,
    read: impl Fn(usize, &Value) -> Result<T>,
) -> Result<[T; N]> {
    let parts: [Value; N] = parts(value).try_into().map_err(|_| value.expected(what))?;
    let mut numbers = [T::default(); N];
    for (i, part) in parts.iter().enumerate() {
        numbers[i] = read(i, part).under(i)?;
    }
    Ok(numbers)
}

/// A percentage counts as its fraction.
fn number_within(value: &Value, least: f64, most: f64) -> Result<f64> {
    let number =
        quantity(value, &["%"]).map(|(number, unit)| if unit == "%" { number / 100.0 } else { number });
    number
        .filter(|n| (least..=most).contains(n))
        .ok_or_else(|| value.expected(&format!("a number from {least} to {most}")))
}

/// A number from `LEAST` to `MOST`.
pub(crate) struct Number<const LEAST: i32, const MOST: i32>;
pub(crate) type Fraction = Number<0, 1>;

impl<const LEAST: i32, const MOST: i32> Kind for Number<LEAST, MOST> {
    type Out = f64;

    fn read(value: &Value, _: &Reader<'_>) -> Result<f64> {
        number_within(value, LEAST.into(), MOST.into())
    }

    fn schema() -> serde_json::Value {
        Numeric::new(&["%"]).within(LEAST, MOST).schema()
    }
}

/// A factor above 0.
pub(crate) struct Scale;

impl Kind for Scale {
    type Out = f64;

    fn read(value: &Value, _: &Reader<'_>) -> Result<f64> {
        number_within(value, 0.001, 1000.0)
    }

    fn schema() -> serde_json::Value {
        Numeric::new(&["%"]).within(0.001, 1000).schema()
    }
}

/// A whole number from 1 up.
pub(crate) struct Count;

impl Count {
    pub fn of(value: &Value) -> Result<usize> {
        let whole = quantity(value, &[]).filter(|(number, _)| *number >= 1.0 && number.fract() == 0.0);
        whole.map(|(number, _)| number as usize).ok_or_else(|| value.expected("a whole number from 1 up"))
    }
}

impl Kind for Count {
    type Out = usize;
    const UNSET: &[&str] = &["none"];

    fn read(value: &Value, _: &Reader<'_>) -> Result<usize> {
        Self::of(value)
    }

    fn schema() -> serde_json::Value {
        Numeric::whole().at_least(1).or(Self::UNSET).schema()
    }
}

/// Degrees.
pub(crate) struct Angle;

impl Angle {
    const UNITS: &[&str] = &["deg", "°", "turn", "grad", "rad"];

    pub fn degrees(value: &Value) -> Option<f64> {
        let degrees = quantity(value, Self::UNITS).map(|(number, unit)| match unit {
            "turn" => number * 360.0,
            "grad" => number * 0.9,
            "rad" => number.to_degrees(),
            _ => number,
        });
        degrees.filter(|degrees| degrees.is_finite())
    }
}

impl Kind for Angle {
    type Out = f64;

    fn read(value: &Value, _: &Reader<'_>) -> Result<f64> {
        Self::degrees(value)
            .or(value.is_any_of(&["none"]).then_some(0.0))
            .ok_or_else(|| value.expected("an angle in degrees"))
    }

    fn schema() -> serde_json::Value {
        Numeric::new(Self::UNITS).or(&["none"]).schema()
    }
}

/// Fractions of a rectangle, in from its left, top, right and bottom.
pub(crate) struct Border;

impl Kind for Border {
    type Out = [f64; 4];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<[f64; 4]> {
        tuple(value, "[left, top, right, bottom]", |_, part| Fraction::read(part, reader))
    }

    fn schema() -> serde_json::Value {
        tuple_schema(&vec![Fraction::schema(); 4])
    }
}

pub(crate) struct Flag;

impl Kind for Flag {
    type Out = bool;

    fn read(value: &Value, _: &Reader<'_>) -> Result<bool> {
        match (&value.data, value.text().map(|text| text.trim().to_ascii_lowercase()).as_deref()) {
            (Data::Flag(flag), _) => Ok(*flag),
            (Data::Number(1.0), _) | (_, Some("true" | "yes" | "1")) => Ok(true),
            (Data::Number(0.0), _) | (_, Some("false" | "no" | "0")) => Ok(false),
            _ => Err(value.expected("true or false")),
        }
    }

    fn schema() -> serde_json::Value {
        let mut spelt = Numeric::whole().within(0, 1).schema();
        spelt["pattern"] =
            format!(r"^\s*(?:{})\s*$", any_spelling(&["true", "yes", "1", "false", "no", "0"])).into();
        json!({ "anyOf": [{ "type": "boolean" }, { "$ref": "#/$defs/placeholder" }, other_spelling(spelt)] })
    }
}

/// Any text. A number counts as its digits.
pub(crate) struct Word;

impl Kind for Word {
    type Out = String;

    fn read(value: &Value, _: &Reader<'_>) -> Result<String> {
        match &value.data {
            Data::Text(text) => Ok(text.clone()),
            Data::Number(number) if number.is_finite() => Ok(number.to_string()),
            _ => Err(value.expected("text")),
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "type": ["string", "number"] })
    }
}

/// One text or a list of them. Each stays a value, since a path depends on where it was written.
pub(crate) struct Words;

impl Kind for Words {
    type Out = Vec<Value>;

    fn read(value: &Value, _: &Reader<'_>) -> Result<Vec<Value>> {
        let items = if let Data::List(items) = &value.data { items } else { std::slice::from_ref(value) };
        match items.iter().find(|item| item.text().is_none()) {
            Some(other) => Err(other.expected("a name or a list of names")),
            None => Ok(items.to_vec()),
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "type": ["string", "array"], "items": { "type": "string" } })
    }
}

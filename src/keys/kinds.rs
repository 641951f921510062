//! The plain kinds of value: numbers, flags and words.

use serde_json::json;

use super::number::parse_number;
use super::reader::{Kind, Reader};
use super::schema::{Numeric, any_spelling, other_spelling, tuple_schema};
use super::switch::switch;
use super::value::{Data, Value, same_word};
use crate::css::split_outside_brackets;
use crate::error::{Error, Result, Under};

/// Finds a keyword's index among `choices`, in either British or American spelling. `what` names it in errors.
pub(crate) fn choice(value: &Value, what: &str, choices: &[&str]) -> Result<usize> {
    let word = value.text().ok_or_else(|| value.expected(&format!("one of {}", choices.join(", "))))?.trim();
    if let Some(index) = choices.iter().position(|&choice| choice == word) {
        return Ok(index);
    }
    let spelt = word.to_lowercase().replace("centre", "center").replace("colour", "color");
    choices
        .iter()
        .position(|choice| same_word(choice, &spelt))
        .ok_or_else(|| Error::unknown(what, word, choices))
}

/// Reads a finite number, and gives it with the one of `units` that follows it. A bare number has the unit "".
pub(crate) fn quantity(value: &Value, units: &[&'static str]) -> Option<(f64, &'static str)> {
    let (number, unit) = match &value.data {
        Data::Number(number) => (*number, ""),
        Data::Text(text) => {
            // A value that is pasted from CSS may keep its semicolon.
            let text = text.trim().trim_end_matches(';').to_ascii_lowercase();
            let in_unit =
                |unit: &'static str| Some((parse_number(text.strip_suffix(unit)?.trim_end())?, unit));
            units.iter().copied().chain([""]).find_map(in_unit)?
        }
        _ => return None,
    };
    number.is_finite().then_some((number, unit))
}

/// Gives a list's items, or the parts of a text such as "4 6" or "[4, 6]".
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

/// Reads exactly `N` [`parts`], each by `read` with its index. `what` describes the whole in errors.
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

/// Reads a number within a range. A percentage counts as its fraction.
fn number_within(value: &Value, min: f64, max: f64) -> Result<f64> {
    let number =
        quantity(value, &["%"]).map(|(number, unit)| if unit == "%" { number / 100.0 } else { number });
    number
        .filter(|n| (min..=max).contains(n))
        .ok_or_else(|| value.expected(&format!("a number from {min} to {max}")))
}

/// A number from `MIN` to `MAX`.
pub(crate) struct Number<const MIN: i32, const MAX: i32>;

/// A share of a whole, from 0 to 1.
pub(crate) type Fraction = Number<0, 1>;

impl<const MIN: i32, const MAX: i32> Kind for Number<MIN, MAX> {
    type Out = f64;

    fn read(value: &Value, _: &Reader<'_>) -> Result<f64> {
        number_within(value, MIN.into(), MAX.into())
    }

    fn schema() -> serde_json::Value {
        Numeric::new(&["%"]).within(MIN, MAX).schema()
    }
}

/// A factor above 0.
pub(crate) struct Scale;

impl Scale {
    /// These bounds lie past any use, and keep a product of several factors finite and above 0.
    const MIN: f64 = 0.001;
    const MAX: f64 = 1000.0;
}

impl Kind for Scale {
    type Out = f64;

    fn read(value: &Value, _: &Reader<'_>) -> Result<f64> {
        number_within(value, Self::MIN, Self::MAX)
    }

    fn schema() -> serde_json::Value {
        Numeric::new(&["%"]).within(Self::MIN, Self::MAX).schema()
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

/// A whole number from `MIN` to `MAX`, which are not negative.
pub(crate) struct Whole<const MIN: i32, const MAX: i32>;

/// Any whole number from 0 up, which chooses one of many random results.
pub(crate) type Seed = Whole<0, { i32::MAX }>;

impl<const MIN: i32, const MAX: i32> Kind for Whole<MIN, MAX> {
    type Out = u32;

    fn read(value: &Value, _: &Reader<'_>) -> Result<u32> {
        let is_valid = |number: f64| number.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(&number);
        let whole = quantity(value, &[]).map(|(number, _)| number).filter(|&number| is_valid(number));
        whole
            .map(|number| number as u32)
            .ok_or_else(|| value.expected(&format!("a whole number from {MIN} to {MAX}")))
    }

    fn schema() -> serde_json::Value {
        Numeric::whole().within(MIN, MAX).schema()
    }
}

/// An angle in degrees, which may also be written in CSS's other units.
pub(crate) struct Angle;

impl Angle {
    const UNITS: &[&str] = &["deg", "°", "turn", "grad", "rad"];

    pub fn degrees(value: &Value) -> Option<f64> {
        let degrees = quantity(value, Self::UNITS).map(|(number, unit)| match unit {
            "turn" => number * 360.0,
            // A right angle has 100 gradians.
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
        if value.is_any_of(&["none"]) {
            return Ok(0.0);
        }
        Self::degrees(value).ok_or_else(|| value.expected("an angle in degrees"))
    }

    fn schema() -> serde_json::Value {
        Numeric::new(Self::UNITS).or(&["none"]).schema()
    }
}

/// Four insets from a rectangle's left, top, right and bottom, each as a fraction of the rectangle.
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

/// True or false, which a cell may also spell as 1, 0 or any word that [`switch`] knows.
pub(crate) struct Flag;

impl Kind for Flag {
    type Out = bool;

    fn read(value: &Value, _: &Reader<'_>) -> Result<bool> {
        match (&value.data, value.text().and_then(switch)) {
            (Data::Flag(flag), _) => Ok(*flag),
            (Data::Number(1.0), _) | (_, Some(true)) => Ok(true),
            (Data::Number(0.0), _) | (_, Some(false)) => Ok(false),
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

/// One text or a list of them. Each stays a value, so that it keeps its file and line.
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

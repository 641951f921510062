//! The values of a picture's keys `matte` and `subject`.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::framing::PictureSource;
use crate::error::{Error, Result, Under};
use crate::geometry::{Rect, Size};
use crate::keys::{Data, FileVisitor, Kind, Numeric, Reader, Value, builder, quantity, text_schema};
use crate::picture::{Picture, StoredPicture, WHOLE};
use crate::platform::require_full_module;

/// A box in fractions may leave the picture by this share of the picture's side, as rounded numbers do.
const MAX_OVERHANG: f64 = 0.02;
const UNITS: &[&str] = &["px", "%"];
const EXPECTED: &str = "a matte's file, a box [x, y, width, height], or a list of boxes";

builder! {
    /// Which of a picture's pixels belong to its subject: a grey picture in which the subject is white, or a cut-out.
    /// It converts from a file's path and from a [`Picture`].
    Matte
}

builder! {
    /// Where a picture's subject is. It converts from all that a [`Matte`] does, and from one or more boxes, each of
    /// which is `[x, y, width, height]` in fractions of the picture.
    ///
    /// ```
    /// use glyphshade::{Paint, Scene, Text};
    ///
    /// let photo = Paint::image("portrait.jpg").subject([0.55, 0.1, 0.4, 0.9]);
    /// let scene = Scene::new().canvas(1280, 720).background(photo).layer(Text::new("Hello"));
    /// ```
    Subject
}

/// Makes a matte and a subject convert from each of these types.
macro_rules! from_picture {
    ($($from:ty),*) => {$(
        impl From<$from> for Matte {
            fn from(picture: $from) -> Self {
                Self(picture.into())
            }
        }

        impl From<$from> for Subject {
            fn from(picture: $from) -> Self {
                Self(picture.into())
            }
        }
    )*};
}

from_picture!(&str, String, &Path, Picture);

impl From<[f64; 4]> for Subject {
    fn from(only: [f64; 4]) -> Self {
        Self(Value::list(only))
    }
}

impl From<Vec<[f64; 4]>> for Subject {
    fn from(boxes: Vec<[f64; 4]>) -> Self {
        Self(Value::list(boxes.into_iter().map(Value::list)))
    }
}

/// A matte as it was read.
#[derive(Clone)]
pub(crate) struct MatteSpec {
    pub picture: StoredPicture,
    /// These rectangles cover the subject, in shares of the picture.
    pub(super) footprint: Arc<[Rect]>,
}

impl Kind for Matte {
    type Out = MatteSpec;
    const UNSET: &[&str] = &["none"];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<MatteSpec> {
        require_full_module("subjects")?;
        let picture = PictureSource::read(value, reader)?;
        Ok(MatteSpec { footprint: reader.pictures.footprint(&picture, reader.access.budget())?, picture })
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        if !value.is_any_of(Self::UNSET) {
            PictureSource::visit_files(value, visit);
        }
    }

    fn schema() -> serde_json::Value {
        PictureSource::schema()
    }
}

/// A subject as it was read, before the size of its picture is known.
#[derive(Clone)]
pub(crate) enum SubjectSpec {
    Matte(MatteSpec),
    Boxes(Vec<SubjectBox>),
}

/// The x, y, width and height of a box as they were written, each with its unit.
#[derive(Clone)]
pub(crate) struct SubjectBox([(f64, &'static str); 4]);

impl SubjectBox {
    fn read(numbers: &[Value]) -> Result<Self> {
        let mut read = [(0.0, ""); 4];
        for (index, number) in numbers.iter().enumerate() {
            let expected = || number.expected("a fraction of the picture, or its pixels as in \"120px\"");
            read[index] = quantity(number, UNITS).ok_or_else(expected)?;
        }
        Ok(Self(read))
    }

    /// Returns the box in shares of a picture of this size, or refuses a box that is not in the picture.
    pub(super) fn within(&self, size: Size) -> Result<Rect> {
        let [x, y, width, height] = std::array::from_fn(|index| match self.0[index] {
            (pixels, "px") => pixels / [size.width, size.height][index % 2],
            (percent, "%") => percent / 100.0,
            (share, _) => share,
        });
        let refusal = |cause: &str| {
            let written = self.0.map(|(number, unit)| format!("{number}{unit}")).join(", ");
            Err(Error::invalid(format!("the box [{written}] {cause}")))
        };
        if width <= 0.0 || height <= 0.0 {
            return refusal("has no area. A box is x, y, width and height");
        }
        let rect = Rect::new(x, y, x + width, y + height);
        // Face detectors give pixels, and let a face at the picture's edge run off it.
        let is_inside = if self.0.iter().all(|(_, unit)| *unit == "px") {
            WHOLE.contains(rect.center())
        } else {
            WHOLE.inflate(MAX_OVERHANG, MAX_OVERHANG).contains_rect(rect)
        };
        if !is_inside {
            return refusal(&format!(
                "reaches outside the picture, which is {} × {}. A box is x, y, width and height, in fractions from 0 \
                 to 1, or in pixels with their unit: \"120px\"",
                size.width, size.height
            ));
        }
        Ok(rect.intersect(WHOLE))
    }
}

/// Returns the numbers in a text of boxes, or `None` if the text is a file's name. Brackets say nothing, since a list
/// from a row's data has lost them.
fn numbers_in(value: &Value) -> Option<Vec<Value>> {
    let words = value.text()?.split(|c: char| c.is_whitespace() || "[](),;\"'".contains(c));
    let number = |word: &str| Some(Value::from(word)).filter(|word| quantity(word, UNITS).is_some());
    words.filter(|word| !word.is_empty()).map(number).collect()
}

/// Reads one box from four numbers, or one from each four.
fn boxes_of(numbers: &[Value]) -> Result<Vec<SubjectBox>> {
    if !numbers.len().is_multiple_of(4) {
        let count = numbers.len();
        return Err(Error::invalid(format!("a box is x, y, width and height, and here are {count} numbers")));
    }
    numbers.chunks(4).map(SubjectBox::read).collect()
}

/// Reads the entry of a list of boxes, which is a list or a text.
fn listed_box(entry: &Value) -> Result<Vec<SubjectBox>> {
    match numbers_in(entry) {
        Some(numbers) => boxes_of(&numbers),
        None => boxes_of(entry.items()?),
    }
}

impl Kind for Subject {
    type Out = SubjectSpec;
    /// A detector that finds nothing leaves its cell empty.
    const UNSET: &[&str] = &["none", ""];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<SubjectSpec> {
        require_full_module("subjects")?;
        if let Some(numbers) = numbers_in(value) {
            return boxes_of(&numbers).map(SubjectSpec::Boxes);
        }
        match &value.data {
            Data::List(numbers) if numbers.iter().any(|item| quantity(item, UNITS).is_some()) => {
                boxes_of(numbers).map(SubjectSpec::Boxes)
            }
            Data::List(entries) => {
                let boxes = entries.iter().enumerate().map(|(index, entry)| listed_box(entry).under(index));
                Ok(SubjectSpec::Boxes(boxes.collect::<Result<Vec<_>>>()?.concat()))
            }
            Data::Text(_) | Data::Picture(_) | Data::File(_) => {
                Matte::read(value, reader).map(SubjectSpec::Matte)
            }
            _ => Err(value.expected(EXPECTED)),
        }
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        if names_matte(value) {
            PictureSource::visit_files(value, visit);
        }
    }

    fn schema() -> serde_json::Value {
        const SEPARATOR: &str = r#"[\s\[\](),;"']"#;
        let number = format!(r"[-+−–]?[\d.]+(?:[eE][-+]?\d+)?(?:[pP][xX]|%)?(?:{SEPARATOR}+|$)");
        let boxes_as_text = text_schema(&format!("{SEPARATOR}*(?:(?:{number}){{4}})*"));
        let file = json!({ "type": "string", "not": text_schema(&format!("{SEPARATOR}*(?:{number})*")) });
        let one_box =
            json!({ "type": "array", "items": Numeric::new(UNITS).schema(), "minItems": 4, "maxItems": 4 });
        let boxes = json!({
            "type": "array",
            "items": { "anyOf": [one_box, boxes_as_text] },
            "examples": [[[0, 0.2, 0.2, 0.5], [0.7, 0, 0.3, 0.4]]],
        });
        json!({
            "anyOf": [file, boxes_as_text, one_box, boxes],
            "x-path": true,
            "x-picture": true,
            "x-boxes": true,
        })
    }
}

/// Tells whether the text of a `matte` or a `subject` is a file's name.
pub(super) fn names_matte(value: &Value) -> bool {
    numbers_in(value).is_none() && !value.is_any_of(Subject::UNSET)
}

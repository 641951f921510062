//! The variants of a batch: every combination of the values that each row is drawn with.
//!
//! A batch's pictures are numbered from 0, with a row's variants next to each other, so that the row's photos are
//! still in the cache. A batch with no such values has one variant, and so one picture for each row.

use std::sync::Arc;

use super::table::Table;
use crate::error::{Error, Result, quoted};
use crate::scene::{Columns, Template, same_column};

/// Each variant holds a copy of the template, and a larger number than this is taken for a mistake.
const MAX_VARIANTS: usize = 1000;

/// A name, and the values that it takes in turn.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub name: String,
    pub values: Vec<String>,
    /// This is [`Template::set`] or [`Template::set_trusted`].
    pub set: fn(Template, &str, String) -> Template,
}

/// The names and the values of one variant.
pub(super) type Choice = Arc<[(String, String)]>;

pub(super) struct Variant {
    pub choice: Choice,
    /// This has the variant's values set.
    pub template: Template,
}

/// One or more variants. The last name's value changes fastest.
pub(super) struct Variants(Vec<Variant>);

impl Variants {
    pub fn new(template: &Template, axes: &[Axis]) -> Result<Self> {
        let mut variants = vec![Variant { choice: Choice::default(), template: template.clone() }];
        for (index, Axis { name, values, set }) in axes.iter().enumerate() {
            if values.is_empty() || axes[..index].iter().any(|earlier| same_column(&earlier.name, name)) {
                return Err(Error::invalid(format!("each: {} needs one list of values", quoted(name))));
            }
            if variants.len().saturating_mul(values.len()) > MAX_VARIANTS {
                let message =
                    format!("each: the values make more than {MAX_VARIANTS} combinations; put some in rows");
                return Err(Error::invalid(message));
            }
            let extended = |variant: &Variant, value: &String| Variant {
                choice: variant.choice.iter().cloned().chain([(name.clone(), value.clone())]).collect(),
                template: set(variant.template.clone(), name, value.clone()),
            };
            let all = variants.iter().flat_map(|variant| values.iter().map(move |value| (variant, value)));
            variants = all.map(|(variant, value)| extended(variant, value)).collect();
        }
        Ok(Self(variants))
    }

    /// Lets the table's columns give values to the layers that they name.
    pub fn take_columns(&mut self, table: &Table) {
        self.0.iter_mut().for_each(|variant| variant.template.take_columns(table.present_columns()));
    }

    pub fn all(&self) -> &[Variant] {
        &self.0
    }

    /// Returns the index of a picture's row, and its variant.
    pub fn of_picture(&self, picture: usize) -> (usize, &Variant) {
        (picture / self.0.len(), &self.0[picture % self.0.len()])
    }

    /// Returns what any variant asks of the rows. With `{{title_{{lang}}}}`, each asks for a column of its own.
    pub fn columns(&self, pattern: Option<&str>) -> Result<Columns> {
        let mut columns = Columns::default();
        for variant in &self.0 {
            columns.merge(variant.template.columns(pattern)?);
        }
        Ok(columns)
    }

    /// Words two pictures for a message, as in "rows 1 and 2" or "shape=og and shape=story".
    pub fn describe_pair(&self, pictures: [usize; 2]) -> String {
        let [(first_row, first), (second_row, second)] = pictures.map(|picture| self.of_picture(picture));
        if first_row != second_row {
            return format!("rows {} and {}", first_row + 1, second_row + 1);
        }
        let spelt = |variant: &Variant| {
            let pairs = variant.choice.iter().map(|(name, value)| format!("{name}={value}"));
            quoted(&Vec::from_iter(pairs).join(", "))
        };
        format!("{} and {}", spelt(first), spelt(second))
    }

    /// Returns a placeholder that would tell two pictures' variants apart, if any would.
    pub fn differing_name(&self, pictures: [usize; 2]) -> Option<&str> {
        let [first, second] = pictures.map(|picture| &self.of_picture(picture).1.choice);
        first
            .iter()
            .zip(second.iter())
            .find(|(ours, theirs)| ours != theirs)
            .map(|((name, _), _)| name.as_str())
    }
}

//! Scenes as untyped values, and the declarations that give their keys types.
//!
//! Builders, files, flags and templates all produce a [`Value`]. One `keys!` declaration for each kind of
//! table then yields its reader, its builder's methods and its part of the JSON Schema. Each key has a [`Kind`], which
//! says how its value is read and which files that value names.

mod comments;
mod date_spellings;
mod declare;
mod files;
mod foreign;
mod kinds;
mod length;
mod named_colors;
mod number;
pub(crate) mod number_format;
mod parse;
mod placeholder;
mod placeholders;
mod reader;
mod resolve;
mod schema;
mod shorthand;
mod switch;
mod value;
mod value_format;

pub(crate) use comments::without_comments;
pub(crate) use declare::{
    Key, Table, builder, field, field_type, keys, keywords, reject_unknown, setter, setters, table_schema,
};
pub(crate) use files::{FileRole, FileVisitor, visit_keys, visit_name, visit_names};
pub(crate) use foreign::keys_for;
pub(crate) use kinds::{
    Angle, Border, Count, Flag, Fraction, Number, Scale, Seed, Whole, Word, Words, choice, parts, quantity,
    tuple,
};
pub use length::Length;
pub(crate) use length::{Area, Dimension, Distance, Offset, Position, Radius, Sides, SizeInPixels, Spread};
pub(crate) use length::{CANVAS_UNITS, PIXEL_UNITS, UNITS, pixels};
pub(crate) use named_colors::NamedColors;
pub(crate) use number::starts_as_number;
pub(crate) use parse::{MAX_NESTING, Syntax, is_blank_document, parse_document};
pub(crate) use placeholder::{GAP, Placeholder, Reading};
pub(crate) use placeholders::{ROW_NUMBER, TemplatePart, TemplateText, spelt_for_file};
pub(crate) use reader::{Kind, Reader};
pub(crate) use resolve::{Em, Resolve, resolves_to_itself};
pub(crate) use schema::{
    Numeric, any_spelling, keyword_schema, one_or_two_schema, other_spelling, text_schema, tuple_schema,
};
pub(crate) use shorthand::pairs;
pub(crate) use switch::switch;
pub(crate) use value::{Data, Value, same_word};

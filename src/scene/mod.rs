//! Everything that makes or merges the untyped [`Value`](crate::keys::Value) of a scene.
//!
//! - `document`, `layer`, `text`, `parts`, `geometry` and `effect_keys` declare the builders and their keys.
//!   The small files beside them each read one kind of value.
//! - `design`, `deserialize`, `program` and `flags` read scenes. `write`, `to_toml` and `save` write them.
//! - `template` fills placeholders, with `fill`, `lookup`, `spelling`, `comparison` and `repeat`. `needs` lists the
//!   `columns` that it asks for.
//! - `address` finds the layers that a value names, and `assign` gives it to them, with `named` and `set_key`.
//! - `file_kinds`, `paths` and `provenance` know which files a scene names.
//! - Before a scene is drawn, `shorthand` expands it, `style` merges in its styles, and `stored` drops the
//!   pixels of the layers whose `digest` shows an edit. `contents` holds what smart objects show.

mod address;
mod adjust;
mod assign;
mod canvas;
mod channels;
mod colors;
mod columns;
mod comparison;
mod condition;
mod contents;
mod datum;
mod deserialize;
mod design;
mod digest;
mod document;
mod effect_keys;
mod figure;
mod file_kinds;
mod fill;
mod flags;
mod formatted;
mod gap;
mod geometry;
mod layer;
mod listed_area;
mod listing;
mod lookup;
mod named;
mod needs;
mod outline;
mod parts;
mod paths;
mod pen;
mod plate;
mod program;
mod provenance;
mod repeat;
mod rule;
mod save;
mod schema;
mod set_key;
mod shorthand;
mod spelling;
mod stored;
mod style;
mod style_packs;
mod template;
mod text;
mod text_kinds;
mod text_path;
mod to_toml;
mod tuples;
mod write;

pub use adjust::Adjust;
pub(crate) use adjust::{AdjustKeys, FilterKeys};
pub(crate) use canvas::CanvasSize;
pub(crate) use colors::PaletteSource;
pub(crate) use columns::{Columns, same_column};
pub(crate) use condition::{is_kept, kept_layers};
pub(crate) use contents::{CONTENTS, MAX_DOCUMENT_DEPTH, all_contents, contents_of, is_document};
pub(crate) use datum::Datum;
pub use document::Scene;
pub(crate) use document::SceneKeys;
pub(crate) use effect_keys::read_effects;
pub(crate) use figure::Figure;
pub(crate) use formatted::FormattedCell;
pub(crate) use gap::Gap;
pub use geometry::{Flip, Warp};
pub(crate) use geometry::{GeometryKeys, WarpKeys};
pub use layer::{Anchor, Group, Image, Layer, Shape, Stack};
pub(crate) use layer::{
    AvoidKeys, FillKeys, GroupKeys, ImageKeys, LayerKeys, LayerType, MaskKeys, PlaceKeys, PlaceParams,
    ShapeKeys,
};
pub use listing::LayerInfo;
pub(crate) use lookup::Cell;
pub(crate) use outline::OutlineKeys;
pub use outline::Roughen;
pub use parts::{Front, Letters, PaintBox, Separate};
pub(crate) use parts::{LetterKeys, PartKeys};
pub(crate) use paths::{visit_scene_files, visit_style_files};
pub use pen::Pen;
pub(crate) use pen::PenKeys;
pub use plate::GroupPlate;
pub use program::{AttachedFile, Attachment};
pub(crate) use provenance::{Provenance, RowFiles};
pub use rule::Rule;
pub(crate) use rule::{RuleChoice, RuleKeys};
pub use style::Style;
pub(crate) use style::Styles;
pub(crate) use style_packs::StylePacks;
pub use template::Template;
pub(crate) use text::{FontKeys, HighlightKeys, HighlightSpec, SpanSpec, TextGamma, TextKeys};
pub use text::{Highlight, Span, Text};
pub(crate) use text_kinds::{AxisValues, FontSize};

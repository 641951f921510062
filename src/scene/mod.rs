//! Scenes and layers as data: builders, keys, files, styles and templates.

mod canvas;
mod channels;
mod columns;
mod condition;
mod design;
mod document;
mod effect_keys;
mod figure;
mod flags;
mod gap;
mod geometry;
mod layer;
mod listing;
mod named;
mod parts;
mod paths;
mod placeholder;
mod save;
mod schema;
mod shorthand;
mod stored;
mod style;
mod style_packs;
mod substitute;
mod template;
mod text;
mod text_kinds;
mod text_path;
mod to_toml;
mod write;

pub(crate) use canvas::CanvasSize;
pub(crate) use columns::Columns;
pub(crate) use condition::kept_layers;
pub use document::Scene;
pub(crate) use document::SceneKeys;
pub(crate) use effect_keys::read_effects;
pub(crate) use figure::Figure;
pub(crate) use gap::Gap;
pub use geometry::{Flip, Warp};
pub(crate) use geometry::{GeometryKeys, WarpKeys};
pub use layer::{Anchor, Group, Image, Layer, Shape, Stack};
pub(crate) use layer::{
    FillKeys, GroupKeys, ImageKeys, LayerKeys, LayerType, MaskKeys, PlaceKeys, PlaceParams, ShapeKeys,
};
pub use listing::LayerInfo;
pub(crate) use parts::{LetterKeys, PartKeys};
pub use parts::{Letters, PaintBox};
pub(crate) use placeholder::{Part, ROW_NUMBER, parts, same_column};
pub use style::Style;
pub(crate) use style::Styles;
pub(crate) use style_packs::StylePacks;
pub(crate) use template::Cell;
pub use template::Template;
pub(crate) use text::{FontKeys, HighlightKeys, SpanSpec, TextKeys};
pub use text::{Highlight, Span, Text};
pub(crate) use text_kinds::FontSize;

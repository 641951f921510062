//! Reading the `canvas` key, which gives a size by its numbers or by a name.

use crate::error::Result;
use crate::geometry::Size;
use crate::keys::{
    Count, Kind, Numeric, Reader, Value, choice, keyword_schema, text_schema, tuple, tuple_schema,
};

/// These are the canvases that have names, each with its width and height in pixels.
const NAMED: [(&str, f64, f64); 17] = [
    ("youtube", 1280.0, 720.0),
    ("og", 1200.0, 630.0),
    ("x", 1600.0, 900.0),
    ("x-header", 1500.0, 500.0),
    ("instagram", 1080.0, 1080.0),
    ("instagram-portrait", 1080.0, 1350.0),
    ("story", 1080.0, 1920.0),
    ("linkedin", 1200.0, 627.0),
    ("github", 1280.0, 640.0),
    ("pinterest", 1000.0, 1500.0),
    ("bilibili", 1146.0, 717.0),
    ("wechat", 900.0, 383.0),
    ("xiaohongshu", 1242.0, 1660.0),
    ("douyin", 1080.0, 1920.0),
    ("720p", 1280.0, 720.0),
    ("1080p", 1920.0, 1080.0),
    ("4k", 3840.0, 2160.0),
];

/// The size of a canvas that is not automatic.
#[derive(Clone, Copy)]
pub(crate) enum CanvasSize {
    /// The size is in the scene's own pixels, before `scale` multiplies it.
    Fixed(Size),
    /// The canvas takes the size of the background's picture.
    Background,
}

/// Returns the names in `NAMED`, in their order, and then "background".
fn names() -> Vec<&'static str> {
    NAMED.iter().map(|&(name, ..)| name).chain(["background"]).collect()
}

fn read_sides(value: &Value, reader: &Reader<'_>) -> Result<CanvasSize> {
    let read_side = |_, side: &Value| Count::read(side, reader).map(|pixels| pixels as f64);
    let [width, height] = tuple(value, "[width, height], \"1280x720\" or a name", read_side)?;
    Ok(CanvasSize::Fixed(Size::new(width, height)))
}

impl Kind for CanvasSize {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        let Some(text) = value.text() else { return read_sides(value, reader) };
        match choice(value, "canvas", &names()) {
            Ok(index) => Ok(match NAMED.get(index) {
                Some(&(_, width, height)) => Self::Fixed(Size::new(width, height)),
                None => Self::Background,
            }),
            Err(unknown) if text.trim().starts_with(char::is_alphabetic) => Err(unknown),
            Err(_) => read_sides(&text.replace(['x', 'X', '×', '*'], " ").into(), reader).map_err(|_| {
                value.expected("a size in whole pixels such as \"1280x720\", or a name such as \"youtube\"")
            }),
        }
    }

    fn schema() -> serde_json::Value {
        let sides = tuple_schema(&vec![Numeric::whole().at_least(1).schema(); 2]);
        keyword_schema(&names(), [sides, text_schema(r"[1-9]\d*\s*[xX×*]\s*[1-9]\d*")])
    }
}

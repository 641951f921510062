//! Canvas sizes, by number and by name.

use crate::error::{Error, Result};
use crate::geometry::Size;
use crate::keys::{
    Count, Kind, Numeric, Reader, Value, choice, keyword_schema, text_schema, tuple, tuple_schema,
};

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

#[derive(Clone, Copy)]
pub(crate) enum CanvasSize {
    /// In the scene's own pixels, before `scale`.
    Fixed(Size),
    /// That of the background's picture.
    Background,
}

fn names() -> Vec<&'static str> {
    NAMED.iter().map(|named| named.0).chain(["background"]).collect()
}

impl Kind for CanvasSize {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        let side = |_, part: &Value| Count::read(part, reader).map(|pixels| pixels as f64);
        let sized = |value: &Value| {
            tuple(value, "[width, height], \"1280x720\" or a name", side)
                .map(|[w, h]| Self::Fixed(Size::new(w, h)))
        };
        let Some(text) = value.text() else { return sized(value) };
        match choice(value, "canvas", &names()) {
            Ok(index) => {
                Ok(NAMED.get(index).map_or(Self::Background, |&(_, w, h)| Self::Fixed(Size::new(w, h))))
            }
            Err(unknown) if text.trim().starts_with(char::is_alphabetic) => Err(unknown),
            Err(_) => sized(&text.replace(['x', 'X', '×', '*'], " ").into()).map_err(|_: Error| {
                value.expected("a size in whole pixels such as \"1280x720\", or a name such as \"youtube\"")
            }),
        }
    }

    fn schema() -> serde_json::Value {
        let sides = tuple_schema(&vec![Numeric::whole().at_least(1).schema(); 2]);
        keyword_schema(&names(), [sides, text_schema(r"[1-9]\d*\s*[xX×*]\s*[1-9]\d*")])
    }
}

//! Reads a text or a shape that is drawn from its `stored` pixels.

use super::figure::read_image;
use super::node::{Content, Place};
use crate::error::{Result, Under};
use crate::keys::{Data, Reader, Value};

/// Reads the content and the place of a `layer` whose `stored` table is still in force.
///
/// Of a text's own keys, only its size is read. The others are not needed, and so cannot be in error.
pub(super) fn read_stored(layer: &Value, stored: &Value, reader: &Reader<'_>) -> Result<(Content, Place)> {
    let (content, place) = read_image(stored, reader).under("stored")?;
    let content = match (content, text_size(layer)) {
        (Content::Picture(pixels), Some(size)) => Content::StoredText { pixels, size: size * reader.scale },
        (shape, _) => shape,
    };
    Ok((content, place))
}

/// Returns the size of an imported text, which is always a plain number of the scene's pixels.
fn text_size(layer: &Value) -> Option<f64> {
    layer.get("text")?;
    if let Data::Number(size) = layer.get("size")?.data { Some(size) } else { None }
}

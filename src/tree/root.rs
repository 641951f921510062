//! Reads the keys of the scene itself.

use super::content_key::{Content, Without};
use super::key_path::KeyPath;
use super::layer::{Parent, read_layers};
use super::node::Node;
use crate::error::{Error, Result, Under};
use crate::files::{Access, Stamp};
use crate::font::Fonts;
use crate::geometry::{Rect, Size, Vec2};
use crate::keys::{Em, NamedColors, Reader, Resolve, Table, Value};
use crate::limits::Limits;
use crate::memo::{ContentKey, bits};
use crate::paint::{Fill, Paint};
use crate::picture::{Palette, Store, StoredPicture};
use crate::scene::{CanvasSize, PaletteSource, SceneKeys};
use crate::warning::{Warning, WarningLog};

/// Each side's padding takes at most this share of the canvas, and the default padding at most the second.
const MAX_PADDING: f64 = 0.499;
const MAX_DEFAULT_PADDING: f64 = 1.0 / 3.0;

/// A whole scene. Lengths are in the finished picture's pixels.
pub(crate) struct Tree {
    /// An automatic canvas, which takes its size from what is drawn, is `None`.
    pub canvas: Option<Rect>,
    /// On a fixed canvas, text with no box of its own takes this one.
    pub text_box: Option<Rect>,
    /// An automatic canvas leaves this much room round what is painted.
    pub padding: Vec2,
    /// One pixel of the scene is this many pixels of the canvas.
    pub scale: f64,
    pub background: Option<Fill>,
    /// This key stands for all that the background was read from.
    pub background_key: ContentKey,
    pub background_warnings: Vec<Warning>,
    /// The layers are listed bottom first.
    pub layers: Vec<Node>,
}

impl Tree {
    /// `scene` has its styles applied. `underlay` is the size of a picture to draw on, which is then the canvas.
    /// The fonts come with the stamps of the files that they were loaded from.
    pub fn read(
        scene: &Value,
        underlay: Option<Size>,
        access: &Access,
        pictures: &Store,
        (fonts, font_files): (&Fonts<'_>, &[Stamp]),
        limits: &Limits,
    ) -> Result<Self> {
        let warnings = &WarningLog::default();
        let no_colors = &NamedColors::default();
        let reader = scaled(
            scene,
            underlay,
            Reader {
                limits,
                access,
                pictures,
                fonts,
                warnings,
                colors: no_colors,
                scale: 1.0,
                canvas: None,
                viewport: None,
            },
        )?;
        // The background may have the palette's colours, so those are found first.
        let palette = read_palette(scene, &reader)?;
        let of_picture = no_colors.within(&palette.map_or_else(Value::table, as_keys))?;
        let reader = Reader { colors: &of_picture.within(scene)?, ..reader };
        let ((keys, background_files), background_warnings) =
            warnings.record(|| access.record(|| SceneKeys::read(scene, &reader)));
        let keys = keys?;
        // The background has a key of its own, so that layers are still found again on another photo.
        let canvas_bits = reader.canvas.map(|size| bits([size.width, size.height]));
        let key =
            ContentKey::of((Without(scene, &["layers", "background"]), canvas_bits, palette, font_files));
        let canvas = reader.canvas.map(Size::to_rect);
        let padding = keys.padding.resolve(Em::UNKNOWN).under("padding")?;
        // The padding must leave some room for text, however small the canvas is.
        let max_share = if scene.get("padding").is_some() { MAX_PADDING } else { MAX_DEFAULT_PADDING };
        let inset = |canvas: Rect| {
            canvas.inflate(
                -padding.x.min(canvas.width() * max_share),
                -padding.y.min(canvas.height() * max_share),
            )
        };
        let parent = Parent { path: &KeyPath::default(), key, gives_box: canvas.is_some(), is_stack: false };
        Ok(Self {
            canvas,
            text_box: canvas.map(inset),
            padding: padding.round(),
            scale: reader.scale,
            background: keys.background.resolve(Em::UNKNOWN).under("background")?,
            background_key: key.with((scene.get("background").map(Content), background_files)),
            background_warnings: background_warnings
                .into_iter()
                .map(|warning| warning.about(&["background".into()]))
                .collect(),
            layers: read_layers(scene, parent, &reader)?,
        })
    }
}

/// Returns `reader` with the scene's scale and canvas, which must be read first since every length depends on
/// them.
fn scaled<'a>(scene: &Value, underlay: Option<Size>, reader: Reader<'a>) -> Result<Reader<'a>> {
    let SceneKeys { scale, canvas, .. } = only(scene, &["scale", "canvas"], &reader)?;
    let size = |canvas| match canvas {
        CanvasSize::Fixed(size) => Ok(size),
        CanvasSize::Background => {
            reader.pictures.size(&background_picture(scene, "canvas", &reader)?, reader.limits)
        }
    };
    let canvas = canvas.map(size).transpose()?;
    let canvas = canvas.map(|size| (size * scale).round().max(Size::new(1.0, 1.0)));
    if let Some(size) = underlay.filter(|&size| canvas.is_some_and(|canvas| canvas != size)) {
        let message =
            format!("the picture to draw on is {} × {}; leave out the canvas", size.width, size.height);
        return Err(Error::invalid(message).under("canvas"));
    }
    let canvas = canvas.or(underlay);
    if let Some(size) = canvas {
        reader.limits.check_area("a canvas", size.width, size.height).under("canvas")?;
    }
    Ok(Reader { scale, canvas, viewport: canvas.map(|size| size / scale), ..reader })
}

/// Reads these keys ahead of the rest, which are left at their defaults.
pub(super) fn only(scene: &Value, keys: &[&str], reader: &Reader<'_>) -> Result<SceneKeys> {
    let own = keys.iter().filter_map(|key| Some((key, scene.get(key)?.clone())));
    SceneKeys::read(&own.fold(Value::table(), |table, (key, value)| table.with(key, value)), reader)
}

fn read_palette(scene: &Value, reader: &Reader<'_>) -> Result<Option<Palette>> {
    let picture = match reader.optional::<PaletteSource>(scene, "palette")? {
        None => return Ok(None),
        Some(PaletteSource::Picture(picture)) => *picture,
        Some(PaletteSource::Background) => background_picture(scene, "palette", reader)?,
    };
    reader.pictures.palette(&picture, reader.access.budget()).map(Some).under("palette")
}

/// Writes a palette as the `colors` of a table.
fn as_keys(Palette(colors): Palette) -> Value {
    let mut table = Value::table();
    for (name, color) in Palette::NAMES.into_iter().zip(colors) {
        table.set_within("colors", name, Paint::from(color));
    }
    table
}

/// Returns the lowest picture in the scene's background, which `key` needs.
fn background_picture(scene: &Value, key: &'static str, reader: &Reader<'_>) -> Result<StoredPicture> {
    let background = scene.get("background").map(|paint| Fill::lowest_picture(paint, reader));
    let picture = background.transpose().under("background")?.flatten();
    picture.ok_or_else(|| Error::invalid("this needs a \"background\" that is a picture").under(key))
}

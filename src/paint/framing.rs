//! Fitting a picture into a rectangle.

use serde_json::json;

use crate::error::{Error, Result, Under};
use crate::files::File;
use crate::geometry::{Point, Rect, Size, Vec2};
use crate::keys::{
    Data, Dimension, Em, Fraction, Kind, Reader, Resolve, Value, any_spelling, choice, keywords, text_schema,
    tuple, tuple_schema,
};
use crate::keys::{FileRole, FileVisitor, visit_name};
use crate::picture::StoredPicture;

keywords! {
    /// How a picture takes up its rectangle.
    Fit, "fit" {
        /// Fills it, and loses what sticks out.
        Cover = "cover",
        /// Shows whole inside it.
        Contain = "contain",
        /// Fills it, out of proportion.
        Stretch = "stretch",
        /// Repeats at its own size.
        Tile = "tile",
    }
}

/// A file's path, a `data:` URL, a file's bytes, or pixels in memory.
pub(crate) struct PictureSource;

impl Kind for PictureSource {
    type Out = StoredPicture;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<StoredPicture> {
        let open = |file| reader.pictures.open(file, reader.access, reader.fonts);
        match &value.data {
            Data::Picture(picture) => Ok(StoredPicture::memory(picture.clone())),
            Data::File(file) => open(file.clone()),
            Data::Text(name) if !name.trim().is_empty() => match File::from_data_url(name)? {
                Some(file) => open(file),
                None => open(reader.access.open(&value.file_name(name.trim()))?),
            },
            _ => Err(value.expected("the path of a picture")),
        }
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        visit_name(value, FileRole::Picture, visit);
    }

    fn schema() -> serde_json::Value {
        json!({ "type": "string", "pattern": r"\S", "x-path": true, "x-picture": true })
    }
}

pub(crate) struct Focus;

const PLACES: [&str; 9] =
    ["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"];

impl Kind for Focus {
    type Out = Vec2;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Vec2> {
        if value.text().is_some_and(|text| text.trim().starts_with(char::is_alphabetic)) {
            return choice(value, "focus", &PLACES).map(|i| Vec2::new((i % 3) as f64, (i / 3) as f64) / 2.0);
        }
        tuple(value, "[x, y], each from 0 to 1", |_, part| Fraction::read(part, reader))
            .map(|[x, y]| Vec2::new(x, y))
    }

    fn schema() -> serde_json::Value {
        let mut named = text_schema(&any_spelling(&PLACES));
        named["examples"] = json!(PLACES);
        json!({ "anyOf": [tuple_schema(&vec![Fraction::schema(); 2]), named] })
    }
}

/// Declares the keys that picture layers and picture paints share.
macro_rules! picture_keys {
    ($visibility:vis struct $Keys:ident for $Builder:ident { $($more:tt)* }) => {
        $crate::keys::keys!($visibility struct $Keys for [$Builder] {
            /// The path of a JPEG, PNG, WebP, GIF, BMP, TIFF or SVG file.
            image(): $crate::paint::PictureSource,
            /// How the picture takes up its rectangle. A paint covers it by default, and a layer is contained.
            fit($crate::paint::Fit): $crate::paint::Fit,
            /// The point of the picture to keep in view, in fractions of its width and height.
            focus(numbers x, y): $crate::paint::Focus = "center",
            /// Softens the picture: a Gaussian with sigma = blur / 2.
            blur(length): $crate::keys::Radius = "0",
            /// Mixes in this much black, from 0 to 1.
            darken(number): $crate::keys::Fraction = "0",
            /// Multiplies the size of the tiles. It makes `fit` "tile".
            tile_scale(number): $crate::keys::Scale,
            /// Moves the tiles, which start at the top left. It makes `fit` "tile".
            tile_offset(lengths dx, dy): $crate::keys::Offset,
            $($more)*
        });
    };
}
pub(crate) use picture_keys;

/// A picture, and how it is to be shown. `Length` is a [`Dimension`] until the em is known.
#[derive(Clone)]
pub(crate) struct FramedPicture<Length = f64> {
    pub source: StoredPicture,
    pub fit: Fit,
    pub focus: Vec2,
    pub blur: Length,
    pub darken: f64,
    pub tiling: Tiling<Length>,
}

/// Where the copies of a tiled picture lie.
#[derive(Clone, Copy)]
pub(crate) struct Tiling<Length = f64> {
    /// Canvas pixels to one of its own.
    pub scale: f64,
    pub offset: [Length; 2],
    pub angle: f64,
    /// Whether they start from the canvas's corner and not the layer's, and ignore the layer's geometry.
    pub is_fixed: bool,
}

impl Tiling<Dimension> {
    pub fn new(scale: f64) -> Self {
        Self { scale, offset: Default::default(), angle: 0.0, is_fixed: false }
    }

    /// From the keys `fit`, `tile_scale` and `tile_offset`, of which the last two imply the first.
    pub fn with_fit(
        fit: Option<Fit>,
        scale: Option<f64>,
        offset: Option<[Dimension; 2]>,
        reader: &Reader<'_>,
    ) -> Result<(Option<Fit>, Self)> {
        let tiling =
            Self { offset: offset.unwrap_or_default(), ..Self::new(reader.scale * scale.unwrap_or(1.0)) };
        Ok((Fit::for_tile_key(fit, scale.map(|_| "tile_scale").or(offset.map(|_| "tile_offset")))?, tiling))
    }
}

impl Fit {
    /// What was given, unless there is a key that only tiles have.
    pub(super) fn for_tile_key(given: Option<Self>, key: Option<&str>) -> Result<Option<Self>> {
        match (key, given) {
            (None, _) => Ok(given),
            (Some(_), None | Some(Self::Tile)) => Ok(Some(Self::Tile)),
            (Some(key), Some(_)) => Err(Error::invalid("this needs a \"fit\" of tile").under(key)),
        }
    }
}

impl Resolve for FramedPicture<Dimension> {
    type Resolved = FramedPicture;

    fn resolve(&self, em: Em<'_>) -> Result<FramedPicture> {
        let &Self { fit, focus, darken, .. } = self;
        let offset = self.tiling.offset.resolve(em).under("tile_offset")?;
        let Tiling { scale, angle, is_fixed, .. } = self.tiling;
        let tiling = Tiling { scale, offset: [offset.x, offset.y], angle, is_fixed };
        let blur = self.blur.resolve(em).under("blur")?;
        Ok(FramedPicture { source: self.source.clone(), fit, focus, blur, darken, tiling })
    }
}

impl<Length> FramedPicture<Length> {
    /// Where a picture of this size shows within `frame`, and the part of it that does.
    pub fn placement(&self, size: Size, frame: Rect) -> (Rect, Rect) {
        let zooms = (frame.width() / size.width, frame.height() / size.height);
        match self.fit {
            Fit::Stretch | Fit::Tile => (frame, size.to_rect()),
            Fit::Cover => {
                let kept = (frame.size() / zooms.0.max(zooms.1)).min(size);
                let start =
                    |focus: f64, whole: f64, kept: f64| (focus * whole - kept / 2.0).clamp(0.0, whole - kept);
                let corner = Point::new(
                    start(self.focus.x, size.width, kept.width),
                    start(self.focus.y, size.height, kept.height),
                );
                (frame, Rect::from_origin_size(corner, kept))
            }
            Fit::Contain => {
                // Whole pixels keep the picture sharp.
                let shown = whole_pixels(size * zooms.0.min(zooms.1)).min(frame.size());
                let spare = frame.size() - shown;
                let corner = frame.origin()
                    + Vec2::new(spare.width * self.focus.x + SLACK, spare.height * self.focus.y + SLACK)
                        .floor();
                (Rect::from_origin_size(corner, shown), size.to_rect())
            }
        }
    }
}

/// Far more than the rounding error that a length takes from its place on the canvas, and far too little to see.
const SLACK: f64 = 1e-7;

/// At least one. A half goes up, wherever the picture lies.
pub(super) fn whole_pixels(size: Size) -> Size {
    (size + Size::new(SLACK, SLACK)).round().max(Size::new(1.0, 1.0))
}

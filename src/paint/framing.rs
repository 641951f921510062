//! Fits a picture into a rectangle, and declares the keys that say how.

use std::sync::Arc;

use serde_json::json;

use super::subject::PictureSubject;
use crate::error::{Error, Result, Under};
use crate::files::File;
use crate::filter::{FilterSpecs, Filters};
use crate::geometry::{Point, Rect, Size, Vec2};
use crate::keys::{
    Data, Dimension, Em, FileRole, FileVisitor, Fraction, Kind, Reader, Resolve, Value, any_spelling, choice,
    keywords, text_schema, tuple, tuple_schema, visit_name,
};
use crate::picture::StoredPicture;
use crate::warning::{Warning, WarningKind};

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

/// Reads a picture, which is a file's path, a `data:` URL, a file's bytes or pixels in memory.
pub(crate) struct PictureSource;

impl Kind for PictureSource {
    type Out = StoredPicture;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<StoredPicture> {
        let open = |file: File| {
            let picture = reader.pictures.open(file.clone(), reader.access, reader.fonts)?;
            if let Some(omissions) = picture.omissions() {
                let message = format!("{} is drawn without {omissions}", file.label());
                reader.warnings.add(Warning::new(WarningKind::Unsupported, message));
            }
            Ok(picture)
        };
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

/// Reads a point of a picture, as shares of its width and height or by name.
pub(crate) struct Focus;

/// The named points form a grid of three by three, row after row.
const PLACES: [&str; 9] =
    ["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"];

impl Kind for Focus {
    type Out = Vec2;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Vec2> {
        if value.text().is_some_and(|text| text.trim().starts_with(char::is_alphabetic)) {
            let index = choice(value, "focus", &PLACES)?;
            let (column, row) = (index % 3, index / 3);
            return Ok(Vec2::new(column as f64, row as f64) / 2.0);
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
            /// The point of the picture to keep in view, in fractions of its width and height. Default: its subject, or else its centre.
            focus(numbers x, y): $crate::paint::Focus,
            /// Cuts the picture out: a grey picture in which its subject is white, or a cut-out of that subject. It is stretched over the picture.
            matte(into $crate::paint::Matte): $crate::paint::Matte,
            /// What a crop keeps in view, and what `behind` and `avoid` go by: a matte, a box [x, y, width, height] in fractions of the picture, or a list of boxes. Default: the `matte`.
            subject(into $crate::paint::Subject): $crate::paint::Subject,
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

/// A picture, and how it is to be shown. Until the em is known, it is a [`PictureSpec`].
#[derive(Clone)]
pub(crate) struct FramedPicture<Length = f64, Chain = Filters> {
    pub source: StoredPicture,
    pub fit: Fit,
    /// The point to keep in view, in shares of the picture's width and height. It wins over the subject.
    pub focus: Option<Vec2>,
    pub subject: Option<Arc<PictureSubject>>,
    /// The blur's radius, which is twice its sigma.
    pub blur: Length,
    /// How much black is mixed in, from 0 to 1.
    pub darken: f64,
    pub tiling: Tiling<Length>,
    /// These change the pixels once they lie on the canvas.
    pub filters: Chain,
}

/// A picture as it was read, whose lengths may still be in em.
pub(crate) type PictureSpec = FramedPicture<Dimension, FilterSpecs>;

/// Where the copies of a tiled picture lie.
#[derive(Clone, Copy)]
pub(crate) struct Tiling<Length = f64> {
    /// One of the picture's pixels is this many of the canvas's wide.
    pub scale: f64,
    /// The first tile's corner lies this far across and down from the box's.
    pub offset: [Length; 2],
    /// The tiles are turned about that corner by this many degrees clockwise.
    pub angle: f64,
    /// Whether the tiles start from the canvas's corner and not the layer's, and ignore the layer's geometry.
    pub is_fixed: bool,
}

impl Tiling<Dimension> {
    pub fn new(scale: f64) -> Self {
        Self { scale, offset: Default::default(), angle: 0.0, is_fixed: false }
    }

    /// Combines the keys `fit`, `tile_scale` and `tile_offset`. Either of the last two makes the fit "tile".
    pub fn with_fit(
        fit: Option<Fit>,
        scale: Option<f64>,
        offset: Option<[Dimension; 2]>,
        reader: &Reader<'_>,
    ) -> Result<(Option<Fit>, Self)> {
        let tile_key = if scale.is_some() { Some("tile_scale") } else { offset.map(|_| "tile_offset") };
        let fit = Fit::for_tile_key(fit, tile_key)?;
        let scale = reader.scale * scale.unwrap_or(1.0);
        Ok((fit, Self { offset: offset.unwrap_or_default(), ..Self::new(scale) }))
    }
}

impl Fit {
    /// Settles the fit. If a `key` is set that only tiles have, the fit is "tile", and any other `given` fit is an error.
    pub(super) fn for_tile_key(given: Option<Self>, key: Option<&str>) -> Result<Option<Self>> {
        match (key, given) {
            (None, _) => Ok(given),
            (Some(_), None | Some(Self::Tile)) => Ok(Some(Self::Tile)),
            (Some(key), Some(_)) => Err(Error::invalid("this needs a \"fit\" of tile").under(key)),
        }
    }
}

impl Resolve for PictureSpec {
    type Resolved = FramedPicture;

    fn resolve(&self, em: Em<'_>) -> Result<FramedPicture> {
        let &Self { fit, focus, darken, .. } = self;
        let offset = self.tiling.offset.resolve(em).under("tile_offset")?;
        let Tiling { scale, angle, is_fixed, .. } = self.tiling;
        let tiling = Tiling { scale, offset: [offset.x, offset.y], angle, is_fixed };
        let blur = self.blur.resolve(em).under("blur")?;
        let filters = self.filters.resolve(em).under("filter")?;
        let subject = self.subject.clone();
        Ok(FramedPicture { source: self.source.clone(), fit, focus, subject, blur, darken, tiling, filters })
    }
}

impl<Length, Chain> FramedPicture<Length, Chain> {
    /// Gives the rectangle within `frame` in which a picture of this size shows, and then the part of the picture that
    /// shows there, in the picture's own pixels.
    pub fn placement(&self, size: Size, frame: Rect) -> (Rect, Rect) {
        let (zoom_x, zoom_y) = (frame.width() / size.width, frame.height() / size.height);
        match self.fit {
            Fit::Stretch | Fit::Tile => (frame, size.to_rect()),
            Fit::Cover => {
                let kept = (frame.size() / zoom_x.max(zoom_y)).min(size);
                let on_subject = || {
                    let share = Size::new(kept.width / size.width, kept.height / size.height);
                    self.subject.as_ref()?.crop_centre(share).map(Point::to_vec2)
                };
                let focus = self.focus.or_else(on_subject).unwrap_or(CENTRE);
                // The part that is kept is centred on the focus, as far as the picture's sides allow.
                let start =
                    |focus: f64, whole: f64, kept: f64| (focus * whole - kept / 2.0).clamp(0.0, whole - kept);
                let corner = Point::new(
                    start(focus.x, size.width, kept.width),
                    start(focus.y, size.height, kept.height),
                );
                (frame, Rect::from_origin_size(corner, kept))
            }
            Fit::Contain => {
                // Whole pixels keep the picture sharp.
                let shown = whole_pixels(size * zoom_x.min(zoom_y)).min(frame.size());
                let focus = self.focus.unwrap_or(CENTRE);
                let spare = frame.size() - shown;
                let corner = frame.origin()
                    + Vec2::new(spare.width * focus.x + SLACK, spare.height * focus.y + SLACK).floor();
                (Rect::from_origin_size(corner, shown), size.to_rect())
            }
        }
    }
}

/// A picture with no focus and no subject keeps this point in view.
const CENTRE: Vec2 = Vec2::new(0.5, 0.5);

/// This many pixels are added before rounding. That is far more than the error that a length takes from its place on the
/// canvas, and far too little to see.
const SLACK: f64 = 1e-7;

/// Rounds a size to at least one pixel a side. A half goes up, wherever the picture lies.
pub(super) fn whole_pixels(size: Size) -> Size {
    (size + Size::new(SLACK, SLACK)).round().max(Size::new(1.0, 1.0))
}

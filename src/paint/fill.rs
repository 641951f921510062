//! A paint at each step of its way to the compositor.
//!
//! ```text
//! Paint ─ read ─▶ PaintSpec ─ resolve ─▶ Fill ─ PaintContext::source ─▶ PaintSource
//! (a builder)     (checked; lengths      (lengths in                    (spread over a box
//!                  may be in em)          pixels)                        on the canvas)
//! ```

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::color::{Rgba, premultiplied, to_rgba};
use super::css::{Background, backgrounds, pictures_named};
use super::framing::{Fit, FramedPicture, PictureSource, PictureSpec, Tiling, picture_keys};
use super::gradient_syntax::Gradient;
use super::gradient_table::GradientKeys;
use super::ops::{LayerOps, PaintOp, PaintSource, Side};
use super::pattern::{PatternFill, PatternShader, PatternSpec};
use super::subject::PictureSubject;
use crate::budget::{Budget, rates};
use crate::css::NAMES;
use crate::deform::Map;
use crate::error::{Error, Result, Under};
use crate::filter::FilterSpecs;
use crate::geometry::{Rect, Region};
use crate::keys::{
    Data, Em, FileRole, FileVisitor, Kind, Reader, Resolve, Table, Value, any_spelling, builder,
    table_schema, text_schema, visit_keys, visit_names,
};
use crate::mask::Field;
use crate::picture::{Picture, Store, StoredPicture};

builder! {
    /// What goes wherever a colour can: a CSS colour, a CSS gradient, a pattern or a picture.
    ///
    /// ```
    /// use glyphshade::{Fit, Paint, Scene, Text};
    ///
    /// let title = Text::new("Dawn").fill("linear-gradient(white, #ffe9a0)");
    /// let scene = Scene::new().background(Paint::image("sky.jpg").fit(Fit::Cover).darken(0.2)).layer(title);
    /// ```
    Paint
}

impl Paint {
    /// The picture in a file.
    pub fn image(path: impl AsRef<Path>) -> Self {
        Self(Value::table().with("image", path.as_ref()))
    }
}

impl From<Picture> for Paint {
    fn from(picture: Picture) -> Self {
        Self(Value::table().with("image", picture))
    }
}

impl From<&str> for Paint {
    fn from(css: &str) -> Self {
        Self(css.into())
    }
}

impl From<String> for Paint {
    fn from(css: String) -> Self {
        Self(css.into())
    }
}

/// Red, green, blue and straight alpha.
impl From<[u8; 4]> for Paint {
    fn from(rgba: [u8; 4]) -> Self {
        format!("#{:08x}", u32::from_be_bytes(rgba)).into()
    }
}

/// Red, green and blue.
impl From<[u8; 3]> for Paint {
    fn from([r, g, b]: [u8; 3]) -> Self {
        [r, g, b, 255].into()
    }
}

/// Red, green and blue.
impl From<(u8, u8, u8)> for Paint {
    fn from((r, g, b): (u8, u8, u8)) -> Self {
        [r, g, b].into()
    }
}

/// Red, green, blue and straight alpha.
impl From<(u8, u8, u8, u8)> for Paint {
    fn from((r, g, b, a): (u8, u8, u8, u8)) -> Self {
        [r, g, b, a].into()
    }
}

/// Red, green and blue, from 0 to 1.
impl From<(f32, f32, f32)> for Paint {
    fn from((r, g, b): (f32, f32, f32)) -> Self {
        (r, g, b, 1.0).into()
    }
}

/// Red, green, blue and straight alpha, from 0 to 1.
impl From<(f32, f32, f32, f32)> for Paint {
    fn from((r, g, b, a): (f32, f32, f32, f32)) -> Self {
        format!("color(srgb {r} {g} {b} / {a})").into()
    }
}

picture_keys!(struct PictureKeys for Paint {
    /// Turns the tiles, in degrees clockwise about the corner of the first. It makes `fit` "tile".
    tile_angle(number): crate::keys::Angle,
    /// Keeps tiles, or a gradient's table, in place on the canvas, wherever the layer is.
    fixed(bool): crate::keys::Flag = "false",
    /// Filters as in CSS, such as "contrast(1.2) blur(4px)". The picture stays opaque at its edges.
    filter(): FilterSpecs = "none",
});

/// A paint as it was read, whose lengths may still be in em.
#[derive(Clone)]
pub(crate) enum PaintSpec {
    Color(Rgba),
    Gradient(Arc<Gradient>),
    Pattern(Arc<PatternSpec>),
    Picture(Arc<PictureSpec>),
    /// Two or more paints that lie on each other, bottom first.
    List(Arc<[PaintSpec]>),
}

/// A paint whose em is known.
#[derive(Clone)]
pub(crate) enum Fill {
    Color(Rgba),
    Gradient {
        gradient: Arc<Gradient>,
        em: f64,
    },
    Pattern(Arc<PatternFill>),
    Picture(Arc<FramedPicture>),
    /// Two or more paints that lie on each other, bottom first.
    List(Arc<[Fill]>),
}

impl Resolve for PaintSpec {
    type Resolved = Fill;

    fn resolve(&self, em: Em<'_>) -> Result<Fill> {
        Ok(match self {
            Self::Color(color) => Fill::Color(*color),
            Self::Gradient(gradient) => {
                // The shader resolves the lengths itself, and cannot fail, so they are checked here.
                for length in gradient.lengths() {
                    length.resolve(em)?;
                }
                Fill::Gradient { gradient: gradient.clone(), em: em.pixels().unwrap_or_default() }
            }
            Self::Pattern(pattern) => Fill::Pattern(pattern.resolve(em)?.into()),
            Self::Picture(picture) => Fill::Picture(picture.resolve(em)?.into()),
            Self::List(paints) => {
                Fill::List(paints.iter().map(|paint| paint.resolve(em)).collect::<Result<_>>()?)
            }
        })
    }
}

impl Kind for Fill {
    type Out = PaintSpec;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<PaintSpec> {
        if value.get("pattern").is_some() {
            return Ok(PaintSpec::Pattern(PatternSpec::from_table(value, reader)?.into()));
        }
        if value.get("gradient").is_some() {
            return Ok(PaintSpec::Gradient(Gradient::from_table(value, reader)?.into()));
        }
        if value.is_table() {
            return read_picture(value, reader);
        }
        if matches!(value.data, Data::Picture(_) | Data::File(_)) {
            return read_picture(&Value::table().with("image", value.clone()), reader);
        }
        let read = |background: &Background| match background {
            Background::Color(text) => reader.colors.parse(text).map(to_rgba).map(PaintSpec::Color),
            Background::Gradient(text) => Ok(PaintSpec::Gradient(Gradient::parse(text, reader)?.into())),
            // Pairs of keys and values may also give a pattern or a gradient.
            Background::Picture(keys) => Self::read(keys, reader),
        };
        let paints = backgrounds(value)?.iter().rev().map(read).collect::<Result<Vec<_>>>()?;
        Ok(match &paints[..] {
            [] => PaintSpec::Color([0.0; 4]),
            [only] => only.clone(),
            _ => PaintSpec::List(paints.into()),
        })
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        if value.is_table() {
            visit_keys(value, &[PictureKeys::KEYS, GradientKeys::KEYS], visit);
        } else {
            let names = pictures_named(value);
            visit_names(value, FileRole::Picture, &names, visit);
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "$ref": "#/$defs/paint" })
    }
}

/// Reads a picture paint from its table of keys.
fn read_picture(table: &Value, reader: &Reader<'_>) -> Result<PaintSpec> {
    let PictureKeys {
        image,
        fit,
        focus,
        matte,
        subject,
        blur,
        darken,
        tile_scale,
        tile_offset,
        tile_angle,
        fixed,
        filter,
    } = PictureKeys::read_strictly(table, reader)?;
    let source = image.ok_or_else(|| {
        Error::invalid("a paint's table needs one of the keys \"image\", \"gradient\" and \"pattern\"")
    })?;
    reader.pictures.size(&source, reader.limits).under("image")?;
    let source = source.with_matte(matte.as_ref().map(|matte| &matte.picture));
    let subject = PictureSubject::read(&source, subject, matte, reader)?;
    let (fit, tiling) = Tiling::with_fit(fit, tile_scale, tile_offset, reader)?;
    let tile_key = if tile_angle.is_some() { Some("tile_angle") } else { fixed.then_some("fixed") };
    let fit = Fit::for_tile_key(fit, tile_key)?;
    let tiling = Tiling { angle: tile_angle.unwrap_or(0.0), is_fixed: fixed, ..tiling };
    Ok(PaintSpec::Picture(
        FramedPicture {
            source,
            fit: fit.unwrap_or(Fit::Cover),
            focus,
            subject,
            blur,
            darken,
            tiling,
            filters: filter,
        }
        .into(),
    ))
}

impl Fill {
    /// Opens the lowest picture of a paint, if it has one. The rest of the paint is not read, since its lengths and
    /// its colours may depend on that picture.
    pub fn lowest_picture(paint: &Value, reader: &Reader<'_>) -> Result<Option<StoredPicture>> {
        let picture_in = |keys: &Value| reader.optional::<PictureSource>(keys, "image");
        match paint.data {
            Data::Table(_) => picture_in(paint),
            Data::Picture(_) | Data::File(_) => PictureSource::read(paint, reader).map(Some),
            _ => {
                let lowest = backgrounds(paint)?.into_iter().rev().find_map(|background| match background {
                    Background::Picture(keys) => Some(keys),
                    _ => None,
                });
                lowest.map_or(Ok(None), |keys| picture_in(&keys))
            }
        }
    }

    /// Colours a field of `places` from 0 to 1, as if this gradient ran along a line of `length` pixels. Any other
    /// paint gives `None`.
    pub fn along(&self, places: &Field, length: f64) -> Option<PaintSource> {
        let Self::Gradient { gradient, em } = self else { return None };
        Some(PaintSource::Pixels(gradient.along(places, length, *em)))
    }

    /// Lists the pictures that the paint is or holds, bottom first.
    pub fn pictures(&self) -> Vec<&FramedPicture> {
        match self {
            Self::Picture(picture) => vec![picture],
            Self::List(paints) => paints.iter().flat_map(Self::pictures).collect(),
            Self::Color(_) | Self::Gradient { .. } | Self::Pattern(_) => Vec::new(),
        }
    }

    /// Whether the paint is or holds a picture with filters.
    pub fn is_filtered(&self) -> bool {
        self.pictures().iter().any(|picture| !picture.filters.is_empty())
    }

    /// Whether the paint is `none`, or a colour with no alpha.
    pub fn is_clear(&self) -> bool {
        matches!(self, Self::Color([.., 0.0]))
    }

    /// Whether the paint is made of colours and gradients that show, and that let what is below show too.
    pub fn is_translucent(&self) -> bool {
        match self {
            Self::Color([.., alpha]) => *alpha > 0.0 && *alpha < 1.0,
            Self::Gradient { gradient, .. } => {
                gradient.stops.iter().any(|stop| stop.color.is_some_and(|[.., alpha]| alpha < 1.0))
            }
            // A group's effects go round the holes in a pattern, as they do round those in a picture.
            Self::Pattern(_) | Self::Picture(_) => false,
            Self::List(paints) => {
                paints.iter().all(|paint| paint.is_translucent() || matches!(paint, Self::Color([.., 0.0])))
            }
        }
    }

    /// Gives the JSON Schema of a paint, which every key that takes one refers to.
    pub fn definition() -> serde_json::Value {
        let mut picture = table_schema(&[PictureKeys::KEYS]);
        picture["required"] = json!(["image"]);
        let mut gradient = table_schema(&[GradientKeys::KEYS]);
        gradient["required"] = json!(["gradient"]);
        gradient["examples"] = json!([
            { "gradient": "gold, white 45%, #a60", "shape": "reflected", "smoothness": 1 },
            { "gradient": "red, 30%, navy", "opacities": "1, 0.2", "shape": "diamond", "angle": 20, "scale": 1.5 },
        ]);
        json!({ "anyOf": [Self::text_schema(), picture, gradient, PatternSpec::schema()] })
    }

    /// Gives the schema of a paint that is text. A plain colour is checked. A function, a declaration or a picture is only recognised.
    pub fn text_schema() -> serde_json::Value {
        let names = any_spelling(&NAMES.split(' ').chain(["none"]).collect::<Vec<_>>());
        let color = format!(
            r"(?:{names}|#(?:[0-9a-fA-F]{{3}}|[0-9a-fA-F]{{4}}|[0-9a-fA-F]{{6}}|[0-9a-fA-F]{{8}}))(?:\s+[\d!].*)?;?"
        );
        text_schema(&format!(r"{color}|[\s\S]*(?:[a-zA-Z]\s*[(:=]|\.[a-zA-Z]{{3}})[\s\S]*"))
    }
}

/// The rectangle that a gradient or a picture spans.
#[derive(Clone, Default)]
pub(crate) struct ReferenceBox {
    pub rect: Rect,
    /// Takes the rectangle to the canvas.
    pub map: Map,
}

/// Turns paints into sources of colour on the canvas.
#[derive(Clone, Copy)]
pub(crate) struct PaintContext<'a> {
    pub paint_box: &'a ReferenceBox,
    pub budget: &'a Budget,
    pub pictures: &'a Store,
}

impl PaintContext<'_> {
    /// Spreads a paint over the box. The source is valid only in `region`.
    pub fn source(&self, fill: &Fill, region: Region) -> Result<PaintSource> {
        Ok(match fill {
            Fill::Color(color) => PaintSource::Solid(premultiplied(*color)),
            Fill::Gradient { gradient, em } => {
                let shader = gradient.shader(self.paint_box, *em, region);
                self.budget.meter(rates::GRADIENT_ROW * region.height(), "mixing this scene's gradients")?;
                match shader.stripes(region) {
                    Some(stripes) => PaintSource::Stripes(stripes.into()),
                    None => PaintSource::Gradient(shader.into()),
                }
            }
            Fill::Pattern(pattern) => {
                PaintSource::Pattern(PatternShader::new(pattern, self.paint_box, region).into())
            }
            Fill::Picture(_) | Fill::List(_) if region.is_empty() || self.paint_box.rect.is_zero_area() => {
                PaintSource::Solid([0.0; 4])
            }
            Fill::Picture(picture) => PaintSource::Pixels(picture.paint(self, region)?),
            Fill::List(paints) => {
                let mut canvas = self.source(&paints[0], region)?.to_canvas(region);
                for paint in &paints[1..] {
                    LayerOps::of(region, vec![PaintOp::new(self.source(paint, region)?, Side::Both)])
                        .apply(&mut canvas);
                }
                PaintSource::Pixels(canvas.finish())
            }
        })
    }
}

//! Reading each layer's keys and giving it its place.

use kurbo::{BezPath, Ellipse, RoundedRect, Shape as _};

use super::placed::{Content, Placed};
use crate::effect::Effects;
use crate::error::{Error, Result, Step, Under};
use crate::font::Fonts;
use crate::geometry::{Affine, Point, Rect, Size, Vec2, enclosing};
use crate::keys::{Reader, Table, Value};
use crate::mask::{FLATNESS, Outline};
use crate::paint::{Fill, Fit, FramedPicture};
use crate::picture::{Picture, Source};
use crate::scene::{
    Anchor, Figure, FillKeys, GroupKeys, ImageKeys, LayerKeys, LayerType, PlaceKeys, ShapeKeys,
};
use crate::text::Align;

pub(crate) struct Layout<'a> {
    pub reader: Reader<'a>,
    pub fonts: &'a Fonts<'a>,
}

/// Where a layer goes that names no place of its own.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    /// The box of text.
    pub text_box: Option<Rect>,
    /// The box of rectangles and ellipses, in whose middle all else is centred.
    pub whole: Option<Rect>,
    pub align: Align,
    /// How far extrusions may leave `text_box`, if that is the canvas's default box.
    pub margin: Option<f64>,
}

impl Surroundings {
    pub fn of(area: Option<Rect>) -> Self {
        Self { text_box: area, whole: area, align: Align::Center, margin: None }
    }

    pub fn centre(&self) -> Point {
        self.whole.map_or(Point::ZERO, |whole| whole.center())
    }
}

/// A layer's content, laid out.
pub(crate) struct Arranged {
    pub content: Content,
    pub frame: Rect,
    pub offset: Vec2,
    pub in_box: Option<Rect>,
    pub em: f64,
}

impl PlaceKeys {
    pub(crate) fn checked(layer: &Value, reader: &Reader<'_>) -> Result<Self> {
        match Self::read(layer, reader)? {
            Self { in_box: Some(_), at: Some(_), .. } => {
                Err(Error::invalid("give either box or at, and not both").under("at"))
            }
            Self { at: None, anchor, .. } if anchor != Anchor::Center => {
                Err(Error::invalid("an anchor needs a point; set \"at\"").under("anchor"))
            }
            keys => Ok(keys),
        }
    }

    /// What takes `frame` to `at`, or else to the middle of its surroundings.
    pub(crate) fn offset(&self, frame: Rect, first_line: Rect, around: &Surroundings) -> Vec2 {
        let index = self.anchor as usize;
        let (rect, down) = if index < 9 { (frame, (index / 3) as f64 / 2.0) } else { (first_line, 1.0) };
        self.at.unwrap_or(around.centre())
            - (rect.origin() + Vec2::new(rect.width() * (index % 3) as f64 / 2.0, rect.height() * down))
    }
}

impl Layout<'_> {
    /// Lays out one of the layers of the scene or group that `parent` leads to.
    pub fn layer(
        &self,
        parent: &[Step],
        index: usize,
        layer: &Value,
        around: &Surroundings,
    ) -> Result<Placed> {
        let steps = [parent, &["layers".into(), index.into()]].concat();
        let place = || {
            let Arranged { content, frame, offset, in_box, em } = match LayerType::of(layer)? {
                LayerType::Text => self.text(layer, around)?,
                LayerType::Image => self.image(layer, around)?,
                LayerType::Shape => self.shape(layer, around)?,
                LayerType::Group => self.group(layer, &steps, around)?,
            };
            let reader = self.reader.with_em(em);
            let (keys, effects) = (LayerKeys::read(layer, &reader)?, Effects::read(layer, &reader)?);
            let centred_picture = layer.get("image").is_some()
                && ["box", "at", "fit"].iter().all(|key| layer.get(key).is_none());
            Ok(Placed {
                content,
                frame,
                offset,
                in_box,
                centred_picture,
                keys,
                effects,
                steps: steps.clone(),
                settled: Default::default(),
                kept: None,
            })
        };
        place().under(index).under("layers")
    }

    fn image(&self, layer: &Value, around: &Surroundings) -> Result<Arranged> {
        let keys = |em: f64| ImageKeys::read(layer, &self.reader.with_em(em));
        let ImageKeys { image, fit, focus, darken, invert_alpha, .. } = keys(0.0)?;
        let source = image.ok_or_else(|| Error::invalid("no picture is named"))?.invert_alpha(invert_alpha);
        let framed = FramedPicture {
            source,
            fit: fit.unwrap_or(Fit::Contain),
            focus,
            blur: 0.0,
            darken,
            scale: self.reader.scale,
        };
        let mut arranged = self.picture(layer, framed, None, fit.is_some(), around)?;
        if let Content::Picture(framed, _) = &mut arranged.content {
            framed.blur = keys(arranged.em)?.blur;
        }
        Ok(arranged)
    }

    /// A picture without a box keeps its own size, unless it names a `fit` and has a canvas to fit.
    fn picture(
        &self,
        layer: &Value,
        mut framed: FramedPicture,
        fill: Option<Fill>,
        names_fit: bool,
        around: &Surroundings,
    ) -> Result<Arranged> {
        let size = self.reader.pictures.size(&framed.source, self.reader.limits).under("image")?;
        let own = (size * self.reader.scale).to_rect();
        let place = PlaceKeys::checked(
            layer,
            &Reader { em: layer.get("box").is_none().then_some(own.height()), ..self.reader },
        )?;
        let (frame, offset) = match place.in_box.or(around.whole.filter(|_| names_fit && place.at.is_none()))
        {
            Some(area) => (framed.placement(size, area).0, Vec2::ZERO),
            None if place.at.is_some() => (own, place.offset(own, own, around)),
            // Half a pixel off centre is better than blurred.
            None => (own, place.offset(own, own, around).floor()),
        };
        if framed.fit == Fit::Contain {
            framed.fit = Fit::Stretch;
        }
        Ok(Arranged {
            content: Content::Picture(framed, fill),
            frame,
            offset,
            in_box: place.in_box,
            em: frame.height(),
        })
    }

    fn shape(&self, layer: &Value, around: &Surroundings) -> Result<Arranged> {
        let keys = |em: f64| ShapeKeys::read(layer, &self.reader.with_em(em));
        let fill = |em: f64| FillKeys::read(layer, &self.reader.with_em(em)).map(|keys| keys.fill);
        let ShapeKeys { shape, fit, .. } = keys(0.0)?;
        if layer.get("radius").is_some() && !matches!(shape, Some(Figure::Rect)) {
            return Err(Error::invalid("only a rect has a radius").under("radius"));
        }
        if let Some(Figure::Mask(mask)) = &shape {
            let rgba = mask.coverage().iter().flat_map(|&level| [255, 255, 255, level]).collect();
            let source =
                Source::memory(Picture::from_straight(mask.width() as usize, mask.height() as usize, rgba));
            let framed = FramedPicture {
                source,
                fit,
                focus: Vec2::new(0.5, 0.5),
                blur: 0.0,
                darken: 0.0,
                scale: self.reader.scale,
            };
            return self.picture(
                layer,
                framed,
                Some(fill(f64::from(mask.height()) * self.reader.scale)?),
                false,
                around,
            );
        }
        let place = PlaceKeys::checked(layer, &self.reader)?;
        let (path, offset) = match (shape, place.in_box) {
            (Some(Figure::Path(path)), Some(area)) => (fitted(path, fit, area).under("fit")?, Vec2::ZERO),
            (Some(Figure::Path(path)), None) => {
                let path = Affine::scale(self.reader.scale) * path;
                let offset = place.offset(path.bounding_box(), path.bounding_box(), around);
                (path, offset)
            }
            (figure, in_box) => {
                let area = in_box.or(around.whole.filter(|_| place.at.is_none()));
                let area = area.ok_or_else(|| {
                    Error::invalid("a rect or an ellipse needs a \"box\" to give it a size")
                })?;
                let path = match figure {
                    Some(Figure::Ellipse) => Ellipse::from_rect(area).to_path(FLATNESS / 4.0),
                    _ => RoundedRect::from_rect(area, keys(area.height())?.radius).to_path(FLATNESS / 4.0),
                };
                (path, Vec2::ZERO)
            }
        };
        let coarse = Outline::flatten(&path, (path.control_box().size().max_side() / 1000.0).max(1e-6));
        if coarse.point_count() < 100 && coarse.united().contours.is_empty() {
            return Err(Error::invalid(
                "this encloses no area, and shapes are filled; draw a line as a thin rect",
            )
            .under("shape"));
        }
        // Curves are a hair's breadth off, which must not cost a whole row of pixels.
        let frame = (path.bounding_box().scale_from_origin(64.0).round()).scale_from_origin(1.0 / 64.0);
        Ok(Arranged {
            content: Content::Path(path, fill(frame.height())?),
            frame,
            offset,
            in_box: place.in_box,
            em: frame.height(),
        })
    }

    fn group(&self, layer: &Value, steps: &[Step], around: &Surroundings) -> Result<Arranged> {
        let place = PlaceKeys::checked(layer, &self.reader)?;
        let inner = match (place.in_box, place.at) {
            (None, None) => *around,
            (area, _) => Surroundings::of(area),
        };
        let keys =
            GroupKeys::read(layer, &self.reader.with_em(inner.text_box.map_or(0.0, |area| area.height())))?;
        let children = layer.get("layers").map_or(Ok(&[][..]), Value::items).under("layers")?;
        let layers = match keys.stack {
            Some(_) => self.stack(steps, children, &keys, inner.text_box)?,
            None => {
                if let Some(key) = ["gap", "align", "valign"].into_iter().find(|key| layer.get(key).is_some())
                {
                    return Err(Error::invalid("this needs a \"stack\": vertical or horizontal").under(key));
                }
                children
                    .iter()
                    .enumerate()
                    .map(|(index, child)| self.layer(steps, index, child, &inner))
                    .collect::<Result<_>>()?
            }
        };
        let frame = enclosing(layers.iter().filter_map(Placed::extent))
            .unwrap_or(Rect::from_origin_size(inner.centre(), Size::ZERO));
        let offset = match (place.at, keys.stack, inner.text_box) {
            (Some(_), ..) => place.offset(frame, frame, around),
            (None, Some(_), None) => place.offset(frame, frame, around).round(),
            _ => Vec2::ZERO,
        };
        Ok(Arranged {
            content: Content::Group(layers),
            frame,
            offset,
            in_box: place.in_box,
            em: frame.height(),
        })
    }
}

fn fitted(path: BezPath, fit: Fit, area: Rect) -> Result<BezPath> {
    let bounds = path.bounding_box();
    let (across, down) = (area.width() / bounds.width().max(1e-6), area.height() / bounds.height().max(1e-6));
    let scale = match fit {
        Fit::Contain => Affine::scale(across.min(down)),
        Fit::Stretch => Affine::scale_non_uniform(across, down),
        Fit::Cover | Fit::Tile => return Err(Error::invalid("a path's fit is contain or stretch")),
    };
    Ok(Affine::translate(area.center().to_vec2())
        * scale
        * Affine::translate(-bounds.center().to_vec2())
        * path)
}

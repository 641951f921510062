//! A layer that has been read, checked and laid out, and needs only to be drawn.

use std::sync::{Arc, OnceLock};

use kurbo::{BezPath, Shape as _};

use crate::effect::Effects;
use crate::error::{Result, Under};
use crate::geometry::{Affine, Rect, Region, Vec2};
use crate::keys::{Em, Resolve};
use crate::layout::{Frame, FrameContent};
use crate::limits::Limits;
use crate::mask::Blur;
use crate::paint::{Blend, Fill, Fit, FramedPicture, LayerOps};
use crate::text::TextLayout;
use crate::tree::{Compositing, KeyPath, Place};
use crate::warning::Warning;

pub(crate) struct Placed {
    pub content: Content,
    /// What anchors, rotation and paints go by, in the content's own coordinates.
    pub frame: Rect,
    pub in_box: Option<Rect>,
    /// A picture that is at its own size for want of any place.
    pub centred_picture: bool,
    pub keys: Compositing,
    pub effects: Effects,
    pub path: KeyPath,
    pub warnings: Vec<Warning>,
    pub settled: Settled,
    /// Its ops, if it is drawn again and again in a batch.
    pub kept: Option<OnceLock<Arc<LayerOps>>>,
}

pub(crate) enum Content {
    Text(Box<Lettering>),
    Path(BezPath, Fill),
    /// With a fill, only the picture's alpha counts.
    Picture(FramedPicture, Option<Fill>),
    Group(Vec<Placed>),
}

pub(crate) struct Lettering {
    pub block: TextLayout,
    /// The layer's own first, then those of its spans.
    pub fills: Vec<Fill>,
    pub plates: Vec<Fill>,
    pub min_contrast: Option<f64>,
}

/// What is known once every group above the layer is in place.
#[derive(Default)]
pub(crate) struct Settled {
    /// From the content's coordinates to the canvas.
    pub transform: Affine,
    /// The same without any rotation.
    pub shift: Vec2,
    /// Around the content.
    pub shape: Region,
    /// Around all that the layer paints.
    pub painted: Region,
}

impl Placed {
    pub fn new(
        frame: Frame<'_>,
        parent: Affine,
        parent_shift: Vec2,
        canvas: Option<Region>,
        limits: &Limits,
    ) -> Result<Self> {
        let (node, em, rect) = (frame.node, Em::new(frame.em(), limits), frame.rect);
        let (transform, shift) = (parent * frame.transform(), parent_shift + frame.offset);
        let around = |rect: Option<Rect>| {
            rect.map_or(Region::EMPTY, |rect| Region::around(transform.transform_rect_bbox(rect)))
        };
        let (mut beneath, mut centred_picture) = (Region::EMPTY, false);
        let build = || {
            let (shape, content) = match frame.content {
                FrameContent::Text(text, block) => {
                    beneath = around(block.ink_and_plates());
                    let mut fills = vec![text.fill.resolve(em).under("fill")?];
                    for (index, span) in text.spans.iter().enumerate() {
                        let fill = span.keys.fill.as_ref().unwrap_or(&text.fill).resolve(em);
                        fills.push(text.under_span(Some(index), fill.under("fill"))?);
                    }
                    let plates = text.highlights().map(|(span, keys)| {
                        text.under_span(span, keys.color.resolve(em).under("color").under("highlight"))
                    });
                    let plates = plates.collect::<Result<_>>()?;
                    (
                        around(block.ink()),
                        Content::Text(
                            Lettering { block: *block, fills, plates, min_contrast: text.keys.min_contrast }
                                .into(),
                        ),
                    )
                }
                FrameContent::Path(path, fill) => (
                    Region::around((transform * &path).bounding_box()),
                    Content::Path(path, fill.resolve(em).under("fill")?),
                ),
                FrameContent::Picture(picture) => {
                    centred_picture =
                        node.place == Place::Inherited && !picture.fills_box && picture.fill.is_none();
                    let mut framed = picture.picture.resolve(em)?;
                    if framed.fit == Fit::Contain {
                        framed.fit = Fit::Stretch;
                    }
                    (around(Some(rect)), Content::Picture(framed, picture.fill.resolve(em).under("fill")?))
                }
                FrameContent::Group(layers) => {
                    let layers =
                        layers.into_iter().map(|layer| Self::new(layer, transform, shift, canvas, limits));
                    let layers = layers.collect::<Result<Vec<_>>>()?;
                    (
                        layers.iter().map(Self::bounds).fold(Region::EMPTY, Region::union),
                        Content::Group(layers),
                    )
                }
            };
            Ok((shape, content, Effects::new(&node.effects, em, canvas)?))
        };
        let (shape, content, effects) = build().map_err(|error| node.path.blame(error))?;
        let settled =
            Settled { transform, shift, shape, painted: effects.paint_bounds(shape).union(beneath) };
        let (in_box, keys, path) = (node.place.own_box(), node.compositing, node.path.clone());
        Ok(Self {
            content,
            frame: rect,
            in_box,
            centred_picture,
            keys,
            effects,
            path,
            warnings: frame.warnings,
            settled,
            kept: None,
        })
    }

    /// Around all that the layer paints, with any scrim that it may get.
    pub fn bounds(&self) -> Region {
        let scrim = self.lettering().and_then(Lettering::scrim);
        scrim
            .map_or(Region::EMPTY, |(spread, blur)| blur.reach(self.settled.shape.inflate(spread)))
            .union(self.settled.painted)
    }

    /// As `bounds`, with the scrims of only those layers that do get one.
    pub fn bounds_with(&self, has_scrim: &dyn Fn(&Self) -> bool) -> Region {
        match &self.content {
            Content::Group(layers) => self.effects.paint_bounds(
                layers.iter().map(|layer| layer.bounds_with(has_scrim)).fold(Region::EMPTY, Region::union),
            ),
            _ if has_scrim(self) => self.bounds(),
            _ => self.settled.painted,
        }
    }

    pub fn lettering(&self) -> Option<&Lettering> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    pub fn layers(&self) -> &[Self] {
        if let Content::Group(layers) = &self.content { layers } else { &[] }
    }

    /// This layer and all those within it, bottom first.
    pub fn with_descendants(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.layers().iter().flat_map(Self::with_descendants)).collect()
    }

    /// A group that only arranges its layers lets them blend with what is below it, as in Photoshop.
    pub fn passes_through(&self) -> bool {
        let plain = self.effects.is_empty() && self.keys == Compositing::NORMAL;
        matches!(&self.content, Content::Group(layers) if plain && layers.iter().all(|l| l.keys.blend != Blend::Erase && !l.effects.erase()))
    }
}

impl Lettering {
    /// The spread and blur of the scrim that `min_contrast` may call for.
    pub fn scrim(&self) -> Option<(f64, Blur)> {
        let em = self.block.size();
        let blur = Blur { gain: 1.3, ..Blur::new(0.9 * em) };
        self.min_contrast.filter(|&least| least > 1.0).map(|_| (0.55 * em, blur))
    }
}

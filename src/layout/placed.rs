//! A layer that has been read, checked and laid out, and needs only to be drawn.

use std::sync::{Arc, OnceLock};

use kurbo::{BezPath, Shape as _};

use crate::effect::Effects;
use crate::error::{Error, Step};
use crate::geometry::{Affine, Rect, Region, Vec2, rotation};
use crate::mask::Blur;
use crate::paint::{Blend, Fill, FramedPicture, LayerOps};
use crate::scene::LayerKeys;
use crate::text::TextLayout;

pub(crate) struct Placed {
    pub content: Content,
    /// What anchors, rotation and paints go by, in the content's own coordinates.
    pub frame: Rect,
    /// Takes the content to its place, before rotation.
    pub offset: Vec2,
    pub in_box: Option<Rect>,
    /// A picture that is at its own size for want of any place.
    pub centred_picture: bool,
    pub keys: LayerKeys,
    pub effects: Effects,
    pub steps: Vec<Step>,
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
    fn transform(&self) -> Affine {
        Affine::translate(self.offset) * rotation(self.keys.rotate, self.frame.center())
    }

    /// The room that the layer takes in its group, leaving out its effects.
    pub fn extent(&self) -> Option<Rect> {
        let own = match &self.content {
            Content::Text(text) => text.block.ink_and_plates().map(|ink| ink.union(self.frame)),
            Content::Group(layers) if layers.iter().all(|layer| layer.extent().is_none()) => None,
            _ => Some(self.frame),
        };
        own.map(|rect| self.transform().transform_rect_bbox(rect))
    }

    pub fn settle(&mut self, parent: Affine, parent_shift: Vec2) {
        let (transform, shift) = (parent * self.transform(), parent_shift + self.offset);
        let around = |rect: Option<Rect>| {
            rect.map_or(Region::EMPTY, |rect| Region::around(transform.transform_rect_bbox(rect)))
        };
        let (shape, beneath) = match &mut self.content {
            Content::Text(text) => (around(text.block.ink()), around(text.block.ink_and_plates())),
            Content::Path(path, _) => (Region::around((transform * &*path).bounding_box()), Region::EMPTY),
            Content::Picture(..) => (around(Some(self.frame)), Region::EMPTY),
            Content::Group(layers) => {
                layers.iter_mut().for_each(|layer| layer.settle(transform, shift));
                (layers.iter().map(Self::bounds).fold(Region::EMPTY, Region::union), Region::EMPTY)
            }
        };
        self.settled =
            Settled { transform, shift, shape, painted: self.effects.paint_bounds(shape).union(beneath) };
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
        let LayerKeys { opacity, fill_opacity, blend, .. } = self.keys;
        let plain = self.effects.is_empty() && (opacity, fill_opacity, blend) == (1.0, 1.0, Blend::Normal);
        matches!(&self.content, Content::Group(layers) if plain && layers.iter().all(|l| l.keys.blend != Blend::Erase && !l.effects.erase()))
    }

    /// Gives an error this layer's path, unless a layer within has given it one.
    pub fn blame(&self, error: Error) -> Error {
        if error.steps().starts_with(&self.steps) {
            error
        } else {
            self.steps.iter().rev().fold(error, |error, step| error.under(step.clone()))
        }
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

//! One thing to draw.

use std::sync::Arc;

use super::text_info::TextInfo;
use crate::deform::Map;
use crate::effect::Effects;
use crate::error::Result;
use crate::geometry::{Insets, Outset, Rect, Region};
use crate::mask::{Coverage, Outline};
use crate::paint::{Blend, Fill, FramedPicture, ReferenceBox, Rgba};
use crate::text::{ColorGlyph, PlacedOutline};
use crate::tree::{Compositing, KeyPath, Place};
use crate::warning::Warning;

#[derive(Clone)]
pub(crate) struct Item {
    /// Of the layer that it comes from.
    pub path: KeyPath,
    pub place: Place,
    pub content: Content,
    /// Under the content and its effects, and no part of its shape. Bottom first.
    pub plates: Vec<Part>,
    /// The content's own paint, if it has one.
    pub fill: Option<Fill>,
    pub effects: Effects,
    /// If parts of a text differ in their effects, these are drawn in place of its content and its effects.
    pub runs: Vec<Run>,
    pub compositing: Compositing,
    pub mask: Option<Arc<LayerMask>>,
    /// Whether it is drawn on the content of the nearest unclipped item below it.
    pub clip: bool,
    /// Of a group, if the scene says.
    pub isolate: Option<bool>,
    /// Those of red, green and blue that a group which passes through may change, if not all.
    pub channels: Option<[bool; 3]>,
    /// What the effects' paints span.
    pub paint_box: ReferenceBox,
    /// What `ignore_border` measures in from.
    pub border: ReferenceBox,
    pub bounds: Bounds,
    pub text: Option<TextInfo>,
    pub warnings: Vec<Warning>,
}

/// A paint whose alpha multiplies an item's coverage.
pub(crate) struct LayerMask {
    pub paint: Fill,
    pub paint_box: ReferenceBox,
    /// Whether all outside that box is hidden.
    pub crops: bool,
}

#[derive(Clone)]
pub(crate) enum Content {
    /// Text or a shape.
    Vector(Vector),
    /// It fills the item's paint box. If the item has a fill, only the picture's alpha counts.
    Picture {
        picture: FramedPicture,
        /// Its edge on the canvas, if its corners are round.
        rounded: Option<Arc<Outline>>,
        /// It keeps its own size only for want of a box, a point or a `fit`.
        has_no_place: bool,
    },
    /// Bottom first.
    Group(Vec<Arc<Item>>),
    /// A premultiplied colour through a mask, behind text that needs the contrast.
    Scrim(Arc<Coverage>, Rgba),
}

#[derive(Clone)]
pub(crate) struct Vector {
    /// Together with the colour glyphs, the shape that effects follow.
    pub outlines: Arc<[PlacedOutline]>,
    /// The same outlines, grouped by paint. Where two overlap, the later one shows.
    pub parts: Vec<Part>,
    pub color_glyphs: Arc<[PlacedColorGlyph]>,
}

#[derive(Clone)]
pub(crate) struct PlacedColorGlyph {
    pub glyph: ColorGlyph,
    /// Straight RGBA, for the parts that take their text's colour.
    pub text_color: Rgba,
    /// Takes it on to the canvas, if its own transform could not.
    pub map: Option<Map>,
    pub bounds: Rect,
}

/// Letters that share their effects and their opacity.
#[derive(Clone)]
pub(crate) struct Run {
    /// The letters, with those effects that paint them all alike.
    pub whole: Item,
    /// The letters of each paint box, with the other effects. Their content is not drawn again.
    pub boxes: Vec<Item>,
}

/// Outlines that share one paint.
#[derive(Clone)]
pub(crate) struct Part {
    pub outlines: Arc<[PlacedOutline]>,
    pub fill: Fill,
    pub paint_box: ReferenceBox,
    pub opacity: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds {
    /// Around the content.
    pub shape: Region,
    /// Around all that the item paints.
    pub paint: Region,
    /// The pixel at the content's top left. Grain and sampling grids count from it, and so move with the item.
    pub origin: (i32, i32),
}

impl Bounds {
    /// Of content within `rect`, which paints nothing else.
    pub(super) fn of(rect: Rect) -> Self {
        // A side that lies on a whole pixel may be a rounding error short of it.
        let whole = |side: f64| (side + 1e-7).floor().clamp(-1e8, 1e8) as i32;
        Self {
            shape: Region::around(rect),
            paint: Region::around(rect),
            origin: (whole(rect.x0), whole(rect.y0)),
        }
    }

    pub(super) fn of_group(items: &[Arc<Item>]) -> Self {
        let unclipped = || items.iter().filter(|item| !item.clip);
        let drawn = || unclipped().map(|item| item.bounds).filter(|bounds| !bounds.paint.is_empty());
        let shape = drawn().map(|bounds| bounds.paint).fold(Region::EMPTY, Region::union);
        let origin = drawn().map(|bounds| bounds.origin).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        Self { shape, paint: shape, origin: origin.unwrap_or_default() }
    }
}

impl Item {
    /// With no effects, plates or paint, and no bounds yet.
    pub(super) fn bare(path: &KeyPath, content: Content) -> Self {
        Self {
            path: path.clone(),
            place: Place::Inherited,
            content,
            plates: Vec::new(),
            fill: None,
            effects: Effects::default(),
            runs: Vec::new(),
            compositing: Compositing::NORMAL,
            mask: None,
            clip: false,
            isolate: None,
            channels: None,
            paint_box: ReferenceBox::default(),
            border: ReferenceBox::default(),
            bounds: Bounds::default(),
            text: None,
            warnings: Vec::new(),
        }
    }

    pub fn scrim(text: &Self, mask: Arc<Coverage>, color: Rgba) -> Self {
        let bounds = Bounds::of(mask.region().rect());
        Self { bounds, ..Self::bare(&text.path, Content::Scrim(mask, color)) }
    }

    /// This group with scrims among its children. They add to what it paints, and not to its shape.
    pub fn with_children(&self, children: Vec<Arc<Self>>) -> Self {
        let paint = Bounds::of_group(&children).paint.union(self.bounds.paint);
        Self { content: Content::Group(children), bounds: Bounds { paint, ..self.bounds }, ..self.clone() }
    }

    /// Masks this item, and the runs that are drawn in its place.
    pub(super) fn set_mask(&mut self, mask: &Arc<LayerMask>) {
        self.mask = Some(mask.clone());
        let parts = self.runs.iter_mut().flat_map(|run| [&mut run.whole].into_iter().chain(&mut run.boxes));
        parts.for_each(|part| part.set_mask(mask));
    }

    pub fn children(&self) -> &[Arc<Self>] {
        if let Content::Group(items) = &self.content { items } else { &[] }
    }

    /// The children that come from layers, which a group's plate does not.
    pub fn layers(&self) -> impl Iterator<Item = &Arc<Self>> {
        self.children().iter().filter(|child| child.path.steps().len() > self.path.steps().len())
    }

    /// Whether this item, or any within it, passes a test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Whether it is a group with effects that follow the edges of see-through layers.
    pub fn needs_solid_shape(&self) -> bool {
        self.effects.follow_edge() && self.children().iter().any(|child| child.any(&Self::is_translucent))
    }

    /// Whether its opacity or its paint makes its content see-through.
    fn is_translucent(&self) -> bool {
        let parts = if let Content::Vector(vector) = &self.content { &vector.parts[..] } else { &[] };
        let mut fills = parts.iter().chain(&self.plates).map(|part| &part.fill).chain(&self.fill);
        self.compositing != self.compositing.solid()
            || fills.any(Fill::is_translucent)
            || self.runs.iter().any(|run| run.whole.is_translucent())
    }

    /// Whether any of its content, strokes or extrusions lies outside `canvas`. An extrusion longer than
    /// `longest` is taken to be meant to, as a long shadow is.
    pub fn is_cut_by(&self, canvas: Region, longest: f64) -> Result<bool> {
        for run in &self.runs {
            if run.whole.is_cut_by(canvas, longest)? {
                return Ok(true);
            }
        }
        let Content::Vector(vector) = &self.content else { return Ok(!canvas.contains(self.bounds.shape)) };
        let Outset { stroke, extrusion: Insets { x0, y0, x1, y1 } } = self.effects.outset();
        let reach =
            if x0.max(y0).max(x1).max(y1) > longest { Insets::ZERO } else { Insets::new(x0, y0, x1, y1) };
        let sticks_out = |bounds: Rect| !canvas.rect().contains_rect(bounds.inflate(stroke, stroke) + reach);
        for placed in vector.outlines.iter().filter(|placed| sticks_out(placed.bounds)) {
            if placed.outline()?.bounds().is_some_and(sticks_out) {
                return Ok(true);
            }
        }
        Ok(vector.color_glyphs.iter().map(|glyph| glyph.bounds).any(sticks_out))
    }

    pub fn erases(&self) -> bool {
        self.compositing.blend == Blend::Erase
            || self.effects.erases()
            || self.runs.iter().any(|run| run.whole.erases())
            || (self.isolate == Some(false) && self.has_erasing_child())
    }

    /// One that is clipped erases only its base.
    fn has_erasing_child(&self) -> bool {
        self.children().iter().any(|child| !child.clip && child.erases())
    }

    /// Whether what a group that passes through draws is mixed with what was there before.
    pub fn mixes_with_backdrop(&self) -> bool {
        self.compositing.opacity < 1.0 || self.mask.is_some() || self.channels.is_some()
    }

    /// A group that only arranges its layers lets them blend with what is below it, as in Photoshop. Any
    /// other is isolated, unless the scene says not: it is drawn on a canvas of its own.
    pub fn passes_through(&self) -> bool {
        let is_plain =
            || self.effects.is_empty() && self.compositing == Compositing::NORMAL && self.mask.is_none();
        matches!(self.content, Content::Group(_))
            && self.isolate.map_or_else(|| is_plain() && !self.has_erasing_child(), |isolate| !isolate)
    }
}

/// Each unclipped item, with those above it that are clipped to it.
pub(crate) fn with_clipped(items: &[Arc<Item>]) -> impl Iterator<Item = (&Item, &[Arc<Item>])> {
    items.chunk_by(|_, above| above.clip).map(|chain| (&*chain[0], &chain[1..]))
}

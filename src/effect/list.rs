//! A layer's effects together: the regions that they read and paint, and their paint operations in order.

use std::sync::Arc;

use super::context::{EffectContext, EffectInput, Extents, ShapeBounds, Unfilled};
use super::declare::{Draw, Reach, outset};
use super::extrusion::{Extrusion, united};
use super::options::{EffectOptions, with_interior};
use super::spec::{EffectEntry, EffectSpecs};
use crate::budget::rates;
use crate::error::Result;
use crate::geometry::{Outset, Region};
use crate::keys::Em;
use crate::mask::{Depths, Edges, Offset, Silhouette, whole_if_small};
use crate::paint::{Blend, Fill, PaintOp, Slot};

/// Tracing an outline and taking a slope read this many pixels round each pixel.
const KERNEL_MARGIN: f64 = 2.0;
/// Requests within this many pixels of the visible ones share one coverage plane and one distance field.
/// A shadow that is thrown farther gets planes of its own, so that the gap between the two is never computed.
const SHARED_MARGIN: f64 = 256.0;

/// The effects of a layer or of a run, with every length in pixels.
#[derive(Clone, Default)]
pub(crate) struct Effects {
    /// The bottom effect is first.
    pub(super) entries: Arc<[EffectEntry<dyn Draw>]>,
    /// A flag is set for each entry that another surface paints. Such an entry still shapes what the rest paint.
    /// The list is empty if none is hidden.
    hidden: Vec<bool>,
    /// An automatic canvas is `None`.
    canvas: Option<Region>,
    pub(super) extents: Extents,
    options: EffectOptions,
}

impl Effects {
    /// Turns the lengths in `specs` into pixels.
    pub fn new(specs: &EffectSpecs, em: Em<'_>, canvas: Option<Region>) -> Result<Self> {
        let mut entries = Vec::with_capacity(specs.entries.len());
        for entry in specs.entries.iter() {
            let effect = entry.blame(entry.effect.resolved(em))?;
            entries.push(EffectEntry { rank: entry.rank, list: entry.list, index: entry.index, effect });
        }
        Ok(Self { entries: entries.into(), canvas, options: specs.options, ..Self::default() })
    }

    /// Splits the effects into those that are painted once for a run, and those that are painted anew in each of its
    /// paint boxes because one of their paints `varies`. It returns `None` if the second set would be empty.
    pub fn split(&self, varies: impl Fn(Option<&Fill>) -> bool) -> Option<(Self, Self)> {
        let mut by_box = Vec::with_capacity(self.entries.len());
        for entry in self.entries.iter() {
            // An effect that lies on the ground, or that joins the content, belongs to the run as a whole.
            let is_whole = entry.effect.reach().needs_ground || self.joins_content(entry);
            by_box.push(!is_whole && entry.effect.paints().into_iter().any(|(fill, _)| varies(fill)));
        }
        if !by_box.contains(&true) {
            return None;
        }
        let by_run = by_box.iter().map(|is_by_box| !is_by_box).collect();
        Some((Self { hidden: by_box, ..self.clone() }, Self { hidden: by_run, ..self.clone() }))
    }

    /// Tells whether an effect is painted on the content before the layer's blend mode acts.
    fn joins_content(&self, entry: &EffectEntry<dyn Draw>) -> bool {
        self.options.blend_interior && entry.is_interior()
    }

    /// Lists the entries that this surface paints.
    fn shown(&self) -> impl Iterator<Item = &EffectEntry<dyn Draw>> {
        let numbered = self.entries.iter().enumerate();
        numbered.filter(|(index, _)| self.hidden.get(*index) != Some(&true)).map(|(_, entry)| entry)
    }

    /// Tells whether the two are clones of one list.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Tells whether one more letter may change what the effects paint far from that letter.
    pub fn are_global(&self) -> bool {
        self.reaches().any(|reach| reach.is_global)
    }

    /// Tells whether any effect makes what is below it transparent.
    pub fn erases(&self) -> bool {
        self.shown().flat_map(|entry| entry.effect.paints()).any(|(_, blend)| blend == Blend::Erase)
    }

    /// Tells whether any effect is made from the shape's edge, and not only from its coverage.
    pub fn follow_edge(&self) -> bool {
        self.entries.iter().any(|entry| entry.effect.follows_edge())
    }

    /// Returns how far the strokes and extrusions reach beyond the shape.
    pub fn outset(&self) -> Outset {
        outset(self.reaches())
    }

    pub(super) fn reaches(&self) -> impl Iterator<Item = Reach> {
        self.entries.iter().map(|entry| entry.effect.reach())
    }

    /// Lists how each outer stroke grows the shape.
    pub fn strokes(&self) -> impl Iterator<Item = Offset> {
        self.reaches().filter_map(|reach| reach.stroke)
    }

    /// Tells whether any effect lies over the content, as strokes and bevels do.
    pub fn lie_over_content(&self) -> bool {
        self.entries.iter().any(|entry| entry.slot() > Slot::Content)
    }

    /// Returns how many pixels the widest outer stroke reaches beyond the shape.
    fn stroke_width(&self) -> f64 {
        self.strokes().map(|stroke| stroke.radius).fold(0.0, f64::max)
    }

    /// Returns the least share of what lies under them that the widest strokes hide, or 1 if there are no strokes.
    fn strokes_hide(&self) -> f64 {
        let width = self.stroke_width();
        let is_widest = |reach: Reach| {
            reach.inner_edge.is_some() && reach.stroke.map_or(0.0, |outer| outer.radius) == width
        };
        let widest = self.entries.iter().filter(|entry| is_widest(entry.effect.reach()));
        widest.map(|entry| entry.effect.hiding()).reduce(f64::max).unwrap_or(1.0)
    }

    fn extrusions(&self) -> impl Iterator<Item = Extrusion> {
        self.reaches().filter_map(|reach| reach.extrusion)
    }

    /// Returns the bounds of the shapes that the effects start from, for a bare shape within `fill`.
    pub(super) fn bounds(&self, fill: Region) -> ShapeBounds {
        let Extents { frame, plated, mitres, top, ground, .. } = self.extents;
        let stroked = fill.inflate(self.stroke_width()).union(mitres);
        let extruded = self.extrusions().map(|extrusion| extrusion.reach(stroked, frame));
        let outline = extruded.fold(stroked, Region::union);
        let mut bounds = ShapeBounds {
            fill,
            frame,
            stroked,
            outline,
            canvas: self.canvas,
            reflected: Region::EMPTY,
            top,
            outline_top: top - self.stroke_width() - self.outset().extrusion.y0,
            ground,
        };
        if self.need_ground() {
            let reflected = self.entries.iter().filter(|entry| entry.effect.is_reflected());
            let painted = reflected.map(|entry| entry.effect.paint_bounds(&bounds));
            bounds.reflected = painted.fold(outline.union(plated), Region::union);
        }
        bounds
    }

    /// Returns a region that holds all that a shape within `fill` paints with these effects.
    pub fn paint_bounds(&self, fill: Region) -> Region {
        let bounds = self.bounds(fill);
        let painted = self.entries.iter().map(|entry| entry.effect.paint_bounds(&bounds));
        painted.fold(bounds.outline, Region::union)
    }

    /// Returns the part of the stroked and extruded outline that the pixels in `visible` depend on.
    fn needed_outline(&self, visible: Region) -> Region {
        let bounds = self.bounds(self.extents.shape);
        let inputs = self.entries.iter().map(|entry| entry.effect.input_region(visible, &bounds));
        inputs.map(|input| input.inflate(KERNEL_MARGIN)).fold(visible, Region::union)
    }

    /// Returns the part of the bare shape that the pixels in `visible` depend on. It follows the outline back along
    /// the extrusions, and then across the strokes.
    pub fn input_region(&self, visible: Region) -> Region {
        let outline = self.needed_outline(visible);
        let sources = self.extrusions().map(|extrusion| extrusion.sources(outline, self.extents.shape));
        let stroked = sources.fold(outline, Region::union);
        let offsets = self.reaches().flat_map(|reach| [reach.stroke, reach.inner_edge]).flatten();
        stroked.inflate(offsets.map(Offset::farthest).fold(0.0, f64::max))
    }

    /// Returns the region in which the pixels in `visible` depend on the colours of content within `fill`.
    pub fn color_region(&self, visible: Region, fill: Region) -> Region {
        if self.reaches().any(|reach| reach.reads_colors) {
            self.input_region(visible).intersect(fill).union(visible)
        } else {
            visible
        }
    }

    /// Tells the shape what the effects will ask of it, so that one distance field serves them all.
    pub fn prepare(&self, shape: Silhouette, visible: Region) -> Silhouette {
        let depth = self.reaches().map(|reach| reach.depth).fold(0.0, f64::max);
        let depths = Depths { inside: depth, outside: depth + self.stroke_width() };
        let shared = self.input_region(visible).intersect(visible.inflate(SHARED_MARGIN));
        shape.with_faint_edges(self.options.faint_edges).expecting(shared, depths)
    }

    /// Returns whether strokes and spreads start from every painted pixel, however faint.
    pub fn has_faint_edges(&self) -> bool {
        self.options.faint_edges
    }

    /// Returns the effects' paint operations, bottom first, with `content` in its place among them.
    /// `fill` holds the whole bare shape.
    pub fn paint_ops(&self, input: &EffectInput<'_>, fill: Region, content: PaintOp) -> Result<Vec<PaintOp>> {
        input.shape.budget().meter(rates::EFFECT * self.len(), "going through the effects")?;
        let context = self.context(input, fill)?;
        let mut ops = Vec::new();
        let mut interior = Vec::new();
        for entry in self.shown() {
            let own = entry.blame(entry.effect.paint_ops(&context))?.into_iter().map(|op| PaintOp {
                slot: entry.slot(),
                is_reflected: entry.effect.is_reflected(),
                ..self.options.faded(op)
            });
            if self.joins_content(entry) {
                interior.extend(own);
            } else {
                ops.extend(own);
            }
        }
        let content = with_interior(self.options.faded(content), interior, input)?;
        ops.insert(ops.partition_point(|op| op.slot < Slot::Content), content);
        Ok(ops)
    }

    /// Works out the stroked and the extruded shape, which several effects may start from.
    fn context<'a>(&self, input: &'a EffectInput<'a>, fill: Region) -> Result<EffectContext<'a>> {
        let extrusions = self.entries.iter().filter(|entry| entry.effect.reach().extrusion.is_some());
        let mut context = EffectContext {
            input,
            bounds: self.bounds(fill),
            offset_shape: None,
            stroke_width: self.stroke_width(),
            band: None,
            strokes_hide: self.strokes_hide(),
            extrusions_hide: extrusions.map(|entry| entry.effect.hiding()).fold(1.0, f64::min),
            extrusions: Vec::new(),
            extruded: None,
        };
        // Strokes start from the bare shape.
        if self.shown().all(|entry| entry.effect.reach().inner_edge.is_some()) {
            return Ok(context);
        }
        if !self.strokes().all(Offset::is_plain) {
            context.offset_shape =
                Some(input.shape.with_outline(input.shape.offset(&self.outermost_strokes())?));
        }
        context.band = self.band(input)?.map(|edges| input.shape.with_outline(edges));
        for extrusion in self.extrusions() {
            let swept = self.swept_outline(extrusion, &context)?;
            context.extrusions.push((extrusion, swept));
        }
        context.extruded = united(&context.extrusions).map(|edges| input.shape.with_outline(edges));
        Ok(context)
    }

    /// Returns the outline of the stroked shape without what the strokes enclose, if the content is hollow.
    fn band(&self, input: &EffectInput<'_>) -> Result<Option<Edges>> {
        let unfilled = match &input.unfilled {
            Unfilled::Nothing => return Ok(None),
            Unfilled::Part(part) => part,
            Unfilled::All => &input.shape,
        };
        let inner_edges = self.reaches().filter_map(|reach| reach.inner_edge);
        let deepest = inner_edges.min_by(|a, b| a.radius.total_cmp(&b.radius));
        let Some(inner) = deepest.filter(|_| !self.reaches().any(|reach| reach.fills)) else {
            return Ok(None);
        };
        let outer = self.outermost_strokes();
        if outer.is_empty() && inner.radius == 0.0 && matches!(input.unfilled, Unfilled::All) {
            return Ok(Some(Edges::default()));
        }
        let stroked =
            if outer.is_empty() { input.shape.edges()? } else { input.shape.offset(&outer)?.into() };
        let hole = if inner.radius == 0.0 { unfilled.edges()? } else { unfilled.offset(&[inner])?.into() };
        Ok(Some(stroked.without(&hole)))
    }

    /// Lists the outer strokes that no other covers.
    fn outermost_strokes(&self) -> Vec<Offset> {
        let mut outermost: Vec<Offset> = Vec::new();
        for stroke in self.strokes() {
            if !outermost.iter().any(|other| other.covers(stroke)) {
                outermost.retain(|&other| !stroke.covers(other));
                outermost.push(stroke);
            }
        }
        outermost
    }

    /// Returns the outline of the face swept along `extrusion`.
    fn swept_outline(&self, extrusion: Extrusion, context: &EffectContext<'_>) -> Result<Edges> {
        let visible = context.input.visible;
        let (shape, growth) = context.face();
        let stroked = shape.grown_edges(growth, self.input_region(visible))?;
        // A long shadow lays its rays out by the outline's corners, and a cut would add some.
        let region = whole_if_small(self.needed_outline(visible), context.bounds.outline);
        extrusion.outline(&stroked, self.extents.frame, region, shape.budget())
    }
}

//! A layer's effects together: bounding them, and stacking their paint operations.

use std::sync::Arc;

use super::context::{Bounds, EffectContext, EffectInput, Extents};
use super::declare::{Draw, Reach, outset};
use super::extrusion::Extrusion;
use super::options::{EffectOptions, with_interior};
use super::spec::{EffectSpecs, Entry};
use crate::budget::rates;
use crate::error::Result;
use crate::geometry::{Outset, Region};
use crate::keys::Em;
use crate::mask::{Depths, Edges, Offset, Silhouette};
use crate::paint::{Blend, Fill, PaintOp, Slot};

/// Tracing and slopes read this many pixels round each one.
const KERNEL_MARGIN: f64 = 2.0;
/// Requests this near the visible pixels share one coverage plane and one distance field.
const SHARED_MARGIN: f64 = 256.0;

/// Bottom first, with every length in pixels.
#[derive(Clone, Default)]
pub(crate) struct Effects {
    pub(super) entries: Arc<[Entry<dyn Draw>]>,
    /// The entries that another item paints. They still shape what the rest paint.
    pub(super) hidden: Vec<bool>,
    /// If it is fixed.
    pub(super) canvas: Option<Region>,
    pub(super) extents: Extents,
    pub(super) options: EffectOptions,
}

impl Effects {
    pub fn new(specs: &EffectSpecs, em: Em<'_>, canvas: Option<Region>) -> Result<Self> {
        let entries = specs.entries.iter().map(|entry @ &Entry { rank, list, index, .. }| {
            Ok(Entry { rank, list, index, effect: entry.blame(entry.effect.resolved(em))? })
        });
        Ok(Self {
            entries: entries.collect::<Result<_>>()?,
            hidden: Vec::new(),
            canvas,
            extents: Extents::default(),
            options: specs.options,
        })
    }

    /// Those whose paints do not vary, and those whose paints do. `None` if none does. What lies on the
    /// ground, or joins the content, is painted as one.
    pub fn split(&self, varies: impl Fn(Option<&Fill>) -> bool) -> Option<(Self, Self)> {
        let varying: Vec<_> = self
            .entries
            .iter()
            .map(|entry| {
                !(entry.effect.reach().stands || self.joins_content(entry))
                    && entry.effect.paints().into_iter().any(|(fill, _)| varies(fill))
            })
            .collect();
        let hiding = |hidden| Self { hidden, ..self.clone() };
        varying
            .contains(&true)
            .then(|| (hiding(varying.clone()), hiding(varying.iter().map(|varies| !varies).collect())))
    }

    pub(super) fn joins_content(&self, entry: &Entry<dyn Draw>) -> bool {
        self.options.blend_interior && entry.is_interior()
    }

    /// The entries that this item paints.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Entry<dyn Draw>> {
        self.entries
            .iter()
            .enumerate()
            .filter(|(index, _)| self.hidden.get(*index) != Some(&true))
            .map(|(_, entry)| entry)
    }

    /// Whether the two were made from one list.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn erases(&self) -> bool {
        self.shown().flat_map(|entry| entry.effect.paints()).any(|(_, blend)| blend == Blend::Erase)
    }

    pub fn follow_edge(&self) -> bool {
        self.entries.iter().any(|entry| entry.effect.follows_edge())
    }

    pub fn outset(&self) -> Outset {
        outset(self.reaches())
    }

    pub(super) fn reaches(&self) -> impl Iterator<Item = Reach> {
        self.entries.iter().map(|entry| entry.effect.reach())
    }

    pub(super) fn stroke(&self) -> f64 {
        self.strokes().map(|stroke| stroke.radius).fold(0.0, f64::max)
    }

    /// The outer ones.
    pub fn strokes(&self) -> impl Iterator<Item = Offset> {
        self.reaches().filter_map(|reach| reach.stroke)
    }

    /// If so, it paints nothing that starts from the stroked or extruded shape.
    fn paints_only_outer_strokes(&self) -> bool {
        self.shown().all(|entry| entry.effect.reach().stroke.is_some())
    }

    /// The shape with its outer strokes, if any has sharp corners or fills holes and an effect starts from that.
    fn outlined(&self, shape: &Silhouette) -> Result<Option<Silhouette>> {
        if self.strokes().all(Offset::is_plain) || self.paints_only_outer_strokes() {
            return Ok(None);
        }
        let mut outermost: Vec<Offset> = Vec::new();
        for stroke in self.strokes() {
            if !outermost.iter().any(|other| other.covers(stroke)) {
                outermost.retain(|&other| !stroke.covers(other));
                outermost.push(stroke);
            }
        }
        Ok(Some(Silhouette::new(Arc::new(shape.offset(&outermost)?), None, shape.budget().clone())))
    }

    pub(super) fn bounds(&self, fill: Region) -> Bounds {
        let stroked = fill.inflate(self.stroke()).union(self.extents.mitres);
        let extruded = self
            .reaches()
            .filter_map(|reach| reach.extrusion)
            .map(|way| way.reach(stroked, self.extents.frame));
        let (outline, Extents { plated, top, ground, .. }) =
            (extruded.fold(stroked, Region::union), self.extents);
        let outline_top = top - self.stroke() - self.outset().extrusion.y0;
        let mut bounds = Bounds {
            fill,
            frame: self.extents.frame,
            stroked,
            outline,
            canvas: self.canvas,
            reflected: Region::EMPTY,
            top,
            outline_top,
            ground,
        };
        if self.need_ground() {
            let reflected = self.entries.iter().filter(|entry| entry.effect.is_reflected());
            bounds.reflected = reflected
                .map(|entry| entry.effect.paint_bounds(&bounds))
                .fold(outline.union(plated), Region::union);
        }
        bounds
    }

    /// Around all that a shape within `fill` paints with these effects.
    pub fn paint_bounds(&self, fill: Region) -> Region {
        let bounds = self.bounds(fill);
        self.entries
            .iter()
            .map(|entry| entry.effect.paint_bounds(&bounds))
            .fold(bounds.outline, Region::union)
    }

    /// The part of the outline that the pixels in `visible` depend on.
    fn casting(&self, visible: Region) -> Region {
        let bounds = self.bounds(self.extents.shape);
        let inputs = self.entries.iter().map(|entry| entry.effect.input_region(visible, &bounds));
        inputs.map(|input| input.inflate(KERNEL_MARGIN)).fold(visible, Region::union)
    }

    /// The part of the shape that the pixels in `visible` depend on.
    pub fn input_region(&self, visible: Region) -> Region {
        let casting = self.casting(visible);
        let dragged = self
            .reaches()
            .filter_map(|reach| reach.extrusion)
            .map(|way| way.sources(casting, self.extents.shape));
        dragged.fold(casting, Region::union).inflate(self.strokes().map(Offset::farthest).fold(0.0, f64::max))
    }

    /// The part of the content whose colours the pixels in `visible` depend on.
    pub fn color_region(&self, visible: Region, fill: Region) -> Region {
        if self.reaches().any(|reach| reach.colors) {
            self.input_region(visible).intersect(fill).union(visible)
        } else {
            visible
        }
    }

    /// Lets the shape work out one distance field for all the effects.
    pub fn prepare(&self, shape: Silhouette, visible: Region) -> Silhouette {
        let depth = self.reaches().map(|reach| reach.depth).fold(0.0, f64::max);
        let depths = Depths { inside: depth, outside: depth + self.stroke() };
        shape
            .with_faint_edges(self.options.faint_edges)
            .expecting(self.input_region(visible).intersect(visible.inflate(SHARED_MARGIN)), depths)
    }

    /// Every paint operation in order, with `content` in its place. `fill` is around the whole shape.
    pub fn paint_ops(&self, input: &EffectInput<'_>, fill: Region, content: PaintOp) -> Result<Vec<PaintOp>> {
        input.shape.budget().meter(rates::EFFECT * self.len(), "going through the effects")?;
        let (stroke, outlined) = (self.stroke(), self.outlined(&input.shape)?);
        let extrude = |way: Extrusion| {
            let stroked = match &outlined {
                Some(outlined) => outlined.edges()?,
                None => input.shape.grown_edges(stroke, self.input_region(input.visible))?,
            };
            Ok((
                way,
                way.outline(&stroked, self.extents.frame, self.casting(input.visible), input.shape.budget())?,
            ))
        };
        let ways =
            self.reaches().filter_map(|reach| reach.extrusion).filter(|_| !self.paints_only_outer_strokes());
        let extrusions: Vec<_> = ways.map(extrude).collect::<Result<_>>()?;
        let extruded = together(&extrusions)
            .map(|edges| Silhouette::new(Arc::new(edges), None, input.shape.budget().clone()));
        let context =
            EffectContext { input, bounds: self.bounds(fill), outlined, stroke, extrusions, extruded };
        let (mut ops, mut interior) = (Vec::new(), Vec::new());
        for entry in self.shown() {
            let own = entry.blame(entry.effect.paint_ops(&context))?.into_iter().map(|op| PaintOp {
                slot: entry.slot(),
                is_reflected: entry.effect.is_reflected(),
                ..self.options.faded(op)
            });
            if self.joins_content(entry) { interior.extend(own) } else { ops.extend(own) }
        }
        let content = with_interior(self.options.faded(content), interior, input)?;
        ops.insert(ops.partition_point(|op| op.slot < Slot::Content), content);
        Ok(ops)
    }
}

/// Leaves out each extrusion that lies within another, whose edges would otherwise count twice.
fn together(extrusions: &[(Extrusion, Edges)]) -> Option<Edges> {
    let hidden = |index: usize, ours: Extrusion| {
        let mut others = extrusions.iter().map(|(sweep, _)| sweep).zip(0..);
        others.any(|(other, i)| other.is_along(ours) && (other.sweep.length, i) > (ours.sweep.length, index))
    };
    let outermost = extrusions.iter().enumerate().filter(|(index, (sweep, _))| !hidden(*index, *sweep));
    outermost.fold(None, |all: Option<Edges>, (_, (_, edges))| Some(all.unwrap_or_default().joined(edges)))
}

//! Makes the content of the items that are not text: plates, shapes, pictures and adjustments.

use std::sync::Arc;

use kurbo::{BezPath, Shape as _};

use super::bounds::Bounds;
use super::build::Builder;
use super::item::{Adjustment, Item, Kind, PictureItem, Styling};
use super::plates::{from_parent, shade_over, tip_of};
use super::vector::{Part, Run, StyledVector, Vector};
use crate::deform::Map;
use crate::error::{Error, Result, Under};
use crate::filter::Edge;
use crate::geometry::{Affine, Rect, Region, rect_to_rect};
use crate::keys::{Em, Resolve};
use crate::layout::{Frame, Plate, rounded_rect};
use crate::marks::Tail;
use crate::mask::{Outline, Reshaping};
use crate::memo::{ContentKey, bits};
use crate::paint::{Fill, Fit, ReferenceBox};
use crate::text::PlacedOutline;
use crate::tree::{Node, PictureNode};

impl Builder<'_> {
    /// Builds a group's plate and any shades on it, which are its first children and come from no layer of their own.
    pub(super) fn plate(
        &self,
        group: &Frame<'_>,
        key: ContentKey,
        plate: &Plate<'_>,
        frame: &ReferenceBox,
        em: Em<'_>,
    ) -> Result<Vec<Arc<Item>>> {
        let Some(paint) = plate.paint else { return Ok(Vec::new()) };
        let fill = paint.resolve(em).under("background")?;
        let item = |path: &BezPath, fill: Fill, key: ContentKey| {
            let styling = Styling { paint_box: frame.clone(), ..Styling::default() };
            let (kind, bounds) = self.shape(path, fill, styling)?;
            Result::Ok(Arc::new(Item::plain(&group.node.path, key, bounds, kind)))
        };
        let Some((shaped, _)) = &plate.shaped else {
            return Ok(vec![item(&rounded_rect(frame.rect, plate.radius), fill, key)?]);
        };
        // The outline follows the layers' ink, which may change while the group's frame stays as it is.
        let held: Vec<_> = shaped.held.iter().map(|ink| bits([ink.x0, ink.y0, ink.x1, ink.y1])).collect();
        let key = key.with((held, shaped.em.to_bits()));
        let tip = tip_of(plate.form, em, from_parent(group), &self.world).under("plate")?;
        let outline = shaped.outline(tip.map_or(plate.form.tail.in_layout(), Tail::To));
        let mut items = vec![item(&outline, fill.clone(), key)?];
        for (path, shade) in shaped.shades() {
            items.push(item(&path, shade_over(&fill, shade), key.with(items.len()))?);
        }
        Ok(items)
    }

    /// Takes a path within `frame` to the canvas, and gives its exact bounds there if they are known. Curves
    /// are flattened for their size on the canvas, so that no magnification shows facets.
    fn outline(&self, path: &BezPath, frame: Rect) -> Result<(Outline, Option<Rect>)> {
        let limits = self.budget.limits();
        if let Some(world) = self.world.affine() {
            let path = world * path;
            let outline = Outline::flatten_within(&path, limits)?;
            return Ok((outline.united_within(self.budget)?, Some(path.bounding_box())));
        }
        let zoom = self.world.distortion(frame).zoom;
        let enlarge = Affine::scale(zoom.to_size().max_side());
        let flat = Outline::flatten_within(&(enlarge * path), limits)?.transformed(enlarge.inverse());
        let outline = self.world.contours(&flat, zoom, self.budget)?;
        Ok((outline.united_within(self.budget)?, None))
    }

    pub(super) fn shape(&self, path: &BezPath, fill: Fill, styling: Styling) -> Result<(Kind, Bounds)> {
        let (outline, exact_bounds) = self.outline(path, styling.paint_box.rect)?;
        Ok(filled(outline, exact_bounds, fill, styling))
    }

    /// Builds a shape whose outline is changed. That is done at the size that the shape has on the canvas, and counts
    /// from the frame's corner, so that the bumps of a rough outline move with the layer.
    pub(super) fn reshaped(
        &self,
        path: &BezPath,
        reshaping: Reshaping,
        fill: Fill,
        mut styling: Styling,
    ) -> Result<(Kind, Bounds)> {
        let frame = styling.paint_box.rect;
        styling.paint_box.rect = frame.inflate(reshaping.reach(), reshaping.reach());
        let distortion = self.world.distortion(styling.paint_box.rect);
        let zoom = distortion.zoom.to_size().max_side();
        let enlarge = Affine::translate(-frame.origin().to_vec2()).then_scale(zoom);
        let flat =
            Outline::flatten_within(&(enlarge * path), self.budget.limits())?.united_within(self.budget)?;
        let changed = reshaping.scaled(zoom).apply(&[flat], self.budget)?.pop().unwrap_or_default();
        let outline = self.world.outline(&changed.transformed(enlarge.inverse()), distortion, self.budget)?;
        Ok(filled(outline, None, fill, styling))
    }

    pub(super) fn picture(&self, node: &PictureNode, styling: Styling, em: Em<'_>) -> Result<(Kind, Bounds)> {
        let mut picture = node.picture.resolve(em)?;
        // A stroke would start from the faint ring that a sharp filter leaves round an edge, and be lumpy.
        picture.source = picture.source.keeping_clear(styling.effects.has_faint_edges());
        // The frame has the picture's proportions already.
        if picture.fit == Fit::Contain {
            picture.fit = Fit::Stretch;
        }
        let frame = styling.paint_box.rect;
        let own = Bounds::of(self.world.rectangle(frame, self.budget)?.bounds().unwrap_or_default());
        let shape = picture.filters.reach(own.shape, Edge::Framed);
        let bounds = Bounds { shape, paint: shape, ..own };
        let fill = node.fill.resolve(em).under("fill")?;
        let radius = node.radius.resolve(em).under("radius")?;
        let mut rounded = None;
        if radius > 0.0 {
            let (edge, _) = self.outline(&rounded_rect(frame, radius), frame)?;
            rounded = Some(Arc::new(edge));
        }
        let effects_box = node.upright_effects.then(|| self.upright_ink(node, frame)).transpose()?;
        let item = PictureItem {
            picture,
            unfiltered: own.shape,
            rounded,
            styling: Styling { fill, effects_box, ..styling },
        };
        Ok((Kind::Picture(Box::new(item)), bounds))
    }

    /// Returns the upright rectangle on the canvas round all that a picture paints in `frame`.
    fn upright_ink(&self, node: &PictureNode, frame: Rect) -> Result<ReferenceBox> {
        let (shown, crop) = node.picture.placement(node.size, frame);
        let ink = self.pictures.ink(&node.picture.source, self.budget)?.map(|ink| ink.intersect(crop));
        let ink = ink.filter(|ink| !ink.is_zero_area() && node.picture.fit != Fit::Tile).unwrap_or(crop);
        let rect = self.world.bounds(rect_to_rect(crop, shown).transform_rect_bbox(ink));
        Ok(ReferenceBox { rect, map: Map::default() })
    }

    /// An adjustment changes its own box, or else all that is below it, also beyond the box that it inherits.
    pub(super) fn adjustment(&self, node: &Node, frame: ReferenceBox) -> Result<(Kind, Bounds)> {
        let has_frame = !frame.rect.is_zero_area();
        let em = Em::new(has_frame.then_some(frame.rect.height()), self.budget.limits());
        let filters = node.filters.resolve(em).under("adjust")?;
        if !has_frame
            && (filters.span_frame() || node.mask.as_ref().is_some_and(|mask| mask.own_box.is_none()))
        {
            return Err(Error::invalid(
                "a mask, a vignette or a displacement needs a rectangle to span. Give this layer a \"box\"",
            ));
        }
        let mut bounds = Bounds::of(self.world.bounds(frame.rect));
        let mut edge = None;
        if node.place.own_box().is_some() {
            let outline = self.world.rectangle(frame.rect, self.budget)?;
            bounds = Bounds::of(outline.bounds().unwrap_or_default());
            edge = Some(Arc::new(outline));
        } else {
            bounds = Bounds { shape: Region::EVERYWHERE, paint: Region::EVERYWHERE, ..bounds };
        }
        Ok((Kind::Adjustment(Box::new(Adjustment { filters, frame, edge })), bounds))
    }
}

/// Makes the content of a shape from its outline on the canvas, and from its exact bounds there if they are known.
fn filled(outline: Outline, exact_bounds: Option<Rect>, fill: Fill, styling: Styling) -> (Kind, Bounds) {
    let outlines: Arc<[_]> = [PlacedOutline::new(outline)].into();
    let bounds = Bounds::of(exact_bounds.unwrap_or(outlines[0].bounds));
    let part = Part {
        outlines: outlines.clone(),
        fill: fill.clone(),
        paint_box: styling.paint_box.clone(),
        opacity: 1.0,
    };
    let vector = Vector { outlines, parts: vec![part], color_glyphs: Arc::default() };
    let whole = StyledVector { vector, styling: Styling { fill: Some(fill), ..styling }, bounds };
    (Kind::Vector(vec![Run::plain(whole)]), bounds)
}

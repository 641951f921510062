//! The band between the shape grown and the shape shrunk.

use super::context::{Bounds, EffectContext};
use super::declare::{Draw, Reach, effect};
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::{Flag, Number, Radius, keywords};
use crate::mask::{Joint, Offset, fill};
use crate::paint::{MaskMode, PaintOp, PaintSource, Side};

/// Telling a traced corner from a curve reads this many pixels of the edge.
const CORNER_MARGIN: f64 = 12.0;

keywords! {
    /// How a stroke turns a corner.
    StrokeJoin, "join" {
        /// In an arc.
        Round = "round",
        /// In a point.
        Miter = "miter",
        /// By a straight cut.
        Bevel = "bevel",
    }
}

keywords! {
    /// Which side of the edge a stroke lies on.
    StrokePosition, "position" { Outside = "outside", Inside = "inside", Center = "center", }
}

effect! {
    /// An outline. Each of several strokes measures from the layer's own edge.
    Stroke "stroke", shorthand ["width"], color ("black") {
        /// Its thickness.
        width(length): Radius = "0.04em",
        /// Which side of the edge it lies on.
        position(StrokePosition): StrokePosition = "outside",
        /// How it turns a corner. Curves stay smooth with every join.
        join(StrokeJoin): StrokeJoin = "round",
        /// As in SVG: a mitre whose point lies more than this many widths from its corner is bevelled instead.
        miter_limit(number): Number<1, 100> = "4",
        /// Also paints the counters and gaps that it encloses, as on a sticker.
        fill_holes(bool): Flag = "false",
        /// Replaces the content and the strokes under it, and so blends with what is behind the layer.
        knockout(bool): Flag = "false",
        /// Runs a gradient `color` across the stroke, from its outer edge to its inner one.
        burst(bool): Flag = "false",
    }
}

impl Params {
    fn offset(&self, radius: f64, fills_holes: bool) -> Option<Offset> {
        let joint = match self.join {
            StrokeJoin::Round => Joint::Round,
            StrokeJoin::Miter => Joint::Miter(self.miter_limit),
            StrokeJoin::Bevel => Joint::BEVEL,
        };
        (radius != 0.0 || fills_holes).then_some(Offset { radius, joint, fills_holes })
    }

    fn outer(&self) -> Option<Offset> {
        self.offset(self.outward(), self.fill_holes)
    }

    fn inner(&self) -> Option<Offset> {
        self.offset(self.outward() - self.width, false)
    }

    fn outward(&self) -> f64 {
        match self.position {
            StrokePosition::Outside => self.width,
            StrokePosition::Center => self.width / 2.0,
            StrokePosition::Inside => 0.0,
        }
    }

    /// A burst reads the distance this far to either side of the edge.
    fn burst_depth(&self) -> f64 {
        if self.burst { self.outward().max(self.width - self.outward()) + 1.0 } else { 0.0 }
    }

    /// `None` unless it is a gradient that runs across the stroke.
    fn burst_colors(&self, context: &EffectContext<'_>) -> Result<Option<PaintSource>> {
        if !self.burst {
            return Ok(None);
        }
        // The gradient ends in the middles of the pixels to either side of the band.
        let (start, length) = (self.outward() as f32 + 0.5, self.width + 1.0);
        let region = context.seen(context.bounds.stroked);
        let distance = context.input.shape.distance(region, self.burst_depth())?;
        Ok(self
            .color
            .along(&distance.map(region, move |distance| (start - distance) / length as f32), length))
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        let (outer, inner) = (self.outer(), self.inner());
        Reach {
            radius: inner.map_or(0.0, Offset::farthest).max(self.burst_depth())
                + if self.join == StrokeJoin::Round { 0.0 } else { CORNER_MARGIN },
            depth: inner
                .filter(|inner| inner.is_plain())
                .map_or(0.0, |inner| -inner.radius)
                .max(self.burst_depth()),
            stroke: outer,
            ..Reach::default()
        }
    }

    fn input_region(&self, output: Region, bounds: &Bounds) -> Region {
        // Any part of the shape may be what closes a hole.
        let enclosing = if self.fill_holes { bounds.fill } else { Region::EMPTY };
        output.inflate(self.reach().radius).union(enclosing)
    }

    fn follows_edge(&self) -> bool {
        self.outer().or(self.inner()).is_some()
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let (shape, burst) = (&context.input.shape, self.burst_colors(context)?);
        let op = |offset: Offset, side, mode| {
            let mask = match offset.is_plain() {
                true => shape.grown(offset.radius, context.input.visible)?,
                false => fill(&shape.offset(&[offset])?, context.seen(context.bounds.stroked)).into(),
            };
            let op = match &burst {
                Some(colors) => PaintOp::new(colors.clone(), side).blended(self.opacity, self.blend),
                None => self.paint_op(context, side)?,
            };
            Ok(PaintOp { knocks_out: self.knockout, ..op.masked(mask, mode) })
        };
        let outer = self.outer().map(|offset| op(offset, Side::Outside, MaskMode::Outset));
        outer
            .into_iter()
            .chain(self.inner().map(|offset| op(offset, Side::Inside, MaskMode::Inset)))
            .collect()
    }
}

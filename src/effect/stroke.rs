//! The band between the shape grown and the shape shrunk.

use super::context::{Bounds, EffectContext};
use super::declare::{Draw, Reach, effect};
use crate::budget::Cost;
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::{Flag, Number, Radius, keywords};
use crate::mask::{Joint, Offset, fill};
use crate::paint::{MaskMode, PaintOp, Side};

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
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        let (outer, inner) = (self.outer(), self.inner());
        Reach {
            radius: inner.map_or(0.0, Offset::farthest)
                + if self.join == StrokeJoin::Round { 0.0 } else { CORNER_MARGIN },
            depth: inner.filter(|inner| inner.is_plain()).map_or(0.0, |inner| -inner.radius),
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

    fn cost(&self) -> Cost {
        Cost::new(1.5, 2.0, 0.0)
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let shape = &context.input.shape;
        let op = |offset: Offset, side, mode| {
            let mask = match offset.is_plain() {
                true => shape.grown(offset.radius, context.input.visible)?,
                false => fill(&shape.offset(&[offset])?, context.seen(context.bounds.stroked)).into(),
            };
            Ok(self.paint_op(context, side)?.masked(mask, mode))
        };
        let outer = self.outer().map(|offset| op(offset, Side::Outside, MaskMode::Outset));
        outer
            .into_iter()
            .chain(self.inner().map(|offset| op(offset, Side::Inside, MaskMode::Inset)))
            .collect()
    }
}

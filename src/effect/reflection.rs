//! The finished layer mirrored in the ground, fading with its distance from there.

use super::channels::interleave;
use super::context::{Bounds, EffectContext, FinishedLayer};
use super::declare::{Draw, Paints, Reach, effect};
use crate::cpu::simd::{unit, vectorised};
use crate::error::Result;
use crate::geometry::{Rect, Region};
use crate::keys::{Dimension, Distance, Fraction, Radius};
use crate::mask::{Blur, Sample};
use crate::paint::{Blend, Fill, LayerOps, MaskMode, Paint, PaintOp, PaintSource, Side};
use crate::picture::{Canvas, Patch};

effect! {
    /// The layer mirrored in the ground that it stands on, without its drop, long and floor shadows.
    Reflection "reflection", shorthand ["length", "gap", "blur"], {
        /// How far it reaches before it has faded out.
        length(length): Distance = "0.6em",
        /// How far below the ground it starts.
        gap(length): Dimension = "0.03em",
        /// Softness: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0",
        /// A colour, a gradient or a picture, in place of the layer's own colours.
        color(into Paint): Fill,
        /// Its strength where it starts, from 0 to 1.
        opacity(number): Fraction = "0.4",
        /// How it meets what is below it. By default, as the layer does.
        blend(Blend): Blend,
    }
}

impl Params {
    /// A point at y is seen at this less y.
    fn mirror(&self, bounds: &Bounds) -> f64 {
        2.0 * bounds.ground + self.gap
    }

    fn mirrored(&self, region: Region, bounds: &Bounds) -> Region {
        let (Rect { x0, y0, x1, y1 }, mirror) = (region.rect(), self.mirror(bounds));
        Region::around(Rect::new(x0, mirror - y1, x1, mirror - y0))
    }

    /// The mean of the fade over a row of pixels.
    fn strength(&self, y: i32, bounds: &Bounds) -> f64 {
        let along = |y: i32| (f64::from(y) - bounds.ground - self.gap).clamp(0.0, self.length);
        let (from, to) = (along(y), along(y + 1));
        (to - from) * (1.0 - from.midpoint(to) / self.length)
    }

    /// What `ops` paint, as it is seen in `want`.
    fn image(&self, layer: &FinishedLayer<'_>, ops: Vec<PaintOp>, want: Region) -> Patch {
        let mut upright = Canvas::clear(self.reflected_region(want, &layer.bounds));
        LayerOps { ops, opacity: 1.0, shape: layer.ops.shape.clone(), ..*layer.ops }.apply(&mut upright);
        let blur = Blur::new(self.blur);
        let sharp = flipped(&upright.finish(), self.mirror(&layer.bounds), blur.needs(want));
        if self.blur == 0.0 {
            sharp
        } else {
            interleave(want, false, |c| blur.apply(&sharp.channel(c), want))
        }
    }
}

/// The layer's operations, in sets that each meet the backdrop in one way. Only the content and what lies on
/// it take the layer's blend mode.
fn by_blend(layer: &FinishedLayer<'_>) -> Vec<(Vec<PaintOp>, Blend)> {
    let ops = layer.ops.ops.iter().filter(|op| op.is_reflected).cloned();
    if matches!(layer.blend, Blend::Normal | Blend::Dissolve) {
        return vec![(ops.collect(), Blend::Normal)];
    }
    let (mut inside, around): (Vec<_>, Vec<_>) = ops.partition(|op| op.side == Side::Inside);
    inside.iter_mut().filter(|op| op.blend == layer.blend).for_each(|op| op.blend = Blend::Normal);
    vec![(around, Blend::Normal), (inside, layer.blend)]
}

/// Each row of `want` is the one or two that lie at `mirror` less its own place.
fn flipped(upright: &Patch, mirror: f64, want: Region) -> Patch {
    let (whole, weight) = (mirror.floor() as i32, ((mirror - mirror.floor()) * 256.0).round() as u16);
    let write = |y: i32, row: &mut [[u8; 4]]| {
        upright.read(want.x0, whole - 1 - y, row);
        let next = upright.row(whole - y).get((want.x0 - upright.region.x0) as usize..).unwrap_or_default();
        let next = next.as_flattened();
        let mix = move |own: u8, next: u8| {
            ((u16::from(own) * (256 - weight) + u16::from(next) * weight + 128) >> 8) as u8
        };
        let row = row.as_flattened_mut();
        vectorised!(row.iter_mut().zip(next).for_each(move |(own, &next)| *own = mix(*own, next)));
    };
    Canvas::from_rows(want, false, write).finish()
}

impl Paints for Params {
    fn paints(&self) -> Vec<(Option<&Fill>, Blend)> {
        vec![(self.color.as_ref(), self.blend.unwrap_or(Blend::Normal))]
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach { stands: true, ..Reach::default() }
    }

    fn is_reflected(&self) -> bool {
        false
    }

    fn paint_bounds(&self, bounds: &Bounds) -> Region {
        let image = Blur::new(self.blur).reach(self.mirrored(bounds.reflected, bounds));
        let start = bounds.ground + self.gap;
        let lit = Region::around(Rect::new(image.x0.into(), start, image.x1.into(), start + self.length));
        if self.length > 0.0 { image.intersect(lit) } else { Region::EMPTY }
    }

    fn reflected_region(&self, output: Region, bounds: &Bounds) -> Region {
        self.mirrored(Blur::new(self.blur).needs(output.intersect(self.paint_bounds(bounds))), bounds)
    }

    fn paint_ops(&self, _: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        Ok(Vec::new())
    }

    fn reflection_ops(&self, layer: &FinishedLayer<'_>) -> Result<Vec<PaintOp>> {
        let want = layer.visible.intersect(self.paint_bounds(&layer.bounds));
        let op = |(ops, blend): (Vec<PaintOp>, Blend)| {
            let image = self.image(layer, ops, want);
            // A paint takes the image's alpha through the mask. The image itself needs only to skip empty runs.
            let (mut fade, gain) = (image.channel(3), if self.color.is_some() { 1.0 / 255.0 } else { 1.0 });
            let write = |(): &mut (), y: i32, row: &mut [u8]| {
                let strength = (self.strength(y, &layer.bounds) * 255.0) as f32;
                vectorised!(row.iter_mut().for_each(move |alpha| {
                    *alpha = u8::from_float(unit(alpha.float() * gain) * strength);
                }));
            };
            fade.update_rows(|| (), write);
            let source = match &self.color {
                Some(color) => layer.paints.source(color, want)?,
                None => PaintSource::Pixels(image),
            };
            let op = PaintOp::new(source, Side::Both).masked(fade, MaskMode::Direct);
            Ok(op.blended(self.opacity, self.blend.unwrap_or(blend)))
        };
        by_blend(layer).into_iter().filter(|(ops, _)| !ops.is_empty() && !want.is_empty()).map(op).collect()
    }
}

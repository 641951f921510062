//! shift(blur(grow(A, spread))), beneath the layer.

use std::sync::Arc;

use super::caster::{Cast, displaced_effect};
use super::context::{Bounds, EffectContext};
use super::contour::{Contour, Curve};
use super::declare::{Draw, Reach};
use super::shaping::Shaping;
use crate::budget::{self, rates};
use crate::error::Result;
use crate::geometry::{Rect, Region};
use crate::keys::{Border, Flag, Fraction, Radius, Spread};
use crate::mask::{Blur, Field, Sample, Silhouette, fill, multiply};
use crate::paint::{Blend, LayerOps, MaskMode, PaintOp, PaintSource, ReferenceBox, Side};
use crate::picture::Canvas;

displaced_effect! {
    /// A shadow behind the layer.
    DropShadow "drop-shadow", shorthand ["offset", "blur", "spread"], color ("#00000080"), distance "0.06em" {
        /// Softness, as in CSS: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.12em",
        /// Thickens the shadow before it is blurred. A negative one thins it.
        spread(length): Spread = "0",
        /// Keeps the shadow from showing through see-through content.
        knockout(bool): Flag = "false",
        /// Whether outer strokes and extrusion cast it too.
        cast(Cast): Cast = "outline",
        /// Mixes `color` with each casting pixel's own colour in this mode, as stained glass does.
        tint(Blend): Blend,
        /// These fractions of the picture, or else of the box or canvas, cast nothing.
        ignore_border(numbers left, top, right, bottom): Border,
        /// A curve that its strength is passed through: a name such as "ring", or points [[x, y], …] from 0 to 1.
        contour(into Contour): Curve,
        /// Grain, from 0 to 1.
        noise(number): Fraction = "0",
    }
}

impl Params {
    fn shaping(&self) -> Shaping<'_> {
        Shaping { contour: self.contour.as_ref(), noise: self.noise }
    }

    fn blur(&self) -> Blur {
        Blur::new(self.blur).shifted(self.offset())
    }

    /// The caster without its part in the ignored border.
    fn trimmed(
        caster: &Silhouette,
        [left, top, right, bottom]: [f64; 4],
        context: &EffectContext<'_>,
        needed: Region,
    ) -> Result<Silhouette> {
        let ReferenceBox { rect: whole, map } = context.input.border;
        let (width, height) = (whole.width(), whole.height());
        // A side with nothing ignored stays open, for letters that stick out of their box.
        let open = |length: f64| if map.affine().is_some() { 1e8 } else { length / 2.0 };
        let inset = |part: f64, length: f64| if part > 0.0 { part * length } else { -open(length) };
        let kept = Rect::new(
            whole.x0 + inset(left, width),
            whole.y0 + inset(top, height),
            whole.x1 - inset(right, width),
            whole.y1 - inset(bottom, height),
        );
        let region = if kept.width() > 0.0 && kept.height() > 0.0 {
            needed.intersect(caster.bounds())
        } else {
            Region::EMPTY
        };
        let coverage = caster.coverage(region)?;
        let window = fill(&map.rectangle(kept, caster.budget())?.edges(), region);
        let trimmed = multiply(&window, &coverage);
        Ok(Silhouette::new(Arc::default(), Some(Arc::new(trimmed)), caster.budget().clone()))
    }

    /// The shadow's colours: the content's own mixed with `color`, blurred with their coverage as weight.
    fn tinted(
        &self,
        tint: Blend,
        casting: &Silhouette,
        growth: f64,
        context: &EffectContext<'_>,
        want: Region,
    ) -> Result<PaintSource> {
        // Colour must also reach the part that growing adds.
        let blur = Blur { sigma: self.blur().sigma.max(growth.abs() / 2.5), ..self.blur() };
        let region = blur.needs(want).intersect(context.input.shape.bounds());
        let (shape, weights) = (context.input.shape.coverage(region)?, casting.coverage(region)?);
        let color = context.input.paints.source(&self.color, region.union(want))?;
        let (opaque, alpha) =
            (color.to_canvas(region).finish().opaque(), color.to_canvas(want).finish().channel(3));
        let ops = vec![
            PaintOp::new(context.input.content.clone(), Side::Inside),
            PaintOp::new(PaintSource::Pixels(opaque), Side::Inside).blended(1.0, tint),
        ];
        let mut mixed = Canvas::clear(region);
        LayerOps { shape: shape.clone(), ..LayerOps::of(region, ops) }.apply(&mut mixed);
        let mixed = mixed.finish();
        let kept: Field =
            weights.zip(&shape, region, |cast, own| (cast.float() / own.float().max(1.0)).min(1.0));
        let [red, green, blue, weight]: [Field; 4] = [0, 1, 2, 3]
            .map(|c| blur.apply_to_field(&mixed.channel(c).zip(&kept, region, |v, k| v.float() * k), want));
        budget::charge(rates::SCALAR_PIXEL * want.area());
        let colors = Canvas::from_rows(want, false, |y, row| {
            let (rows, weights, alphas) =
                ([red.row(y), green.row(y), blue.row(y)], weight.row(y), alpha.row(y));
            for (x, pixel) in row.iter_mut().enumerate() {
                let [r, g, b] =
                    rows.map(|row| u8::from_float(row[x] / weights[x].max(1e-9) * alphas[x].float()));
                *pixel = [r, g, b, alphas[x]];
            }
        });
        Ok(PaintSource::Pixels(colors.finish()))
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach {
            radius: self.blur().radius() + self.spread.abs(),
            travel: self.offset(),
            depth: self.spread.abs(),
            colors: self.tint.is_some(),
            ..Reach::default()
        }
    }

    fn paint_bounds(&self, bounds: &Bounds) -> Region {
        self.blur().reach(self.cast.bounds(bounds).inflate(self.spread.max(0.0)))
    }

    fn is_reflected(&self) -> bool {
        false
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let want = context.seen(self.paint_bounds(&context.bounds));
        let (caster, stroke) = self.cast.shape(context);
        let growth = stroke + self.spread;
        let needed = self.blur().needs(want).inflate(growth.abs() + 2.0);
        let trimmed =
            self.ignore_border.map(|border| Self::trimmed(caster, border, context, needed)).transpose()?;
        let caster = trimmed.as_ref().unwrap_or(caster);
        let mut op = self.paint_op(context, if self.knockout { Side::Outside } else { Side::Both })?;
        if let Some(tint) = self.tint {
            op.source = self.tinted(
                tint,
                caster,
                growth + (context.bounds.outline.width() - context.bounds.fill.width()) as f64 / 2.0,
                context,
                want,
            )?;
        }
        Ok(vec![op.masked(
            self.shaping().outer(caster, growth, self.blur(), want, context.input.origin)?,
            MaskMode::Direct,
        )])
    }
}

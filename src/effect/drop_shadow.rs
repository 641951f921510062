//! The drop shadow: a blurred copy of the caster, beneath the layer.
//!
//! With A the caster's coverage, the shadow's mask is
//!
//! ```text
//! shift(blur(grow(A, spread)), offset)
//! ```
//!
//! as in CSS's `box-shadow`. Growing is exact, by the distance field. The blur is a Gaussian with sigma = blur / 2,
//! whose centre is moved by the offset, so a fraction of a pixel costs nothing. A contour and noise then reshape the
//! mask, and the shadow's paint is laid through it.
//!
//! A tinted shadow takes its colours from the content, as light through stained glass does. With C the content's
//! premultiplied colours after `color` is blended into them, and α their alpha, those are
//!
//! ```text
//! blur(C) / blur(α)
//! ```
//!
//! This is a normalised convolution: the mean of the colours nearby, each weighted by its coverage. The colours
//! therefore keep their strength out to the shadow's rim, and only the mask fades.

use super::caster::{Cast, displaced_effect};
use super::context::{EffectContext, ShapeBounds};
use super::declare::{Draw, Reach};
use super::shaping::Shaping;
use crate::budget::{self, rates};
use crate::error::Result;
use crate::geometry::{Rect, Region};
use crate::keys::{Border, Flag, Fraction, Radius, Spread};
use crate::mask::{Blur, Coverage, Field, Sample, Silhouette, fill, multiply};
use crate::paint::{Blend, Contour, Curve, LayerOps, MaskMode, PaintOp, PaintSource, ReferenceBox, Side};
use crate::picture::{ALPHA, Canvas, Patch};

/// The blur of a tint is widened until the shadow's growth lies within this many sigmas, so that colour reaches it all.
const TINT_SIGMAS: f64 = 2.5;
/// Tracing the trimmed caster reads this many pixels beyond those that it is grown from.
const TRACING_MARGIN: f64 = 2.0;
/// A side of the border that ignores nothing lies this many pixels away, which is beyond any canvas.
const OPEN_SIDE: f64 = 1e8;

displaced_effect! {
    /// A shadow behind the layer.
    DropShadow "drop-shadow", shorthand ["offset", "blur", "spread"], color ("#00000080"), distance "0.06em" {
        /// Softness, as in CSS: a Gaussian with sigma = blur / 2.
        blur(length): Radius = "0.12em",
        /// Thickens the shadow before it is blurred. A negative one thins it.
        spread(length): Spread = "0",
        /// Keeps the shadow from showing through see-through content, and through a stroke that has `knockout`.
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

    /// Returns the colours of a tinted shadow in `want`. The shadow reaches `growth` pixels beyond the content.
    fn tinted(
        &self,
        tint: Blend,
        caster: &Silhouette,
        growth: f64,
        context: &EffectContext<'_>,
        want: Region,
    ) -> Result<PaintSource> {
        let blur = Blur { sigma: self.blur().sigma.max(growth.abs() / TINT_SIGMAS), ..self.blur() };
        let region = blur.needs(want).intersect(context.input.shape.bounds());
        let shape = context.input.shape.coverage(region)?;
        let casting = caster.coverage(region)?;
        let color = context.input.paints.source(&self.color, region.union(want))?;

        // The paint's colour is blended into the content at full strength. Its alpha applies to the finished shadow.
        let opaque_color = color.to_canvas(region).finish().opaque();
        let alpha = color.to_canvas(want).finish().channel(ALPHA);
        let ops = vec![
            PaintOp::new(context.input.content.clone(), Side::Inside),
            PaintOp::new(PaintSource::Pixels(opaque_color), Side::Inside).blended(1.0, tint),
        ];
        let mut mixed = Canvas::clear(region);
        LayerOps { shape: shape.clone(), ..LayerOps::of(region, ops) }.apply(&mut mixed);
        let mixed = mixed.finish();

        // The content that lies in an ignored border casts nothing, and so lends no colour.
        let casting_share: Field =
            casting.zip(&shape, region, |cast, own| (cast.float() / own.float().max(1.0)).min(1.0));
        let blurred = [0, 1, 2, ALPHA].map(|channel| {
            let weighted =
                mixed.channel(channel).zip(&casting_share, region, |level, share| level.float() * share);
            blur.apply_to_field(&weighted, want)
        });
        Ok(PaintSource::Pixels(normalised(&blurred, &alpha, want)))
    }
}

/// Divides blurred premultiplied colours by their blurred alpha, and multiplies the result by `alpha` instead.
fn normalised([red, green, blue, weight]: &[Field; 4], alpha: &Coverage, region: Region) -> Patch {
    /// This keeps the division finite where no colour reaches.
    const MIN_WEIGHT: f32 = 1e-9;
    let write_row = |y: i32, row: &mut [[u8; 4]]| {
        let colors = [red.row(y), green.row(y), blue.row(y)];
        let weights = weight.row(y);
        let alphas = alpha.row(y);
        for (x, pixel) in row.iter_mut().enumerate() {
            let [r, g, b] =
                colors.map(|color| u8::from_float(color[x] / weights[x].max(MIN_WEIGHT) * alphas[x].float()));
            *pixel = [r, g, b, alphas[x]];
        }
    };
    budget::charge(rates::SCALAR_PIXEL * region.area());
    Canvas::from_rows(region, false, write_row).finish()
}

/// Returns the caster without the part that lies within these fractions of the sides of `border`.
/// The result is valid in `needed`.
fn without_border(
    caster: &Silhouette,
    [left, top, right, bottom]: [f64; 4],
    border: &ReferenceBox,
    needed: Region,
) -> Result<Silhouette> {
    let ReferenceBox { rect: whole, map } = border;
    // A side with nothing ignored stays open, for letters that stick out of their box. A warp or a perspective is
    // only meaningful near the box, so there the side moves out by just half the box.
    let inset = |fraction: f64, length: f64| {
        if fraction > 0.0 {
            fraction * length
        } else if map.affine().is_some() {
            -OPEN_SIDE
        } else {
            -length / 2.0
        }
    };
    let kept = Rect::new(
        whole.x0 + inset(left, whole.width()),
        whole.y0 + inset(top, whole.height()),
        whole.x1 - inset(right, whole.width()),
        whole.y1 - inset(bottom, whole.height()),
    );
    let keeps_any = kept.width() > 0.0 && kept.height() > 0.0;
    let region = if keeps_any { needed.intersect(caster.bounds()) } else { Region::EMPTY };
    let coverage = caster.coverage(region)?;
    let window = fill(&map.rectangle(kept, caster.budget())?.edges(), region);
    Ok(caster.with_pixels(multiply(&window, &coverage).into()))
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach {
            radius: self.blur().radius() + self.spread.abs(),
            travel: self.offset(),
            depth: self.spread.abs(),
            reads_colors: self.tint.is_some(),
            ..Reach::default()
        }
    }

    fn paint_bounds(&self, bounds: &ShapeBounds) -> Region {
        self.blur().reach(self.cast.bounds(bounds).inflate(self.spread.max(0.0)))
    }

    fn is_reflected(&self) -> bool {
        false
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let bounds = &context.bounds;
        let want = context.visible_part(self.paint_bounds(bounds));
        let (mut caster, stroke_width) = self.cast.shape(context);
        let growth = stroke_width + self.spread;

        let trimmed;
        if let Some(fractions) = self.ignore_border {
            let needed = self.blur().needs(want).inflate(growth.abs() + TRACING_MARGIN);
            trimmed = without_border(caster, fractions, context.input.border, needed)?;
            caster = &trimmed;
        }

        let mut op = self.paint_op(context, if self.knockout { Side::Outside } else { Side::Both })?;
        op.is_knocked_out = self.knockout;
        if let Some(tint) = self.tint {
            let outline_growth = (bounds.outline.width() - bounds.fill.width()) as f64 / 2.0;
            op.source = self.tinted(tint, caster, growth + outline_growth, context, want)?;
        }
        let mask = self.shaping().outer_mask(caster, growth, self.blur(), want, context.input.origin)?;
        Ok(vec![op.masked(mask, MaskMode::Direct)])
    }
}

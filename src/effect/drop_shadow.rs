//! shift(blur(grow(A, spread))), beneath the layer.

use std::sync::Arc;

use super::caster::{Cast, displaced_effect};
use super::declare::{Draw, Reach};
use super::stage::{Bounds, Stage};
use crate::error::Result;
use crate::geometry::{Rect, Region};
use crate::keys::{Border, Flag, Radius, Spread};
use crate::mask::{Blur, Field, Outline, Sample, Silhouette, fill, multiply};
use crate::paint::{Blend, Coat, Coating, Ink, Reading, Side};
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
    }
}

impl Keys {
    fn blur(&self) -> Blur {
        Blur::new(self.blur).shifted(self.offset())
    }

    /// The caster without its part in the ignored border.
    fn trimmed(
        caster: &Silhouette,
        [left, top, right, bottom]: [f64; 4],
        stage: &Stage<'_>,
        needed: Region,
    ) -> Result<Silhouette> {
        let (whole, transform) = stage.layer.border;
        let (width, height) = (whole.width(), whole.height());
        // A side with nothing ignored stays open, for letters that stick out of their box.
        let inset = |part: f64, length: f64| if part > 0.0 { part * length } else { -1e8 };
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
        let window = fill(&Outline::rectangle(kept).transformed(transform).edges(), region);
        let trimmed = multiply(&window, &coverage);
        Ok(Silhouette::new(Arc::default(), Some(Arc::new(trimmed)), caster.limits()))
    }

    /// The shadow's colours: the content's own mixed with `color`, blurred with their coverage as weight.
    fn tinted(
        &self,
        tint: Blend,
        casting: &Silhouette,
        growth: f64,
        stage: &Stage<'_>,
        want: Region,
    ) -> Result<Ink> {
        // Colour must also reach the part that growing adds.
        let blur = Blur { sigma: self.blur().sigma.max(growth.abs() / 2.5), ..self.blur() };
        let region = blur.needs(want).intersect(stage.layer.shape.bounds());
        let (shape, weights) = (stage.layer.shape.coverage(region)?, casting.coverage(region)?);
        let color = stage.layer.painter.ink(&self.color, region.union(want))?;
        let (opaque, alpha) =
            (color.clone().spread(region).finish().opaque(), color.spread(want).finish().channel(3));
        let coats = vec![
            Coat::new(stage.layer.content.clone(), Side::Inside),
            Coat::new(Ink::Pixels(opaque), Side::Inside).mixed(1.0, tint),
        ];
        let mut mixed = Canvas::clear(region);
        Coating { shape: shape.clone(), ..Coating::of(region, coats) }.apply(&mut mixed);
        let mixed = mixed.finish();
        let kept: Field =
            weights.zip(&shape, region, |cast, own| (cast.float() / own.float().max(1.0)).min(1.0));
        let [red, green, blue, weight]: [Field; 4] = [0, 1, 2, 3]
            .map(|c| blur.apply(&mixed.channel(c).zip(&kept, region, |v, k| v.float() * k), want));
        let colors = Canvas::from_rows(want, false, |y, row| {
            let (rows, weights, alphas) =
                ([red.row(y), green.row(y), blue.row(y)], weight.row(y), alpha.row(y));
            for (x, pixel) in row.iter_mut().enumerate() {
                let [r, g, b] =
                    rows.map(|row| u8::from_float(row[x] / weights[x].max(1e-9) * alphas[x].float()));
                *pixel = [r, g, b, alphas[x]];
            }
        });
        Ok(Ink::Pixels(colors.finish()))
    }
}

impl Draw for Keys {
    fn reach(&self) -> Reach {
        Reach {
            radius: self.blur().radius() + self.spread.abs(),
            travel: self.offset(),
            depth: self.spread.abs(),
            colors: self.tint.is_some(),
            ..Reach::default()
        }
    }

    fn paints(&self, bounds: &Bounds) -> Region {
        self.blur().reach(self.cast.bounds(bounds).inflate(self.spread.max(0.0)))
    }

    fn coats(&self, stage: &Stage<'_>) -> Result<Vec<Coat>> {
        let want = stage.seen(self.paints(&stage.bounds));
        let (caster, stroke) = self.cast.shape(stage);
        let growth = stroke + self.spread;
        let needed = self.blur().needs(want).inflate(growth.abs() + 2.0);
        let trimmed =
            self.ignore_border.map(|border| Self::trimmed(caster, border, stage, needed)).transpose()?;
        let caster = trimmed.as_ref().unwrap_or(caster);
        let mut coat = self.coat(stage, if self.knockout { Side::Outside } else { Side::Both })?;
        if let Some(tint) = self.tint {
            coat.ink = self.tinted(
                tint,
                caster,
                growth + (stage.bounds.outline.width() - stage.bounds.fill.width()) as f64 / 2.0,
                stage,
                want,
            )?;
        }
        Ok(vec![coat.through(caster.soft(growth, self.blur(), want)?, Reading::Plain)])
    }
}

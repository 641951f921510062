//! The shape as a height field, lit by Lambert's law.

use std::sync::Arc;

use super::context::{Bounds, EffectContext};
use super::contour::{Contour, Curve};
use super::declare::{Draw, Paints, Reach, effect};
use super::lighting::{Light, Relief};
use crate::cpu::simd::{max, min};
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::{Angle, Number, Radius, keywords};
use crate::mask::{Blur, Coverage, Field, Sample, Silhouette, multiply};
use crate::paint::{Blend, Fill, MaskMode, Paint, PaintOp, Side, luma};

keywords! {
    /// Where a bevel's slope lies.
    BevelStyle, "bevel style" {
        /// Inside the edge.
        Inner = "inner",
        /// Outside the edge, on what is below.
        Outer = "outer",
        /// Across the edge.
        Emboss = "emboss",
        /// Down to the edge from both sides.
        Pillow = "pillow",
        /// On the outer strokes, up from both of their edges.
        Stroke = "stroke",
    }
}

keywords! {
    /// The shape of a bevel's slope.
    BevelProfile, "bevel profile" {
        /// Soft, as Photoshop's Smooth is.
        Smooth = "smooth",
        /// Flat faces that meet in ridges.
        Chisel = "chisel",
        /// Steep at the edge and level at the top.
        Round = "round",
    }
}

effect! {
    /// Light and shade that raise the layer, or sink it.
    Bevel "bevel", shorthand ["size", "depth"], {
        /// Where the slope lies.
        style(BevelStyle): BevelStyle = "inner",
        /// The shape of the slope.
        profile(BevelProfile): BevelProfile = "smooth",
        /// The width of the slope.
        size(length): Radius = "0.045em",
        /// Its steepness. A negative depth sinks the layer.
        depth(number): Number<-1000, 1000> = "1",
        /// Where the light travels, in degrees clockwise from the right.
        angle(number): Angle = "60",
        /// The light's height, in degrees above the page.
        altitude(number): Number<0, 90> = "30",
        /// The paint of slopes that face the light.
        highlight(into Paint): Fill = "#ffffffbf",
        /// The paint of slopes that face away.
        shadow(into Paint): Fill = "#00000099",
        /// How the highlight meets what is below it.
        highlight_blend(Blend): Blend = "normal",
        /// How the shadow meets what is below it.
        shadow_blend(Blend): Blend = "normal",
        /// The gloss: a curve that the light on each slope is passed through. "ring" looks like polished metal.
        contour(into Contour): Curve,
        /// A curve that reshapes the slope, whose heights run from 0 outside the shape to 1 inside it.
        edge_contour(into Contour): Curve,
        /// Blurs the light and the shade: a Gaussian with sigma = soften / 2.
        soften(length): Radius = "0",
        /// A paint whose light parts are raised.
        texture(into Paint): Fill,
        /// How high white is raised, in heights of the slope. A negative depth sinks it.
        texture_depth(number): Number<-10, 10> = "1",
    }
}

impl Params {
    /// On each side of the edge that has a slope.
    fn width(&self) -> f64 {
        match self.style {
            BevelStyle::Inner | BevelStyle::Outer | BevelStyle::Stroke => self.size,
            _ if self.profile == BevelProfile::Smooth => (self.size / 2.0 + 0.5).floor(),
            _ => self.size / 2.0,
        }
    }

    /// Makes the smooth profile. In the others it hides the outline's straight pieces and antialiases ridges.
    fn blur(&self) -> Blur {
        Blur::new(if self.profile == BevelProfile::Smooth {
            0.84 * self.width()
        } else {
            (self.width() / 16.0).clamp(1.2, 4.0)
        })
    }

    fn depth_read(&self) -> f64 {
        if self.profile == BevelProfile::Smooth { 0.0 } else { self.width() }
    }

    /// The height field, and what turns its values into pixels.
    fn heights(&self, shape: &Silhouette, region: Region) -> Result<(Field, f64)> {
        let width = self.width();
        if self.profile == BevelProfile::Smooth {
            return Ok((shape.soft(0.0, self.blur(), region)?, width / 255.0));
        }
        let (needed, per_width) = (self.blur().needs(region), 1.0 / width.max(1e-3) as f32);
        let roundness = f32::from(u8::from(self.profile == BevelProfile::Round));
        let heights: Field = shape.distance(needed, width)?.map(needed, move |distance| {
            let rise = min(max(-distance * per_width, -1.0), 1.0);
            rise + roundness * rise * (1.0 - rise.abs())
        });
        Ok((self.blur().apply_to_field(&heights, region), width))
    }

    /// What the height field holds far outside the shape, and far inside it.
    fn height_range(&self) -> (f32, f32) {
        if self.profile == BevelProfile::Smooth { (0.0, 255.0) } else { (-1.0, 1.0) }
    }

    /// Whether its light is worked out the longer way.
    fn is_detailed(&self) -> bool {
        self.soften > 0.0 || self.edge_contour.is_some() || self.texture.is_some()
    }

    /// Heights from 0 to 1, through the edge's contour and with the texture.
    fn detailed(&self, rise: &Field, context: &EffectContext<'_>) -> Result<Field> {
        let region = rise.region();
        let mut heights =
            rise.map(region, |rise| self.edge_contour.as_ref().map_or(rise, |curve| curve.at(rise)));
        if let Some(texture) = &self.texture {
            let pixels = context.input.paints.source(texture, region)?.to_canvas(region).finish();
            let per_level = self.texture_depth as f32 / 255.0;
            let raise = |_: &mut (), y: i32, row: &mut [f32]| {
                for (height, pixel) in row.iter_mut().zip(pixels.row(y)) {
                    *height += luma([pixel[0].float(), pixel[1].float(), pixel[2].float()]) * per_level;
                }
            };
            heights.update_rows(|| (), raise);
        }
        Ok(heights)
    }

    /// For each side that has a slope, its light from -255 in full shadow to 255 in full light.
    fn lighting(
        &self,
        shape: &Silhouette,
        context: &EffectContext<'_>,
        region: Region,
    ) -> Result<Vec<(Side, Field)>> {
        let slopes: &[_] = match self.style {
            BevelStyle::Inner => &[(Side::Inside, 1.0)],
            BevelStyle::Outer => &[(Side::Outside, 1.0)],
            BevelStyle::Emboss | BevelStyle::Stroke => &[(Side::Both, 1.0)],
            BevelStyle::Pillow => &[(Side::Inside, 1.0), (Side::Outside, -1.0)],
        };
        let light = Light { angle: self.angle, altitude: self.altitude, gloss: self.contour.as_ref() };
        let (softening, (low, high)) = (Blur::new(self.soften), self.height_range());
        let needed = softening.needs(region).inflate(1.0);
        shape.budget().limits().check_region("a mask", needed)?;
        let (heights, unit) = self.heights(shape, needed)?;
        if !self.is_detailed() {
            let lit = |&(side, sign): &(Side, f64)| {
                let relief = Relief { heights: &heights, steepness: unit * self.depth * sign };
                (side, light.on(&relief, (low + high) / 2.0, side, region))
            };
            return Ok(slopes.iter().map(lit).collect());
        }
        let rise = heights.map(heights.region(), move |height| max((height - low) / (high - low), 0.0));
        let heights = self.detailed(&rise, context)?;
        let lit = |&(side, sign): &(Side, f64)| {
            let relief =
                Relief { heights: &heights, steepness: unit * f64::from(high - low) * self.depth * sign };
            let levels = light.softened(&relief, softening, region);
            if side == Side::Inside || (self.contour.is_none() && self.texture.is_none()) {
                return (side, levels);
            }
            // A gloss or a texture lights level ground too, so the foot of the slope has to end it.
            let most = 255.0 * if self.profile == BevelProfile::Smooth { 8.0 } else { 64.0 };
            (
                side,
                levels.zip(&rise, region, move |level, rise| min(level.abs(), rise * most).copysign(level)),
            )
        };
        Ok(slopes.iter().map(lit).collect())
    }

    /// What the outer strokes add to the shape, as far as the light in `region` depends on it.
    fn stroke_band(&self, context: &EffectContext<'_>, region: Region) -> Result<Arc<Coverage>> {
        let region = region.inflate(self.reach().radius + 2.0).intersect(context.bounds.stroked);
        let (stroked, growth) = context.stroked();
        let shape = context.input.shape.coverage(region)?;
        Ok(Arc::new(stroked.grown(growth, region)?.zip(&shape, region, u8::saturating_sub)))
    }
}

impl Paints for Params {
    fn paints(&self) -> Vec<(Option<&Fill>, Blend)> {
        let lights = [(Some(&self.highlight), self.highlight_blend), (Some(&self.shadow), self.shadow_blend)];
        lights
            .into_iter()
            .chain(self.texture.as_ref().map(|texture| (Some(texture), Blend::Normal)))
            .collect()
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach {
            radius: self.blur().radius() + self.depth_read() + Blur::new(self.soften).radius(),
            depth: self.depth_read(),
            ..Reach::default()
        }
    }

    fn paint_bounds(&self, bounds: &Bounds) -> Region {
        match self.style {
            BevelStyle::Inner => Region::EMPTY,
            BevelStyle::Stroke => bounds.stroked,
            _ => bounds.fill.inflate(self.reach().radius + 1.0),
        }
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let region = context.seen(self.paint_bounds(&context.bounds).union(context.bounds.fill));
        let band =
            (self.style == BevelStyle::Stroke).then(|| self.stroke_band(context, region)).transpose()?;
        let of_band = band
            .clone()
            .map(|band| Silhouette::new(Arc::default(), Some(band), context.input.shape.budget().clone()));
        let mut ops = Vec::new();
        for (side, lighting) in
            self.lighting(of_band.as_ref().unwrap_or(&context.input.shape), context, region)?
        {
            for (fill, blend, sign) in
                [(&self.shadow, self.shadow_blend, -1.0), (&self.highlight, self.highlight_blend, 1.0)]
            {
                let mut mask = lighting.map(region, move |lit| u8::from_float(lit * sign));
                if let Some(band) = &band {
                    mask = multiply(&mask, band);
                }
                ops.push(context.paint_op(fill, side)?.blended(1.0, blend).masked(mask, MaskMode::Direct));
            }
        }
        Ok(ops)
    }
}

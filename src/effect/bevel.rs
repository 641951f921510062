//! The bevel: the shape as a height field, with a highlight and a shadow painted where its slopes are lit.
//!
//! With w the slope's width, A the shape's coverage and s the signed distance to its edge (positive inside), the
//! profiles give these heights in pixels. The chisel and the round profile use r = clamp(s / w, −1, 1).
//!
//! ```text
//! smooth: w · blur(A)         chisel: w · r           round: w · (2r − r·|r|)
//!            ___                        ___                       ___
//!          ╱                          ╱                         ╭╯
//!      ___╯                       ___╱                      ___╯
//! ```
//!
//! Each height field rises across the edge, from outside the shape to inside it. The style only chooses the side on
//! which the slope is painted, and a pillow turns the outer half upside down.
//!
//! The module `lighting` turns the heights into a signed plane, which is positive where a slope has more light than
//! level ground. The highlight is painted through its positive part, and the shadow through its negative part.

use std::sync::Arc;

use super::context::{EffectContext, ShapeBounds};
use super::conversions::BLUR_PER_PHOTOSHOP_SIZE;
use super::declare::{Draw, Paints, Reach, effect};
use super::lighting::{Light, Relief};
use crate::budget::{self, rates};
use crate::cpu::simd::{max, min};
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::{Angle, Number, Radius, keywords};
use crate::mask::{Blur, Coverage, Field, Sample, Silhouette, multiply};
use crate::paint::{Blend, Contour, Curve, Fill, MaskMode, Paint, PaintOp, Side, luma};

/// The chisel and the round profile blur by this share of the slope's width, and by a number of pixels within the range below.
const FACET_BLUR_PER_WIDTH: f64 = 1.0 / 16.0;
const MIN_FACET_BLUR: f64 = 1.2;
const MAX_FACET_BLUR: f64 = 4.0;
/// A slope is taken to be at least this many pixels wide, which keeps the division by its width finite.
const MIN_WIDTH: f64 = 1e-3;
/// Outside the shape, a gloss or a texture fades in over the lowest 1/8 of a smooth slope, or 1/64 of another.
const SMOOTH_FOOT_STEEPNESS: f32 = 8.0;
const FACET_FOOT_STEEPNESS: f32 = 64.0;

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

/// The heights of a bevel, in the profile's own unit.
struct Heights {
    field: Field,
    /// One unit of the field is this many pixels high.
    pixels_per_unit: f64,
    /// The field holds this far outside the shape.
    low: f32,
    /// The field holds this far inside the shape.
    high: f32,
}

impl Params {
    fn is_smooth(&self) -> bool {
        self.profile == BevelProfile::Smooth
    }

    /// Returns the slope's width in pixels, on each side of the edge that has a slope.
    fn width(&self) -> f64 {
        match self.style {
            BevelStyle::Inner | BevelStyle::Outer | BevelStyle::Stroke => self.size,
            // Photoshop halves a smooth bevel's size to whole pixels.
            BevelStyle::Emboss | BevelStyle::Pillow if self.is_smooth() => (self.size / 2.0 + 0.5).floor(),
            BevelStyle::Emboss | BevelStyle::Pillow => self.size / 2.0,
        }
    }

    /// Returns the blur that makes the smooth profile. In the other profiles, a slight blur hides the outline's
    /// straight pieces and anti-aliases the ridges.
    fn blur(&self) -> Blur {
        if self.is_smooth() {
            Blur::new(BLUR_PER_PHOTOSHOP_SIZE * self.width())
        } else {
            Blur::new((self.width() * FACET_BLUR_PER_WIDTH).clamp(MIN_FACET_BLUR, MAX_FACET_BLUR))
        }
    }

    /// Returns the blur of the light, which `soften` asks for.
    fn softening(&self) -> Blur {
        Blur::new(self.soften)
    }

    /// Returns how many pixels beyond the shape a slope may show.
    fn foot(&self) -> f64 {
        self.blur().radius() + self.distance_depth() + self.softening().radius()
    }

    /// Returns how many pixels from the edge the profile reads the distance field.
    fn distance_depth(&self) -> f64 {
        if self.is_smooth() { 0.0 } else { self.width() }
    }

    /// Lists each side of the edge that has a slope, with 1 if that rises towards the inside and −1 if it falls.
    fn slopes(&self) -> &'static [(Side, f64)] {
        match self.style {
            BevelStyle::Inner => &[(Side::Inside, 1.0)],
            BevelStyle::Outer => &[(Side::Outside, 1.0)],
            BevelStyle::Emboss | BevelStyle::Stroke => &[(Side::Both, 1.0)],
            BevelStyle::Pillow => &[(Side::Inside, 1.0), (Side::Outside, -1.0)],
        }
    }

    fn light(&self) -> Light<'_> {
        Light { angle: self.angle, altitude: self.altitude, gloss: self.contour.as_ref() }
    }

    fn heights(&self, shape: &Silhouette, region: Region) -> Result<Heights> {
        let width = self.width();
        if self.is_smooth() {
            let field = shape.soft(0.0, self.blur().magnified(), region)?;
            return Ok(Heights { field, pixels_per_unit: width / 255.0, low: 0.0, high: 255.0 });
        }
        let needed = self.blur().needs(region);
        let per_width = 1.0 / width.max(MIN_WIDTH) as f32;
        let roundness: f32 = if self.profile == BevelProfile::Round { 1.0 } else { 0.0 };
        // The distance field is negative inside the shape.
        let sharp: Field = shape.distance(needed, width)?.map(needed, move |distance| {
            let rise = min(max(-distance * per_width, -1.0), 1.0);
            rise + roundness * rise * (1.0 - rise.abs())
        });
        let field = self.blur().apply_to_field(&sharp, region);
        Ok(Heights { field, pixels_per_unit: width, low: -1.0, high: 1.0 })
    }

    /// Returns the light on each slope in `region`, from −255 in full shadow to 255 in full light.
    fn lighting(
        &self,
        shape: &Silhouette,
        context: &EffectContext<'_>,
        region: Region,
    ) -> Result<Vec<(Side, Field)>> {
        // A slope is taken between each pixel's neighbours.
        let needed = self.softening().magnified().needs(region).inflate(1.0);
        shape.budget().limits().check_region("a mask", needed)?;
        let heights = self.heights(shape, needed)?;
        if self.soften > 0.0 || self.edge_contour.is_some() || self.texture.is_some() {
            return self.detailed_lighting(&heights, context, region);
        }
        let edge_height = (heights.low + heights.high) / 2.0;
        let light_slope = |&(side, sign): &(Side, f64)| {
            let relief =
                Relief { heights: &heights.field, scale: heights.pixels_per_unit * self.depth * sign };
            (side, self.light().on(&relief, edge_height, side, region))
        };
        Ok(self.slopes().iter().map(light_slope).collect())
    }

    /// Does as `lighting`, in the longer way that `soften`, `edge_contour` and `texture` need.
    fn detailed_lighting(
        &self,
        heights: &Heights,
        context: &EffectContext<'_>,
        region: Region,
    ) -> Result<Vec<(Side, Field)>> {
        let Heights { low, high, pixels_per_unit, .. } = *heights;
        let rise: Field =
            heights.field.map(heights.field.region(), move |height| max((height - low) / (high - low), 0.0));
        let reshaped = self.reshaped(&rise, context)?;
        let mut lighting = Vec::new();
        for &(side, sign) in self.slopes() {
            let scale = pixels_per_unit * f64::from(high - low) * self.depth * sign;
            let relief = Relief { heights: &reshaped, scale };
            let mut levels = self.light().softened(&relief, self.softening().magnified(), region);
            // A gloss or a texture lights level ground too, so outside the shape the foot of the slope has to end it.
            if side != Side::Inside && (self.contour.is_some() || self.texture.is_some()) {
                let per_rise =
                    255.0 * if self.is_smooth() { SMOOTH_FOOT_STEEPNESS } else { FACET_FOOT_STEEPNESS };
                levels = levels
                    .zip(&rise, region, move |level, rise| min(level.abs(), rise * per_rise).copysign(level));
            }
            lighting.push((side, levels));
        }
        Ok(lighting)
    }

    /// Passes heights from 0 to 1 through the edge's contour, and adds the texture's brightness to them.
    fn reshaped(&self, rise: &Field, context: &EffectContext<'_>) -> Result<Field> {
        let region = rise.region();
        budget::charge(rates::LOOKUP_PIXEL * region.area());
        let mut heights: Field =
            rise.map(region, |rise| self.edge_contour.as_ref().map_or(rise, |curve| curve.at(rise)));
        if let Some(texture) = &self.texture {
            let pixels = context.input.paints.source(texture, region)?.to_canvas(region).finish();
            let per_level = self.texture_depth as f32 / 255.0;
            let raise_row = |_: &mut (), y: i32, row: &mut [f32]| {
                for (height, pixel) in row.iter_mut().zip(pixels.row(y)) {
                    *height += luma([pixel[0].float(), pixel[1].float(), pixel[2].float()]) * per_level;
                }
            };
            heights.update_rows(|| (), raise_row);
        }
        Ok(heights)
    }

    /// Returns what the outer strokes add to the shape, as far as the light in `region` depends on that.
    fn stroke_band(&self, context: &EffectContext<'_>, region: Region) -> Result<Arc<Coverage>> {
        let region = region.inflate(self.reach().radius + 2.0).intersect(context.bounds.stroked);
        let (stroked, growth) = context.stroked();
        let shape = context.input.shape.coverage(region)?;
        Ok(Arc::new(stroked.grown(growth, region)?.zip(&shape, region, u8::saturating_sub)))
    }
}

impl Paints for Params {
    fn paints(&self) -> Vec<(Option<&Fill>, Blend)> {
        let mut paints =
            vec![(Some(&self.highlight), self.highlight_blend), (Some(&self.shadow), self.shadow_blend)];
        if let Some(texture) = &self.texture {
            paints.push((Some(texture), Blend::Normal));
        }
        paints
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        // A low light or a deep bevel magnifies the faintest slope.
        let [blur, softening] = [self.blur(), self.softening()].map(Blur::magnified);
        Reach {
            radius: blur.radius() + self.distance_depth() + softening.radius(),
            depth: self.distance_depth(),
            ..Reach::default()
        }
    }

    fn paint_bounds(&self, bounds: &ShapeBounds) -> Region {
        match self.style {
            BevelStyle::Inner => Region::EMPTY,
            BevelStyle::Stroke => bounds.stroked,
            _ => bounds.fill.inflate(self.foot() + 1.0),
        }
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let region = context.visible_part(self.paint_bounds(&context.bounds).union(context.bounds.fill));
        // A bevel on the strokes takes their band for its shape, and paints only there.
        let band =
            if self.style == BevelStyle::Stroke { Some(self.stroke_band(context, region)?) } else { None };
        let lighting = match &band {
            Some(band) => self.lighting(&context.input.shape.with_pixels(band.clone()), context, region)?,
            None => self.lighting(&context.input.shape, context, region)?,
        };
        let paints = [(&self.shadow, self.shadow_blend, -1.0), (&self.highlight, self.highlight_blend, 1.0)];
        let mut ops = Vec::new();
        for (side, levels) in lighting {
            for (fill, blend, sign) in paints {
                // Rounding to a level turns the part with the other sign into 0.
                let mut mask = levels.map(region, move |level| u8::from_float(level * sign));
                if let Some(band) = &band {
                    mask = multiply(&mask, band);
                }
                ops.push(context.paint_op(fill, side)?.blended(1.0, blend).masked(mask, MaskMode::Direct));
            }
        }
        Ok(ops)
    }
}

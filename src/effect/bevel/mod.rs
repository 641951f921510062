//! The bevel: the shape as a height field, with a highlight and a shadow painted where its slopes are lit.
//!
//! The module `heights` makes that field, and `lighting` turns it into a signed plane, which is positive where a slope has more light than
//! level ground. The highlight is painted through its positive part, and the shadow through its negative part.
//! The `environment` lies under those two, and the `specular` highlight over them.

mod creases;
mod environment;
mod heights;
mod lighting;
mod normals;
mod shine;
mod specular;

use std::sync::Arc;

use self::environment::Environment;
use self::heights::Heights;
use self::lighting::{Light, Relief};
use self::normals::Normals;
use super::context::{EffectContext, ShapeBounds};
use super::declare::{Draw, Paints, Reach, effect};
use crate::budget::{self, rates};
use crate::cpu::simd::{max, min};
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::{Angle, Fraction, Number, Radius, keywords};
use crate::mask::{Blur, Coverage, Field, Sample, multiply};
use crate::paint::{Blend, Contour, Curve, Fill, MaskMode, Paint, PaintOp, Side};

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
        /// Blown up like a balloon, so that a disc becomes a hemisphere. It has no `size`, and lies inside the edge
        /// unless the style is `stroke`.
        Inflate = "inflate",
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
        /// The strength of a white glint, where the surface mirrors the light. Over 1, the glint has a solid core.
        specular(number): Number<0, 100> = "0",
        /// How tight that glint is, from 1 to 1000: the exponent of Blinn-Phong shading.
        shininess(number): Number<1, 1000> = "40",
        /// A paint that the surface mirrors, as a matcap. A slope that faces up shows the paint's top, and level ground its middle.
        environment(into Paint): Environment,
        /// How much of the content the environment hides, from 0 to 1.
        environment_opacity(number): Fraction = "1",
    }
}

/// One side of a bevel, once it is lit.
struct LitSlope {
    side: Side,
    /// The light runs from −255 in full shadow to 255 in full light.
    light: Field,
    /// A bevel that shines has these.
    normals: Option<Normals>,
}

impl Params {
    fn is_smooth(&self) -> bool {
        self.profile == BevelProfile::Smooth
    }

    fn is_inflated(&self) -> bool {
        self.profile == BevelProfile::Inflate
    }

    /// Tells whether the bevel has a specular highlight or an environment.
    fn shines(&self) -> bool {
        self.specular > 0.0 || self.environment.is_some()
    }

    /// Returns where the slope lies. An inflated shape has none outside its edge.
    fn style(&self) -> BevelStyle {
        if self.is_inflated() && self.style != BevelStyle::Stroke { BevelStyle::Inner } else { self.style }
    }

    /// Returns the blur of the light, which `soften` asks for.
    fn softening(&self) -> Blur {
        Blur::new(self.soften)
    }

    /// Returns how many pixels beyond the shape a slope may show.
    fn foot(&self) -> f64 {
        self.blur().radius() + self.distance_depth() + self.creases().spread() + self.softening().radius()
    }

    /// Lists each side of the edge that has a slope, with 1 if that rises towards the inside and −1 if it falls.
    fn slopes(&self) -> &'static [(Side, f64)] {
        match self.style() {
            BevelStyle::Inner => &[(Side::Inside, 1.0)],
            BevelStyle::Outer => &[(Side::Outside, 1.0)],
            BevelStyle::Emboss | BevelStyle::Stroke => &[(Side::Both, 1.0)],
            BevelStyle::Pillow => &[(Side::Inside, 1.0), (Side::Outside, -1.0)],
        }
    }

    fn light(&self) -> Light<'_> {
        Light { angle: self.angle, altitude: self.altitude, gloss: self.contour.as_ref() }
    }

    /// Returns what turns a height into the coverage of the slope's foot, in levels.
    fn foot_per_rise(&self) -> f32 {
        255.0 * if self.is_smooth() { SMOOTH_FOOT_STEEPNESS } else { FACET_FOOT_STEEPNESS }
    }

    /// Adds the normals in `region` to a slope's `light`, if the bevel needs them.
    fn lit_slope(&self, side: Side, light: Field, relief: &Relief<'_>, region: Region) -> LitSlope {
        let normals = self.shines().then(|| Normals::new(relief, self.softening().magnified(), region));
        LitSlope { side, light, normals }
    }

    /// Lights each slope in `region`.
    fn lighting(
        &self,
        heights: &Heights,
        context: &EffectContext<'_>,
        region: Region,
    ) -> Result<Vec<LitSlope>> {
        if self.soften > 0.0 || self.edge_contour.is_some() || self.texture.is_some() {
            return self.detailed_lighting(heights, context, region);
        }
        let edge_height = (heights.low + heights.high) / 2.0;
        let light_slope = |&(side, sign): &(Side, f64)| {
            let relief =
                Relief { heights: &heights.field, scale: heights.pixels_per_unit * self.depth * sign };
            self.lit_slope(side, self.light().on(&relief, edge_height, side, region), &relief, region)
        };
        Ok(self.slopes().iter().map(light_slope).collect())
    }

    /// Does as `lighting`, in the longer way that `soften`, `edge_contour` and `texture` need.
    fn detailed_lighting(
        &self,
        heights: &Heights,
        context: &EffectContext<'_>,
        region: Region,
    ) -> Result<Vec<LitSlope>> {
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
                let per_rise = self.foot_per_rise();
                levels = levels
                    .zip(&rise, region, move |level, rise| min(level.abs(), rise * per_rise).copysign(level));
            }
            lighting.push(self.lit_slope(side, levels, &relief, region));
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
            let luma = context.input.paints.source(texture, region)?.luma(region);
            let per_level = self.texture_depth as f32 / 255.0;
            heights = heights.zip(&luma, region, move |height, luma: f32| height + luma * per_level);
        }
        Ok(heights)
    }

    /// Returns what the outer strokes add to the shape, as far as the light in `region` depends on that.
    fn stroke_band(&self, context: &EffectContext<'_>, region: Region) -> Result<Arc<Coverage>> {
        let region =
            self.input_region(region, &context.bounds).inflate(2.0).intersect(context.bounds.stroked);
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
        let for_normals = if self.shines() { 1.0 } else { 0.0 };
        Reach {
            radius: blur.radius()
                + self.distance_depth()
                + self.creases().radius()
                + softening.radius()
                + for_normals,
            depth: self.distance_depth(),
            is_global: self.is_inflated(),
            ..Reach::default()
        }
    }

    fn input_region(&self, output: Region, bounds: &ShapeBounds) -> Region {
        // Each point of an inflated shape depends on all of it.
        if self.is_inflated() { output.union(bounds.stroked) } else { output.inflate(self.reach().radius) }
    }

    fn follows_edge(&self) -> bool {
        self.is_inflated() || self.distance_depth() > 0.0
    }

    fn paint_bounds(&self, bounds: &ShapeBounds) -> Region {
        match self.style() {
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
        let of_band = band.as_ref().map(|band| context.input.shape.with_pixels(band.clone()));
        let shape = of_band.as_ref().unwrap_or(&context.input.shape);
        // A slope is taken between each pixel's neighbours, and so is the turn of a normal.
        let lit = if self.shines() { region.inflate(1.0) } else { region };
        let needed = self.softening().magnified().needs(lit).inflate(1.0);
        shape.budget().limits().check_region("a mask", needed)?;
        let heights = self.heights(shape, needed)?;
        let paints = [(&self.shadow, self.shadow_blend, -1.0), (&self.highlight, self.highlight_blend, 1.0)];
        let mut ops = Vec::new();
        for LitSlope { side, light, normals } in self.lighting(&heights, context, lit)? {
            let [mirror, glint] = match &normals {
                Some(normals) => {
                    let mask = band.clone().or_else(|| self.shine_mask(&heights, side, region));
                    self.shine_ops((side, normals), mask, context, region)?
                }
                None => [None, None],
            };
            ops.extend(mirror);
            for (fill, blend, sign) in paints {
                // Rounding to a level turns the part with the other sign into 0.
                let mut mask = light.map(region, move |level| u8::from_float(level * sign));
                if let Some(band) = &band {
                    mask = multiply(&mask, band);
                }
                ops.push(context.paint_op(fill, side)?.blended(1.0, blend).masked(mask, MaskMode::Direct));
            }
            ops.extend(glint);
        }
        Ok(ops)
    }
}

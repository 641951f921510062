//! The shape as a height field, lit by Lambert's law.

use std::sync::Arc;

use super::context::{Bounds, EffectContext};
use super::contour::{Contour, Curve};
use super::declare::{Draw, Paints, Reach, effect};
use crate::budget::Cost;
use crate::cpu::simd::{max, min, vectorised};
use crate::error::Result;
use crate::geometry::{Region, direction};
use crate::keys::{Angle, Number, Radius, keywords};
use crate::mask::{Blur, Field, Sample};
use crate::paint::{Blend, Fill, MaskMode, Paint, PaintOp, Side};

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
    }
}

impl Params {
    /// On each side of the edge that has a slope.
    fn width(&self) -> f64 {
        match self.style {
            BevelStyle::Inner | BevelStyle::Outer => self.size,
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
    fn heights(&self, context: &EffectContext<'_>, region: Region) -> Result<(Field, f64)> {
        let (shape, width) = (&context.input.shape, self.width());
        if self.profile == BevelProfile::Smooth {
            return Ok((shape.soft(0.0, self.blur(), region)?, width / 255.0));
        }
        let (needed, per_width) = (self.blur().needs(region), 1.0 / width.max(1e-3) as f32);
        let roundness = f32::from(u8::from(self.profile == BevelProfile::Round));
        let heights: Field = shape.distance(needed, width)?.map(needed, move |distance| {
            let rise = min(max(-distance * per_width, -1.0), 1.0);
            rise + roundness * rise * (1.0 - rise.abs())
        });
        Ok((self.blur().apply(&heights, region), width))
    }

    /// What the height field holds at the shape's edge.
    fn edge_height(&self) -> f32 {
        if self.profile == BevelProfile::Smooth { 127.5 } else { 0.0 }
    }

    /// From -255 in full shadow to 255 in full light.
    fn lighting(&self, heights: &Field, steepness: f64, side: Side, region: Region) -> Field {
        let (light, elevation) = (direction(self.angle), direction(self.altitude));
        let (light_x, light_y, flat) =
            ((light.x * elevation.x) as f32, (light.y * elevation.x) as f32, elevation.y as f32);
        let (per_step, to_dark, to_light) =
            (steepness as f32 / 2.0, 255.0 / flat.max(1e-4), 255.0 / (1.0 - flat).max(1e-4));
        Field::from_rows(
            region,
            || (),
            |(), y, out| {
                let (above, here, below) =
                    (&heights.row(y - 1)[1..], heights.row(y), &heights.row(y + 1)[1..]);
                let around = above.iter().zip(below).zip(here.iter().zip(&here[2..]));
                vectorised!(out.iter_mut().zip(around).for_each(
                    move |(out, ((above, below), (left, right)))| {
                        let (slope_x, slope_y) = ((right - left) * per_step, (below - above) * per_step);
                        let lit = (slope_x * light_x + slope_y * light_y + flat)
                            / (slope_x * slope_x + slope_y * slope_y + 1.0).sqrt()
                            - flat;
                        *out = lit * if lit < 0.0 { to_dark } else { to_light };
                    }
                ));
                let Some(curve) = &self.contour else { return };
                for (x, out) in out.iter_mut().enumerate() {
                    let lit = curve.at(flat + *out / if *out < 0.0 { to_dark } else { to_light }) - flat;
                    // Level ground outside the shape is no part of the bevel, whatever the curve makes of its light.
                    let slope =
                        ((here[x + 2] - here[x]).abs() + (below[x] - above[x]).abs()) * per_step.abs();
                    let is_raised = side != Side::Outside && here[x + 1] > self.edge_height();
                    let weight = if is_raised || side == Side::Inside { 1.0 } else { min(slope * 8.0, 1.0) };
                    *out = weight * lit * if lit < 0.0 { to_dark } else { to_light };
                }
            },
        )
    }
}

impl Paints for Params {
    fn paints(&self) -> Vec<(Option<&Fill>, Blend)> {
        vec![(Some(&self.highlight), self.highlight_blend), (Some(&self.shadow), self.shadow_blend)]
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach {
            radius: self.blur().radius() + self.depth_read(),
            depth: self.depth_read(),
            ..Reach::default()
        }
    }

    fn paint_bounds(&self, bounds: &Bounds) -> Region {
        if self.style == BevelStyle::Inner {
            Region::EMPTY
        } else {
            bounds.fill.inflate(self.reach().radius + 1.0)
        }
    }

    fn cost(&self) -> Cost {
        Cost::new(if self.contour.is_some() { 20.0 } else { 10.0 }, 4.0, 12.0)
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let region = context.seen(self.paint_bounds(&context.bounds).union(context.bounds.fill));
        let (heights, unit) = self.heights(context, region.inflate(1.0))?;
        let slopes: &[_] = match self.style {
            BevelStyle::Inner => &[(Side::Inside, 1.0)],
            BevelStyle::Outer => &[(Side::Outside, 1.0)],
            BevelStyle::Emboss => &[(Side::Both, 1.0)],
            BevelStyle::Pillow => &[(Side::Inside, 1.0), (Side::Outside, -1.0)],
        };
        let mut ops = Vec::new();
        for &(side, sign) in slopes {
            let lighting = self.lighting(&heights, unit * self.depth * sign, side, region);
            for (fill, blend, sign) in
                [(&self.shadow, self.shadow_blend, -1.0), (&self.highlight, self.highlight_blend, 1.0)]
            {
                let mask = Arc::new(lighting.map(region, move |lit| u8::from_float(lit * sign)));
                ops.push(context.paint_op(fill, side)?.blended(1.0, blend).masked(mask, MaskMode::Direct));
            }
        }
        Ok(ops)
    }
}

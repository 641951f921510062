//! Drawing laid-out layers on a canvas.

use std::sync::Arc;

use super::content::Material;
use super::context::RenderContext;
use crate::display::{Content, Placed};
use crate::effect::EffectInput;
use crate::error::Result;
use crate::geometry::{Affine, Region};

use crate::mask::{Coverage, whole_if_small};
use crate::paint::{Blend, LayerOps, MaskMode, PaintContext, PaintOp, PaintSource, Rgba, Side, dissolves};
use crate::picture::Canvas;

impl RenderContext<'_> {
    pub fn draw(&self, layer: &Placed, canvas: &mut Canvas) -> Result<()> {
        if layer.passes_through() {
            return layer.layers().iter().try_for_each(|layer| self.draw(layer, canvas));
        }
        let mut draw = || {
            if let Some(color) = self.scrim_of(layer) {
                self.scrim(layer, color, canvas)?;
            }
            let visible = canvas.region().intersect(layer.settled.painted);
            if visible.is_empty() {
                return Ok(());
            }
            let layer_ops = match layer
                .kept
                .as_ref()
                .and_then(|kept| kept.get())
                .filter(|kept| kept.region.contains(visible))
            {
                Some(kept) => kept.clone(),
                None => Arc::new(self.layer_ops(layer, visible)?),
            };
            layer_ops.apply(canvas);
            layer.kept.iter().for_each(|kept| drop(kept.set(layer_ops.clone())));
            Ok(())
        };
        draw().map_err(|error| layer.path.blame(error))
    }

    pub fn scrim_of(&self, layer: &Placed) -> Option<Rgba> {
        self.scrims.iter().rfind(|(scrimmed, _)| std::ptr::eq(*scrimmed, layer)).map(|&(_, color)| color)
    }

    fn paints(&self, layer: &Placed) -> PaintContext<'_> {
        let frame = layer.lettering().and_then(|text| text.block.ink()).unwrap_or(layer.frame);
        PaintContext {
            frame,
            transform: layer.settled.transform,
            pictures: self.pictures,
            limits: self.limits,
        }
    }

    fn layer_ops(&self, layer: &Placed, visible: Region) -> Result<LayerOps> {
        let (effects, keys, paints, bounds) =
            (&layer.effects, &layer.keys, self.paints(layer), layer.settled.shape);
        let colored = effects.color_region(visible, bounds);
        self.limits.check_region("a mask", colored)?;
        let needed = effects.input_region(visible);
        let needed = needed.union(whole_if_small(needed, bounds));
        let Material { shape, source, fill, mut beneath } = self.material(layer, paints, needed, colored)?;
        let border = match (&layer.content, layer.in_box, self.canvas) {
            (Content::Picture(..), ..) | (_, None, None) => (layer.frame, paints.transform),
            (_, Some(area), _) if layer.lettering().is_some() => (area.size().to_rect(), paints.transform),
            (_, Some(area), _) => (area, paints.transform),
            (_, None, Some(canvas)) => (canvas, Affine::IDENTITY),
        };
        let input = EffectInput {
            shape: effects.prepare(shape, visible),
            content: source.clone(),
            fill,
            paints,
            border,
            visible,
        };
        let (shape, origin) = (input.shape.coverage(visible)?, (bounds.x0, bounds.y0));
        let mut content = PaintOp::new(source, Side::Inside).blended(keys.fill_opacity, keys.blend);
        if keys.blend != Blend::Dissolve {
            beneath.extend(effects.paint_ops(&input, bounds, content)?);
            return Ok(LayerOps {
                region: visible,
                shape,
                ops: beneath,
                opacity: keys.opacity as f32,
                origin,
            });
        }
        // Dissolving turns coverage and opacity alike into grain: each pixel is there in full, or not at all.
        let density = (keys.opacity * keys.fill_opacity / 255.0) as f32;
        let region = shape.region().intersect(visible);
        let grain = Coverage::from_rows(
            region,
            || (),
            |(), y, row| {
                for (x, out) in (region.x0..).zip(row) {
                    *out = if dissolves(x - origin.0, y - origin.1, f32::from(shape.get(x, y)) * density) {
                        0
                    } else {
                        255
                    };
                }
            },
        );
        if let PaintSource::Covered(patch) = &content.source {
            content.source = PaintSource::Pixels(patch.opaque());
        }
        beneath.extend(effects.paint_ops(&input, bounds, content.blended(1.0, Blend::Dissolve))?);
        beneath
            .iter_mut()
            .filter(|op| op.blend != Blend::Dissolve)
            .for_each(|op| op.opacity *= keys.opacity as f32);
        Ok(LayerOps { region: visible, shape: Arc::new(grain), ops: beneath, opacity: 1.0, origin })
    }

    fn scrim(&self, layer: &Placed, color: Rgba, canvas: &mut Canvas) -> Result<()> {
        let Some((spread, blur)) = layer.lettering().and_then(|text| text.scrim()) else { return Ok(()) };
        let want = canvas.region().intersect(layer.bounds());
        let shape =
            self.material(layer, self.paints(layer), blur.needs(want).inflate(spread), Region::EMPTY)?.shape;
        LayerOps::of(
            want,
            vec![
                PaintOp::new(PaintSource::Solid(color), Side::Both)
                    .masked(shape.soft(spread, blur, want)?, MaskMode::Direct),
            ],
        )
        .apply(canvas);
        Ok(())
    }
}

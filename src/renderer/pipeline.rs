//! One scene from start to finish.

use std::sync::Arc;

use super::Renderer;
use super::frame_cache::{Base, FrameCache};
use super::rendered::Rendered;
use crate::display::Placed;
use crate::error::{Result, Under};
use crate::files::Access;
use crate::font::Fonts;
use crate::geometry::{Affine, Region, Vec2};
use crate::inspect::Contrast;
use crate::inspect::Measurement;
use crate::inspect::{Findings, measure};
use crate::keys::Value;
use crate::layout::{Container, Layout};
use crate::paint::{Fill, LayerOps, PaintContext, PaintOp, PaintSource, Side, pixel};
use crate::picture::{Canvas, Patch, Picture};
use crate::render::RenderContext;
use crate::scene::{Scene, with_styles};
use crate::tree::Tree;

/// Halvings in the search for the lightest scrim that is enough.
const SCRIM_STEPS: usize = 7;

/// A scene that has been laid out.
#[derive(Clone)]
struct Composition<'a> {
    region: Region,
    fixed: bool,
    /// Round what is painted, on an automatic canvas.
    padding: Vec2,
    background: Option<Fill>,
    layers: Vec<Arc<Placed>>,
    /// Pixels to draw on, in place of a clear canvas.
    underlay: Option<&'a Picture>,
    reuse: Option<&'a FrameCache>,
}

impl Renderer {
    pub(crate) fn draw(
        &self,
        scene: &Scene,
        underlay: Option<&Picture>,
        reuse: Option<&FrameCache>,
    ) -> Result<Rendered> {
        let access = &Access::recording(&self.policy);
        let styled = with_styles(&scene.0, access, &self.limits).map_err(|error| scene.0.locate(error))?;
        let finished =
            self.lay_out(&styled, access, underlay, reuse).and_then(|composition| self.finish(&composition));
        let mut rendered = finished.map_err(|error| styled.locate(error))?;
        let named = access.inputs().into_iter().map(|stamp| stamp.path);
        rendered.inputs = scene.0.file.iter().map(|file| file.to_path_buf()).chain(named).collect();
        rendered.tolerate(rendered.warnings()).map(|()| rendered)
    }

    fn lay_out<'a>(
        &self,
        scene: &Value,
        access: &Access,
        underlay: Option<&'a Picture>,
        reuse: Option<&'a FrameCache>,
    ) -> Result<Composition<'a>> {
        let size = underlay.map(|picture| picture.region().rect().size());
        let tree = Tree::read(scene, size, access, &self.pictures, &self.limits)?;
        let mut fonts = Fonts::new(&self.library, access, &self.limits, tree.system_fonts);
        for (index, path) in tree.fonts.iter().enumerate() {
            fonts.load(path).under(index).under("fonts")?;
        }
        let (whole, padding, container) = (tree.canvas, tree.padding, Container::canvas(&tree));
        let layout = Layout { fonts: &fonts, limits: &self.limits, scale: tree.scale };
        let place = |(index, node)| {
            let lay_out = || {
                let frame = layout.frame(node, &container)?;
                Placed::new(frame, Affine::IDENTITY, Vec2::ZERO, whole.map(Region::around), &self.limits)
            };
            match reuse {
                Some(reuse) => reuse.layer(index, whole.unwrap_or_default().area() as usize, lay_out),
                None => lay_out().map(Arc::new),
            }
        };
        let layers: Vec<_> = tree.layers.iter().enumerate().map(place).collect::<Result<_>>()?;

        let region = whole.map_or_else(|| wrapping(&layers, padding, &|_| false), Region::around);
        let region = if region.is_empty() { Region::sized(1, 1) } else { region };
        self.limits.check_region("a canvas", region).under("canvas")?;
        Ok(Composition {
            region,
            fixed: whole.is_some(),
            padding,
            background: tree.background,
            layers,
            underlay,
            reuse,
        })
    }

    fn finish(&self, scene: &Composition<'_>) -> Result<Rendered> {
        let mut context = RenderContext {
            pictures: &self.pictures,
            limits: &self.limits,
            canvas: scene.fixed.then(|| scene.region.rect()),
            scrims: Vec::new(),
        };
        let mut picture = scene.paint(&context, scene.region)?;
        for layer in scene.layers.iter().flat_map(|layer| layer.with_descendants()) {
            let Some(wanted) = layer.lettering().and_then(|text| text.min_contrast) else { continue };
            let Some(found) = Contrast::of(layer, &picture)?.filter(|found| found.contrast < wanted) else {
                continue;
            };
            let scrim = |strength: f32| (layer, found.scrim_color(wanted).map(|channel| channel * strength));
            let (mut too_light, mut enough) = (0.0, 1.0);
            for _ in 0..SCRIM_STEPS {
                let strength = f32::midpoint(too_light, enough);
                context.scrims.push(scrim(strength));
                let trial = scene.paint(&context, layer.bounds().intersect(scene.region))?;
                context.scrims.pop();
                *if Contrast::of(layer, &trial)?.is_some_and(|now| now.contrast >= wanted) {
                    &mut enough
                } else {
                    &mut too_light
                } = strength;
            }
            context.scrims.push(scrim(enough));
            picture = scene.paint(&context, scene.region)?;
        }
        // Only now is it known which scrims an automatic canvas must hold.
        if !scene.fixed && !context.scrims.is_empty() {
            let region = wrapping(&scene.layers, scene.padding, &|layer| context.scrim_of(layer).is_some())
                .union(scene.region);
            if region != scene.region {
                self.limits.check_region("a canvas", region).under("canvas")?;
                return self.finish(&Composition { region, ..scene.clone() });
            }
        }
        let mut findings = Findings::default();
        let layers = scene
            .layers
            .iter()
            .map(|layer| measure(layer, &context, &picture, &mut findings))
            .collect::<Result<_>>()?;
        let Findings { warnings, on_white } = findings;
        let measurement =
            Measurement { canvas: (picture.picture.width(), picture.picture.height()), layers, warnings };
        Ok(Rendered {
            picture: picture.picture,
            measurement,
            on_white,
            inputs: Vec::new(),
            strict: self.strict,
        })
    }
}

impl Composition<'_> {
    fn paint(&self, context: &RenderContext<'_>, region: Region) -> Result<Patch> {
        let with_layers = |mut canvas: Canvas, layers: &[Arc<Placed>]| {
            layers.iter().try_for_each(|layer| context.draw(layer, &mut canvas)).map(|()| canvas.finish())
        };
        let Some((reuse, count)) = self.reuse.and_then(|reuse| Some((reuse, reuse.in_base(&self.layers)?)))
        else {
            return with_layers(self.backdrop(context, region)?, &self.layers);
        };
        let (fixed, own) = self.layers.split_at(count);
        if reuse.base.get().is_none() {
            let _ = reuse.base.set(match self.background_source(context)? {
                PaintSource::Solid(color) if fixed.is_empty() => Base::Plain(pixel(color)),
                source => Base::Drawn(with_layers(source.to_canvas(self.region), fixed)?),
            });
        }
        let picture = with_layers(reuse.canvas(region), own)?;
        reuse.remember(&picture, bounds_of(own));
        Ok(picture)
    }

    fn background_source(&self, context: &RenderContext<'_>) -> Result<PaintSource> {
        let paints = PaintContext {
            frame: self.region.rect(),
            transform: Affine::IDENTITY,
            pictures: context.pictures,
            limits: context.limits,
        };
        self.background
            .as_ref()
            .map_or(Ok(PaintSource::Solid([0.0; 4])), |fill| paints.source(fill, self.region))
            .under("background")
    }

    fn backdrop(&self, context: &RenderContext<'_>, region: Region) -> Result<Canvas> {
        let source = self.background_source(context)?;
        let Some(underlay) = self.underlay else { return Ok(source.to_canvas(region)) };
        let mut canvas = Patch::at(0, 0, underlay.clone()).copy(region);
        LayerOps::of(region, vec![PaintOp::new(source, Side::Both)]).apply(&mut canvas);
        Ok(canvas)
    }
}

fn bounds_of(layers: &[Arc<Placed>]) -> Region {
    layers.iter().map(|layer| layer.bounds()).fold(Region::EMPTY, Region::union)
}

/// The automatic canvas for these layers.
fn wrapping(layers: &[Arc<Placed>], padding: Vec2, has_scrim: &dyn Fn(&Placed) -> bool) -> Region {
    let painted = layers.iter().map(|layer| layer.bounds_with(has_scrim)).fold(Region::EMPTY, Region::union);
    Region::around(painted.rect().inflate(padding.x, padding.y))
}

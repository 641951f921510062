//! One scene from start to finish.

use std::sync::Arc;

use super::artist::Artist;
use super::layout::{Layout, Surroundings};
use super::legibility::{Legibility, READABLE};
use super::placed::Placed;
use super::renderer::Renderer;
use super::report::{LayerMeasurement, LineMeasurement, Measurement, Rendered};
use super::reuse::{Base, Reuse};
use crate::error::{Error, ErrorKind, Result, Under};
use crate::font::Fonts;
use crate::geometry::{Affine, Rect, Region, Vec2};
use crate::keys::{Reader, Value};
use crate::paint::{Coat, Coating, Fill, Ink, Painter, Side, pixel};
use crate::picture::{Canvas, Patch, Picture};
use crate::scene::{Scene, SceneKeys, with_styles};
use crate::warning::{Warning, WarningKind};

/// Halvings in the search for the lightest scrim that is enough.
const SCRIM_STEPS: usize = 7;

/// A scene that has been laid out.
struct Composition<'a> {
    region: Region,
    fixed: bool,
    background: Option<Fill>,
    layers: Vec<Arc<Placed>>,
    /// Pixels to draw on, in place of a clear canvas.
    underlay: Option<&'a Picture>,
    reuse: Option<&'a Reuse>,
}

impl Renderer {
    pub(crate) fn draw(
        &self,
        scene: &Scene,
        underlay: Option<&Picture>,
        reuse: Option<&Reuse>,
    ) -> Result<Rendered> {
        let styled =
            with_styles(&scene.0, &self.access, &self.limits).map_err(|error| scene.0.locate(error))?;
        let finished =
            self.lay_out(&styled, underlay, reuse).and_then(|composition| self.finish(&composition));
        let rendered = finished.map_err(|error| styled.locate(error))?;
        match rendered.warnings() {
            warnings @ [_, ..] if self.strict => {
                let listed: Vec<_> = warnings.iter().map(Warning::to_string).collect();
                Err(Error::new(ErrorKind::Warning, listed.join("; ")))
            }
            _ => Ok(rendered),
        }
    }

    fn lay_out<'a>(
        &self,
        scene: &Value,
        underlay: Option<&'a Picture>,
        reuse: Option<&'a Reuse>,
    ) -> Result<Composition<'a>> {
        let mut reader = Reader {
            limits: &self.limits,
            access: &self.access,
            pictures: &self.pictures,
            scale: 1.0,
            em: None,
            canvas: None,
        };
        let keys = SceneKeys::read_into(scene, &mut reader)?;
        if let Some(size) = underlay.map(|picture| picture.region().rect().size())
            && reader.canvas.replace(size).is_some_and(|canvas| canvas != size)
        {
            return Err(Error::invalid(format!(
                "the picture to draw on is {} × {}; leave out the canvas",
                size.width, size.height
            ))
            .under("canvas"));
        }
        let mut fonts = Fonts::new(&self.library, &self.access, &self.limits, keys.system_fonts);
        for (index, path) in keys.fonts.iter().flatten().enumerate() {
            fonts.load(&path.resolve(path.text().unwrap_or_default())).under(index).under("fonts")?;
        }

        let whole = reader.canvas.map(|size| size.to_rect());
        // The default padding must leave room on a small canvas.
        let most = if scene.get("padding").is_some() { 0.499 } else { 1.0 / 3.0 };
        let inset = |whole: Rect| {
            whole.inflate(
                -keys.padding.x.min(whole.width() * most),
                -keys.padding.y.min(whole.height() * most),
            )
        };
        let text_box = whole.map(inset);
        let around = Surroundings {
            text_box,
            margin: text_box.map(|inner| inner.x0.min(inner.y0) / 2.0),
            ..Surroundings::of(whole)
        };
        let layout = Layout { reader, fonts: &fonts };
        let place = |(index, layer): (usize, &Value)| {
            let lay_out = || {
                let mut placed = layout.layer(&[], index, layer, &around)?;
                placed.settle(Affine::IDENTITY, Vec2::ZERO);
                Ok(placed)
            };
            match reuse {
                Some(reuse) => reuse.layer(index, whole.unwrap_or_default().area() as usize, lay_out),
                None => lay_out().map(Arc::new),
            }
        };
        let layers = scene.get("layers").map_or(Ok(&[][..]), Value::items).under("layers")?;
        let layers: Vec<_> = layers.iter().enumerate().map(place).collect::<Result<_>>()?;

        let painted = bounds_of(&layers);
        let padding = keys.padding.round();
        let region = Region::around(whole.unwrap_or(painted.rect().inflate(padding.x, padding.y)));
        let region = if region.is_empty() { Region::sized(1, 1) } else { region };
        self.limits.check_region("a canvas", region).under("canvas")?;
        Ok(Composition {
            region,
            fixed: whole.is_some(),
            background: keys.background,
            layers,
            underlay,
            reuse,
        })
    }

    fn finish(&self, scene: &Composition<'_>) -> Result<Rendered> {
        let mut artist = Artist {
            pictures: &self.pictures,
            limits: &self.limits,
            canvas: scene.fixed.then(|| scene.region.rect()),
            scrims: Vec::new(),
        };
        let mut picture = scene.paint(&artist, scene.region)?;
        for layer in scene.layers.iter().flat_map(|layer| layer.with_descendants()) {
            let Some(wanted) = layer.lettering().and_then(|text| text.min_contrast) else { continue };
            let Some(found) = Legibility::of(layer, &picture)?.filter(|found| found.contrast < wanted) else {
                continue;
            };
            let scrim = |strength: f32| (layer, found.scrim_color(wanted).map(|channel| channel * strength));
            let (mut too_light, mut enough) = (0.0, 1.0);
            for _ in 0..SCRIM_STEPS {
                let strength = f32::midpoint(too_light, enough);
                artist.scrims.push(scrim(strength));
                let trial = scene.paint(&artist, layer.bounds().intersect(scene.region))?;
                artist.scrims.pop();
                *if Legibility::of(layer, &trial)?.is_some_and(|now| now.contrast >= wanted) {
                    &mut enough
                } else {
                    &mut too_light
                } = strength;
            }
            artist.scrims.push(scrim(enough));
            picture = scene.paint(&artist, scene.region)?;
        }
        let mut warnings = Vec::new();
        let layers = scene
            .layers
            .iter()
            .map(|layer| measure(layer, &picture, &mut warnings))
            .collect::<Result<_>>()?;
        let measurement =
            Measurement { canvas: (picture.picture.width(), picture.picture.height()), layers, warnings };
        Ok(Rendered { picture: picture.picture, measurement })
    }
}

impl Composition<'_> {
    fn paint(&self, artist: &Artist<'_>, region: Region) -> Result<Patch> {
        let with_layers = |mut canvas: Canvas, layers: &[Arc<Placed>]| {
            layers.iter().try_for_each(|layer| artist.draw(layer, &mut canvas)).map(|()| canvas.finish())
        };
        let Some((reuse, count)) = self.reuse.and_then(|reuse| Some((reuse, reuse.in_base(&self.layers)?)))
        else {
            return with_layers(self.backdrop(artist, region)?, &self.layers);
        };
        let (fixed, own) = self.layers.split_at(count);
        if reuse.base.get().is_none() {
            let _ = reuse.base.set(match self.background_ink(artist)? {
                Ink::Solid(color) if fixed.is_empty() => Base::Plain(pixel(color)),
                ink => Base::Drawn(with_layers(ink.spread(self.region), fixed)?),
            });
        }
        let picture = with_layers(reuse.canvas(region), own)?;
        reuse.remember(&picture, bounds_of(own));
        Ok(picture)
    }

    fn background_ink(&self, artist: &Artist<'_>) -> Result<Ink> {
        let painter = Painter {
            frame: self.region.rect(),
            transform: Affine::IDENTITY,
            pictures: artist.pictures,
            limits: artist.limits,
        };
        self.background
            .as_ref()
            .map_or(Ok(Ink::Solid([0.0; 4])), |fill| painter.ink(fill, self.region))
            .under("background")
    }

    fn backdrop(&self, artist: &Artist<'_>, region: Region) -> Result<Canvas> {
        let ink = self.background_ink(artist)?;
        let Some(underlay) = self.underlay else { return Ok(ink.spread(region)) };
        let mut canvas = Patch::at(0, 0, underlay.clone()).copy(region);
        Coating::of(region, vec![Coat::new(ink, Side::Both)]).apply(&mut canvas);
        Ok(canvas)
    }
}

fn bounds_of(layers: &[Arc<Placed>]) -> Region {
    layers.iter().map(|layer| layer.bounds()).fold(Region::EMPTY, Region::union)
}

fn measure(layer: &Placed, picture: &Patch, warnings: &mut Vec<Warning>) -> Result<LayerMeasurement> {
    let (corner, bounds) = (picture.region.rect().origin().to_vec2(), layer.bounds());
    let bounds = bounds.shift(-corner);
    let mut measurement = LayerMeasurement {
        bounds: [bounds.x0, bounds.y0, bounds.width() as i32, bounds.height() as i32],
        ..Default::default()
    };
    measurement.layers =
        layer.layers().iter().map(|layer| measure(layer, picture, warnings)).collect::<Result<_>>()?;
    let canvas = picture.region.inflate(1.0);
    if layer.centred_picture && !canvas.contains(layer.settled.shape) {
        let message = "the picture is larger than the canvas, and is cropped. Give it a box or a fit";
        warnings.push(Warning::new(WarningKind::OffCanvas, message).about(&layer.steps));
    }
    let Some(text) = layer.lettering() else { return Ok(measurement) };

    let tidy = |number: f64| (number * 1000.0).round() / 1000.0;
    let lines = text.block.lines().map(|(text, start, width)| {
        let start = start + layer.settled.shift - corner;
        LineMeasurement { text, x: tidy(start.x), baseline: tidy(start.y), width: tidy(width) }
    });
    measurement.lines = lines.collect();
    measurement.size = Some(text.block.size());
    measurement.fonts = text.block.fonts();
    let contrast = Legibility::of(layer, picture)?.map(|found| found.contrast);
    measurement.contrast = contrast.map(|contrast| (contrast * 100.0).round() / 100.0);

    let mut own = text.block.warnings().to_vec();
    if let Some(contrast) = contrast.filter(|&contrast| contrast < text.min_contrast.unwrap_or(READABLE)) {
        let advice = match text.min_contrast {
            Some(wanted) => format!("no scrim brings it to {wanted}. Use a lighter or darker fill"),
            None => "it is hard to read. Change its fill, add a stroke, or set min_contrast".into(),
        };
        own.push(Warning::new(
            WarningKind::LowContrast,
            format!("the text's contrast is only {contrast:.2} to 1, and {advice}"),
        ));
    }
    // A box that itself leaves the canvas says that the text is meant to, as long as some of it shows.
    let meant = layer.in_box.is_some_and(|area| !canvas.contains(Region::around(area)))
        && !canvas.intersect(layer.settled.shape).is_empty();
    if !canvas.contains(layer.settled.shape)
        && !meant
        && own.iter().all(|warning| warning.kind() != WarningKind::Overflow)
    {
        own.push(Warning::new(
            WarningKind::OffCanvas,
            "the text runs off the canvas. Move it, or give it a box on the canvas to fit",
        ));
    }
    warnings.extend(own.into_iter().map(|warning| warning.about(&layer.steps)));
    Ok(measurement)
}

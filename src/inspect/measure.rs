//! Measures each layer of a finished picture, and warns of text that is cut off or hard to read.

use std::cell::OnceCell;

use super::contrast::{Contrast, MIN_READABLE_RATIO};
use super::hidden::Hidden;
use super::measurement::{LayerMeasurement, LineMeasurement, Measurement, WordMeasurement};
use super::probe::Probe;
use super::scrim::Scrims;
use super::scrim_order::PaintOrder;
use crate::display::{DisplayList, LayerRecord, Run, TextInfo};
use crate::error::Result;
use crate::geometry::{Region, Vec2};
use crate::picture::Patch;
use crate::render::RenderContext;
use crate::text::Extract;
use crate::warning::{Warning, WarningKind};

/// Text of fewer pixels to the em has stems that fill no pixel, and is always read with care.
const MIN_SOLID_SIZE: f64 = 16.0;

/// All that is learnt from a finished picture.
pub(crate) struct Findings {
    pub measurement: Measurement,
    /// These further warnings hold only once transparency has become white, as it does in a JPEG.
    pub on_white: Vec<Warning>,
}

impl Findings {
    /// Puts the `earlier` warnings, which concern no layer, before the others.
    pub fn after(mut self, earlier: Vec<Warning>) -> Self {
        self.measurement.warnings.splice(..0, earlier);
        self
    }

    /// Drops the warnings of these kinds.
    pub fn without(mut self, kinds: &[WarningKind]) -> Self {
        for warnings in [&mut self.measurement.warnings, &mut self.on_white] {
            warnings.retain(|warning| !kinds.contains(&warning.kind()));
        }
        self
    }
}

pub(crate) fn measure(
    list: &DisplayList,
    scrims: &Scrims,
    picture: &Patch,
    context: &RenderContext<'_>,
) -> Result<Findings> {
    let order = OnceCell::new();
    let has_behind = list.items.iter().any(|item| item.any(&|item| item.behind.is_some()));
    let mut inspector = Inspector {
        list,
        order,
        has_behind,
        context,
        scrims,
        picture,
        warnings: Vec::new(),
        on_white: Vec::new(),
    };
    let layers =
        list.records.iter().map(|layer| inspector.layer(layer, Showing::Whole)).collect::<Result<_>>()?;
    let Inspector { warnings, on_white, .. } = inspector;
    let canvas = (picture.picture.width(), picture.picture.height());
    Ok(Findings { measurement: Measurement { canvas, layers, warnings }, on_white })
}

/// Walks through the layers, and collects their warnings on the way.
struct Inspector<'a> {
    list: &'a DisplayList,
    /// The order is worked out only if some text is read with care, or may be behind a subject.
    order: OnceCell<PaintOrder<'a>>,
    has_behind: bool,
    context: &'a RenderContext<'a>,
    scrims: &'a Scrims,
    picture: &'a Patch,
    warnings: Vec<Warning>,
    on_white: Vec<Warning>,
}

/// How much of a layer is meant to be seen. A layer gets no warning for hiding what it is meant to hide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Showing {
    Nothing,
    /// The layer is masked or clipped.
    Part,
    Whole,
}

impl Showing {
    fn of(layer: &LayerRecord) -> Self {
        let item = &layer.item;
        let paints_nothing = |run: &Run| {
            run.fill_opacity.unwrap_or(item.compositing.fill_opacity) == 0.0
                && run.whole.styling.effects.is_empty()
        };
        let is_clear_text = layer.text.is_some() && item.runs().iter().all(paints_nothing);
        if item.compositing.opacity == 0.0 || is_clear_text {
            Self::Nothing
        } else if layer.is_clipped || item.mask.is_some() {
            Self::Part
        } else {
            Self::Whole
        }
    }
}

impl<'a> Inspector<'a> {
    fn order(&self) -> &PaintOrder<'a> {
        self.order.get_or_init(|| PaintOrder::new(&self.list.items, &self.list.texts()))
    }

    fn layer(&mut self, layer: &LayerRecord, of_group: Showing) -> Result<LayerMeasurement> {
        let item = &layer.item;
        let showing = Showing::of(layer).min(of_group);
        // An automatic canvas need not start at the origin, but measurements count from the picture's corner.
        let corner = self.picture.region.rect().origin().to_vec2();
        // An adjustment with no box reaches everywhere, and is reported as the canvas.
        let painted =
            if item.bounds.paint == Region::EVERYWHERE { self.picture.region } else { item.bounds.paint };
        let bounds = painted.union(self.scrims.bounds_within(item)).shift(-corner);
        let mut measurement = LayerMeasurement {
            name: item.path.name().map(str::to_owned),
            bounds: [bounds.x0, bounds.y0, bounds.width() as i32, bounds.height() as i32],
            size: layer.stored_text_size,
            layers: layer.layers.iter().map(|child| self.layer(child, showing)).collect::<Result<_>>()?,
            ..Default::default()
        };
        let off_canvas = if showing == Showing::Whole { self.off_canvas(layer)? } else { None };
        let warnings = layer.warnings.iter().cloned().chain(off_canvas);
        self.warnings.extend(warnings.map(|warning| item.path.warn(warning)));
        let Some(text) = &layer.text else { return Ok(measurement) };

        measurement.lines = measure_lines(text, corner);
        measurement.words = text.words.iter().map(|word| measure_extract(None, word, corner)).collect();
        measurement.spans =
            text.spans.iter().map(|(name, span)| measure_extract(Some(name.clone()), span, corner)).collect();
        measurement.size = Some(text.size);
        measurement.fonts = text.fonts.clone();
        if showing == Showing::Nothing || !item.bounds.shape.overlaps(self.picture.region) {
            return Ok(measurement);
        }
        let hidden = self.hidden(layer, text)?;
        let (probe, contrast) = self.contrast(layer, text, &hidden)?;
        if let Some(warning) = hidden.warning() {
            self.warnings.push(item.path.warn(warning));
            // Too little of the text shows to have a contrast.
            if probe.is_hidden {
                return Ok(measurement);
            }
        }
        measurement.contrast = contrast.map(|contrast| (contrast * 100.0).round() / 100.0);
        if showing == Showing::Whole || text.min_contrast.is_some() {
            self.check_contrast(layer, text, &probe, contrast);
        }
        Ok(measurement)
    }

    fn hidden(&self, layer: &LayerRecord, text: &TextInfo) -> Result<Hidden> {
        let index = self.has_behind.then(|| self.order().index_of(layer)).flatten();
        match index.and_then(|index| self.order().behind(index)) {
            Some(subjects) => Hidden::of(&layer.item, text, subjects, self.picture.region, self.context),
            None => Ok(Hidden::default()),
        }
    }

    /// Returns a text's contrast, and the probe that read it. A quick reading will do for large text that reads well.
    fn contrast(
        &self,
        layer: &LayerRecord,
        text: &TextInfo,
        hidden: &Hidden,
    ) -> Result<(Probe, Option<f64>)> {
        let read = |probe: Probe| {
            let ratio = Contrast::of(layer, &probe, self.picture).map(|found| found.ratio);
            (probe, ratio)
        };
        if text.size >= MIN_SOLID_SIZE && layer.scrim_shape().is_none() {
            let mut probe = Probe::quick(text)?;
            if !hidden.cover.region().is_empty() {
                probe.leave_out_hidden(&hidden.cover);
            }
            let (probe, ratio) = read(probe);
            if ratio.is_none_or(|ratio| ratio >= MIN_READABLE_RATIO) {
                return Ok((probe, ratio));
            }
        }
        self.careful_probe(layer, text).map(read)
    }

    fn careful_probe(&self, layer: &LayerRecord, text: &TextInfo) -> Result<Probe> {
        let order = self.order();
        let index = order.index_of(layer);
        let region = Probe::region(layer).intersect(self.picture.region);
        self.context.budget.draw(false, || {
            let cover = index.map(|index| order.cover(index, region, self.context)).transpose()?;
            Probe::careful(text, &cover.unwrap_or_default(), region)
        })
    }

    fn off_canvas(&self, layer: &LayerRecord) -> Result<Option<Warning>> {
        // Ink that leaves the canvas by a pixel or less is not worth a warning.
        let canvas = self.picture.region.inflate(1.0);
        let shape = layer.item.bounds.shape;
        // A box that itself leaves the canvas says that the text is meant to, as long as some of it shows.
        let is_meant = layer.place.own_box().is_some_and(|area| !canvas.contains(Region::around(area)))
            && !canvas.intersect(shape).is_empty();
        let overflows = layer.warnings.iter().any(|warning| warning.kind() == WarningKind::Overflow);
        if layer.is_unplaced_picture && !canvas.contains(shape) {
            let message = "the picture is larger than the canvas, and is cropped. Give it a box or a fit";
            return Ok(Some(Warning::new(WarningKind::OffCanvas, message)));
        }
        let Some(text) = layer.text.as_ref().filter(|_| !is_meant && !overflows) else { return Ok(None) };
        for run in layer.item.runs() {
            if run.is_cut_by(canvas, text.size, |glyph| self.context.color_glyph_ink(glyph))? {
                let message = "the text runs off the canvas. Move it, or give it a box on the canvas to fit";
                return Ok(Some(Warning::new(WarningKind::OffCanvas, message)));
            }
        }
        Ok(None)
    }

    /// `contrast` is the ratio in the picture as it is. Text on transparency has none, and is judged on white.
    fn check_contrast(&mut self, layer: &LayerRecord, text: &TextInfo, probe: &Probe, contrast: Option<f64>) {
        let min_ratio = text.min_contrast.unwrap_or(MIN_READABLE_RATIO);
        let warning = |message: String| layer.item.path.warn(Warning::new(WarningKind::LowContrast, message));
        if let Some(ratio) = contrast {
            if ratio < min_ratio {
                let advice = match text.min_contrast {
                    _ if probe.is_hidden => "later layers hide it. Move it, or list it after them".into(),
                    Some(wanted) => format!("no scrim brings it to {wanted}. Use a lighter or darker fill"),
                    None => "it is hard to read. Change its fill, add a stroke, or set min_contrast".into(),
                };
                self.warnings
                    .push(warning(format!("the text's contrast is only {ratio:.2} to 1, and {advice}")));
            }
        } else if let Some(Contrast { ratio, .. }) = Contrast::on_white(layer, probe, self.picture) {
            if layer.scrim_shape().is_some() {
                self.warnings.push(warning(
                    "min_contrast cannot be met on a see-through background. Set a background".into(),
                ));
            } else if ratio < min_ratio {
                self.on_white.push(warning(format!(
                    "JPEG makes transparency white, on which the text's contrast is only {ratio:.2} to 1. Set a background, or save as PNG"
                )));
            }
        }
    }
}

/// `corner` is where the picture starts on the canvas.
fn measure_lines(text: &TextInfo, corner: Vec2) -> Vec<LineMeasurement> {
    let lines = text.lines.iter().map(|line| {
        let start = line.start - corner;
        let [x, baseline, width] = [start.x, start.y, line.width].map(to_thousandths);
        LineMeasurement { text: line.text.clone(), x, baseline, width }
    });
    lines.collect()
}

/// Measures a word, or a span if there is a `name`.
fn measure_extract(name: Option<String>, extract: &Extract, corner: Vec2) -> WordMeasurement {
    let frame = extract.frame - corner;
    let rect = [frame.x0, frame.y0, frame.width(), frame.height()].map(to_thousandths);
    WordMeasurement { name, text: extract.text.clone(), line: extract.line, rect }
}

/// Rounds away the digits that are only the noise of floating-point sums.
fn to_thousandths(pixels: f64) -> f64 {
    (pixels * 1000.0).round() / 1000.0
}

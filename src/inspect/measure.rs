//! Measures each layer of a finished picture, and warns of text that is cut off or hard to read.

use super::contrast::{Contrast, MIN_READABLE_RATIO};
use super::measurement::{LayerMeasurement, LineMeasurement, Measurement, WordMeasurement};
use super::scrim::Scrims;
use crate::display::{DisplayList, LayerRecord, TextInfo};
use crate::error::Result;
use crate::geometry::{Region, Vec2};
use crate::picture::Patch;
use crate::text::Extract;
use crate::warning::{Warning, WarningKind};

/// All that is learnt from a finished picture.
pub(crate) struct Findings {
    pub measurement: Measurement,
    /// These further warnings hold only once transparency has become white, as it does in a JPEG.
    pub on_white: Vec<Warning>,
}

impl Findings {
    /// Drops the warnings of these kinds.
    pub fn without(mut self, kinds: &[WarningKind]) -> Self {
        for warnings in [&mut self.measurement.warnings, &mut self.on_white] {
            warnings.retain(|warning| !kinds.contains(&warning.kind()));
        }
        self
    }
}

pub(crate) fn measure(list: &DisplayList, scrims: &Scrims, picture: &Patch) -> Result<Findings> {
    let mut inspector = Inspector { scrims, picture, warnings: Vec::new(), on_white: Vec::new() };
    let layers = list.records.iter().map(|layer| inspector.layer(layer, false)).collect::<Result<_>>()?;
    let Inspector { warnings, on_white, .. } = inspector;
    let canvas = (picture.picture.width(), picture.picture.height());
    Ok(Findings { measurement: Measurement { canvas, layers, warnings }, on_white })
}

/// Walks through the layers, and collects their warnings on the way.
struct Inspector<'a> {
    scrims: &'a Scrims,
    picture: &'a Patch,
    warnings: Vec<Warning>,
    on_white: Vec<Warning>,
}

impl Inspector<'_> {
    fn layer(&mut self, layer: &LayerRecord, in_masked_group: bool) -> Result<LayerMeasurement> {
        let item = &layer.item;
        // A masked or clipped layer is meant to be hidden in part, and gets no warning for that.
        let is_masked = in_masked_group || layer.is_clipped || item.mask.is_some();
        // An automatic canvas need not start at the origin, but measurements count from the picture's corner.
        let corner = self.picture.region.rect().origin().to_vec2();
        let bounds = item.bounds.paint.union(self.scrims.bounds_within(item)).shift(-corner);
        let mut measurement = LayerMeasurement {
            name: item.path.name().map(str::to_owned),
            bounds: [bounds.x0, bounds.y0, bounds.width() as i32, bounds.height() as i32],
            size: layer.stored_text_size,
            layers: layer.layers.iter().map(|child| self.layer(child, is_masked)).collect::<Result<_>>()?,
            ..Default::default()
        };
        let off_canvas = self.off_canvas(layer)?.filter(|_| !is_masked);
        let warnings = layer.warnings.iter().cloned().chain(off_canvas);
        self.warnings.extend(warnings.map(|warning| item.path.warn(warning)));
        let Some(text) = &layer.text else { return Ok(measurement) };

        measurement.lines = measure_lines(text, corner);
        measurement.words = text.words.iter().map(|word| measure_extract(None, word, corner)).collect();
        measurement.spans =
            text.spans.iter().map(|(name, span)| measure_extract(Some(name.clone()), span, corner)).collect();
        measurement.size = Some(text.size);
        measurement.fonts = text.fonts.clone();
        let contrast = Contrast::of(layer, self.picture)?.map(|found| found.ratio);
        measurement.contrast = contrast.map(|contrast| (contrast * 100.0).round() / 100.0);
        if !is_masked || text.min_contrast.is_some() {
            self.check_contrast(layer, text, contrast)?;
        }
        Ok(measurement)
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
            if run.is_cut_by(canvas, text.size)? {
                let message = "the text runs off the canvas. Move it, or give it a box on the canvas to fit";
                return Ok(Some(Warning::new(WarningKind::OffCanvas, message)));
            }
        }
        Ok(None)
    }

    /// `contrast` is the ratio in the picture as it is. Text on transparency has none, and is judged on white.
    fn check_contrast(&mut self, layer: &LayerRecord, text: &TextInfo, contrast: Option<f64>) -> Result<()> {
        let min_ratio = text.min_contrast.unwrap_or(MIN_READABLE_RATIO);
        let warning = |message: String| layer.item.path.warn(Warning::new(WarningKind::LowContrast, message));
        if let Some(ratio) = contrast {
            if ratio < min_ratio {
                let advice = match text.min_contrast {
                    Some(wanted) => format!("no scrim brings it to {wanted}. Use a lighter or darker fill"),
                    None => "it is hard to read. Change its fill, add a stroke, or set min_contrast".into(),
                };
                self.warnings
                    .push(warning(format!("the text's contrast is only {ratio:.2} to 1, and {advice}")));
            }
        } else if let Some(Contrast { ratio, .. }) = Contrast::on_white(layer, self.picture)? {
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
        Ok(())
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

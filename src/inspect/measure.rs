//! What `measure` reports of each item, and what a person should look at.

use super::contrast::{Contrast, READABLE};
use super::measurement::{LayerMeasurement, LineMeasurement, Measurement, WordMeasurement};
use super::scrim::Scrims;
use crate::display::{DisplayList, LayerRecord, TextInfo};
use crate::error::Result;
use crate::geometry::Region;
use crate::picture::Patch;
use crate::text::Extract;
use crate::warning::{Warning, WarningKind};

pub(crate) struct Findings {
    pub measurement: Measurement,
    /// More warnings, which hold only once transparency has become white.
    pub on_white: Vec<Warning>,
}

impl Findings {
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
    let (Inspector { warnings, on_white, .. }, picture) = (inspector, &picture.picture);
    Ok(Findings {
        measurement: Measurement { canvas: (picture.width(), picture.height()), layers, warnings },
        on_white,
    })
}

struct Inspector<'a> {
    scrims: &'a Scrims,
    picture: &'a Patch,
    warnings: Vec<Warning>,
    on_white: Vec<Warning>,
}

impl Inspector<'_> {
    /// What is masked or clipped is meant to be hidden in part, and gets no warning for it.
    fn layer(&mut self, layer: &LayerRecord, in_masked_group: bool) -> Result<LayerMeasurement> {
        let item = &layer.item;
        let is_masked = in_masked_group || layer.is_clipped || item.mask.is_some();
        let corner = self.picture.region.rect().origin().to_vec2();
        let bounds = item.bounds.paint.union(self.scrims.bounds_within(item)).shift(-corner);
        let mut measurement = LayerMeasurement {
            name: item.path.name().map(str::to_owned),
            bounds: [bounds.x0, bounds.y0, bounds.width() as i32, bounds.height() as i32],
            size: layer.stored_text_size,
            layers: layer.layers.iter().map(|child| self.layer(child, is_masked)).collect::<Result<_>>()?,
            ..Default::default()
        };
        let own = layer.warnings.iter().cloned().chain(self.off_canvas(layer)?.filter(|_| !is_masked));
        self.warnings.extend(own.map(|warning| item.path.warn(warning)));
        let Some(text) = &layer.text else { return Ok(measurement) };

        let tidy = |number: f64| (number * 1000.0).round() / 1000.0;
        let lines = text.lines.iter().map(|line| {
            let start = line.start - corner;
            LineMeasurement {
                text: line.text.clone(),
                x: tidy(start.x),
                baseline: tidy(start.y),
                width: tidy(line.width),
            }
        });
        measurement.lines = lines.collect();
        let word = |name: Option<&String>, extract: &Extract| {
            let frame = extract.frame - corner;
            let rect = [frame.x0, frame.y0, frame.width(), frame.height()].map(tidy);
            WordMeasurement { name: name.cloned(), text: extract.text.clone(), line: extract.line, rect }
        };
        measurement.words = text.words.iter().map(|extract| word(None, extract)).collect();
        measurement.spans = text.spans.iter().map(|(name, extract)| word(Some(name), extract)).collect();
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
        let (canvas, shape) = (self.picture.region.inflate(1.0), layer.item.bounds.shape);
        // A box that itself leaves the canvas says that the text is meant to, as long as some of it shows.
        let meant = layer.place.own_box().is_some_and(|area| !canvas.contains(Region::around(area)))
            && !canvas.intersect(shape).is_empty();
        let overflows = layer.warnings.iter().any(|warning| warning.kind() == WarningKind::Overflow);
        if layer.is_unplaced_picture && !canvas.contains(shape) {
            let message = "the picture is larger than the canvas, and is cropped. Give it a box or a fit";
            return Ok(Some(Warning::new(WarningKind::OffCanvas, message)));
        }
        let Some(text) = layer.text.as_ref().filter(|_| !meant && !overflows) else { return Ok(None) };
        for run in layer.item.runs() {
            if run.is_cut_by(canvas, text.size)? {
                let message = "the text runs off the canvas. Move it, or give it a box on the canvas to fit";
                return Ok(Some(Warning::new(WarningKind::OffCanvas, message)));
            }
        }
        Ok(None)
    }

    /// `contrast` is that of the picture as it is.
    fn check_contrast(&mut self, layer: &LayerRecord, text: &TextInfo, contrast: Option<f64>) -> Result<()> {
        let too_low = |contrast: &f64| *contrast < text.min_contrast.unwrap_or(READABLE);
        let warning = |message: String| layer.item.path.warn(Warning::new(WarningKind::LowContrast, message));
        if let Some(contrast) = contrast {
            let advice = || match text.min_contrast {
                Some(wanted) => format!("no scrim brings it to {wanted}. Use a lighter or darker fill"),
                None => "it is hard to read. Change its fill, add a stroke, or set min_contrast".into(),
            };
            let message =
                |contrast| format!("the text's contrast is only {contrast:.2} to 1, and {}", advice());
            self.warnings.extend(Some(contrast).filter(too_low).map(message).map(warning));
        } else if let Some(Contrast { ratio, .. }) = Contrast::on_white(layer, self.picture)? {
            if layer.scrim_shape().is_some() {
                self.warnings.push(warning(
                    "min_contrast cannot be met on a see-through background. Set a background".into(),
                ));
            } else if too_low(&ratio) {
                self.on_white.push(warning(format!(
                    "JPEG makes transparency white, on which the text's contrast is only {ratio:.2} to 1. Set a background, or save as PNG"
                )));
            }
        }
        Ok(())
    }
}

//! Reading the finished picture for what `measure` reports, and for what a person should look at.

use super::contrast::{Contrast, READABLE};
use super::measurement::{LayerMeasurement, LineMeasurement};
use crate::display::{Lettering, Placed};
use crate::error::Result;
use crate::geometry::Region;
use crate::picture::Patch;
use crate::render::RenderContext;
use crate::warning::{Warning, WarningKind};

#[derive(Default)]
pub(crate) struct Findings {
    pub warnings: Vec<Warning>,
    /// More, which hold only once transparency has become white.
    pub on_white: Vec<Warning>,
}

pub(crate) fn measure(
    layer: &Placed,
    context: &RenderContext<'_>,
    picture: &Patch,
    findings: &mut Findings,
) -> Result<LayerMeasurement> {
    let corner = picture.region.rect().origin().to_vec2();
    let bounds = layer.bounds_with(&|layer| context.scrim_of(layer).is_some()).shift(-corner);
    let mut measurement = LayerMeasurement {
        bounds: [bounds.x0, bounds.y0, bounds.width() as i32, bounds.height() as i32],
        ..Default::default()
    };
    measurement.layers = layer
        .layers()
        .iter()
        .map(|layer| measure(layer, context, picture, findings))
        .collect::<Result<_>>()?;
    let canvas = picture.region.inflate(1.0);
    if layer.centred_picture && !canvas.contains(layer.settled.shape) {
        let message = "the picture is larger than the canvas, and is cropped. Give it a box or a fit";
        findings.warnings.push(Warning::new(WarningKind::OffCanvas, message).about(layer.path.steps()));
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
    let contrast = Contrast::of(layer, picture)?.map(|found| found.contrast);
    measurement.contrast = contrast.map(|contrast| (contrast * 100.0).round() / 100.0);

    let mut own = layer.warnings.clone();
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
    findings.warnings.extend(own.into_iter().map(|warning| warning.about(layer.path.steps())));
    check_contrast(layer, text, contrast, picture, findings)?;
    Ok(measurement)
}

/// `contrast` is that of the picture as it is.
fn check_contrast(
    layer: &Placed,
    text: &Lettering,
    contrast: Option<f64>,
    picture: &Patch,
    findings: &mut Findings,
) -> Result<()> {
    let too_low = |contrast: &f64| *contrast < text.min_contrast.unwrap_or(READABLE);
    let warning = |message: String| Warning::new(WarningKind::LowContrast, message).about(layer.path.steps());
    if let Some(contrast) = contrast {
        let advice = || match text.min_contrast {
            Some(wanted) => format!("no scrim brings it to {wanted}. Use a lighter or darker fill"),
            None => "it is hard to read. Change its fill, add a stroke, or set min_contrast".into(),
        };
        let message = |contrast| format!("the text's contrast is only {contrast:.2} to 1, and {}", advice());
        findings.warnings.extend(Some(contrast).filter(too_low).map(message).map(warning));
    } else if let Some(Contrast { contrast, .. }) = Contrast::on_white(layer, picture)? {
        if text.scrim().is_some() {
            findings.warnings.push(warning(
                "min_contrast cannot be met on a see-through background. Set a background".into(),
            ));
        } else if too_low(&contrast) {
            findings.on_white.push(warning(format!(
                "JPEG makes transparency white, on which the text's contrast is only {contrast:.2} to 1. Set a background, or save as PNG"
            )));
        }
    }
    Ok(())
}

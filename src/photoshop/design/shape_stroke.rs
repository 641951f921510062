//! The stroke of a shape layer, which follows the shape's path. It is not the Stroke effect of a layer style.

use i_overlay::core::overlay_rule::OverlayRule;
use kurbo::{Cap, Join, Shape as _, Stroke, StrokeOpts};

use super::document::PsdDocument;
use super::path::{VectorMask, polygon_path};
use super::shape::PERIMETER_ACCURACY;
use crate::budget::rates;
use crate::mask::{FLATNESS, Outline};
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Descriptor, DescriptorItem};
use crate::photoshop::model::{LayerBlending, rounded};
use crate::photoshop::style::blend_mode;

/// The shortest dash, in pixels. A dash of no length is a dot, which needs some length to give its caps a
/// direction.
const MIN_DASH: f64 = 0.01;
/// The longest dash, and the greatest offset of the dashes. A damaged file may give any number for either.
const MAX_DASH: f64 = 1e6;

pub(super) struct ShapeStroke {
    settings: Descriptor,
    /// The stroke's width in pixels, which is above 0.
    pub width: f64,
}

impl ShapeStroke {
    /// Returns `None` if the stroke is switched off, or has no width.
    pub fn new(settings: Descriptor) -> Option<Self> {
        const POINTS_PER_INCH: f64 = 72.0;
        let mut width = settings.number("strokeStyleLineWidth")?;
        if matches!(settings.get("strokeStyleLineWidth"), Some(DescriptorItem::Unit(unit, _)) if unit == b"#Pnt")
        {
            let pixels_per_inch = settings.number("strokeStyleResolution").unwrap_or(POINTS_PER_INCH);
            width = width * pixels_per_inch / POINTS_PER_INCH;
        }
        (settings.is_on("strokeEnabled") && width > 0.0).then_some(Self { settings, width })
    }

    /// Returns the settings of the stroke's colour, gradient or pattern.
    pub fn paint(&self) -> Option<&Descriptor> {
        self.settings.object("strokeStyleContent")
    }

    pub fn blending(&self) -> LayerBlending {
        LayerBlending {
            opacity: rounded(self.settings.fraction("strokeStyleOpacity", 1.0)),
            fill_opacity: 1.0,
            mode: self.settings.keyword("strokeStyleBlendMode").and_then(blend_mode).unwrap_or(Blend::Normal),
        }
    }

    /// Returns the band that the stroke covers along `path`. `inside` is the outline of what that path
    /// encloses.
    pub fn band(&self, path: &VectorMask, inside: &Outline, document: &PsdDocument<'_>) -> Result<Outline> {
        let centre_line = match &path.components[..] {
            [only] => only.path.clone(),
            _ => polygon_path(inside),
        };
        // A stroke on one side of the path is that half of a centred stroke which is twice as wide.
        let cut_to_side = match self.settings.keyword("strokeStyleLineAlignment") {
            Some("strokeStyleAlignInside") => Some(OverlayRule::Intersect),
            Some("strokeStyleAlignOutside") => Some(OverlayRule::Difference),
            _ => None,
        };
        let pen = self.pen(if cut_to_side.is_some() { 2.0 * self.width } else { self.width });

        document.limits.size.check(self.width, || "the width of a shape's stroke".into())?;
        let mut piece_count = centre_line.elements().len() as f64;
        let dash_period: f64 = pen.dash_pattern.iter().sum();
        if dash_period > 0.0 {
            let period_count = centre_line.perimeter(PERIMETER_ACCURACY) / dash_period + 1.0;
            piece_count += period_count * pen.dash_pattern.len() as f64;
        }
        document.budget.meter(rates::STROKED_PIECE * piece_count, "stroking a layer's path")?;

        let stroked = kurbo::stroke(&centre_line, &pen, &StrokeOpts::default(), FLATNESS);
        let band = Outline::flatten_within(&stroked, document.limits)?.united_within(&document.budget)?;
        match cut_to_side {
            Some(operation) => document.combine(&band, inside, operation),
            None => Ok(band),
        }
    }

    /// Returns a pen of `pen_width` that has the stroke's caps, joins and dashes.
    fn pen(&self, pen_width: f64) -> Stroke {
        let settings = &self.settings;
        let cap = match settings.keyword("strokeStyleLineCapType") {
            Some("strokeStyleRoundCap") => Cap::Round,
            Some("strokeStyleSquareCap") => Cap::Square,
            _ => Cap::Butt,
        };
        let join = match settings.keyword("strokeStyleLineJoinType") {
            Some("strokeStyleRoundJoin") => Join::Round,
            Some("strokeStyleBevelJoin") => Join::Bevel,
            _ => Join::Miter,
        };
        let miter_limit = settings.number("strokeStyleMiterLimit").unwrap_or(100.0).clamp(1.0, 500.0);
        // The file gives dashes and gaps as multiples of the stroke's own width.
        let to_pixels = |dash: f64| (dash * self.width).clamp(MIN_DASH, MAX_DASH);
        let dashes: Vec<_> = settings.numbers("strokeStyleLineDashSet").map(to_pixels).collect();
        let period = dashes.iter().sum::<f64>().max(MIN_DASH);
        let offset = settings.number("strokeStyleLineDashOffset").unwrap_or(0.0).clamp(-MAX_DASH, MAX_DASH);
        Stroke::new(pen_width)
            .with_caps(cap)
            .with_join(join)
            .with_miter_limit(miter_limit)
            .with_dashes(offset.rem_euclid(period), dashes)
    }
}

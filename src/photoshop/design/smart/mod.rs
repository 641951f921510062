//! Converts smart objects: pictures that can be drawn anew from their contents, through a transform and a warp.

mod contents;
mod filters;
mod placement;

pub(super) use contents::{Family, WantedContents};

use super::document::PsdDocument;
use super::settings::LayerSettings;
use crate::geometry::Region;
use crate::photoshop::format::PsdRecord;
use crate::photoshop::model::{DesignLayer, Notes, ObjectShape, PlacedPixels, SmartObject};
use filters::read_filters;
use placement::Placement;

/// A Gaussian blur reaches this many sigmas.
const BLUR_REACH: f64 = 3.0;

/// Converts a record of `pixels`, which may be a smart object. It also returns the region that other contents may cover.
pub(super) fn read_picture(
    record: &PsdRecord<'_>,
    pixels: Option<PlacedPixels>,
    document: &PsdDocument<'_>,
) -> (DesignLayer, Region) {
    // The block starts with four letters and a version of its own.
    let object = record.blocks.descriptor(&[b"SoLd", b"SoLE"], 8, "a smart object");
    let is_unreadable = object.is_err();
    let object = object.ok().flatten();
    let max_length = document.limits.length.max as f64;
    let placement = object.as_ref().and_then(|object| Placement::read(object, max_length));
    let Some((object, Placement { frame, shape, bounds, lacks_warp })) = object.zip(placement) else {
        let mut layer = DesignLayer::picture(pixels);
        if record.is_smart_object() && Region::from(record.bounds).is_empty() {
            layer.unsupported.add("the file keeps no pixels of this smart object, so it is not drawn");
        }
        if is_unreadable {
            layer
                .unsupported
                .add("the settings of this smart object cannot be read, so a new picture lies flat");
        }
        return (layer, Region::EMPTY);
    };

    let mut unsupported = Notes::default();
    let blurs = read_filters(&object, document, &mut unsupported);
    if lacks_warp {
        unsupported.add("the smart object's warp is not applied to new contents");
    }
    let is_plain = matches!(shape, ObjectShape::Upright) && blurs.is_empty() && unsupported.is_empty();
    let likeness = pixels.clone().filter(|_| is_plain).map(|pixels| (pixels, frame));
    let contents = document.want_contents(object.text("Idnt").unwrap_or_default(), likeness);
    let reach = Region::around(bounds).inflate(BLUR_REACH * blurs.iter().sum::<f64>());
    let has_pixels = pixels.is_some() || !Region::from(record.bounds).is_empty();
    let smart = Some(Box::new(SmartObject { contents, frame, shape, blurs, has_pixels, unsupported }));
    let layer = DesignLayer::picture(pixels.or_else(|| Some(PlacedPixels::transparent())));
    (DesignLayer { smart, ..layer }, reach)
}

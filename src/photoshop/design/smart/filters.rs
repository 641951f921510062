//! Reads a smart object's filters. A plain Gaussian Blur can be applied to new contents, and the others are noted.

use super::super::document::PsdDocument;
use crate::error::quoted;
use crate::geometry::Region;
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{Notes, rounded};

/// A filter's id is four letters, which are written as a number.
const GAUSSIAN_BLUR: u32 = u32::from_be_bytes(*b"GsnB");
/// This is Photoshop's largest radius, in pixels.
const MAX_RADIUS: f64 = 1000.0;
/// At most this many pixels of filters' masks are unpacked in one file, which takes under a second.
const MAX_MASK_PIXELS: usize = 400_000_000;

/// Returns the sigma of each blur that can be applied, and adds a note for each other filter that is switched on.
pub(super) fn read_filters(object: &Descriptor, document: &PsdDocument<'_>, notes: &mut Notes) -> Vec<f64> {
    let Some(stack) = object.object("filterFX").filter(|stack| !stack.is_off("enab")) else {
        return Vec::new();
    };
    let filters = Vec::from_iter(stack.objects("filterFXList").filter(|filter| !filter.is_off("enab")));
    let is_masked = filters.iter().any(|filter| blur_sigma(filter).is_some())
        && !stack.is_off("filterMaskEnable")
        && !mask_shows_all(object, document).unwrap_or(false);
    let mut sigmas = Vec::new();
    for filter in filters {
        if let Some(sigma) = blur_sigma(filter).filter(|_| !is_masked) {
            sigmas.push(sigma);
        } else {
            let name = quoted(filter.text("Nm").unwrap_or_default().trim_end_matches(['.', '…']));
            notes.add(format!("the smart filter {name} is not applied to new contents"));
        }
    }
    sigmas
}

/// Returns the sigma of a Gaussian Blur that is not faded or blended. Photoshop calls that the radius.
fn blur_sigma(filter: &Descriptor) -> Option<f64> {
    let is_plain = filter.object("blendOptions").is_none_or(|blending| {
        blending.fraction("Opct", 1.0) == 1.0
            && matches!(blending.keyword("Md"), None | Some("Nrml" | "normal"))
    });
    let radius = filter.object("Fltr")?.pixels("Rds").min(MAX_RADIUS);
    (is_plain && filter.number("filterID") == Some(GAUSSIAN_BLUR.into())).then(|| rounded(radius))
}

/// Returns whether nobody has painted on the filters' mask, or `None` if that cannot be told.
fn mask_shows_all(object: &Descriptor, document: &PsdDocument<'_>) -> Option<bool> {
    let Some(mask) = document.file.filter_mask(object.text("placed")?).ok()? else { return Some(true) };
    let region = Region::from(mask.bounds);
    document.limits.check_region("a mask", region).ok()?;
    let searched = &document.family.filter_mask_pixels;
    searched.set(Some(searched.get() + region.area()).filter(|&total| total <= MAX_MASK_PIXELS)?);
    let levels = mask.channel.unpack(region.width(), region.height(), mask.header).ok()?;
    Some(levels.iter().all(|&level| level == 255))
}

//! Holds the sizes that a file states against the limits, before anything is read that depends on them.

use crate::error::Error;
use crate::geometry::Region;
use crate::limits::Limits;
use crate::photoshop::error::Result;
use crate::photoshop::format::{PsdRecord, RecordKind, StatedSize};

/// Refuses a size that is past a limit.
pub(super) fn check_size(size: StatedSize, limits: &Limits) -> Result<()> {
    let checked = match size {
        StatedSize::Canvas(width, height) => limits.check_area("a canvas", width.into(), height.into()),
        // A group takes two records, so there are at least half as many layers as records.
        StatedSize::RecordCount(count) => {
            limits.layers.check(count as f64 / 2.0, || format!("a count of {count} layers"))
        }
        StatedSize::LayerCount(count) => limits.layers.check_count(count, "layers"),
        StatedSize::LayerBounds(bounds) => {
            let region = Region::from(bounds);
            for side in [region.x0, region.y0, region.x1, region.y1] {
                limits.length.check(f64::from(side).abs(), || format!("a layer's side at {side} px"))?;
            }
            limits.check_region("a layer", region)
        }
    };
    Ok(checked?)
}

/// Refuses groups that are nested too deep, or whose starts and ends do not pair up.
pub(super) fn check_nesting(records: &[PsdRecord<'_>], limits: &Limits) -> Result<()> {
    let unmatched =
        || Error::invalid("the file is damaged in the layers: a group's start and end do not match");
    let mut depth = 0usize;
    for record in records {
        match record.kind {
            RecordKind::GroupStart => depth += 1,
            RecordKind::Group => depth = depth.checked_sub(1).ok_or_else(unmatched)?,
            RecordKind::Layer => {}
        }
        limits.group_depth.check_count(depth, "groups inside one another")?;
    }
    if depth == 0 { Ok(()) } else { Err(unmatched().into()) }
}

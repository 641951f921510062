//! Reads the named warps that texts and smart objects share.

use crate::deform::{WarpShape, WarpStyle};
use crate::geometry::Vec2;
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::rounded;

/// Photoshop's name for each style of warp.
const WARPS: [(&str, WarpStyle); 15] = [
    ("warpArc", WarpStyle::Arc),
    ("warpArcLower", WarpStyle::ArcLower),
    ("warpArcUpper", WarpStyle::ArcUpper),
    ("warpArch", WarpStyle::Arch),
    ("warpBulge", WarpStyle::Bulge),
    ("warpShellLower", WarpStyle::ShellLower),
    ("warpShellUpper", WarpStyle::ShellUpper),
    ("warpFlag", WarpStyle::Flag),
    ("warpWave", WarpStyle::Wave),
    ("warpFish", WarpStyle::Fish),
    ("warpRise", WarpStyle::Rise),
    ("warpFisheye", WarpStyle::Fisheye),
    ("warpInflate", WarpStyle::Inflate),
    ("warpSqueeze", WarpStyle::Squeeze),
    ("warpTwist", WarpStyle::Twist),
];

/// Returns `None` unless the warp is one of the fifteen styles.
pub(super) fn named_warp(warp: &Descriptor) -> Option<WarpShape> {
    let name = warp.keyword("warpStyle")?;
    let (_, style) = WARPS.into_iter().find(|(known, _)| *known == name)?;
    let amount = |key| rounded(warp.factor(key, 0.0).clamp(-1.0, 1.0));
    Some(WarpShape {
        style,
        bend: amount("warpValue"),
        distort: Vec2::new(amount("warpPerspective"), amount("warpPerspectiveOther")),
        vertical: warp.keyword("warpRotate") == Some("Vrtc"),
    })
}
